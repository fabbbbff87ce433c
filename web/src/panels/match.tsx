// One game against the winning strategy, from its first position to its last.

import { useEffect, useRef, useState } from "preact/hooks";
import { TextField } from "../parts/fields";
import { Messages, Progress } from "../parts/messages";
import { counted, showParts, showPosition } from "../parts/values";
import { useLiveJob } from "../service/hooks";
import type { Parts, Position, Turn } from "../service/protocol";

/** Long enough to see where one's own move has led. */
const REPLY_MS = 600;
const SECONDS = "20";
/** With more moves than this there is a field to find one, and no more than `MOST_MOVES` are shown. */
const FEW_MOVES = 30;
const MOST_MOVES = 200;
/** A larger coordinate is shown only as a number. */
const MOST_COUNTERS = 40n;

export type Player = "user" | "program";

interface Played {
  by: Player;
  from: Parts;
  to: Parts;
}

interface Props {
  text: string;
  set: string[];
  coordinates: string[];
  /** The parts, as they were typed. */
  start: string[];
  first: Player;
}

export function Match({ text, set, coordinates, start, first }: Props) {
  const [history, setHistory] = useState<Played[]>([]);
  const [showsOutcomes, setShowsOutcomes] = useState(false);
  const board = useRef<HTMLDivElement>(null);
  const last = history.at(-1);
  const toMove = last ? other(last.by) : first;
  const at = last ? last.to.map(showPosition) : start;
  const job = useLiveJob({ command: "play", set, at, timeout: SECONDS }, text);
  const turn = job?.answers[0];
  const parts = last?.to ?? turn?.at;

  useEffect(() => {
    if (toMove !== "program" || !turn || turn.chosen === null) return;
    const reply = turn.moves[Number(turn.chosen)];
    if (!reply) return;
    const timer = setTimeout(() => setHistory([...history, { by: "program", from: turn.at, to: reply.to }]), REPLY_MS);
    return () => clearTimeout(timer);
  }, [toMove, turn, history]);

  /** The button that was pressed is about to go. From the board, Tab leads to the next moves. */
  function goTo(changed: Played[]): void {
    setHistory(changed);
    board.current?.focus({ preventScroll: true });
  }

  const lastOwn = history.findLastIndex(({ by }) => by === "user");
  return (
    <>
      <div class="board" ref={board} tabIndex={-1}>
        <div class="parts">
          {parts?.map((part, index) => (
            <Part key={index} position={part} coordinates={coordinates} />
          ))}
        </div>
        <p class="finding" role="status">
          {last?.by === "program" && `mexcert moved to ${showParts(last.to)}. `}
          {turn && standing(turn, toMove)}
          {turn && showsOutcomes && ` This position is ${turn.outcome}.`}
        </p>
        <Progress job={job} />
      </div>
      <Messages job={job} />
      {turn && toMove === "user" && (
        <Moves
          key={history.length}
          turn={turn}
          showsOutcomes={showsOutcomes}
          onMove={(to) => goTo([...history, { by: "user", from: turn.at, to }])}
        />
      )}
      <div class="buttons">
        <label>
          <input
            type="checkbox"
            checked={showsOutcomes}
            onChange={(event) => setShowsOutcomes(event.currentTarget.checked)}
          />{" "}
          Show P and N (a move to P wins)
        </label>
        {lastOwn >= 0 && (
          <button type="button" onClick={() => goTo(history.slice(0, lastOwn))}>
            Take back
          </button>
        )}
      </div>
      {history.length > 0 && (
        <ol class="history" aria-label="The moves so far">
          {history.map(({ by, from, to }, index) => (
            <li key={index}>
              {by === "user" ? "You" : "mexcert"}: {showParts(from)} → {showParts(to)}
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

function other(player: Player): Player {
  return player === "user" ? "program" : "user";
}

/** With no move left, the outcome tells normal play from misère play. */
function standing({ moves, outcome }: Turn, toMove: Player): string {
  if (moves.length > 0) {
    return toMove === "user" ? `You have ${counted(moves.length, "move")}.` : "mexcert is to move.";
  }
  const winner = outcome === "N" ? toMove : other(toMove);
  const stuck = toMove === "user" ? "You have no move" : "mexcert has no move";
  return `${stuck}, so ${winner === "user" ? "you win" : "mexcert wins"}.`;
}

function Part({ position, coordinates }: { position: Position; coordinates: string[] }) {
  return (
    <dl class="part">
      {position.map((value, index) => (
        <div key={index}>
          <dt>{coordinates[index]}</dt>
          <dd class="number">{String(value)}</dd>
          <dd class="counters" aria-hidden="true">
            {value <= MOST_COUNTERS && Array.from({ length: Number(value) }, (_, counter) => <i key={counter} />)}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Moves({ turn, showsOutcomes, onMove }: { turn: Turn; showsOutcomes: boolean; onMove: (to: Parts) => void }) {
  const [sought, setSought] = useState("");
  const digits = (text: string) => (text.match(/\d+/g) ?? []).join(" ");
  const matching = turn.moves.filter(({ to }) => digits(showParts(to)).startsWith(digits(sought)));
  return (
    <>
      {turn.moves.length > FEW_MOVES && (
        <TextField
          label="Find a move"
          placeholder="the position that it leads to"
          value={sought}
          onChange={setSought}
        />
      )}
      <div class="moves" role="group" aria-label="Your moves">
        {matching.slice(0, MOST_MOVES).map(({ to, outcome }) => (
          <button
            key={showParts(to)}
            type="button"
            class={showsOutcomes && outcome === "P" ? "winning" : undefined}
            onClick={() => onMove(to)}
          >
            {showParts(to)}
            {showsOutcomes && ` ${outcome ?? "?"}`}
          </button>
        ))}
        {matching.length > MOST_MOVES && <span class="aside">and {matching.length - MOST_MOVES} more</span>}
        {matching.length === 0 && turn.moves.length > 0 && <span class="aside">The rules allow no such move.</span>}
      </div>
    </>
  );
}
