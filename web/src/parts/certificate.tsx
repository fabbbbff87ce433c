// What can be done with a certificate that a search has given: download it, and read it.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useLiveJob } from "../service/hooks";
import type { Bytes } from "../service/protocol";
import { Document } from "./document";
import { download } from "./download";
import { Messages, Progress } from "./messages";

interface Props {
  name: string;
  bytes: Bytes;
  work?: string | undefined;
  /** More buttons. */
  children?: ComponentChildren;
}

export function CertificateActions({ name, bytes, work, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  const job = useLiveJob(isOpen ? { command: "explain", format: "tree", work } : undefined, bytes);
  const explained = job?.answers[0];
  return (
    <>
      <div class="buttons">
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Hide the proof" : "Read the proof"}
        </button>
        <button type="button" onClick={() => download(name, bytes)}>
          Download certificate
        </button>
        {children}
      </div>
      <Progress job={job} />
      <Messages job={job} />
      {explained && <Document tree={explained.explanation} />}
    </>
  );
}
