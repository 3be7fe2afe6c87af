import { VerdictTag } from "../../room/VerdictTag";
import { Avatar, Presence } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";
import { RecentMoves } from "../RecentMoves";
import { SeatName } from "../SeatName";
import { awaitedSeats, type TableProps } from "../table";
import { MovePicker } from "./MovePicker";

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

export function PlainBoard(props: TableProps) {
  const { state, words, players, onMove } = props;
  return (
    <div class="plain stack">
      <section class="plain-table stack" aria-label="Table">
        <Seats {...props} />
        <div>{paragraphs(words.table)}</div>
        <RecentMoves words={words} />
      </section>
      {words.private.length > 0 && (
        <section class="plain-secrets row" aria-label="Your secrets">
          <Icon name="eye" />
          <div class="grow">{paragraphs(words.private)}</div>
        </section>
      )}
      {state.prompt && onMove && (
        <MovePicker
          key={state.prompt.id}
          moves={state.prompt.moves}
          labels={state.words?.moves ?? []}
          players={players}
          onMove={onMove}
        />
      )}
    </div>
  );
}
