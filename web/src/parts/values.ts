// Values as the user types and reads them.

import type { Params, Parts, Position } from "../service/protocol";

/** Splits `k=5,9 n=1..3` before each name. The service reads the pieces, and reports what is wrong with them. */
export function assignments(text: string): string[] {
  const pieces = text.trim().split(/[\s,;]+(?=[^\s,;=]+\s*=)/);
  return pieces.filter((piece) => piece !== "");
}

export function assignmentsOf(params: Params): string[] {
  return Object.entries(params).map(([name, value]) => `${name}=${value}`);
}

export function unlessEmpty(text: string): string | undefined {
  return text.trim() || undefined;
}

export function showPosition(position: Position): string {
  return `(${position.join(", ")})`;
}

export function showParts(parts: Parts): string {
  return parts.map(showPosition).join(" + ") || "nothing";
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
