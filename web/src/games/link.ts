// A game in a link. It stands after the `#`, which a browser never sends to the host.

/** It comes last, so that a link that a mail program has cut short cannot pass for a shorter game. */
const END = "end";

export function linkTo(text: string): string {
  const link = new URL(location.href);
  link.hash = new URLSearchParams({ game: text, [END]: "1" }).toString();
  return link.href;
}

export interface Linked {
  text: string;
  isWhole: boolean;
}

export function linkedGame(): Linked | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const text = fields.get("game");
  return text === null ? undefined : { text, isWhole: fields.has(END) };
}

/** Otherwise a reload would go back to the linked text. */
export function forgetLink(): void {
  history.replaceState(null, "", location.pathname + location.search);
}
