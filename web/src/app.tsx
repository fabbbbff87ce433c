// The page: the game on one side, and what can be done with it on the other.

import type { EditorView } from "@codemirror/view";
import { useMemo, useRef, useState } from "preact/hooks";
import { append, Editor, select } from "./editor/editor";
import { Reference } from "./editor/reference";
import { Remarks, remarksOf } from "./editor/remarks";
import { useShelf, type Shelf } from "./games/shelf";
import { Toolbar } from "./games/toolbar";
import { CheckPanel, type Upload } from "./panels/check";
import { DiscoverPanel } from "./panels/discover";
import { PicturePanel } from "./panels/picture";
import { PlayPanel, type Opening } from "./panels/play";
import { ProvePanel } from "./panels/prove";
import { usePaused, useWindowEvent } from "./parts/hooks";
import { GoToPlace } from "./parts/messages";
import { focusTab, Tabs } from "./parts/tabs";
import { ask } from "./service/client";
import { useLiveJob, type Asked } from "./service/hooks";
import type { Outline } from "./service/protocol";

type Tab = "Prove" | "Picture" | "Play" | "Discover" | "Check";

/** The service refuses a larger one. */
const MAX_GAME_BYTES = 1 << 20;

export function App() {
  const shelf = useShelf();
  const { text } = shelf.current;
  const editor = useRef<EditorView>(null);
  const [tab, setTab] = useState<Tab>("Prove");
  const [uploads, setUploads] = useState<Upload[]>([]);
  const [opening, setOpening] = useState<Opening & { opened: number }>();
  const { reading, outline } = useReading(text, shelf.opened);
  const remarks = useMemo(() => (reading?.input === text ? remarksOf(reading) : undefined), [reading, text]);

  async function take(files: File[]): Promise<void> {
    const certificates: Upload[] = [];
    for (const file of files) {
      try {
        const bytes = new Uint8Array(await file.arrayBuffer());
        if (!file.name.toLowerCase().endsWith(".json") && !startsAsJson(bytes)) await openGame(shelf, bytes);
        else certificates.push({ name: file.name, bytes });
      } catch (error) {
        shelf.report(`${file.name} cannot be opened: ${error instanceof Error ? error.message : String(error)}`);
      }
    }
    if (certificates.length === 0) return;
    setUploads(certificates);
    setTab("Check");
  }

  useFileDrop((files) => void take(files));

  function addClaim(line: string): void {
    if (editor.current) append(editor.current, line);
  }

  function playFrom(from: Opening): void {
    setOpening({ ...from, opened: shelf.opened });
    setTab("Play");
    focusTab("Play");
  }

  // With the key, nothing that was said of one game stays on the page beside another.
  const key = shelf.opened;
  const readable = outline && reading?.input === text ? text : undefined;
  const panels = {
    Prove: (
      <ProvePanel
        key={key}
        text={text}
        outline={outline}
        onShow={() => setTab("Prove")}
        onAddClaim={addClaim}
        onPlay={playFrom}
      />
    ),
    Picture: <PicturePanel key={key} text={tab === "Picture" ? readable : undefined} outline={outline} />,
    Play: (
      <PlayPanel
        key={key}
        text={text}
        isActive={tab === "Play" && readable !== undefined}
        opening={opening?.opened === key ? opening : undefined}
      />
    ),
    Discover: <DiscoverPanel key={key} text={text} onAddClaim={addClaim} />,
    Check: <CheckPanel uploads={uploads} onFiles={(files) => void take(files)} />,
  };

  return (
    <GoToPlace.Provider value={(place) => editor.current && select(editor.current, place)}>
      <header>
        <h1>mexcert</h1>
        <p>Prove or refute a claim about an impartial game. Your work stays in your browser.</p>
      </header>
      <main>
        <section class="game" aria-label="The game">
          <Toolbar shelf={shelf} name={outline?.name ?? "untitled"} onFiles={(files) => void take(files)} />
          <Editor key={key} view={editor} text={text} remarks={remarks} onChange={shelf.edit} />
          <Remarks reading={reading} />
          <Reference />
        </section>
        <section class="work" aria-label="Results">
          <Tabs panels={panels} current={tab} onChoose={setTab} />
        </section>
      </main>
    </GoToPlace.Provider>
  );
}

interface Reading {
  /** The parser's last answer, which may be about an earlier text. */
  reading?: Asked<"outline">;
  /** Unless that was an error, or about another game. */
  outline?: Outline | undefined;
}

function useReading(text: string, opened: number): Reading {
  const job = useLiveJob({ command: "outline" }, usePaused(text));
  const last = useRef<{ reading: Asked<"outline">; opened: number }>(undefined);
  if (job?.phase === "done" && job.input === text) last.current = { reading: job, opened };
  if (!last.current) return {};
  const { reading } = last.current;
  return { reading, outline: last.current.opened === opened ? reading.answers[0] : undefined };
}

function useFileDrop(onFiles: (files: File[]) => void): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  useWindowEvent("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  useWindowEvent("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    onFiles([...(event.dataTransfer?.files ?? [])]);
  });
}

/** No game file starts with a brace. */
function startsAsJson(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes.subarray(0, 256)).trimStart().startsWith("{");
}

async function openGame(shelf: Shelf, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  if (bytes.length > MAX_GAME_BYTES) throw new Error(`a game file has at most ${MAX_GAME_BYTES} bytes`);
  shelf.open(await ask({ command: "decode" }, bytes));
}
