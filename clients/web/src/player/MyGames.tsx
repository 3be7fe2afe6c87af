import { withNames } from "../games/table";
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
const SIGNED = new Intl.NumberFormat("en", { signDisplay: "always" });

async function olderThan(shown: PastGame[]) {
  await socket.ask({ type: "list_games", before: last(shown)?.id });
  return { items: pastGames.value.games, more: pastGames.value.more };
}

function row(past: PastGame) {
  const others = past.names.filter((_, seat) => seat !== past.seat);
  const change = past.rating_change;
  const players = past.names.map((name) => ({ name }));
  const { verdict, by_forfeit } = past.outcome.seats[past.seat] ?? {};
  return (
    <li key={past.id}>
      <a class="link-row row grow" href={myReplayHash(past.id)}>
        <div class="grow">
          <strong>{titleOf(past.game)}</strong>
          <small class="name">With {listed(others.map(isolated))}</small>
          <small>{WHEN.format(new Date(past.ended))}</small>
          {change != null && <small>Rating {change ? SIGNED.format(change) : "unchanged"}</small>}
          {past.words?.scores && <small>{withNames(past.words.scores, players)}</small>}
          {past.words?.notes.map((note) => (
            <small key={note}>{withNames(note, players)}</small>
          ))}
        </div>
        <span class={`tag ${verdict === "forfeited" ? "warn" : verdict}`}>
          {verdict}
          {by_forfeit && " by forfeit"}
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
