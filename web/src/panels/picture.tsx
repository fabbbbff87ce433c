// The positions as a picture, which follows the game and the fields as they are typed.

import { useState } from "preact/hooks";
import { download } from "../parts/download";
import { Form, SelectField, TextField } from "../parts/fields";
import { usePaused } from "../parts/hooks";
import { Messages, Progress } from "../parts/messages";
import { Svg } from "../parts/svg";
import { assignments, assignmentsOf, unlessEmpty } from "../parts/values";
import { useJob, useLiveJob } from "../service/hooks";
import type { Outline } from "../service/protocol";

const SHOWN = [
  { value: "", label: "Automatic" },
  { value: "outcomes", label: "P and N" },
  { value: "grundy", label: "Grundy values" },
];
/** The bound for a game of one coordinate, of two, and of more. */
const USUAL_BOUNDS = ["120", "40", "15"];

interface Props {
  /** There is none while the panel is hidden, or the game has an error. */
  text: string | undefined;
  outline: Outline | undefined;
}

export function PicturePanel({ text, outline }: Props) {
  const [set, setSet] = useState("");
  const [upTo, setUpTo] = useState("");
  const [slice, setSlice] = useState("");
  const [show, setShow] = useState("");
  const [chosen, setChosen] = useState("");
  const claims = outline?.claims.map(({ name }) => name) ?? [];
  const claim = claims.includes(chosen) ? chosen : "";
  const given = assignments(usePaused(set));
  const bound = unlessEmpty(usePaused(upTo));
  const slices = assignments(usePaused(slice));

  const rulesJob = useLiveJob(text === undefined ? undefined : { command: "rules", set: given }, text ?? "");
  const rules = rulesJob?.answers[0];
  const usualBound = rules && (USUAL_BOUNDS[rules.coordinates.length - 1] ?? USUAL_BOUNDS.at(-1));
  const window = rules && {
    set: [...given, ...assignmentsOf(rules.params)],
    up_to: bound ?? usualBound,
    slice: slices,
    show: unlessEmpty(show),
  };
  const job = useLiveJob(window && { command: "plot", ...window, claims: claim ? [claim] : [] }, text ?? "");
  const [tableJob, table] = useJob<"table">();
  const svg = job?.answers[0];
  const name = outline?.name ?? "game";

  function downloadTable(): void {
    table.run({ command: "table", ...window }, text ?? "", ({ answers: [csv] }) => {
      if (csv !== undefined) download(`${name}.csv`, csv);
    });
  }

  const marked = [{ value: "", label: "No claim" }, ...claims.map((name) => ({ value: name, label: name }))];
  const params = rules && (assignmentsOf(rules.params).join(" ") || "none");
  const sliceExample = rules && rules.coordinates.length > 2 ? `such as ${rules.coordinates[1] ?? ""}=0..3` : "none";
  return (
    <>
      <Form>
        <div class="fields">
          <TextField label="Parameters" flag="--set" placeholder={params} value={set} onChange={setSet} />
          <TextField label="Up to" flag="--up-to" placeholder={usualBound} value={upTo} onChange={setUpTo} />
          <TextField label="Slices" flag="--slice" placeholder={sliceExample} value={slice} onChange={setSlice} />
        </div>
        <div class="fields">
          <SelectField label="Show" value={show} onChange={setShow} choices={SHOWN} />
          <SelectField label="Ring the counterexamples to" value={claim} onChange={setChosen} choices={marked} />
        </div>
      </Form>
      <p class="status">
        <Progress job={job} />
        <Progress job={tableJob} />
        {!outline && "There is a picture once the game has no error."}
      </p>
      <Messages job={rulesJob} />
      <Messages job={job} />
      <Messages job={tableJob} />
      {svg && (
        <>
          <Svg svg={svg} description={`The positions of ${name}. The table has the same values as text.`} />
          <div class="buttons">
            <button type="button" onClick={() => download(`${name}.svg`, svg)}>
              Download picture
            </button>
            <button type="button" onClick={downloadTable}>
              Download table
            </button>
          </div>
          <p class="aside">These values are played out. No certificate stands behind them.</p>
        </>
      )}
    </>
  );
}
