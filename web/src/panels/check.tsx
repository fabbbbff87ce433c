// Checking certificates that someone else has made. The game in the editor plays no part.

import { useEffect, useState } from "preact/hooks";
import { Document } from "../parts/document";
import { download } from "../parts/download";
import { FileButton, TextField } from "../parts/fields";
import { Messages, Progress, Words } from "../parts/messages";
import { counted, unlessEmpty } from "../parts/values";
import { start, type Job } from "../service/client";
import { useJob } from "../service/hooks";
import type { Bytes, Explained, Failure } from "../service/protocol";
import { Verdict } from "./result";

export interface Upload {
  name: string;
  bytes: Bytes;
}

interface Props {
  uploads: Upload[];
  onFiles: (files: File[]) => void;
}

export function CheckPanel({ uploads, onFiles }: Props) {
  const [typedWork, setWork] = useState("");
  const work = unlessEmpty(typedWork);
  const { jobs, stop } = useChecks(uploads, work);
  const isRunning = jobs.some(({ phase }) => phase === "running");
  const valid = jobs.filter(({ answers }) => answers.length > 0).length;
  return (
    <>
      <div class="drop">
        <p>
          Drop certificates anywhere on the page. Each holds its own rules and claim, so read them: they are all that
          the verdict is about.
        </p>
        <FileButton label="Choose certificates" multiple onFiles={onFiles} />
      </div>
      <details class="limits">
        <summary>Limits</summary>
        <TextField
          label="Steps of the checker"
          flag="--work"
          placeholder="default"
          value={typedWork}
          onChange={setWork}
        />
      </details>
      <p class="status">
        <span role="status">
          {jobs.length > 0 && !isRunning && `${valid} of ${counted(uploads.length, "certificate")} valid.`}
        </span>
        {isRunning && (
          <button type="button" onClick={stop}>
            Stop
          </button>
        )}
      </p>
      {uploads.map((upload, index) => (
        <Check key={index} upload={upload} job={jobs[index]} work={work} isAlone={uploads.length === 1} />
      ))}
    </>
  );
}

interface Checks {
  /** For as many of the uploads as have been started. */
  jobs: Job<Explained>[];
  stop?: () => void;
}

/** Checks the files one after another. It never gives the results of earlier files. */
function useChecks(uploads: Upload[], work: string | undefined): Checks {
  const [checks, setChecks] = useState<Checks & { uploads: Upload[] }>();
  useEffect(() => {
    const jobs: Job<Explained>[] = [];
    let stopCurrent: (() => void) | undefined;
    const stop = () => stopCurrent?.();
    function check(index: number): void {
      const upload = uploads[index];
      if (!upload) return;
      stopCurrent = start({ command: "explain", format: "tree", work }, upload.bytes, (job) => {
        jobs[index] = job;
        setChecks({ uploads, jobs: [...jobs], stop });
        if (job.phase === "done") check(index + 1);
      });
    }
    check(0);
    return stop;
  }, [uploads, work]);
  return checks?.uploads === uploads ? checks : { jobs: [] };
}

interface CheckProps {
  upload: Upload;
  job: Job<Explained> | undefined;
  work: string | undefined;
  isAlone: boolean;
}

function Check({ upload, job, work, isAlone }: CheckProps) {
  const explained = job?.answers[0];
  if (explained) return <Valid upload={upload} explained={explained} work={work} isAlone={isAlone} />;
  const failure: Failure | undefined = job?.failures[0];
  const style = failure?.kind === "rejected" ? "rejected" : "unknown";
  return (
    <article class={`card ${style}`} aria-label={upload.name}>
      <h2>
        <code>{upload.name}</code>{" "}
        <span class={`verdict ${style}`}>{style === "rejected" ? style : "not checked"}</span>
      </h2>
      <Progress job={job} />
      {failure && (
        <p>
          <Words text={failure.message} />
        </p>
      )}
    </article>
  );
}

function Valid({ upload, explained, work, isAlone }: Omit<CheckProps, "job"> & { explained: Explained }) {
  const [isOpen, setOpen] = useState(isAlone);
  const [latexJob, { run }] = useJob<"explain">();

  function downloadLatex(): void {
    run({ command: "explain", format: "latex", work }, upload.bytes, ({ answers: [latex] }) => {
      if (latex) download(`${explained.claim}.tex`, latex.explanation);
    });
  }

  return (
    <article class={`card ${explained.verdict}`} aria-label={upload.name}>
      <Verdict {...explained} />
      <p class="aside">
        The certificate <bdi>{upload.name}</bdi> is valid.
      </p>
      <div class="buttons">
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Hide the proof" : "Read the proof"}
        </button>
        <button type="button" onClick={downloadLatex}>
          Download as LaTeX
        </button>
      </div>
      <Messages job={latexJob} />
      {isOpen && <Document tree={explained.explanation} />}
    </article>
  );
}
