/** Turns an analysis into one chart lane for each seat, and into a summary in words. */
import { viewOf } from "../games/registry";
import { withNames } from "../games/table";
import type { Analysis, GameReplay } from "../protocol";
import { isolated, last, listed } from "../text";

export interface Lane {
  seat: number;
  name: string;
  values: number[];
  /** The percentage that the line is to be compared with. */
  guide: number;
  /** The seat's side, in its game's word, or else how it finished. */
  tag?: string;
}

export function lanesOf({ series }: Analysis, replay: GameReplay): Lane[] {
  const { isEvil, blindGuess } = viewOf(replay.game).replay ?? {};
  function guideAndTag(seat: number) {
    if (isEvil) {
      const evil = isEvil(replay.steps[0]?.privates[seat] ?? {});
      return evil ? { guide: 100, tag: "evil" } : { guide: 0, tag: "good" };
    }
    const guide = blindGuess?.(replay.game) ?? 100 / series.length;
    const verdict = replay.outcome.seats[seat]?.verdict;
    return { guide, tag: verdict === "lost" || verdict === "stopped" ? undefined : verdict };
  }
  const lanes = series.map((values, seat): Lane => {
    const name = isolated(replay.names[seat] ?? "");
    return { seat, name, values, ...guideAndTag(seat) };
  });
  return lanes.sort((a, b) => b.guide - a.guide); // a side's seats together
}

const mean = (values: number[]) =>
  Math.round(values.reduce((sum, value) => sum + value, 0) / values.length);

function highest(lanes: Lane[], score: (lane: Lane) => number) {
  const top = Math.max(...lanes.map(score));
  return { top, leaders: lanes.filter((lane) => score(lane) === top) };
}

interface Wording {
  title: string;
  about: string;
  /** Put after each percentage, where a bare one would be taken for a score. */
  unit?: string;
  guide(lanes: Lane[]): string;
  summary(lanes: Lane[], replay: GameReplay): string;
}

/** Groups the lanes into evil and good, in a game that has sides. */
const sides = (lanes: Lane[]) =>
  [100, 0].map((truth) => lanes.filter(({ guide }) => guide === truth)).filter((side) => side[0]);

export const MEASURES: Record<Analysis["measure"], Wording> = {
  suspicion: {
    title: "Suspicion",
    about: "How suspect each player looked as the game went on, from what the whole table saw.",
    guide(lanes) {
      const [top, bottom] = sides(lanes).map(([lane]) => lane?.tag);
      return bottom ? `the truth: top if ${top}, bottom if ${bottom}` : "an even share";
    },
    summary(lanes) {
      const endings = sides(lanes).map((side) => {
        const suspicion = mean(side.map(({ values }) => last(values) ?? 0));
        return `${suspicion}% for the ${side[0]?.tag} players`;
      });
      return endings.length ? `In the end, suspicion averaged ${listed(endings)}.` : "";
    },
  },
  win_chance: {
    title: "Win chance",
    about: "Each player's chance as they could judge it, so the chances need not add up to 100%.",
    guide: () => "an even share",
    summary(lanes) {
      const { top, leaders } = highest(lanes, ({ values }) => mean(values));
      return `${listed(leaders.map(({ name }) => name))} stood best over the game, at ${top}% on average.`;
    },
  },
  predictability: {
    title: "Predictability",
    about:
      "This is not the score. It shows how many of each player's choices so far a bot foresaw.",
    unit: "guessable",
    guide: () => "a blind guess",
    summary(lanes, { ending, names }) {
      const players = names.map((name) => ({ name }));
      const winner = lanes.find(({ tag }) => tag === "won");
      const score = (winner ? `${winner.name} won. ` : "") + withNames(ending ?? "", players);
      const each = listed(lanes.map(({ name, values }) => `${last(values)}% of ${name}'s choices`));
      const blind = Math.round(lanes[0]?.guide ?? 0);
      return `${score} A bot that studied their habits would have guessed ${each}; a blind guess gets ${blind}%. A habit only loses rounds once the other side spots it.`;
    },
  },
};

/** Who gained and who lost the most at a point. */
export function biggestChanges(lanes: Lane[], point: number) {
  const change = ({ values }: Lane) => (values[point] ?? 0) - (values[point - 1] ?? 0);
  const told = [1, -1].flatMap((sign) => {
    const { top, leaders } = highest(lanes, (lane) => sign * change(lane));
    if (!point || top <= 0) return [];
    const moves = leaders.map(
      ({ name, values }) => `${name} from ${values[point - 1]}% to ${values[point]}%`,
    );
    return `${sign > 0 ? "Up" : "Down"}: ${listed(moves)}.`;
  });
  return told.join(" ");
}
