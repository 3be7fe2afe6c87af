/** Rows of pieces, counters, and the middle of the table, for phones and the shared screen. */
import type { ShownCounter, ShownLayout, ShownPiece, ShownReveal, ShownRow } from "../../protocol";
import { classes, last } from "../../text";
import type { Tapping } from "./choosing";
import { isWordCard, Piece, widestWord } from "./Piece";

const MOST_HIDDEN_IN_A_ROW = 6;
const MOST_AT_FULL_SIZE = 6;

/** Returns the pieces to draw, with a long run of hidden ones as one pile and its count. */
function piled(pieces: ShownPiece[]) {
  const runs: ShownPiece[][] = [];
  for (const piece of pieces) {
    const run = last(runs);
    const alike =
      piece.hidden && !piece.moves && JSON.stringify(piece) === JSON.stringify(run?.[0]);
    if (run && alike) run.push(piece);
    else runs.push([piece]);
  }
  return runs.flatMap((run) =>
    run.length > MOST_HIDDEN_IN_A_ROW
      ? [{ piece: run[0] as ShownPiece, copies: run.length }]
      : run.map((piece) => ({ piece, copies: 1 })),
  );
}

interface PiecesProps extends Pick<ShownRow, "pieces" | "columns"> {
  tapping?: Tapping;
}

export function Pieces({ pieces, columns, tapping }: PiecesProps) {
  if (!pieces.length) return null;
  const drawn = columns ? pieces.map((piece) => ({ piece, copies: 1 })) : piled(pieces);
  const amongWords = pieces.some(isWordCard);
  const widest = Math.max(...pieces.map(({ text = "" }) => widestWord(text)));
  const looks = classes(
    "pieces",
    !!columns && "grid",
    amongWords && "words",
    pieces.some((piece) => tapping?.(piece)) && "with-buttons",
    drawn.length > MOST_AT_FULL_SIZE && "long",
    drawn.length > 2 * MOST_AT_FULL_SIZE && "longer",
  );
  return (
    <div class={looks} style={{ "--columns": columns ?? undefined, "--widest": widest }}>
      {drawn.map(({ piece, copies }, at) => (
        <Piece key={at} {...{ piece, copies, amongWords }} tappable={tapping?.(piece)} />
      ))}
    </div>
  );
}

export function Rows({ rows, tapping }: { rows: ShownRow[]; tapping?: Tapping }) {
  const filled = rows.filter(({ pieces }) => pieces.length);
  if (!filled.length) return null;
  return (
    <div class="piece-rows">
      {filled.map(({ label, pieces, columns }, at) => (
        // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form
        <div
          key={at}
          class={classes("piece-row", !!columns && "wide")}
          role="group"
          aria-label={label}
        >
          {label && <bdi class="row-label">{label}</bdi>}
          <Pieces pieces={pieces} columns={columns} tapping={tapping} />
        </div>
      ))}
    </div>
  );
}

export function Counters({ counters }: { counters: ShownCounter[] }) {
  if (!counters.length) return null;
  return (
    <p class="counters">
      {counters.map(({ label, value }, at) => (
        <span key={at}>
          <bdi>{label}</bdi> <b dir="auto">{value}</b>{" "}
        </span>
      ))}
    </p>
  );
}

/** What a recent event showed, such as everyone's dice, under that event's sentence. */
export function Revealed({ reveal, earlier }: { reveal: ShownReveal; earlier: boolean }) {
  const { text, rows } = reveal;
  return (
    <section class={classes("revealed", earlier && "earlier")} aria-label="Revealed">
      {(earlier || text) && (
        <p>
          {earlier && <b>Earlier: </b>}
          {text}
        </p>
      )}
      <Rows rows={rows} />
    </section>
  );
}

/** What lies between the seats. */
export function Middle({ layout, tapping }: { layout: ShownLayout; tapping?: Tapping }) {
  return (
    <div class="table-middle">
      <Counters counters={layout.counters} />
      {layout.notes.map((note, at) => (
        <p key={at} class="table-note">
          {note}
        </p>
      ))}
      <Rows rows={layout.rows} tapping={tapping} />
    </div>
  );
}
