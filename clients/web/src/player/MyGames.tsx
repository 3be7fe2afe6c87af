import { PageLayout } from "../home/PageLayout";
import { socket } from "../net/session";
import { pastGames, welcome } from "../net/store";
import type { PastGame } from "../protocol";
import { myReplayHash } from "../route";
import { titleOf } from "../setup/setup";
import { isolated, last, listed } from "../text";
import { Icon } from "../ui/Icon";
import { PagedList } from "./PagedList";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function olderThan(shown: PastGame[]) {
  await socket.ask({ type: "list_games", before: last(shown)?.id });
  return { items: pastGames.value.games, more: pastGames.value.more };
}

function outcome({ result, seat, names, abandoned }: PastGame) {
  if (!result) return abandoned ? "lost" : "stopped";
  if ([0, names.length].includes(result.winners.length)) return "drawn";
  return result.winners.includes(seat) ? "won" : "lost";
}

function row(past: PastGame) {
  const others = past.names.filter((_, seat) => seat !== past.seat);
  const assisted = past.assisted && past.result;
  return (
    <li key={past.id}>
      <a class="link-row row grow" href={myReplayHash(past.id)}>
        <div class="grow">
          <strong>{titleOf(past.game)}</strong>
          <small class="name">With {listed(others.map(isolated))}</small>
          <small>{WHEN.format(new Date(past.ended))}</small>
          {past.abandoned && <small>You stopped it early.</small>}
          {assisted && <small>A stand-in or the clock finished it for you.</small>}
        </div>
        <span class={assisted ? "tag" : `tag ${outcome(past)}`}>
          {assisted && "stand-in "}
          {assisted && outcome(past) === "drawn" ? "drew" : outcome(past)}
        </span>
        <Icon name="forward" />
      </a>
    </li>
  );
}

export function MyGames() {
  const player = welcome.value?.player;
  const empty = "You have not finished a game yet. Each one will be kept here, with its replay.";
  return (
    <PageLayout title="My games" needsWelcome>
      <PagedList key={player} label="Finished games" empty={empty} next={olderThan} row={row} />
    </PageLayout>
  );
}
