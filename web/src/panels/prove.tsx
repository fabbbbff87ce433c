// Proving the claims, and taking the evidence away.

import { useState } from "preact/hooks";
import { download, downloadZip } from "../parts/download";
import { Form, RunButton, SelectField, TextField } from "../parts/fields";
import { useWindowEvent } from "../parts/hooks";
import { Messages, Outdated, Progress, Status } from "../parts/messages";
import { assignments, unlessEmpty } from "../parts/values";
import type { Job } from "../service/client";
import { useJob, type Asked } from "../service/hooks";
import type { Outline, Proved } from "../service/protocol";
import { Result, type ResultActions } from "./result";

/** Of a long sweep, so many more results are shown at a time. */
const PAGE = 50;

interface Props extends ResultActions {
  text: string;
  outline: Outline | undefined;
  /** Brings this panel into view. */
  onShow: () => void;
}

export function ProvePanel({ text, outline, onShow, ...actions }: Props) {
  const [job, { run, stop }] = useJob<"prove">();
  const [chosen, setChosen] = useState("");
  const [set, setSet] = useState("");
  const [upTo, setUpTo] = useState("");
  const [seconds, setSeconds] = useState("");
  const [work, setWork] = useState("");
  const claims = outline?.claims.map(({ name }) => name) ?? [];
  const claim = claims.includes(chosen) ? chosen : "";

  function prove(): void {
    run(
      {
        command: "prove",
        claims: claim ? [claim] : [],
        set: assignments(set),
        up_to: unlessEmpty(upTo),
        timeout: unlessEmpty(seconds),
        work: unlessEmpty(work),
      },
      text,
    );
  }

  useWindowEvent("keydown", (event) => {
    if (event.key === "Escape") stop();
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    onShow();
    prove();
  });

  const choices = [{ value: "", label: "All claims" }, ...claims.map((name) => ({ value: name, label: name }))];
  return (
    <>
      <Form onSubmit={prove}>
        <div class="fields">
          <SelectField label="Claim" value={claim} onChange={setChosen} choices={choices} />
          <TextField label="Parameters" flag="--set" placeholder="all, or k=5" value={set} onChange={setSet} />
          <TextField label="Up to" flag="--up-to" placeholder="no bound" value={upTo} onChange={setUpTo} />
          <RunButton label="Prove" isRunning={job?.phase === "running"} onStop={stop} />
        </div>
        <details class="limits">
          <summary>Limits</summary>
          <div class="fields">
            <TextField
              label="Seconds for a claim"
              flag="--timeout"
              placeholder="60"
              value={seconds}
              onChange={setSeconds}
            />
            <TextField
              label="Steps of the checker"
              flag="--work"
              placeholder="default"
              value={work}
              onChange={setWork}
            />
          </div>
        </details>
      </Form>
      <Status job={job} summary={job && tally(job.answers)} />
      {job ? <Results key={job.startedAt} job={job} isOutdated={job.input !== text} {...actions} /> : <Introduction />}
    </>
  );
}

function tally(answers: Proved[]): string {
  const counts = ["proved", "refuted", "unknown"].flatMap((verdict) => {
    const { length } = answers.filter((answer) => answer.verdict === verdict);
    return length > 0 ? [`${length} ${verdict}`] : [];
  });
  return counts.length > 0 ? `${counts.join(", ")}.` : "";
}

function Introduction() {
  return (
    <div class="introduction">
      <p>
        Type the rules and a claim as a paper gives them, or pick an example. Then press <strong>Prove</strong>, or{" "}
        <kbd>Ctrl</kbd> <kbd>Enter</kbd>.
      </p>
      <p>
        A true claim is proved for every position and every parameter value, where mexcert can. A false one gets a
        counterexample. Either way there is a certificate, and a verdict is shown only once a small checker has accepted
        it.
      </p>
      <p>
        A proof is about the rules as you typed them. <strong>Play</strong> and <strong>Picture</strong> are quick ways
        to see that they are the ones you meant.
      </p>
    </div>
  );
}

function Results({ job, isOutdated, ...actions }: ResultActions & { job: Asked<"prove">; isOutdated: boolean }) {
  const [shown, setShown] = useState(PAGE);
  const { answers } = job;
  const isFirstOfClaim = (answer: Proved) =>
    answer === answers.find(({ claim, counterexample }) => claim === answer.claim && counterexample);
  return (
    <>
      {isOutdated && answers.length > 0 && <Outdated action="Prove" />}
      <Messages job={job} />
      <div class={isOutdated ? "outdated" : undefined}>
        {answers.slice(0, shown).map((answer, index) => (
          <Result key={index} answer={answer} job={job} isDrawn={isFirstOfClaim(answer)} {...actions} />
        ))}
      </div>
      {answers.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show more of the {answers.length} results
        </button>
      )}
      {job.phase !== "running" && job.files.size > 0 && <ForPaper proved={job} />}
    </>
  );
}

/** `bundle` searches anew, because it prefers evidence that its checker in Python can read. */
function ForPaper({ proved }: { proved: Asked<"prove"> }) {
  const [job, { run, stop }] = useJob<"bundle">();
  // A claim that stayed unknown would only use up its time again.
  const settled = proved.answers.filter(({ certificate }) => certificate).map(({ claim }) => claim);

  function withBundle(save: (bundle: Job<string[]>) => void): void {
    if (job?.answers.length) {
      save(job);
      return;
    }
    run({ ...proved.request, command: "bundle", claims: [...new Set(settled)] }, proved.input, (bundle) => {
      if (bundle.answers.length > 0) save(bundle);
    });
  }

  const unknown = job?.answers[0] ?? [];
  return (
    <section class="paper" aria-label="For a paper">
      <h2>For a paper</h2>
      <p>
        The appendix sets the settled claims and their proofs in LaTeX. The bundle has it together with the game, the
        certificates and a checker in Python.
      </p>
      <div class="buttons">
        <button
          type="button"
          onClick={() => withBundle(({ files }) => download("appendix.tex", files.get("appendix.tex") ?? ""))}
        >
          Download appendix
        </button>
        <button type="button" onClick={() => withBundle(({ files }) => downloadZip("evidence", files))}>
          Download bundle
        </button>
        <button type="button" onClick={() => downloadZip("certificates", proved.files)}>
          Download all certificates
        </button>
        {job?.phase === "running" && (
          <button type="button" onClick={stop}>
            Stop
          </button>
        )}
      </div>
      <Progress job={job} />
      <Messages job={job} />
      {unknown.length > 0 && <p class="message warning">The bundle has no certificate for {unknown.join("; ")}.</p>}
    </section>
  );
}
