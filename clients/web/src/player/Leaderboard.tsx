import { PageLayout } from "../home/PageLayout";
import { fetchJson } from "../net/api";
import { welcome } from "../net/store";
import type { Standing } from "../protocol";
import { leaderboardHash } from "../route";
import { gameOffers, offerOf } from "../setup/setup";
import { counted } from "../text";
import { Pills } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { PagedList } from "./PagedList";

const FULL_PAGE = 500;

async function standingsAfter(game: string, shown: Standing[]) {
  const items = await fetchJson<Standing[]>(`api/leaderboard?game=${game}&offset=${shown.length}`);
  return { items, more: items.length === FULL_PAGE };
}

function Row({ standing, place }: { standing: Standing; place: number }) {
  const mine = standing.player === welcome.value?.player;
  return (
    <li class="standing" aria-current={mine}>
      <span class="place">{place + 1}</span>
      <div class="grow">
        <p class="row">
          <strong class="name">{standing.name}</strong>
          {standing.bot && (
            <span class="tag">
              <Icon name="bot" /> bot
            </span>
          )}
          {mine && <span class="tag won">you</span>}
        </p>
        <small>{counted(standing.games, "game")}</small>
      </div>
      <b class="total">
        <span class="unseen">Rating </span>
        {Math.round(standing.rating)}
      </b>
    </li>
  );
}

export function Leaderboard({ wanted }: { wanted: string }) {
  const game = (offerOf(wanted) ?? gameOffers()[0])?.game ?? wanted;
  return (
    <PageLayout title="Leaderboard" needsWelcome>
      <Pills
        label="Game"
        choices={gameOffers().map((offer) => [offer.game, offer.title] as const)}
        value={game}
        onChange={(one) => location.replace(leaderboardHash(one))}
      />
      <PagedList<Standing>
        key={game}
        label="Standings"
        empty="Nobody has finished this game here yet."
        next={(shown) => standingsAfter(game, shown)}
        row={(standing, place) => <Row key={place} standing={standing} place={place} />}
      />
      <small>People and bots are rated together. A newcomer starts at 1000.</small>
    </PageLayout>
  );
}
