// The verdict on one claim, at one choice of the parameters.

import { useState } from "preact/hooks";
import { CertificateActions } from "../parts/certificate";
import { Words } from "../parts/messages";
import { Svg } from "../parts/svg";
import { assignmentsOf, showPosition } from "../parts/values";
import type { Input, RequestOf } from "../service/client";
import { useLiveJob, type Asked } from "../service/hooks";
import type { Params, Position, Proved } from "../service/protocol";
import type { Opening } from "./play";

/** The picture beside a counterexample has at least and at most so many cells on a side. */
const LEAST_SIDE = 15n;
const MOST_SIDE = 200n;
const PICTURE_SECONDS = "5";

export interface ResultActions {
  onAddClaim: (line: string) => void;
  onPlay: (opening: Opening) => void;
}

interface Props extends ResultActions {
  answer: Proved;
  job: Asked<"prove">;
  /** Whether a counterexample gets a picture. In a sweep one is enough. */
  isDrawn: boolean;
}

export function Result({ answer, job, isDrawn, onAddClaim, onPlay }: Props) {
  const { claim, verdict, certificate, counterexample, nearby } = answer;
  const bytes = job.files.get(certificate ?? "");
  const position = counterexample?.position;
  return (
    <article class={`card ${verdict}`} aria-label={claim}>
      <Verdict {...answer} />
      {answer.where_false && <p class="finding">{answer.where_false}</p>}
      <div class="with-picture">
        <div>
          {answer.covers && <p class="aside">covers: {answer.covers}</p>}
          {answer.reason?.split("\n").map((point, index) => (
            <p key={index}>
              <Words text={point} />
            </p>
          ))}
          {answer.warnings.map((warning, index) => (
            <p key={index} class="message warning">
              Warning: <Words text={warning} />
            </p>
          ))}
          {nearby && <Suggestion title={`A nearby claim (${nearby.standing})`} line={nearby.text} onAdd={onAddClaim} />}
          {answer.record && (
            <details>
              <summary>Record the refutation</summary>
              <Suggestion title="As a claim of its own" line={answer.record} onAdd={onAddClaim} />
            </details>
          )}
        </div>
        {isDrawn && position && <Around game={job.input} claim={claim} params={counterexample.params} at={position} />}
      </div>
      {certificate && bytes && (
        <CertificateActions name={certificate} bytes={bytes} work={job.request.work}>
          {position && (
            <button
              type="button"
              onClick={() => onPlay({ set: assignmentsOf(counterexample.params).join(" "), at: position.join(", ") })}
            >
              Play from {showPosition(position)}
            </button>
          )}
        </CertificateActions>
      )}
    </article>
  );
}

export function Verdict({ claim, verdict, narrowing }: Pick<Proved, "claim" | "verdict" | "narrowing">) {
  return (
    <h2>
      <code>{claim}</code> <span class={`verdict ${verdict}`}>{verdict}</span>{" "}
      {narrowing && <span class="narrowing">only for {narrowing}</span>}
    </h2>
  );
}

export function Suggestion({ title, line, onAdd }: { title: string; line: string; onAdd: (line: string) => void }) {
  const [isAdded, setAdded] = useState(false);
  return (
    <div class="suggestion">
      <p class="aside">{title}</p>
      <pre>{line}</pre>
      <button
        type="button"
        class="link"
        aria-disabled={isAdded}
        onClick={() => {
          if (!isAdded) onAdd(line);
          setAdded(true);
        }}
      >
        {isAdded ? "Added to the game" : "Add it to the game"}
      </button>
    </div>
  );
}

/** The positions around a counterexample. Where they cannot be drawn quickly, the verdict stands without them. */
function Around({ game, claim, params, at }: { game: Input; claim: string; params: Params; at: Position }) {
  const set = assignmentsOf(params);
  const rules = useLiveJob({ command: "rules", set }, game)?.answers[0];
  const window = rules && planeThrough(at, rules.coordinates);
  const request = window && { ...window, set, claims: [claim], timeout: PICTURE_SECONDS };
  const svg = useLiveJob(request, game)?.answers[0];
  const [isLarge, setLarge] = useState(false);
  if (!svg) return null;
  return (
    <button type="button" class="zoom" title="Enlarge" aria-pressed={isLarge} onClick={() => setLarge(!isLarge)}>
      <Svg svg={svg} description={`The positions around ${showPosition(at)}, with a ring on each counterexample`} />
    </button>
  );
}

/** The two largest coordinates are the axes, and the others keep their values. */
function planeThrough(at: Position, coordinates: string[]): RequestOf<"plot"> | undefined {
  const named = at.map((value, index) => ({ name: coordinates[index] ?? "", value }));
  named.sort((a, b) => Number(b.value - a.value));
  const largest = named[0]?.value;
  if (largest === undefined || largest > MOST_SIDE) return undefined;
  const side = largest + largest / 4n;
  return {
    command: "plot",
    up_to: String(side > LEAST_SIDE ? side : LEAST_SIDE),
    slice: named.slice(2).map(({ name, value }) => `${name}=${value}`),
  };
}
