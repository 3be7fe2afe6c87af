import { Icon } from "../../ui/Icon";
import { nameAt } from "../table";
import type { GameView } from "../view";
import { ChoiceIcon } from "./ChoiceIcon";
import { DuelBoard } from "./DuelBoard";
import { choicesIn, type DuelState, ORACLE } from "./rounds";
import "./duel.css";

const duel: Omit<GameView<DuelState>, "Art"> = {
  Table: DuelBoard,
  noDeal: true,
  instant: true,
  replay: {
    RevealedTable: DuelBoard, // the caption tells a choice that is still hidden
    blindGuess: (game) => 100 / choicesIn(game).length,
  },

  status({ state: { game, prompt, seat }, players }) {
    if (seat === null) return "Both are choosing";
    if (!prompt) return `Waiting for ${nameAt(players, 1 - seat)}`;
    if (game === "rps") return "make your throw";
    return seat === ORACLE ? "guess their choice" : "fool the oracle";
  },
};

const RpsArt = () => choicesIn("rps").map((choice) => <ChoiceIcon key={choice} choice={choice} />);

const OracleArt = () => (
  <>
    <ChoiceIcon choice="left" />
    <Icon name="eye" />
    <ChoiceIcon choice="right" />
  </>
);

export const views = { rps: { ...duel, Art: RpsArt }, oracle: { ...duel, Art: OracleArt } };
