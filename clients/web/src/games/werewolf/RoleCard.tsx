import type { WerewolfPrivate, WerewolfState } from "../../protocol";
import { HiddenRole } from "../HiddenRole";
import { nameAt, type TableProps } from "../table";
import { saidThisPhase } from "./days";
import { RoleIcon } from "./RoleIcon";

export const WOLVES_CHANNEL = "wolves";
const WHISPERS_SHOWN = 2;

/** This seat's secrets: its role, what it has learnt, its choice and the wolves' whispers. */
export function RoleCard({ own, ...props }: TableProps<WerewolfState> & { own: WerewolfPrivate }) {
  const { state, players, words, talk = [] } = props;
  const { phase, alive, day } = state.table;
  const dawns = phase === "night" ? day - 1 : day;
  const whispers = saidThisPhase(props, talk).filter(({ to }) => to === WOLVES_CHANNEL);
  const target = own.pending?.type === "night" ? own.pending.target : undefined;
  return (
    <HiddenRole
      role={own.role}
      lines={words.private}
      news={dawns}
      onSeen={props.onRoleSeen}
      picture={<RoleIcon of={own.role} />}
    >
      {whispers.slice(-WHISPERS_SHOWN).map(({ seat, text }, at) => (
        <small key={at} class="whisper">
          {nameAt(players, seat)} whispers: <bdi>{text}</bdi>
        </small>
      ))}
      {state.prompt && phase === "night" && own.sees.some((seat) => alive.includes(seat)) && (
        <small>Choosing one of your pack counts as choosing nobody.</small>
      )}
      {target !== undefined && (
        <small>Tonight you chose {target === null ? "nobody" : nameAt(players, target)}.</small>
      )}
    </HiddenRole>
  );
}
