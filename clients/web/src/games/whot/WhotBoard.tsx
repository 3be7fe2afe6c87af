import { useState } from "preact/hooks";
import type { WhotState } from "../../protocol";
import { last } from "../../text";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Panel } from "../../ui/Panel";
import { RecentMoves } from "../RecentMoves";
import { eventsOf, seatsFrom, type TableProps } from "../table";
import { useCardAnimations } from "./cardAnimations";
import { Hand } from "./Hand";
import { HandTotals } from "./HandTotals";
import { LastActionChip } from "./LastActionChip";
import { lastActions } from "./lastActions";
import { Opponent } from "./Opponent";
import { Piles } from "./Piles";

function KnockoutCount(props: TableProps<WhotState>) {
  const counted = last(eventsOf(props.history, "deal_ended"));
  return (
    <>
      <p class="note">{counted && props.words.events[props.history.indexOf(counted)]}</p>
      <HandTotals {...props} />
    </>
  );
}

/** A button that shows the last deal's count again, in a knockout. */
function Standings(props: TableProps<WhotState>) {
  const deals = eventsOf(props.history, "deal_ended").length;
  const [open, setOpen] = useState(false);
  if (!deals || !props.rules.knockout) return null;
  return (
    <div class="standings">
      <Button onClick={() => setOpen(true)}>Last count</Button>
      {open && (
        <Dialog title={`The count of deal ${deals}`} onClose={() => setOpen(false)}>
          <KnockoutCount {...props} />
        </Dialog>
      )}
    </div>
  );
}

/** Drops the passes of double decking, which would crowd out the cards played. */
const withoutPasses = ({ words, history }: TableProps<WhotState>) => ({
  ...words,
  events: words.events.map((text, at) => (history[at]?.type === "passed" ? "" : text)),
});

export function WhotBoard(props: TableProps<WhotState>) {
  const { state, history, players, rules } = props;
  const root = useCardAnimations(history);
  if (state.result) return null; // the result shows the count
  if (rules.knockout && last(history)?.type === "deal_ended") {
    return (
      <Panel title={`The count of deal ${eventsOf(history, "deal_ended").length}`}>
        <KnockoutCount {...props} />
      </Panel>
    );
  }
  const others = seatsFrom(state.seat ?? 0, players.length).filter((seat) => seat !== state.seat);
  const done = lastActions(props);
  const chip = (seat: number | null) => {
    const action = done.get(seat ?? -1);
    return <LastActionChip action={action} fresh={action?.at === history.length - 1} />;
  };
  return (
    <div class="whot stack" ref={root}>
      <div class="felt stack">
        <ul class="opponents" aria-label="Players">
          {others.map((seat, at) => (
            <Opponent
              key={seat}
              seat={seat}
              players={players}
              table={state.table}
              side={others.length > 2 ? (2 * at) / (others.length - 1) - 1 : 0}
            >
              {chip(seat)}
            </Opponent>
          ))}
        </ul>
        <Piles {...props} />
        <RecentMoves words={withoutPasses(props)} />
        <Standings {...props} />
      </div>
      {state.private && (
        <Hand {...props} hand={state.private.hand}>
          {done.get(state.seat ?? -1)?.suffered && chip(state.seat)}
        </Hand>
      )}
    </div>
  );
}
