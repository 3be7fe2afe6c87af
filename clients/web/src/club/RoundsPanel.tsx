/** A tournament's tables, one round at a time, with links to each game and its replay. */
import { useState } from "preact/hooks";
import { joinRoom } from "../net/actions";
import { fetchJson, useLoaded } from "../net/api";
import type { Tournament, TournamentTable } from "../protocol";
import { tournamentReplayHash } from "../route";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";
import { Panel } from "../ui/Panel";
import { Failure, Loading } from "../ui/progress";
import { myStanding } from "./store";
import { Byes, Tables } from "./Tables";
import { tournamentUrl } from "./useTournament";
import { tableOf } from "./words";

function Round({ tournament }: { tournament: Tournament }) {
  const playing = !!tableOf(tournament, myStanding(tournament)?.player)?.room;
  function actions({ room, number, game_ids }: TournamentTable) {
    if (room && !playing) {
      return (
        <Button icon="eye" label={`Watch table ${number}`} onClick={() => joinRoom(room, true)}>
          Watch
        </Button>
      );
    }
    if (room || !game_ids.length) return null;
    return (
      <span class="replays">
        {game_ids.map((id, at) => (
          <a key={id} class="button quiet" href={tournamentReplayHash(id, tournament.code)}>
            {game_ids.length > 1 ? `Game ${at + 1}` : "Replay"}
          </a>
        ))}
      </span>
    );
  }
  return (
    <>
      <Tables tables={tournament.tables} actions={actions} />
      <Byes tournament={tournament} />
    </>
  );
}

function EarlierRound({ code, round }: { code: string; round: number }) {
  const url = `${tournamentUrl(code)}?round=${round}`;
  const { value, error, retry } = useLoaded(() => fetchJson<Tournament>(url));
  if (error) return <Failure why={error.message} onRetry={retry} />;
  return value ? <Round tournament={value} /> : <Loading>Fetching…</Loading>;
}

export function RoundsPanel({ tournament }: { tournament: Tournament }) {
  const [earlier, setEarlier] = useState<number | null>(null);
  const round = earlier ?? tournament.round;
  const show = (wanted: number) => setEarlier(wanted < tournament.round ? wanted : null);
  const arrows = (
    <div class="row">
      {round > 1 && (
        <IconButton icon="back" label="Earlier round" onClick={() => show(round - 1)} />
      )}
      {earlier && <IconButton icon="forward" label="Later round" onClick={() => show(round + 1)} />}
    </div>
  );
  return (
    <Panel title={`Round ${round} of ${tournament.rounds}`} action={arrows}>
      {earlier ? (
        <EarlierRound key={earlier} code={tournament.code} round={earlier} />
      ) : (
        <Round tournament={tournament} />
      )}
    </Panel>
  );
}
