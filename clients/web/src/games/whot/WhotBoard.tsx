import type { WhotState } from "../../protocol";
import { classes, last } from "../../text";
import { Dialog, DialogButton } from "../../ui/Dialog";
import { Panel } from "../../ui/Panel";
import { RecentMoves } from "../RecentMoves";
import { eventsOf, seatsFrom, type TableProps } from "../table";
import { Announcer } from "./Announcer";
import { useCardAnimations } from "./cardAnimations";
import { Hand } from "./Hand";
import { HandTotals } from "./HandTotals";
import { LastActionChip } from "./LastActionChip";
import { type LastAction, lastActions } from "./lastActions";
import { Opponent } from "./Opponent";
import { Piles } from "./Piles";

/** The most cards that a small phone shows in one row. */
const ONE_ROW = 10;

const lastCountTitle = ({ history }: TableProps<WhotState>) =>
  `The count of deal ${eventsOf(history, "deal_ended").length}`;

/** How a knockout's last deal ended. */
function LastCount(props: TableProps<WhotState>) {
  const ended = last(eventsOf(props.history, "deal_ended"));
  return (
    <>
      <p class="note">{ended && props.words.events[props.history.indexOf(ended)]}</p>
      <HandTotals {...props} />
    </>
  );
}

function LastCountButton(props: TableProps<WhotState>) {
  if (!props.rules.knockout || !eventsOf(props.history, "deal_ended").length) return null;
  const dialog = (close: () => void) => (
    <Dialog title={lastCountTitle(props)} onClose={close}>
      <LastCount {...props} />
    </Dialog>
  );
  return (
    <div class="last-count">
      <DialogButton dialog={dialog}>Last count</DialogButton>
    </div>
  );
}

/** Drops the passes of double decking, which would crowd out the cards played. */
const withoutPasses = ({ words, history }: TableProps<WhotState>) => ({
  ...words,
  events: words.events.map((text, at) => (history[at]?.type === "passed" ? "" : text)),
});

function Table(props: TableProps<WhotState>) {
  const { state, history, players, rules } = props;
  const root = useCardAnimations(history);
  if (state.result) return null; // the result shows the count
  if (rules.knockout && last(history)?.type === "deal_ended") {
    return (
      <Panel title={lastCountTitle(props)}>
        <LastCount {...props} />
      </Panel>
    );
  }
  const others = seatsFrom(state.seat ?? 0, players.length).filter((seat) => seat !== state.seat);
  const sideOf = (at: number) => (others.length > 2 ? (2 * at) / (others.length - 1) - 1 : 0);
  const actions = lastActions(props);
  const chip = (action?: LastAction) =>
    action && <LastActionChip action={action} fresh={action.at === history.length - 1} />;
  const own = actions.get(state.seat ?? -1);
  const talkedOver = others.length > 2 && !!props.talk?.length;
  const crowded = talkedOver || (state.private?.hand.length ?? 0) > ONE_ROW;
  return (
    <div class={classes("whot stack grow", crowded && "crowded")} ref={root} data-keep-in-view>
      <div class="felt stack tight grow">
        <ul class="opponents" aria-label="Players">
          {others.map((seat, at) => (
            <Opponent key={seat} {...props} seat={seat} side={sideOf(at)}>
              {chip(actions.get(seat))}
            </Opponent>
          ))}
        </ul>
        <Piles {...props} />
        <RecentMoves words={withoutPasses(props)} />
        <LastCountButton {...props} />
      </div>
      {state.private && (
        <Hand {...props} hand={state.private.hand}>
          {own?.suffered && chip(own)}
        </Hand>
      )}
    </div>
  );
}

export const WhotBoard = (props: TableProps<WhotState>) => (
  <>
    <Table {...props} />
    {!props.replayed && <Announcer {...props} />}
  </>
);
