import { useState } from "preact/hooks";
import type { WhotState } from "../../protocol";
import { last } from "../../text";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Panel } from "../../ui/Panel";
import { Recent } from "../Recent";
import { eventsOf, seatsFrom, type TableProps } from "../table";
import { Centre } from "./Centre";
import { Count } from "./Count";
import { DeedChip } from "./DeedChip";
import { deeds } from "./deeds";
import { useFlights } from "./flights";
import { Hand } from "./Hand";
import { Opponent } from "./Opponent";

function KnockoutCount(props: TableProps<WhotState>) {
  const counted = last(eventsOf(props.history, "deal_ended"));
  return (
    <>
      <p class="note">{counted && props.words.events[props.history.indexOf(counted)]}</p>
      <Count {...props} />
    </>
  );
}

/** In a knockout, the last deal's count can be looked at again. */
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

/** Under double decking most turns end in a pass, which would crowd out the cards played. */
const withoutPasses = ({ words, history }: TableProps<WhotState>) => ({
  ...words,
  events: words.events.map((text, at) => (history[at]?.type === "passed" ? "" : text)),
});

export function WhotTable(props: TableProps<WhotState>) {
  const { state, history, players, rules } = props;
  const root = useFlights(history);
  if (state.result) return null; // the result shows the count
  if (rules.knockout && last(history)?.type === "deal_ended") {
    return (
      <Panel title={`The count of deal ${eventsOf(history, "deal_ended").length}`}>
        <KnockoutCount {...props} />
      </Panel>
    );
  }
  const others = seatsFrom(state.seat ?? 0, players.length).filter((seat) => seat !== state.seat);
  const done = deeds(props);
  const chip = (seat: number | null) => {
    const deed = done.get(seat ?? -1);
    return <DeedChip deed={deed} fresh={deed?.at === history.length - 1} />;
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
        <Centre {...props} />
        <Recent words={withoutPasses(props)} />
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
