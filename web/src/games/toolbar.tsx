// Choosing, opening, saving and sharing a game.

import { useState } from "preact/hooks";
import { download } from "../parts/download";
import { FileButton } from "../parts/fields";
import { EXAMPLES, type Game } from "./examples";
import { linkTo } from "./link";
import { isExample, type Shelf } from "./shelf";

interface Props {
  shelf: Shelf;
  /** The name of the game, for its file. */
  name: string;
  onFiles: (files: File[]) => void;
}

export function Toolbar({ shelf, name, onFiles }: Props) {
  const { current, drafts } = shelf;
  const [shared, setShared] = useState<{ text: string; isCopied: boolean }>();

  async function share(): Promise<void> {
    const { text } = current;
    try {
      await navigator.clipboard.writeText(linkTo(text));
      setShared({ text, isCopied: true });
    } catch {
      setShared({ text, isCopied: false });
    }
  }

  function remove(): void {
    if (confirm(`Delete ${current.title} from this browser?`)) shelf.deleteCurrent();
  }

  return (
    <>
      <div class="toolbar">
        <select aria-label="Game" value={current.id} onChange={(event) => shelf.choose(event.currentTarget.value)}>
          <optgroup label="Examples">{EXAMPLES.map(option)}</optgroup>
          {drafts.length > 0 && <optgroup label="Your games">{drafts.map(option)}</optgroup>}
        </select>
        <FileButton label="Open" onFiles={onFiles} />
        <button type="button" onClick={() => download(`${name}.game`, current.text)}>
          Save
        </button>
        <button type="button" onClick={() => void share()}>
          Share
        </button>
        {!isExample(current) && (
          <button type="button" onClick={remove}>
            Delete
          </button>
        )}
      </div>
      {shared?.text === current.text && (
        <label class="field shared">
          <span role="status">
            {shared.isCopied ? "The link is copied." : "Copy this link."} It holds the whole game.
          </span>
          <input type="text" readOnly value={linkTo(shared.text)} onFocus={(event) => event.currentTarget.select()} />
        </label>
      )}
      {shelf.trouble && (
        <p class="message warning" role="alert">
          {shelf.trouble}
        </p>
      )}
    </>
  );
}

function option({ id, title }: Game) {
  return (
    <option key={id} value={id}>
      {title}
    </option>
  );
}
