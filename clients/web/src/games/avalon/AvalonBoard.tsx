import { useState } from "preact/hooks";
import type { AvalonState } from "../../protocol";
import { last, range } from "../../text";
import { HiddenRole } from "../HiddenRole";
import { RecentMoves } from "../RecentMoves";
import { eventsOf, nameAt, namesOf, type Scene, type TableProps } from "../table";
import { Controls } from "./Controls";
import { ProposalOutcome } from "./ProposalOutcome";
import { proposalsIn } from "./proposals";
import { type Picking, Seats } from "./Seats";
import { Tracks } from "./Tracks";
import { VoteGrid } from "./VoteGrid";

/** Whom this seat may pick just now, and how many. */
function pickable({ state: { table, prompt, seat }, players }: TableProps<AvalonState>) {
  const everyone = range(players.length);
  // Everyone gets the shooter's screen, so that it singles nobody out.
  if (table.phase === "assassinate" && seat !== null) {
    const among = everyone.filter((other) => other !== seat);
    return { among, count: 1, whyNot: "You cannot name yourself." };
  }
  if (prompt && table.phase === "inspect") {
    const among = prompt.moves.flatMap((move) => ("target" in move ? move.target : []));
    return { among, count: 1, whyNot: "The Lady cannot be used on anyone who has held her." };
  }
  if (prompt && table.phase === "propose") {
    return { among: everyone, count: table.team_sizes[table.quests.length] ?? 0 };
  }
}

function usePicking(props: TableProps<AvalonState>): Picking | undefined {
  const moment = props.history.length; // a pick lasts until the next event
  const [held, setHeld] = useState({ moment, seats: [] as number[] });
  const allowed = props.onMove && !props.behind && pickable(props);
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

/** The Lady is explained from when she is first taken up until the next team is voted on. */
function LadyNote({ state: { table }, history, players }: Scene<AvalonState>) {
  const uses = eventsOf(history, "inspected");
  const votedSince = uses[0] && eventsOf(history.slice(history.indexOf(uses[0])), "voted").length;
  if (uses.length ? votedSince : table.phase !== "inspect") return null;
  return (
    <p class="note lady-note">
      The Lady of the Lake shows only {nameAt(players, uses[0]?.seat ?? table.lady)} whether one
      player is good or evil, then passes to that player.
    </p>
  );
}

export function AvalonBoard(props: TableProps<AvalonState>) {
  const { state, history, players, replayed } = props;
  const picking = usePicking(props);
  const proposals = proposalsIn(history);
  const decided = last(proposals.filter((proposal) => proposal.approvals));
  const reveals = eventsOf(history, "voted").length + eventsOf(history, "quested").length;
  const [seen, setSeen] = useState(0);
  const see = () => setSeen(reveals);
  // A new team takes the centre from the last one's outcome.
  const unseen = decided === last(proposals) && (replayed || reveals > seen);
  const revealed = unseen ? decided : undefined;
  const team = namesOf(players, state.table.team);
  const onMove: typeof props.onMove =
    props.onMove &&
    ((move) => {
      see();
      return props.onMove?.(move);
    });
  const grid = <VoteGrid proposals={proposals} players={players} />;
  if (state.result) return <div class="avalon wrap">{grid}</div>; // the seats are part of the result
  return (
    <div class="avalon wrap">
      <div class="avalon-board stack" data-controls tabIndex={-1}>
        <Seats {...props} latest={last(proposals)} revealed={revealed} picking={picking}>
          <Tracks table={state.table} />
          {!revealed && state.table.team.length > 0 && (
            <p class="proposed two-lines">
              {state.table.phase === "vote" ? `Send ${team}?` : `On the quest: ${team}`}
            </p>
          )}
          {revealed && <ProposalOutcome {...props} proposal={revealed} onSeen={see} />}
        </Seats>
        <div class="avalon-controls stack tight">
          <Controls {...props} onMove={onMove} picking={picking} />
          <LadyNote {...props} />
          <RecentMoves
            words={props.words}
            opening="The roles are dealt. Look at yours in private."
          />
          {state.private && (
            <HiddenRole
              role={state.private.role}
              lines={props.words.private}
              onSeen={props.onRoleSeen}
            />
          )}
        </div>
      </div>
      {grid}
    </div>
  );
}
