import type { WerewolfState } from "../../protocol";
import { capital, classes, counted } from "../../text";
import { Avatar, Presence } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";
import { SeatName } from "../SeatName";
import { nameAt, namesOf, stands, type TableProps } from "../table";
import { claimantsOf, roleOf, type Votes } from "./days";
import { RoleIcon } from "./RoleIcon";
import { isWithWolves } from "./roles";

/** The seat that each seat has chosen or called a vote on, and the verb for it. */
export interface Targets {
  at: Votes;
  verb: string;
  /** They are votes or choices that were made, not calls for a vote. */
  cast?: boolean;
}

export interface VillageProps extends TableProps<WerewolfState> {
  /** In a replay that shows everything: the secret choices made so far in this phase. */
  choices?: Votes;
  picked?: number;
  onTouch?(seat: number): void;
}

type Props = VillageProps & { seat: number; pointing: Targets };

/**
 * A mark on a seat that someone claims to have seen. A claim of a werewolf outranks the others,
 * and those of anyone revealed as a wolf are dropped.
 */
function SightingPin({ seat, board = [], players, state }: Props) {
  const standing = board.filter((one) => stands(one) && !isWithWolves(roleOf(state, one.seat)));
  const accusers = claimantsOf(seat, true, standing);
  const claimants = accusers.length ? accusers : claimantsOf(seat, false, standing);
  if (!claimants.length) return null;
  const says = `${accusers.length ? "a" : "no"} werewolf, according to ${namesOf(players, claimants)}`;
  return (
    <span class={classes("disc pin sighted", accusers.length > 0 && "wolf")} title={capital(says)}>
      <RoleIcon of={accusers.length ? "werewolf" : "seer"} />
      <span class="sr-only">, {says}</span>
    </span>
  );
}

/** Whether the seat has voted today, or a clock or stand-in made its latest move. */
function MovedPin({ seat, state: { table }, words, history }: Props) {
  const voted =
    table.phase === "vote" && table.alive.includes(seat) && !table.waiting.includes(seat);
  const phase = voted ? history.length : history.length - 1;
  const assist = words.assisted.find((one) => one.seat === seat && one.at === phase);
  if (!voted && !assist) return null;
  const says = assist?.text ?? "Has voted";
  return (
    <span class={classes("disc pin moved", assist && "assisted")} title={says}>
      <Icon name={assist ? "clock" : "check"} />
      <span class="sr-only">, {says}</span>
    </span>
  );
}

export function Villager(props: Props) {
  const { seat, state, players, pointing, picked, onTouch } = props;
  const player = players[seat] ?? { name: "" };
  const role = roleOf(state, seat);
  const dead = !state.table.alive.includes(seat);
  const target = pointing.at[seat] ?? null;
  const named = pointing.at.filter((one) => one === seat).length;
  const body = (
    <>
      {dead || role ? (
        <span
          class={classes(
            "avatar",
            !dead && "unmasked",
            role && (isWithWolves(role) ? "wolves" : "with-village"),
          )}
        >
          <RoleIcon of={role ?? "grave"} />
        </span>
      ) : (
        <Avatar player={player} seat={seat} />
      )}
      <SeatName players={players} seat={seat} />
      {seat === state.seat && <span class="sr-only"> (you)</span>}
      {dead && <span class="sr-only">, dead</span>}{" "}
      {role && (
        <span class={classes("known-role", isWithWolves(role) && "wolves")}>{capital(role)}</span>
      )}
      {!role && player.claimedRole && <span class="claimed-role">“{player.claimedRole}”</span>}
      {!dead && <Presence player={player} />}
      {target !== null && (
        <span class={classes("pointing", pointing.cast && "cast")}>
          <span class="sr-only">, {pointing.verb} </span>
          <Icon name="forward" />
          <span class="name">{nameAt(players, target)}</span>
        </span>
      )}
      {named > 0 && (
        <span key={named} class={classes("disc pin tallied", pointing.cast && "cast")}>
          <span aria-hidden="true">{named}</span>
          <span class="sr-only">, named by {counted(named, "player")}</span>
        </span>
      )}
      {!role && <SightingPin {...props} />}
      <MovedPin {...props} />
    </>
  );
  const chosen = picked === seat;
  const look = classes(
    "seat villager",
    dead && "dead",
    chosen && "chosen",
    seat === state.seat && "me",
  );
  if (!onTouch) return <div class={look}>{body}</div>;
  return (
    <button type="button" class={look} aria-pressed={chosen} onClick={() => onTouch(seat)}>
      {body}
    </button>
  );
}
