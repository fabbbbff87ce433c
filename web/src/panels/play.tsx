// Setting up a game against the winning strategy.

import { useEffect, useState } from "preact/hooks";
import { Form, TextField } from "../parts/fields";
import { usePaused } from "../parts/hooks";
import { Messages } from "../parts/messages";
import { assignments, assignmentsOf, showPosition, unlessEmpty } from "../parts/values";
import { useLiveJob } from "../service/hooks";
import { Match, type Player } from "./match";

/** The parameters and the first position, as they are typed. */
export interface Opening {
  set: string;
  at: string;
}

interface Props {
  text: string;
  /** It is not while the panel is hidden, or the game has an error. */
  isActive: boolean;
  /** One that another panel has asked for. */
  opening: Opening | undefined;
}

export function PlayPanel({ text, isActive, opening }: Props) {
  const [typed, setTyped] = useState<Opening>({ set: "", at: "" });
  const [start, setStart] = useState<{ first: Player; count: number }>({ first: "user", count: 0 });
  useEffect(() => {
    if (opening) setTyped(opening);
  }, [opening]);
  const paused = usePaused(typed);
  const given = assignments(paused.set);
  // Once it has begun, a match lasts while its panel is hidden.
  const [activeText, setActiveText] = useState<string>();
  if (isActive && activeText !== text) setActiveText(text);
  const rulesJob = useLiveJob(activeText === text ? { command: "rules", set: given } : undefined, text);
  const rules = rulesJob?.answers[0];
  const usualStart = rules?.start?.join(", ");
  const at = unlessEmpty(paused.at) ?? (rules?.start ? showPosition(rules.start) : undefined);
  const set = rules && [...given, ...assignmentsOf(rules.params)];
  const restart = (first: Player) => setStart({ first, count: start.count + 1 });

  return (
    <>
      <Form>
        <div class="fields">
          <TextField
            label="Parameters"
            flag="--set"
            placeholder={rules && (assignmentsOf(rules.params).join(" ") || "none")}
            value={typed.set}
            onChange={(set) => setTyped({ ...typed, set })}
          />
          <TextField
            label="Start"
            flag="--at"
            placeholder={usualStart}
            value={typed.at}
            onChange={(at) => setTyped({ ...typed, at })}
          />
        </div>
        <div class="buttons">
          <button type="button" onClick={() => restart("user")}>
            Start again, and move first
          </button>
          <button type="button" onClick={() => restart("program")}>
            Let mexcert move first
          </button>
        </div>
      </Form>
      <Messages job={rulesJob} />
      {!rulesJob && <p class="status">You can play once the game has been read without an error.</p>}
      {rules && at === undefined && <p class="status">Type a position to start from.</p>}
      {rules && set && at !== undefined && (
        <Match
          key={JSON.stringify([set, at, start])}
          text={text}
          set={set}
          coordinates={rules.coordinates}
          start={at.split("+")}
          first={start.first}
        />
      )}
    </>
  );
}
