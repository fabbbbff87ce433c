// The requests and events of the crate `mexcert-service`. Every number in an event is read as a bigint.

export interface Request {
  command: keyof Answers;
  claims?: string[];
  set?: string[];
  slice?: string[];
  at?: string[];
  up_to?: string | undefined;
  timeout?: string | undefined;
  work?: string | undefined;
  show?: string | undefined;
  format?: "latex" | "tree";
}

export interface Answers {
  decode: string;
  outline: Outline;
  rules: Rules;
  prove: Proved;
  /** The claims that stay unknown. */
  bundle: string[];
  discover: Finding;
  play: Turn;
  /** CSV */
  table: string;
  /** SVG */
  plot: string;
  explain: Explained;
}

export type Event<A> = { progress: string } | { note: string } | { answer: A } | { error: Failure };

export interface Failure {
  /** `crash` is the page's own, for a worker that could not go on. */
  kind: "game" | "request" | "rejected" | "limit" | "unsolved" | "crash";
  message: string;
  place: Place | null;
}

export interface Place {
  start: Point;
  end: Point;
}

/** Both count from 1, and a column counts code points. */
export interface Point {
  line: bigint;
  column: bigint;
}

export type Params = Record<string, bigint>;
export type Position = bigint[];
export type Outcome = "P" | "N";

export interface Outline {
  name: string;
  claims: { name: string; caption: string | null }[];
  warnings: { is_note: boolean; message: string; place: Place }[];
}

export interface Rules {
  params: Params;
  coordinates: string[];
  /** A small position to play from. */
  start: Position | null;
}

export interface Counterexample {
  params: Params;
  position?: Position;
  move?: [Position, Position];
}

export interface Proved {
  claim: string;
  verdict: "proved" | "refuted" | "unknown";
  narrowing: string | null;
  reason?: string;
  certificate?: string;
  counterexample?: Counterexample;
  warnings: string[];
  covers: string | null;
  where_false: string | null;
  record: string | null;
  nearby: { text: string; standing: string } | null;
}

export interface Finding {
  verdict: "proved" | "seen" | "none";
  text?: string;
  reason?: string;
  certificate?: string;
  automaton?: { walnut: string | null; drawing?: string; custom_base?: string[] };
  /** What there is to say of it, apart from its claim and its files. */
  description: string[];
}

/** One position, or the parts of a sum. */
export type Parts = Position[];

export interface Turn {
  at: Parts;
  outcome: Outcome;
  moves: { to: Parts; outcome: Outcome | null }[];
  chosen: bigint | null;
}

export interface Explained {
  claim: string;
  verdict: "proved" | "refuted";
  narrowing: string | null;
  explanation: string;
}

export type Bytes = Uint8Array<ArrayBuffer>;

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
  input: Bytes;
}

export type FromWorker =
  | { kind: "event"; json: string }
  | { kind: "file"; name: string; bytes: Bytes }
  | { kind: "crash"; message: string }
  | { kind: "done" };
