// Which game is open, and the others that the user has. An example, a link or a file never replaces one of theirs.

import { useLayoutEffect, useState } from "preact/hooks";
import { useWindowEvent } from "../parts/hooks";
import { EXAMPLES, FIRST_EXAMPLE, type Game } from "./examples";
import { forgetLink, linkedGame } from "./link";
import { deleteDraft, draft, loadCurrent, loadDrafts, saveCurrent, saveDraft } from "./storage";

const CUT_SHORT = "This link has been cut short, so it was not opened. Ask for the whole link, or for the game file.";
const NOT_SAVED = "The browser will not store this game, so it will be lost on a reload. Use Save to keep it.";

interface State {
  current: Game;
  drafts: Game[];
  /** It goes up whenever another game is opened, but not when an edit turns an example into a draft. */
  opened: number;
  /** What has gone wrong, for the user. */
  trouble?: string | undefined;
}

export interface Shelf extends State {
  choose: (id: string) => void;
  open: (text: string) => void;
  edit: (text: string) => void;
  deleteCurrent: () => void;
  report: (trouble: string) => void;
}

export function useShelf(): Shelf {
  const [state, setState] = useState(() => withLink(restored()));
  const { id } = state.current;
  useLayoutEffect(() => saveCurrent(id), [id]);
  useWindowEvent("hashchange", () => setState(withLink));
  useWindowEvent("storage", () => setState(withOtherTabs));
  return {
    ...state,
    choose: (id) => setState((state) => withOpen(state, find(state.drafts, id))),
    open: (text) => setState((state) => withText(state, text)),
    edit: (text) =>
      setState((state) => withDraft(state, draft(text, isExample(state.current) ? undefined : state.current.id))),
    deleteCurrent: () => setState(withoutCurrent),
    report: (trouble) => setState((state) => ({ ...state, trouble })),
  };
}

export function isExample(game: Game): boolean {
  return EXAMPLES.includes(game);
}

function find(drafts: Game[], id: string | undefined): Game {
  return [...drafts, ...EXAMPLES].find((game) => game.id === id) ?? FIRST_EXAMPLE;
}

function restored(): State {
  const drafts = loadDrafts();
  return { current: find(drafts, loadCurrent()), drafts, opened: 0 };
}

function withOpen({ drafts, opened }: State, current: Game): State {
  return { current, drafts, opened: opened + 1 };
}

function withDraft({ drafts, opened }: State, current: Game): State {
  const trouble = saveDraft(current) ? undefined : NOT_SAVED;
  return { current, drafts: [current, ...drafts.filter(({ id }) => id !== current.id)], opened, trouble };
}

function withText(state: State, typed: string): State {
  const text = typed.replace(/\r\n?/g, "\n");
  const known = [...EXAMPLES, ...state.drafts].find((game) => game.text === text);
  if (known) return withOpen(state, known);
  const current = draft(text);
  return withDraft(withOpen(state, current), current);
}

function withLink(state: State): State {
  const linked = linkedGame();
  if (!linked) return state;
  forgetLink();
  return linked.isWhole ? withText(state, linked.text) : { ...state, trouble: CUT_SHORT };
}

function withoutCurrent(state: State): State {
  deleteDraft(state.current.id);
  const drafts = state.drafts.filter(({ id }) => id !== state.current.id);
  return withOpen({ ...state, drafts }, drafts[0] ?? FIRST_EXAMPLE);
}

function withOtherTabs(state: State): State {
  const drafts = loadDrafts();
  const stored = drafts.find(({ id }) => id === state.current.id);
  if (stored) return { ...state, drafts, current: stored };
  return { ...state, drafts: isExample(state.current) ? drafts : [state.current, ...drafts] };
}
