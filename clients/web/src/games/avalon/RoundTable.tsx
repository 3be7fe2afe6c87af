import type { AvalonState } from "../../protocol";
import { capital, classes, last } from "../../text";
import { Avatar, Presence } from "../../ui/Avatar";
import { Icon, type IconName } from "../../ui/Icon";
import { eventsOf, type Scene, seatsFrom } from "../table";
import type { Proposal } from "./proposals";
import { isEvil } from "./roles";
import { Tracks } from "./Tracks";

export interface Picking {
  among: number[];
  count: number;
  picked: number[];
  toggle(seat: number): void;
}

interface Props extends Scene<AvalonState> {
  latest?: Proposal;
  picking?: Picking;
}

function Token({ kind, icon, says }: { kind: string; icon: IconName; says: string }) {
  return (
    <span class={`token ${kind}`} title={says}>
      <Icon name={icon} />
      <span class="unseen">, {says}</span>
    </span>
  );
}

function Knight({ seat, state, history, players, latest, picking }: Props & { seat: number }) {
  const { table } = state;
  const player = players[seat] ?? { name: "" };
  const role = table.roles?.[seat];
  const over = table.phase === "over"; // a replay may show the roles sooner
  // The lead passes as the votes are shown, but the quest is still its proposer's.
  const leader = table.phase === "quest" ? latest?.leader : table.leader;
  const picked = !!picking?.picked.includes(seat);
  const onTeam = table.team.includes(seat) || (picked && table.phase === "propose");
  const shot = last(eventsOf(history, "shot"))?.target === seat;
  const approved = over || latest?.outcome ? undefined : latest?.approvals?.[seat];
  const body = (
    <>
      <Avatar player={player} seat={seat} />
      <span class="name">{player.name}</span>
      {seat === state.seat && <span class="unseen"> (you)</span>}
      {role ? (
        <span class={isEvil(role) ? "tag evil" : "tag good"}>{capital(role)}</span>
      ) : (
        <Presence player={player} />
      )}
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
  const look = classes("knight", (onTeam || picked) && "chosen", seat === state.seat && "me");
  if (!picking?.among.includes(seat)) return <div class={look}>{body}</div>;
  return (
    <button type="button" class={look} aria-pressed={picked} onClick={() => picking.toggle(seat)}>
      {body}
    </button>
  );
}

export function RoundTable(props: Props) {
  const count = props.players.length;
  return (
    <div class={count > 7 ? "round-table crowded" : "round-table"}>
      <Tracks table={props.state.table} />
      <ul aria-label="Players">
        {seatsFrom(props.state.seat ?? 0, count).map((seat, at) => {
          const angle = (2 * Math.PI * at) / count; // clockwise, from the bottom
          return (
            <li key={seat} style={{ "--x": -Math.sin(angle), "--y": Math.cos(angle) }}>
              <Knight {...props} seat={seat} />
            </li>
          );
        })}
      </ul>
    </div>
  );
}
