/** The home page's links to the queue and the tournaments. */
import { useState } from "preact/hooks";
import { LazyNewTournament } from "../club/lazyScreens";
import { isMine, queue, recentTournaments, tournaments, useQueueSizes } from "../club/store";
import { useTournament } from "../club/useTournament";
import { tournamentHash } from "../route";
import { gameOffers, titleOf } from "../setup/setup";
import { isolated } from "../text";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Panel } from "../ui/Panel";

export function ClubButtons() {
  const [creating, setCreating] = useState(false);
  const waiting = useQueueSizes().reduce((sum, size) => sum + size.waiting, 0);
  const [firstGame] = gameOffers();
  return (
    <>
      <div class="row even club-buttons">
        <a class="button" href="#/queue">
          Find a table {waiting > 0 && <span class="badge">{waiting} waiting</span>}
        </a>
        <Button refusal={!firstGame && "Not connected yet."} onClick={() => setCreating(true)}>
          Run a tournament
        </Button>
      </div>
      {creating && firstGame && (
        <LazyNewTournament offer={firstGame} onClose={() => setCreating(false)} />
      )}
    </>
  );
}

/** Links back to the queue or the tournaments that this player is in. */
export function ReturnLinks() {
  const unfinished = Object.values(tournaments.value).filter(
    (one) => isMine(one) && one.status !== "finished",
  );
  return (
    <>
      {queue.value && (
        <a class="button gold" href="#/queue">
          You are waiting for {titleOf(queue.value.game)}
        </a>
      )}
      {unfinished.map(({ code, title }) => (
        <a key={code} class="button gold" href={tournamentHash(code)}>
          Back to {isolated(title)}
        </a>
      ))}
    </>
  );
}

function RecentTitle({ code, title }: { code: string; title: string }) {
  useTournament(code); // which takes away the title of a director who is erased
  return <bdi class="name">{title}</bdi>;
}

export function RecentTournaments() {
  if (!recentTournaments.value.length) return null;
  return (
    <Panel title="Your tournaments">
      <ul class="list">
        {recentTournaments.value.map(({ code, title }) => (
          <li key={code}>
            <a class="link-row row grow" href={tournamentHash(code)}>
              <strong class="row grow">
                <RecentTitle code={code} title={title} />
              </strong>
              <small>{code}</small>
              <Icon name="forward" />
            </a>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
