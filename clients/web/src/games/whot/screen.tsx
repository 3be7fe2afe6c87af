import type { WhotState } from "../../protocol";
import { Seat } from "../../screen/Seat";
import type { ScreenView } from "../../screen/view";
import { last, range } from "../../text";
import { nameAt, type TableProps } from "../table";
import { CardBack } from "./Card";
import { HandTotals } from "./HandTotals";
import { LastActionChip } from "./LastActionChip";
import { lastActions } from "./lastActions";
import { Piles } from "./Piles";
import { numberOf, WHOT } from "./pack";
import "./screen.css";

/** The piles, with the seats clockwise around them from the bottom left. */
function WhotTable(scene: TableProps<WhotState>) {
  const { state, history, players } = scene;
  const { hands, turn, out } = state.table;
  if (last(history)?.type === "deal_ended") {
    return (
      <div class="tv-whot-count">
        <HandTotals {...scene} />
      </div>
    );
  }
  const actions = lastActions(scene);
  const seatAt = (seat: number) => {
    const action = actions.get(seat);
    const isOut = out.includes(seat);
    return (
      <Seat key={seat} scene={scene} seat={seat} awaited={turn === seat} look={isOut && "gone"}>
        <p class={hands[seat] === 1 ? "tv-cards last" : "tv-cards"}>
          {!isOut && <CardBack />}
          <b>{isOut ? "Out" : hands[seat]}</b>
          {hands[seat] === 1 && "Last card!"}
        </p>
        <p class="tv-action">
          {action && (
            <LastActionChip
              action={action.text ? { ...action, card: undefined } : action}
              fresh={action.at === history.length - 1}
            />
          )}
        </p>
      </Seat>
    );
  };
  const left = Math.ceil(players.length / 2);
  return (
    <div class="tv-whot">
      <ul aria-label="Players on the left">{range(left).reverse().map(seatAt)}</ul>
      <Piles {...scene} />
      <ul aria-label="Players on the right">{range(players.length - left, left).map(seatAt)}</ul>
    </div>
  );
}

const whot: ScreenView<WhotState> = {
  Table: WhotTable,

  instruction({ state: { table }, history, players }) {
    if (table.turn === null || last(history)?.type === "deal_ended") return "Count the cards";
    const name = nameAt(players, table.turn);
    if (table.decking) return `${name}: add another ${table.decking}, or pass`;
    if (table.owed) return `${name} owes ${table.owed} cards`;
    return `${name}: play a ${table.shape}${table.top === WHOT ? "" : ` or ${numberOf(table.top)}`}`;
  },
};

export const screens = { whot };
