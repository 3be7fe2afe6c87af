import { Frame } from "../home/Frame";
import { socket } from "../net/session";
import { pastGames, welcome } from "../net/store";
import type { PastGame } from "../protocol";
import { replayHash } from "../route";
import { titleOf } from "../setup/setup";
import { last, listed } from "../text";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/progress";
import { Paged } from "./Paged";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function olderThan(shown: PastGame[]) {
  await socket.ask({ type: "list_games", before: last(shown)?.id });
  return { items: pastGames.value.games, more: pastGames.value.more };
}

function outcome({ result, seat, names }: PastGame) {
  if (!result) return "stopped";
  if (result.winners.length === names.length) return "drawn";
  return result.winners.includes(seat) ? "won" : "lost";
}

const row = (past: PastGame) => (
  <li key={past.id}>
    <a class="past row grow" href={replayHash(past.id)}>
      <div class="grow">
        <strong>{titleOf(past.game)}</strong>
        <small class="name">
          With {listed(past.names.filter((_, seat) => seat !== past.seat))}
        </small>
        <small>{WHEN.format(new Date(past.ended))}</small>
      </div>
      <span class={`tag ${outcome(past)}`}>{outcome(past)}</span>
      <Icon name="forward" />
    </a>
  </li>
);

export function MyGames() {
  const player = welcome.value?.player;
  const empty = "You have not finished a game yet. Each one will be kept here, with its replay.";
  return (
    <Frame title="My games">
      {player ? (
        <Paged key={player} label="Finished games" empty={empty} next={olderThan} row={row} />
      ) : (
        <Loading>Connecting…</Loading>
      )}
    </Frame>
  );
}
