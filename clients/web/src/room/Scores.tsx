import type { Scene } from "../games/table";
import { Avatar } from "../ui/Avatar";
import { VerdictTag } from "./VerdictTag";

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });

/** Returns each seat with its score in words, highest first. A game may have no scores. */
export const rankedByScore = ({ state: { result, outcome }, players }: Scene) =>
  [...(result?.scores ?? []).entries()]
    .sort(([, a], [, b]) => b - a)
    .map(([seat, score]) => ({
      seat,
      player: players[seat] ?? { name: "" },
      score: NUMBER.format(score).replace("-", "−"),
      won: outcome?.seats[seat]?.verdict === "won",
    }));

export function Scores(scene: Scene) {
  const ranked = rankedByScore(scene);
  if (!ranked.length) return null;
  return (
    <ol class="list scores" aria-label="Scores">
      {ranked.map(({ seat, player, score }) => (
        <li key={seat}>
          <Avatar player={player} seat={seat} />
          <span class="name">{player.name}</span>
          <VerdictTag outcome={scene.state.outcome} seat={seat} />
          <b>{score}</b>
        </li>
      ))}
    </ol>
  );
}
