// What the parser says of the text. It stands below the editor too, since a mark there needs a mouse to be read.

import { Placed } from "../parts/messages";
import { counted } from "../parts/values";
import type { Job } from "../service/client";
import type { Outline } from "../service/protocol";
import type { Remark } from "./editor";

export function remarksOf({ failures, answers: [outline] }: Job<Outline>): Remark[] {
  const remarks: Remark[] = failures.map(({ message, place }) => ({ severity: "error", message, place }));
  for (const { is_note, message, place } of outline?.warnings ?? []) {
    remarks.push({ severity: is_note ? "info" : "warning", message, place });
  }
  return remarks;
}

export function Remarks({ reading }: { reading: Job<Outline> | undefined }) {
  const outline = reading?.answers[0];
  const remarks = reading ? remarksOf(reading) : [];
  return (
    <div class="remarks" role="log" aria-label="What the parser says">
      {!reading && <p>Loading mexcert…</p>}
      {outline && (
        <p>
          The game <code>{outline.name}</code> has {counted(outline.claims.length, "claim")}.
        </p>
      )}
      {remarks.map((remark, index) => (
        <p key={index} class={remark.severity}>
          <Placed {...remark} />
        </p>
      ))}
    </div>
  );
}
