import { PageLayout } from "../home/PageLayout";
import { fetchJson } from "../net/api";
import { welcome } from "../net/store";
import type { GameOffer, Standing } from "../protocol";
import { leaderboardHash } from "../route";
import { gameOffers, offerOf } from "../setup/setup";
import { GamePills } from "../setup/TablePills";
import { counted } from "../text";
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
        <small>
          {counted(standing.games, "game")}
          {standing.provisional && " · provisional"}
        </small>
      </div>
      <b class="total">
        <span class="sr-only">Rating </span>
        {Math.round(standing.rating)}
        {standing.provisional && <span aria-hidden="true">?</span>}
      </b>
    </li>
  );
}

export function Leaderboard({ wanted }: { wanted: string }) {
  const offer = offerOf(wanted) ?? gameOffers()[0];
  const game = offer?.game ?? wanted;
  const show = (one: GameOffer) => location.replace(leaderboardHash(one.game));
  return (
    <PageLayout title="Leaderboard" needsWelcome>
      {offer && <GamePills value={offer} onChange={show} />}
      <PagedList<Standing>
        key={game}
        label="Standings"
        empty="Nobody has finished this game here yet."
        next={(shown) => standingsAfter(game, shown)}
        row={(standing, place) => <Row key={place} standing={standing} place={place} />}
      />
      <small>
        People and bots are rated together. A newcomer starts at 1000. A “?” marks a rating that
        rests on few games.
      </small>
    </PageLayout>
  );
}
