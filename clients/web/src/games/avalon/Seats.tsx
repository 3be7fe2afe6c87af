import type { ComponentChildren } from "preact";
import type { AvalonState } from "../../protocol";
import { capital, classes, last } from "../../text";
import { Avatar, Presence } from "../../ui/Avatar";
import { Icon, type IconName } from "../../ui/Icon";
import { toast } from "../../ui/Toasts";
import { SeatName } from "../SeatName";
import { eventsOf, seatsFrom, type TableProps } from "../table";
import type { Proposal } from "./proposals";
import { isEvil } from "./roles";

export interface Picking {
  among: number[];
  /** Why a seat is not among them. */
  whyNot?: string;
  count: number;
  picked: number[];
  toggle(seat: number): void;
}

interface Props extends TableProps<AvalonState> {
  latest?: Proposal;
  /** The proposal whose outcome lies on the table. */
  revealed?: Proposal;
  picking?: Picking;
}

function Token({ kind, icon, says }: { kind: string; icon: IconName; says: string }) {
  return (
    <span class={`disc token ${kind}`} title={says}>
      <Icon name={icon} />
      <span class="sr-only">, {says}</span>
    </span>
  );
}

function Seat({ seat, ...props }: Props & { seat: number }) {
  const { state, history, players, latest, revealed, picking, onSeat } = props;
  const { table } = state;
  const player = players[seat] ?? { name: "" };
  const role = table.roles?.[seat];
  const over = table.phase === "over"; // a replay may show the roles sooner
  // The lead passes as the votes are shown, but the quest is still its proposer's.
  const leader = table.phase === "quest" ? latest?.leader : table.leader;
  const picked = !!picking?.picked.includes(seat);
  const onTeam = table.team.includes(seat) || (picked && table.phase === "propose");
  const shot = last(eventsOf(history, "shot"))?.target === seat;
  // Beside a new team, the last team's votes would be taken for its own.
  const showsVotes = !over && !latest?.outcome && (table.phase === "quest" || revealed === latest);
  const approved = showsVotes ? latest?.approvals?.[seat] : undefined;
  const body = (
    <>
      <Avatar player={player} seat={seat} />
      <SeatName players={players} seat={seat} />
      {seat === state.seat && <span class="sr-only"> (you)</span>}
      {role ? (
        <span class={isEvil(role) ? "tag evil" : "tag good"}>{capital(role)}</span>
      ) : (
        <Presence player={player} />
      )}
      {!role && player.claimedRole && <span class="claimed-role">“{player.claimedRole}”</span>}
      {!over && leader === seat && <Token kind="leader" icon="crown" says="leader" />}
      {onTeam && <Token kind="member" icon="shield" says="on the team" />}
      {!over && table.lady === seat && <Token kind="lady" icon="drop" says="holds the Lady" />}
      {shot && <Token kind="vote no" icon="dagger" says="named as Merlin" />}
      {approved === true && <Token kind="vote yes" icon="check" says="approved" />}
      {approved === false && <Token kind="vote no" icon="cross" says="rejected" />}
      {approved === undefined && table.waiting.includes(seat) && (
        <Token kind="vote" icon="more" says="deciding" />
      )}
    </>
  );
  const chosen = onTeam || picked;
  const look = classes("seat avalon-seat", chosen && "chosen", seat === state.seat && "me");
  if (!picking && !onSeat) return <div class={look}>{body}</div>;
  const mayPick = picking?.among.includes(seat);
  const touch = () => {
    if (!picking) onSeat?.(seat);
    else if (mayPick) picking.toggle(seat);
    else toast(picking.whyNot ?? "");
  };
  return (
    <button type="button" class={look} aria-pressed={mayPick ? picked : undefined} onClick={touch}>
      {body}
    </button>
  );
}

/** Two rows of seats around the board, clockwise from this seat in the middle of the near row. */
export function Seats({ children, ...props }: Props & { children: ComponentChildren }) {
  const count = props.players.length;
  const near = Math.floor(count / 2);
  const far = count - near;
  const first = (props.state.seat ?? 0) + count - Math.floor(near / 2);
  // The grid has a column for each pair of a near and a far seat, so that both rows fill it.
  const place = (at: number) =>
    at < near
      ? `3 / ${(near - 1 - at) * far + 1} / auto / span ${far}`
      : `1 / ${(at - near) * near + 1} / auto / span ${near}`;
  return (
    <div class="avalon-table" style={{ "--columns": near * far }}>
      <ul aria-label="Players">
        {seatsFrom(first, count).map((seat, at) => (
          <li key={seat} style={{ gridArea: place(at) }}>
            <Seat {...props} seat={seat} />
          </li>
        ))}
      </ul>
      <div class="board">{children}</div>
    </div>
  );
}
