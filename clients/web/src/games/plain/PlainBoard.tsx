import { VerdictTag } from "../../room/VerdictTag";
import { classes } from "../../text";
import { Avatar, Presence } from "../../ui/Avatar";
import { SeatName } from "../SeatName";
import { awaitedSeats, type TableProps } from "../table";
import { LatestEvents } from "./LatestEvents";
import { MovePicker } from "./MovePicker";
import { MoveTray, useOfferedMoves } from "./MoveTray";
import { Scroller } from "./Scroller";
import { mustHide, Secrets } from "./Secrets";

const MOST_EVENTS = 8;

const paragraphs = (lines: string[]) => lines.map((line, at) => <p key={at}>{line}</p>);

function Seats({ state, players, onSeat }: TableProps) {
  const awaited = state.result ? [] : awaitedSeats(state);
  return (
    <ul class="plain-seats wrap tight" aria-label="Players">
      {players.map((player, seat) => (
        <li key={seat} class="row" aria-current={awaited.includes(seat)}>
          <button type="button" class="row" disabled={!onSeat} onClick={() => onSeat?.(seat)}>
            <Avatar player={player} seat={seat} />
            <SeatName players={players} seat={seat} />
          </button>
          {seat === state.seat && <span class="tag">you</span>}
          <VerdictTag outcome={state.outcome} seat={seat} />
          <Presence player={player} />
        </li>
      ))}
    </ul>
  );
}

/** The board of a game that describes its table only in words. */
export function PlainBoard(props: TableProps) {
  const { state, words, players } = props;
  const { moves, onMove } = useOfferedMoves(props);
  const hidden = !!words.secret_roles && mustHide(props);
  const secrets = <Secrets lines={words.private} hidden={hidden} roles onSeen={props.onRoleSeen} />;
  return (
    <div class={classes("any-board plain stack", !state.outcome && "in-play")} data-keep-in-view>
      <section class="any-table" aria-label="Table">
        <Scroller>
          <Seats {...props} />
        </Scroller>
        <Scroller class="plain-words">{paragraphs(words.table)}</Scroller>
        <LatestEvents words={words} most={MOST_EVENTS} />
      </section>
      {!hidden && secrets}
      {moves.length > 0 && (
        <MoveTray>
          <MovePicker moves={moves} players={players} onMove={onMove} />
        </MoveTray>
      )}
      {hidden && secrets}
    </div>
  );
}
