import { useState } from "preact/hooks";
import { AnalysisPanel } from "../analysis/AnalysisPanel";
import { AdviceNote } from "../analysis/CostlyMoves";
import { FairDeal } from "../fair/FairDeal";
import { viewOf } from "../games/registry";
import { PageLayout } from "../home/PageLayout";
import { fetchJson, NotFound, recordUrl, useLoaded } from "../net/api";
import type { Advice, GameReplay, Record, ReplayStep } from "../protocol";
import { Outcome } from "../room/Outcome";
import { replayHash } from "../route";
import { withClaimedRoles } from "../talk/claims";
import { isolated, listed } from "../text";
import { Button } from "../ui/Button";
import { DownloadButton } from "../ui/downloads";
import { type Choices, Select } from "../ui/fields";
import { useLink } from "../ui/links";
import { Panel } from "../ui/Panel";
import { Failure, Loading } from "../ui/progress";
import { MoveList } from "./MoveList";
import { PlaybackControls } from "./PlaybackControls";
import { usePlayback } from "./playback";
import { ReplayTalk, talkHeard } from "./ReplayTalk";
import { RevealedBoard } from "./RevealedBoard";
import { caption, type ReplayWithBots, sceneAt, stepName, stepNumber, type Viewer } from "./scenes";

function ShareGame({ gameId }: { gameId: string }) {
  const { copy, field } = useLink(replayHash(gameId), "Link to this game");
  return (
    <Panel title="Share this game">
      {field}
      <div class="row even">
        <Button icon="link" onClick={copy}>
          Copy link
        </Button>
        <DownloadButton url={recordUrl(gameId)} name={`${gameId}.json`}>
          Save the record
        </DownloadButton>
      </div>
    </Panel>
  );
}

/** The deal comes before move 1, but it is part of round 1. */
function placeOf(replay: GameReplay, moves: number) {
  const end = replay.steps.length - 1;
  const at = replay.unit === "round" && !moves ? Math.min(1, end) : moves;
  return `${stepName(replay, at)} of ${stepNumber(replay, end)}`;
}

function Replay({ replay }: { replay: GameReplay }) {
  const playback = usePlayback(replay.steps.length - 1);
  const [viewer, setViewer] = useState<Viewer>("everything");
  const [advice, setAdvice] = useState<Advice>();
  const { moves, end, seek } = playback;
  const heard = talkHeard(replay, moves, viewer);
  const moment = sceneAt(replay, moves, viewer);
  const scene = { ...moment, players: withClaimedRoles(moment.players, heard.board), ...heard };
  const { Table, noDeal } = viewOf(replay.game);
  const viewers: Choices<Viewer> = [
    ["everything", "Everything"],
    ["spectator", "A spectator's view"],
    ...replay.names.map((name, seat) => [seat, `Seat ${seat + 1}: ${name}`] as const),
  ];
  const showChoice = (picked: Advice) => {
    setAdvice(picked);
    seek(picked.index);
    setViewer(picked.seat);
    scrollTo(0, 0);
  };
  return (
    <>
      <PlaybackControls
        playback={playback}
        place={placeOf(replay, moves)}
        caption={caption(replay, moves, viewer)}
      />
      <div class="replay stack">
        <Select label="Show" choices={viewers} value={viewer} onChange={setViewer} />
        {advice?.index === moves && <AdviceNote game={replay.game} advice={advice} />}
        {moves === end && (
          <section class="panel stack result" aria-label="Ending">
            <Outcome scene={{ ...scene, state: { ...scene.state, seat: null } }} />
          </section>
        )}
        {replay.talk.length > 0 && <ReplayTalk heard={heard} scene={scene} />}
        {viewer === "everything" ? (
          <RevealedBoard scene={scene} step={replay.steps[moves] as ReplayStep} />
        ) : (
          <Table {...scene} />
        )}
      </div>
      <AnalysisPanel replay={replay} moves={moves} onSeek={seek} onAdvice={showChoice} />
      <MoveList replay={replay} moves={moves} viewer={viewer} onSeek={seek} />
      {!noDeal && <FairDeal gameId={replay.id} />}
      <ShareGame gameId={replay.id} />
    </>
  );
}

async function fetchReplay(gameId: string): Promise<ReplayWithBots> {
  const [replay, record] = await Promise.all([
    fetchJson<GameReplay>(`${recordUrl(gameId)}/replay`),
    fetchJson<Record>(recordUrl(gameId)),
  ]);
  return { ...replay, bots: record.players?.map(({ bot }) => !!bot) };
}

export function ReplayScreen({ gameId }: { gameId: string }) {
  const { value: replay, error, retry } = useLoaded(() => fetchReplay(gameId));
  if (!replay) {
    const missing =
      "no finished game has this link. If it is still being played, come back when it ends";
    return (
      <PageLayout title="Replay" wide>
        <div class="panel">
          {error ? (
            <Failure why={error instanceof NotFound ? missing : error.message} onRetry={retry} />
          ) : (
            <Loading>Fetching the game…</Loading>
          )}
        </div>
      </PageLayout>
    );
  }
  return (
    <PageLayout title={`${replay.title} replay`} detail={listed(replay.names.map(isolated))} wide>
      <Replay replay={replay} />
    </PageLayout>
  );
}
