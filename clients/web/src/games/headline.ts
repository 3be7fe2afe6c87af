import { listed } from "../text";
import { nameAt, type Scene } from "./table";

/** Who won, as this seat would be told. */
export function headline({ state: { result, seat, game }, players }: Scene) {
  if (!result) return "The game was stopped";
  const { winners, reason } = result;
  const won = seat !== null && winners.includes(seat);
  if (game === "avalon") {
    const side = reason === "quests_won" ? "Good" : "Evil";
    return won ? `You win with ${side}!` : `${side} wins`;
  }
  if (winners.length === players.length) return "A draw";
  if (won) return winners.length > 1 ? "You share the win!" : "You win!";
  const names = listed(winners.map((winner) => nameAt(players, winner)));
  return `${names} ${winners.length > 1 ? "share the win" : "wins"}`;
}
