import type { ShownLayout, ShownPiece, ShownRow } from "../../protocol";
import { classes } from "../../text";
import { Button } from "../../ui/Button";
import { useKeys } from "../../ui/hooks";
import { LatestEvents } from "../plain/LatestEvents";
import { MovePicker } from "../plain/MovePicker";
import { MoveTray, useOfferedMoves } from "../plain/MoveTray";
import type { LegalMove } from "../plain/moveFields";
import { Scroller } from "../plain/Scroller";
import { mustHide, Secrets } from "../plain/Secrets";
import { seatsFrom } from "../table";
import { type Target, useChoosing } from "./choosing";
import { asDrawn, isEarlier, type LayoutProps } from "./drawn";
import { isWordCard } from "./Piece";
import { Middle, Revealed, Rows } from "./Rows";
import { SeatPlate } from "./SeatPlate";
import { useSizeThatFits } from "./useSizeThatFits";
import "./board.css";

const MOST_EVENTS = 3;
const MOST_LARGE_SEATS = 3;
const MOST_BESIDE_SEAT = 3.6; // in cards

// Before anything has to be scrolled to, word cards turn squat, the older events go, and the pieces
// shrink, on the table and in the hand alike.
const SMALLEST = "--squat: 1; --scale: 0.66; --older-events: none";
const SIZES = [
  "--scale: 1",
  "--scale: 0.88",
  "--squat: 1; --scale: 0.88",
  "--squat: 1; --scale: 0.88; --older-events: none",
  "--squat: 1; --scale: 0.76; --older-events: none",
  SMALLEST,
];
// A reveal matters more than the events since, if it then fits.
const SIZES_WITH_REVEAL = [...SIZES, `${SMALLEST}; --newest-event: none`, SMALLEST];
const MUST_FIT = ".any-table, .any-table .scroller, .latest-events, .own-place .scroller";

/** Whether there is a hand, and one's seat fits beside it. */
function isShort(hand: ShownRow[]) {
  const pieces = hand.flatMap((row) => row.pieces);
  const widthOf = (piece: ShownPiece) => (isWordCard(piece) ? 1.3 : piece.kind === "die" ? 0.7 : 1);
  const width = pieces.reduce((sum, piece) => sum + widthOf(piece), 0);
  return width > 0 && width <= MOST_BESIDE_SEAT;
}

/** Says what to tap after the first piece or seat. */
function nextStep(next: Target[], others: LegalMove[], { seats }: ShownLayout) {
  if (!next.length) {
    return others.every(({ typed }) => typed.length) ? "Now type your text." : "Now choose a move.";
  }
  const isSeat = (target: Target) => seats.some((seat) => seat === target);
  return next.every(isSeat) ? "Now tap a player." : "Now tap one of those that are lit.";
}

/**
 * In a game with roles every seat has the button, so that its presence tells nothing. A replay has
 * a spectator's layout, so there the secrets come from the words.
 */
function OwnSecrets(props: LayoutProps) {
  const { layout, words, replayed } = props;
  const roles = !!words.secret_roles;
  const fromWords = replayed || roles ? words.private : [];
  const lines = layout.secrets?.length ? layout.secrets : fromWords;
  const hidden = mustHide(props) && (lines.length > 0 || roles);
  return <Secrets lines={lines} hidden={hidden} roles={roles} onSeen={props.onRoleSeen} />;
}

/** A table as its game describes it: the other seats, the middle, the moves, and one's own hand. */
export function LayoutBoard(given: LayoutProps) {
  const layout = asDrawn(given.layout, given);
  const props = { ...given, layout };
  const { state, players, words } = props;
  const { moves, onMove } = useOfferedMoves(props);
  const choosing = useChoosing({ layout, moves, players, prompt: state.prompt?.id, onMove });
  const { tapping, next, step, cancel } = choosing;
  const sizes = layout.reveal ? SIZES_WITH_REVEAL : SIZES;
  const board = useSizeThatFits(sizes, state.prompt?.id, MUST_FIT);
  const earlier = !!layout.reveal && isEarlier(layout.reveal, props);
  useKeys(({ key }) => key === "Escape" && cancel());
  const others = seatsFrom(state.seat ?? 0, layout.seats.length).filter((at) => at !== state.seat);
  const question = next ? nextStep(next, choosing.unattached, layout) : layout.question;
  const looks = classes(
    "any-board layout stack",
    !state.outcome && "in-play",
    (others.length > MOST_LARGE_SEATS || layout.rows.some(({ columns }) => columns)) && "crowded",
  );
  return (
    <div class={looks} ref={board} data-keep-in-view>
      <section class="any-table" aria-label="Table">
        <Scroller step={step}>
          <ul class="plates" aria-label="Players" data-count={others.length}>
            {others.map((seat) => (
              <SeatPlate key={seat} {...props} seat={seat} tapping={tapping} />
            ))}
          </ul>
        </Scroller>
        <Scroller
          step={step}
          class={classes("between-seats", !earlier && !moves.length && "reveal-first")}
        >
          <Middle layout={layout} tapping={tapping} />
          <div class="reveal-slot" aria-live="polite">
            {layout.reveal && <Revealed reveal={layout.reveal} earlier={earlier} />}
          </div>
        </Scroller>
        <LatestEvents words={words} most={MOST_EVENTS} after={layout.reveal?.at} />
      </section>
      {moves.length > 0 && (
        <MoveTray>
          {question && (
            <div class="question row">
              <p class="grow" role="status" aria-label="Question">
                {question}
              </p>
              {next && <Button onClick={cancel}>Cancel</Button>}
            </div>
          )}
          <MovePicker moves={choosing.unattached} players={players} onMove={onMove} />
        </MoveTray>
      )}
      {(state.seat !== null || layout.hand.length > 0) && (
        <section class="own-place" aria-label={state.seat === null ? "Hands" : "Your hand"}>
          <Scroller
            step={step}
            class={isShort(layout.hand) && state.seat !== null ? "side-by-side" : "stacked"}
          >
            {state.seat !== null && (
              <ul aria-label="Your seat">
                <SeatPlate {...props} seat={state.seat} tapping={tapping} />
              </ul>
            )}
            <Rows rows={layout.hand} tapping={tapping} />
          </Scroller>
        </section>
      )}
      <OwnSecrets {...props} />
    </div>
  );
}
