import { viewOf } from "../games/registry";
import { fetchJson, recordUrl, useLoaded } from "../net/api";
import type { Advice, Analysis, AnalysisStatus } from "../protocol";
import { caption, type ReplayPosition, stepName } from "../replay/scenes";
import { Panel } from "../ui/Panel";
import { Failure, Loading } from "../ui/progress";
import { CostlyMoves } from "./CostlyMoves";
import { LaneChart } from "./LaneChart";
import { biggestChanges, lanesOf, MEASURES } from "./lanes";
import { NumbersTable } from "./NumbersTable";

const POLL_MS = 1000;
const MOST_POLLS = 75; // long enough for the server to ask a second worker, and a third

/** Returns the analysis, or the reason why this server has none to give. */
async function awaitAnalysis(gameId: string, wanted: () => boolean) {
  for (let polls = 0; polls < MOST_POLLS && wanted(); polls++) {
    const answer = await fetchJson<AnalysisStatus>(`${recordUrl(gameId)}/analysis`);
    if (answer.analysis) return answer.analysis;
    if (answer.status !== "pending") return answer.reason ?? "There is no analysis.";
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  throw new Error("the analysis is taking longer than it should");
}

interface Props extends ReplayPosition {
  onAdvice(advice: Advice): void;
}

function AnalysisResults(props: Props & { analysis: Analysis }) {
  const { analysis, replay, onSeek } = props;
  const { title, about, summary } = MEASURES[analysis.measure];
  const lanes = lanesOf(analysis, replay);
  const point = analysis.turning_point ?? -1;
  const turning = analysis.at[point];
  return (
    <>
      <Panel
        title={title}
        action={
          <span class="tag" title={analysis.kind}>
            a bot's view
          </span>
        }
      >
        <small>{about}</small>
        <LaneChart {...props} lanes={lanes} />
        <p>{summary(lanes, replay)}</p>
        {turning !== undefined && turning < replay.steps.length && (
          <button type="button" class="note turning-point" onClick={() => onSeek(turning)}>
            <b>Turning point, {stepName(replay, turning).toLowerCase()}.</b>{" "}
            {caption(replay, turning, "spectator")} {biggestChanges(lanes, point)}
          </button>
        )}
        <NumbersTable {...props} lanes={lanes} />
      </Panel>
      {analysis.measure === "win_chance" && (
        <CostlyMoves {...props} advice={analysis.advice ?? []} />
      )}
    </>
  );
}

/** A bot's opinion of the game, or why there is none. */
export function AnalysisPanel(props: Props) {
  const { value, error, retry } = useLoaded((wanted) => awaitAnalysis(props.replay.id, wanted));
  if (typeof value === "string") {
    return viewOf(props.replay.game).noAnalysis ? null : <Panel title="Analysis">{value}</Panel>;
  }
  if (value && value.at.length > 1) return <AnalysisResults {...props} analysis={value} />;
  return (
    <Panel title="Analysis">
      {value && <p>This game was too short to analyse.</p>}
      {error && <Failure why={error.message} onRetry={retry} />}
      {!value && !error && <Loading>A bot is going over the game…</Loading>}
    </Panel>
  );
}
