// Runs a request in a worker of its own, and gathers what comes back.

import { parse } from "lossless-json";
import moduleAddress from "../../wasm/mexcert_wasm_bg.wasm?url";
import type { Answers, Bytes, Event, Failure, FromWorker, Request, ToWorker } from "./protocol";

/** A sweep can give thousands of answers in a second, and the page is told of them in batches. */
const BETWEEN_UPDATES_MS = 60;

export type Command = keyof Answers;
export type RequestOf<C extends Command> = Request & { command: C };
/** The text of a game, or the bytes of a file. */
export type Input = string | Bytes;

/** All that a request has given so far. */
export interface Job<A> {
  phase: "running" | "done" | "stopped";
  progress: string;
  /** By `performance.now()`. */
  startedAt: number;
  endedAt: number;
  answers: A[];
  notes: string[];
  failures: Failure[];
  files: Map<string, Bytes>;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Unlike `compileStreaming`, this works on a host that does not know the type of a `.wasm` file. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(moduleAddress);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** `onChange` gets a new object each time. The function that is returned stops the job. */
export function start<C extends Command>(
  request: RequestOf<C>,
  input: Input,
  onChange: (job: Job<Answers[C]>) => void,
): () => void {
  const job: Job<Answers[C]> = {
    phase: "running",
    progress: "",
    startedAt: performance.now(),
    endedAt: 0,
    answers: [],
    notes: [],
    failures: [],
    files: new Map(),
  };
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  let timer: number | undefined;

  function update(): void {
    clearTimeout(timer);
    timer = undefined;
    onChange({ ...job, answers: [...job.answers] });
  }

  function end(phase: "done" | "stopped"): void {
    if (job.phase !== "running") return;
    worker.terminate();
    job.phase = phase;
    job.endedAt = performance.now();
    update();
  }

  function crash(message: string): void {
    job.failures.push({ kind: "crash", message, place: null });
    end("done");
  }

  function record(event: Event<Answers[C]>): void {
    if ("progress" in event) job.progress = event.progress;
    else if ("note" in event) job.notes.push(event.note);
    else if ("answer" in event) job.answers.push(event.answer);
    else job.failures.push(event.error);
    timer ??= window.setTimeout(update, BETWEEN_UPDATES_MS);
  }

  worker.onerror = () => crash("mexcert could not be loaded; reload the page");
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if (job.phase !== "running") return;
    if (data.kind === "event") record(parse(data.json, null, BigInt) as Event<Answers[C]>);
    else if (data.kind === "file") job.files.set(data.name, data.bytes);
    else if (data.kind === "crash") crash(data.message);
    else end("done");
  };
  compiled ??= compile();
  compiled.then(
    (module) => {
      const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
      worker.postMessage({ module, request: JSON.stringify(request), input: bytes } satisfies ToWorker);
    },
    (error: unknown) => {
      compiled = undefined;
      crash(`mexcert could not be loaded (${String(error)})`);
    },
  );
  update();
  return () => end("stopped");
}

/** The one answer of a short request. */
export function ask<C extends Command>(request: RequestOf<C>, input: Input): Promise<Answers[C]> {
  return new Promise((resolve, reject) => {
    start(request, input, ({ phase, answers: [answer], failures: [failure] }) => {
      if (phase === "running") return;
      if (answer === undefined) reject(new Error(failure?.message));
      else resolve(answer);
    });
  });
}
