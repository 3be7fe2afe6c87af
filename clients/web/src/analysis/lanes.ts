/** An analysis as a lane for each seat, and in words. */
import { viewOf } from "../games/registry";
import type { Analysis, GameReplay } from "../protocol";
import { last, listed } from "../text";

export interface Lane {
  seat: number;
  name: string;
  values: number[];
  /** The percentage that the line is to be compared with. */
  guide: number;
  tag?: "good" | "evil" | "won";
}

export function lanesOf({ series }: Analysis, replay: GameReplay): Lane[] {
  const lanes = series.map(
    (values, seat): Lane => ({
      seat,
      values,
      name: replay.names[seat] ?? "",
      guide: 100 / series.length,
      tag: replay.result?.winners.includes(seat) ? "won" : undefined,
      ...viewOf(replay.game).replay?.lane?.(replay, seat),
    }),
  );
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
  guide: string;
  summary(lanes: Lane[]): string;
}

export const MEASURES: Record<Analysis["measure"], Wording> = {
  suspicion: {
    title: "Suspicion",
    about: "Each player's chance of being evil after every vote, from what the whole table saw.",
    guide: "the truth: top if evil, bottom if good",
    summary(lanes) {
      if (!lanes.some(({ tag }) => tag === "evil")) return "";
      const ending = (side: Lane["tag"]) =>
        mean(lanes.filter(({ tag }) => tag === side).map(({ values }) => last(values) ?? 0));
      return `In the end, suspicion averaged ${ending("evil")}% for the evil players and ${ending("good")}% for the good.`;
    },
  },
  win_chance: {
    title: "Win chance",
    about: "Each player's chance as they could judge it, so the chances need not add up to 100%.",
    guide: "an even share",
    summary(lanes) {
      const { top, leaders } = highest(lanes, ({ values }) => mean(values));
      return `${listed(leaders.map(({ name }) => name))} stood best over the game, at ${top}% on average.`;
    },
  },
  predictability: {
    title: "Predictability",
    about: "How often, over the last few rounds, a model foresaw each player's choice.",
    guide: "pure chance",
    summary(lanes) {
      const each = listed(lanes.map(({ name, values }) => `${name} ${mean(values)}%`));
      return `Foreseen on average: ${each}. Pure chance is ${Math.round(lanes[0]?.guide ?? 0)}%.`;
    },
  },
};

/** Who gained and who lost the most at a point. */
export function shifts(lanes: Lane[], point: number) {
  const change = ({ values }: Lane) => (values[point] ?? 0) - (values[point - 1] ?? 0);
  const told = [1, -1].flatMap((sign) => {
    const { top, leaders } = highest(lanes, (lane) => sign * change(lane));
    const names = listed(leaders.map(({ name }) => name));
    return point && top > 0 ? `${names} ${sign > 0 ? "rose" : "fell"} by ${top} points.` : [];
  });
  return told.join(" ");
}
