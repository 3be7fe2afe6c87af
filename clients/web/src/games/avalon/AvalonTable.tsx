import { useState } from "preact/hooks";
import type { AvalonState } from "../../protocol";
import { last, range } from "../../text";
import { gameLog, type TableProps } from "../table";
import { Controls } from "./Controls";
import { Grid } from "./Grid";
import { proposalsIn } from "./proposals";
import { type Picking, RoundTable } from "./RoundTable";
import { Secret } from "./Secret";

/** Whom this seat may pick just now, and how many. */
function pickable({ state: { table, prompt, seat }, players }: TableProps<AvalonState>) {
  const everyone = range(players.length);
  // Everyone gets the shooter's screen, so that it singles nobody out.
  if (table.phase === "assassinate" && seat !== null) {
    return { among: everyone.filter((other) => other !== seat), count: 1 };
  }
  if (prompt && table.phase === "inspect") {
    return {
      among: prompt.moves.flatMap((move) => ("target" in move ? move.target : [])),
      count: 1,
    };
  }
  if (prompt && table.phase === "propose") {
    return { among: everyone, count: table.team_sizes[table.quests.length] ?? 0 };
  }
}

function usePicking(props: TableProps<AvalonState>): Picking | undefined {
  const moment = props.history.length; // a pick lasts until the next event
  const [held, setHeld] = useState({ moment, seats: [] as number[] });
  const allowed = props.onMove && pickable(props);
  if (!allowed) return;
  const picked = held.moment === moment ? held.seats : [];
  const toggle = (seat: number) => {
    const seats = picked.includes(seat)
      ? picked.filter((other) => other !== seat)
      : [...picked, seat];
    setHeld({ moment, seats: seats.slice(-allowed.count) });
  };
  return { ...allowed, picked, toggle };
}

export function AvalonTable(props: TableProps<AvalonState>) {
  const { state, history, players } = props;
  const picking = usePicking(props);
  const told = gameLog(props.words);
  const proposals = proposalsIn(history);
  return (
    <div class="avalon">
      <div class="court" data-controls tabIndex={-1}>
        <RoundTable {...props} latest={last(proposals)} picking={picking} />
        <div class="herald">
          {/* A bot's next move comes quickly, so the line before it stays in view. */}
          <small class="name">{told[told.length - 2]}</small>
          <p aria-live="polite">{last(told) ?? "The roles are dealt. Look at yours in private."}</p>
        </div>
        {!state.result && <Controls {...props} picking={picking} />}
        {!state.result && state.private && (
          <Secret role={state.private.role} lines={props.words.private} />
        )}
      </div>
      <Grid proposals={proposals} players={players} />
    </div>
  );
}
