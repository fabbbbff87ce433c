// Looking for the right claim, from the rules alone.

import { useState } from "preact/hooks";
import { CertificateActions } from "../parts/certificate";
import { download } from "../parts/download";
import { Form, RunButton, TextField } from "../parts/fields";
import { useWindowEvent } from "../parts/hooks";
import { Messages, Outdated, Status, Words } from "../parts/messages";
import { Svg } from "../parts/svg";
import { assignments, unlessEmpty } from "../parts/values";
import { useJob } from "../service/hooks";
import type { Bytes, Finding } from "../service/protocol";
import { Suggestion } from "./result";

const STANDINGS = { proved: "proved", seen: "not proved", none: "nothing found" };

interface Props {
  text: string;
  onAddClaim: (line: string) => void;
}

export function DiscoverPanel({ text, onAddClaim }: Props) {
  const [job, { run, stop }] = useJob<"discover">();
  const [set, setSet] = useState("");
  const [seconds, setSeconds] = useState("");
  useWindowEvent("keydown", (event) => {
    if (event.key === "Escape") stop();
  });
  const isOutdated = job !== undefined && job.input !== text;
  return (
    <>
      <Form onSubmit={() => run({ command: "discover", set: assignments(set), timeout: unlessEmpty(seconds) }, text)}>
        <div class="fields">
          <TextField label="Parameters" flag="--set" placeholder="all, or k=5" value={set} onChange={setSet} />
          <TextField label="Seconds" flag="--timeout" placeholder="60" value={seconds} onChange={setSeconds} />
          <RunButton label="Discover" isRunning={job?.phase === "running"} onStop={stop} />
        </div>
      </Form>
      <Status job={job} />
      {!job && (
        <p class="introduction">
          From the rules alone, mexcert looks for a formula, a period or an automaton that gives the P-positions and the
          Grundy values. It then tries to prove what it has found.
        </p>
      )}
      {isOutdated && job.answers.length > 0 && <Outdated action="Discover" />}
      <Messages job={job} />
      <div class={isOutdated ? "outdated" : undefined} key={job?.startedAt}>
        {job?.answers.map((finding, index) => (
          <Found key={index} finding={finding} files={job.files} onAddClaim={onAddClaim} />
        ))}
      </div>
    </>
  );
}

interface FoundProps extends Pick<Props, "onAddClaim"> {
  finding: Finding;
  files: Map<string, Bytes>;
}

function Found({ finding, files, onAddClaim }: FoundProps) {
  const { verdict, text, certificate, automaton } = finding;
  const bytes = files.get(certificate ?? "");
  const drawing = files.get(automaton?.drawing ?? "");
  const forWalnut = automaton?.walnut ? [automaton.walnut, ...(automaton.custom_base ?? [])] : [];
  const style = verdict === "proved" ? "proved" : "unknown";
  return (
    <article class={`card ${style}`}>
      <h2>
        <span class={`verdict ${style}`}>{STANDINGS[verdict]}</span>
      </h2>
      {finding.description.map((line, index) => (
        <p key={index}>
          <Words text={line} />
        </p>
      ))}
      {text && <Suggestion title="The claim" line={text} onAdd={onAddClaim} />}
      {drawing && <Svg svg={new TextDecoder().decode(drawing)} description="The automaton" />}
      {forWalnut.map((name) => (
        <p key={name}>
          For Walnut:{" "}
          <button type="button" class="link" onClick={() => download(name, files.get(name) ?? "")}>
            {name}
          </button>
        </p>
      ))}
      {certificate && bytes && <CertificateActions name={certificate} bytes={bytes} />}
    </article>
  );
}
