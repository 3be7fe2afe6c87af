/** How each game is introduced, and the table that "play now" sets for it. */
interface About {
  title: string;
  pitch: string;
  seats: number;
  clock?: number;
  /** Whether it has a shuffle to verify. */
  dealt?: boolean;
  howTo: string[];
}

export const GAMES: Record<string, About> = {
  whot: {
    title: "Whot!",
    pitch: "Match shape or number. Empty your hand.",
    seats: 3,
    clock: 45,
    dealt: true,
    howTo: [
      "Be the first to empty your hand: check up.",
      "On your turn, match the call card's shape or number, or go to market for one card. A Whot (20) is wild: say which shape you need.",
      "Defend against a pick with the same number.",
      "If the market runs out, hands are counted (tender). Stars count double, and the lowest total wins.",
    ],
  },
  avalon: {
    title: "Avalon",
    pitch: "Five quests, and traitors at the table.",
    seats: 5,
    dealt: true,
    howTo: [
      "Good needs three quests to succeed. Evil hides among them, and needs three to fail.",
      "The leader proposes a team and everyone votes. A tie rejects it, and five rejections in a row win for evil.",
      "An approved team plays secret cards. One fail sinks the quest, or two on the fourth quest with seven or more players.",
      "If good wins three quests, evil has one shot at naming Merlin to steal the game.",
    ],
  },
  rps: {
    title: "Rock-paper-scissors",
    pitch: "Spot their habits before they spot yours.",
    seats: 2,
    howTo: [
      "Both throw at once. Rock beats scissors, scissors beat paper, and paper beats rock.",
      "A round won scores one, and the higher score wins.",
      "Tap a sign, or press R, P or S.",
    ],
  },
  oracle: {
    title: "The oracle game",
    pitch: "Left or right: can you be unpredictable?",
    seats: 2,
    howTo: [
      "Both choose left or right at once.",
      "The second seat is the oracle, who scores when the choices match. The first seat scores when they differ. The higher score wins.",
      "Tap an arrow, or press the arrow keys.",
    ],
  },
};

export const about = (game: string): About =>
  GAMES[game] ?? { title: game, pitch: "", seats: 2, howTo: [] };
