import { Seat } from "../../screen/Seat";
import type { ScreenView } from "../../screen/view";
import { classes, range } from "../../text";
import { nameAt, type TableProps } from "../table";
import { ChoiceIcon } from "./ChoiceIcon";
import { type DuelState, ORACLE, winnerOf } from "./rounds";
import "./screen.css";

function DuelTable(scene: TableProps<DuelState>) {
  const { game, table } = scene.state;
  const rounds = Number(scene.rules.rounds);
  const winner = table.last && winnerOf(table.last);
  return (
    <div class="tv-duel">
      <h2>
        Round {Math.min(table.round + 1, rounds)} of {rounds}
      </h2>
      <ul class="tv-row" aria-label="Players">
        {range(2).map((seat) => (
          <Seat key={seat} scene={scene} seat={seat} awaited={table.waiting.includes(seat)}>
            {game === "oracle" && <p>scores on a {seat === ORACLE ? "match" : "miss"}</p>}
            <div class="tv-throw">
              <b>{table.scores[seat]}</b>
              <div key={table.round} class={classes("tv-choice", winner === seat && "best")}>
                {table.last?.[seat] ? <ChoiceIcon choice={table.last[seat]} /> : "?"}
              </div>
            </div>
          </Seat>
        ))}
      </ul>
    </div>
  );
}

const duel: ScreenView<DuelState> = {
  Table: DuelTable,

  instruction: ({ state: { table }, players }) =>
    table.waiting.length === 1
      ? `${nameAt(players, table.waiting[0])} still to choose`
      : "Both: choose on your phones",
};

export const screens = { rps: duel, oracle: duel };
