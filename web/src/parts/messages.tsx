// What a job says apart from its answers: progress, notes and errors.

import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Job } from "../service/client";
import type { Failure, Place } from "../service/protocol";

const CLOCK_TICK_MS = 200;
/** In a sweep every instance may fail in the same way. */
const MAX_FAILURES = 10;

/** Moves the editor's cursor. */
export const GoToPlace = createContext<(place: Place) => void>(() => undefined);

/** A message, in which code stands between backticks. */
export function Words({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece))}</>;
}

export function Placed({ message, place }: Pick<Failure, "message" | "place">) {
  const goTo = useContext(GoToPlace);
  return (
    <>
      {place && (
        <button type="button" class="link" onClick={() => goTo(place)}>
          {`Line ${place.start.line}:`}
        </button>
      )}{" "}
      <Words text={message} />
    </>
  );
}

export function Messages({ job }: { job: Job<unknown> | undefined }) {
  return (
    <>
      {job?.failures.slice(0, MAX_FAILURES).map((failure, index) => (
        <p key={index} class="message error" role="alert">
          <Placed {...failure} />
        </p>
      ))}
      {job && job.failures.length > MAX_FAILURES && (
        <p class="message error">There are {job.failures.length - MAX_FAILURES} more errors.</p>
      )}
      {job?.notes.map((note, index) => (
        <p key={index} class="message">
          <Words text={note} />
        </p>
      ))}
    </>
  );
}

/** `summary` is said once the job has ended. */
export function Status({ job, summary = "" }: { job: Job<unknown> | undefined; summary?: string }) {
  let ending = "";
  if (job && job.phase !== "running") {
    const seconds = ((job.endedAt - job.startedAt) / 1000).toFixed(2);
    ending = `${job.phase === "done" ? "Finished in" : "Stopped after"} ${seconds} s. ${summary}`;
  }
  return (
    <p class="status">
      <Progress job={job} />
      <span role="status">{ending}</span>
    </p>
  );
}

export function Progress({ job }: { job: Job<unknown> | undefined }) {
  const isRunning = job?.phase === "running";
  const [now, setNow] = useState(0);
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => setNow(performance.now()), CLOCK_TICK_MS);
    return () => clearInterval(timer);
  }, [isRunning]);
  if (!isRunning) return null;
  const seconds = Math.max(0, Math.floor((now - job.startedAt) / 1000));
  return (
    <span class="progress">
      {seconds} s · {job.progress || "working"}
    </span>
  );
}

/** A verdict on an earlier text must not pass for one on the text in the editor. */
export function Outdated({ action }: { action: string }) {
  return (
    <p class="message warning" role="status">
      The game has changed since these results. Press {action} to renew them.
    </p>
  );
}
