/** One card, die or token. Its size comes from the CSS of wherever it lies. */
import type { ShownPiece } from "../../protocol";
import { classes, range } from "../../text";
import type { Tappable } from "./choosing";

const LONGEST_INDEX = 3; // a longer face is a word
const TALLEST_STACK = 4;

/** Returns the rank and suit of a playing card's face, such as "K♥" or "♥K". */
function playingCard(face: string) {
  const [, before, suit, after] =
    /^(\w{0,2}) ?([♠♥♦♣])[\ufe0e\ufe0f]? ?(\w{0,2})$/u.exec(face) ?? [];
  return suit && !(before && after) ? { rank: before || after || "", suit } : undefined;
}

export const isWordCard = ({ kind, text = "" }: ShownPiece) =>
  kind === "card" && [...text].length > LONGEST_INDEX && !playingCard(text);

/** The width of a text's longest word, in about the widths of a small letter. */
export function widestWord(text: string) {
  const widthOf = (word: string) =>
    [...word].length +
    0.2 * (word.match(/\p{Lu}/gu)?.length ?? 0) +
    0.4 * (word.match(/[mw]/gi)?.length ?? 0);
  return Math.max(...text.split(" ").map(widthOf));
}

function CardFace({ text = "", hidden, amongWords }: ShownPiece & { amongWords: boolean }) {
  if (hidden) return <span class="face card-face back" />;
  const card = playingCard(text);
  if (!card && amongWords) {
    return (
      <span class="face card-face word" style={{ "--letters": widestWord(text) }}>
        <bdi>{text}</bdi>
      </span>
    );
  }
  if (!card) {
    return (
      <span class="face card-face index" style={{ "--letters": [...text].length }}>
        {text}
      </span>
    );
  }
  // The selector keeps a phone from drawing the suit as an emoji.
  return (
    <svg
      class={classes("face card-face suited", "♥♦".includes(card.suit) && "red-suit")}
      viewBox="0 0 50 70"
      aria-hidden="true"
    >
      <text x="4" y="25" font-size="25" letter-spacing="-2">
        {card.rank}
      </text>
      <text x="30" y="63" font-size="38" class="suit">
        {card.suit}&#xfe0e;
      </text>
    </svg>
  );
}

// The cells of a three by three grid that hold each face's pips.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

function DieFace({ number, hidden }: ShownPiece) {
  const pips = PIPS[number ?? 0];
  if (hidden) return <span class="face die-face back" />;
  if (!pips) return <span class="face die-face">{number}</span>;
  return (
    <svg class="face die-face" viewBox="-10 -10 20 20" aria-hidden="true">
      {[...pips].map(Number).map((cell) => (
        <circle key={cell} cx={((cell % 3) - 1) * 5} cy={(Math.floor(cell / 3) - 1) * 5} r="1.9" />
      ))}
    </svg>
  );
}

/** A chip, or a stack that is taller for more. A short label is on it, and a long one beside it. */
function TokenFace({ text = "", number }: ShownPiece) {
  const onChip = [...text].length < LONGEST_INDEX;
  const height = Math.min(TALLEST_STACK, 1 + Math.floor(Math.log(Math.max(1, number ?? 1))));
  return (
    <span class="token-face">
      <span class="chips-stack" style={{ "--height": height }}>
        {range(height).map((level) => (
          <span key={level} class="face chip" style={{ "--level": level }}>
            {onChip && level === height - 1 && text}
          </span>
        ))}
      </span>
      {!onChip && <bdi>{text}</bdi>}
      {typeof number === "number" && <b>{number}</b>}
    </span>
  );
}

const FACES = { card: CardFace, die: DieFace, token: TokenFace };

function faceName({ kind, text = "", number, hidden }: ShownPiece) {
  if (hidden) return `hidden ${kind}`;
  if (kind === "die") return `die showing ${number}`;
  if (kind === "token") return `${text || "token"} ${number ?? ""}`.trim();
  return text || "blank card";
}

/** What a screen reader says: all that the eye is told by colour and light, too. */
function nameOf(piece: ShownPiece, copies: number) {
  const { color, caption, dimmed, highlighted } = piece;
  const face = copies > 1 ? `${faceName(piece)} ×${copies}` : faceName(piece);
  const parts = [face, caption, color, dimmed && "dimmed", highlighted && "highlighted"];
  return parts.filter(Boolean).join(", ");
}

interface Props {
  piece: ShownPiece;
  /** It stands for a pile of so many. */
  copies: number;
  /** Its row has words on cards, so a short face is a word too. */
  amongWords: boolean;
  tappable?: Tappable;
}

export function Piece({ piece, copies, amongWords, tappable }: Props) {
  const { kind, color, caption, dimmed, highlighted } = piece;
  const Face = FACES[kind];
  const attributes = {
    class: classes(
      "piece",
      dimmed && "dimmed",
      highlighted && "highlighted",
      copies > 1 && "many",
      kind === "card" && piece.hidden && !caption && "face-down",
    ),
    "data-color": color ?? undefined,
    "aria-label": nameOf(piece, copies),
  };
  const content = (
    <>
      <Face {...piece} amongWords={amongWords} />
      {copies > 1 && <b class="copies">×{copies}</b>}
      {caption && <bdi class="caption">{caption}</bdi>}
    </>
  );
  return tappable ? (
    <button type="button" {...attributes} {...tappable}>
      {content}
    </button>
  ) : (
    <span role="img" {...attributes}>
      {content}
    </span>
  );
}
