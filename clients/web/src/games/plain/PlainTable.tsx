import { Avatar, Presence } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";
import { awaitedSeats, gameLog, type Scene, type TableProps } from "../table";
import { MovePicker } from "./MovePicker";

const RECENT_LINES = 3;
const LOG_LINES = 300;

const paragraphs = (lines: string[]) => lines.map((line, at) => <p key={at}>{line}</p>);

function Seats({ state, players }: Scene) {
  const awaited = state.result ? [] : awaitedSeats(state);
  return (
    <ul class="plain-seats" aria-label="Players">
      {players.map((player, seat) => (
        <li key={seat} aria-current={awaited.includes(seat)}>
          <Avatar player={player} seat={seat} />
          <span class="name">{player.name}</span>
          {seat === state.seat && <span class="tag">you</span>}
          {state.result?.winners.includes(seat) && <span class="tag won">winner</span>}
          <Presence player={player} />
        </li>
      ))}
    </ul>
  );
}

export function PlainTable(props: TableProps) {
  const { state, words, players, onMove } = props;
  const log = gameLog(words);
  return (
    <div class="plain stack">
      <section class="plain-table" aria-label="Table">
        <Seats {...props} />
        <div>{paragraphs(words.table)}</div>
        <div class="plain-recent" aria-live="polite">
          {[...log.entries()].slice(-RECENT_LINES).map(([at, line]) => (
            <p key={at}>{line}</p>
          ))}
        </div>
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
      {log.length > RECENT_LINES && (
        <details class="fold plain-log">
          <summary>The game so far, latest first</summary>
          {paragraphs(log.slice(-LOG_LINES).reverse())}
        </details>
      )}
    </div>
  );
}
