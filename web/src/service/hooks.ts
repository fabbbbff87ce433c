// Jobs as the state of a component.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { start, type Command, type Input, type Job, type RequestOf } from "./client";
import type { Answers } from "./protocol";

/** A job, with what it was asked. */
export interface Asked<C extends Command> extends Job<Answers[C]> {
  request: RequestOf<C>;
  input: Input;
}

export interface Controls<C extends Command> {
  /** It takes the place of any earlier job. `onDone` is not called for a job that is stopped. */
  run: (request: RequestOf<C>, input: Input, onDone?: (job: Job<Answers[C]>) => void) => void;
  stop: () => void;
}

/** A job that the user starts and stops. */
export function useJob<C extends Command>(): [Asked<C> | undefined, Controls<C>] {
  const [job, setJob] = useState<Asked<C>>();
  const stopCurrent = useRef<() => void>(undefined);
  const controls = useMemo<Controls<C>>(() => {
    const stop = () => stopCurrent.current?.();
    const run: Controls<C>["run"] = (request, input, onDone) => {
      stop();
      stopCurrent.current = start(request, input, (job) => {
        setJob({ ...job, request, input });
        if (job.phase === "done") onDone?.(job);
      });
    };
    return { run, stop };
  }, []);
  useEffect(() => controls.stop, [controls]);
  return [job, controls];
}

/** A job that runs anew whenever the request or the input changes. It never gives the result of an earlier one. */
export function useLiveJob<C extends Command>(request: RequestOf<C> | undefined, input: Input): Asked<C> | undefined {
  const [job, { run, stop }] = useJob<C>();
  const json = request && JSON.stringify(request);
  useEffect(() => {
    if (json !== undefined) run(JSON.parse(json) as RequestOf<C>, input);
    return stop;
  }, [json, input, run, stop]);
  return job?.input === input && JSON.stringify(job.request) === json ? job : undefined;
}
