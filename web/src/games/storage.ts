// The user's games, in the browser's storage. Each has a key of its own, so that two tabs cannot undo each other's work.

import type { Game } from "./examples";

const DRAFT = "mexcert.draft.";
const CURRENT = "mexcert.current";

/** A browser may refuse any use of its storage, or find it full. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The id is the time at which it was begun. */
export function draft(text: string, id = String(Date.now())): Game {
  const name = /^\s*game\s+(\S{1,40})/m.exec(text)?.[1] ?? "untitled";
  const begun = new Date(Number(id)).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return { id, title: `${name}, ${begun}`, text };
}

/** The newest first. */
export function loadDrafts(): Game[] {
  const entries = attempt(() => Object.entries<string>(localStorage)) ?? [];
  const stored = entries.filter(([key]) => key.startsWith(DRAFT));
  const drafts = stored.map(([key, text]) => draft(text, key.slice(DRAFT.length)));
  return drafts.sort((a, b) => Number(b.id) - Number(a.id));
}

/** Returns whether it could. */
export function saveDraft({ id, text }: Game): boolean {
  const saved = attempt(() => {
    localStorage.setItem(DRAFT + id, text);
    return true;
  });
  return saved ?? false;
}

export function deleteDraft(id: string): void {
  attempt(() => localStorage.removeItem(DRAFT + id));
}

/** The game that this tab had open or, in a new tab, the one that any had open last. */
export function loadCurrent(): string | undefined {
  return attempt(() => sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT)) ?? undefined;
}

export function saveCurrent(id: string): void {
  attempt(() => {
    sessionStorage.setItem(CURRENT, id);
    localStorage.setItem(CURRENT, id);
  });
}
