import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { WhotState } from "../../protocol";
import { last } from "../../text";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { eventsOf, gameLog, seatsFrom, type TableProps } from "../table";
import { Centre } from "./Centre";
import { Count } from "./Count";
import { useFlights } from "./flights";
import { Hand } from "./Hand";
import { Opponent } from "./Opponent";
import { shouts } from "./shouts";

/** In a knockout the next deal comes at once, so the last one's count is shown over it. */
function LastCount(props: TableProps<WhotState>) {
  const counts = eventsOf(props.history, "deal_ended");
  const [open, setOpen] = useState(false);
  const seen = useRef(counts.length);
  useLayoutEffect(() => {
    // In a replay it would get in the way of the slider.
    if (counts.length > seen.current && props.onMove) setOpen(true);
    seen.current = counts.length;
  }, [counts.length]);
  const latest = last(counts);
  if (!latest) return null;
  return (
    <div class="last-count">
      <Button look="quiet" onClick={() => setOpen(true)}>
        Deal {counts.length + 1}: standings
      </Button>
      {open && (
        <Dialog title={`The count of deal ${counts.length}`} onClose={() => setOpen(false)}>
          <p class="note">{props.words.events[props.history.indexOf(latest)]}</p>
          <Count {...props} />
          <div class="sticky-foot">
            <Button look="primary" onClick={() => setOpen(false)}>
              On to the next deal
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

export function WhotTable(props: TableProps<WhotState>) {
  const { state, history, players } = props;
  const root = useFlights(history);
  if (state.result) {
    return (
      <div class="panel">
        <Count {...props} />
      </div>
    );
  }
  const others = seatsFrom(state.seat ?? 0, players.length).filter((seat) => seat !== state.seat);
  const said = shouts(props);
  const recent = gameLog(props.words).slice(-2);
  return (
    <div class="whot" ref={root}>
      <div class="felt">
        <ul class="opponents" aria-label="Players">
          {others.map((seat, at) => (
            <Opponent
              key={seat}
              seat={seat}
              player={players[seat] ?? { name: "" }}
              table={state.table}
              shout={said.get(seat)}
              side={others.length > 2 ? (2 * at) / (others.length - 1) - 1 : 0}
            />
          ))}
        </ul>
        <Centre {...props} />
        <div class="ticker">
          <p>{recent.length > 1 && recent[0]}</p>
          <p aria-live="polite">{last(recent)}</p>
        </div>
      </div>
      <LastCount {...props} />
      {state.private && <Hand {...props} hand={state.private.hand} />}
    </div>
  );
}
