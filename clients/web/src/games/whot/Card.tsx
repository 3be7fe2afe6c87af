import { cardName, numberOf, type Shape, shapeOf } from "./pack";

// Each fits a box from -10 to 10.
const OUTLINES: Record<Shape, string> = {
  circle: "M-9.5 0a9.5 9.5 0 1019 0 9.5 9.5 0 10-19 0z",
  triangle: "M0-9.5L10 8.5H-10z",
  cross: "M-3.6-9.5h7.2v5.9h5.9v7.2H3.6v5.9h-7.2V3.6h-5.9v-7.2h5.9z",
  square: "M-8.5-8.5h17v17h-17z",
  star: "M0-10l2.7 6.6 7.3.6-5.5 4.7 1.7 7.1L0 5.2-6.2 9l1.7-7.1-5.5-4.7 7.3-.6z",
};

export function ShapeIcon({ shape }: { shape: Shape }) {
  return (
    <svg class="shape" viewBox="-10 -10 20 20" aria-hidden="true">
      <path d={OUTLINES[shape]} />
    </svg>
  );
}

const UPSIDE_DOWN = "rotate(180 35 50)";

function Corner({ card, transform }: { card: string; transform?: string }) {
  const shape = shapeOf(card);
  return (
    <g transform={transform}>
      <text x="13" y="19" class="card-number">
        {numberOf(card)}
      </text>
      {shape === "whot" ? (
        <text x="13" y="30" class="card-script" font-size="13">
          w
        </text>
      ) : (
        <path d={OUTLINES[shape]} transform="translate(13 28) scale(.55)" />
      )}
    </g>
  );
}

/** The name, once each way up, as on the back of every card and the face of a Whot. */
function Wordmark() {
  return (
    <g transform="rotate(-12 35 50)" class="card-script" font-size="19">
      <text x="35" y="47">
        Whot
      </text>
      <text x="35" y="47" transform={UPSIDE_DOWN}>
        Whot
      </text>
    </g>
  );
}

export function Card({ card }: { card: string }) {
  const shape = shapeOf(card);
  return (
    <svg class="card" viewBox="0 0 70 100" role="img" aria-label={cardName(card)}>
      <rect class="card-paper" x=".5" y=".5" width="69" height="99" rx="6" />
      <Corner card={card} />
      <Corner card={card} transform={UPSIDE_DOWN} />
      {shape === "whot" ? (
        <Wordmark />
      ) : (
        <path
          d={OUTLINES[shape]}
          transform={`translate(35 50) scale(${shape === "star" ? 2.1 : 1.7})`}
        />
      )}
      {shape === "star" && (
        <text x="35" y="55" class="card-worth">
          {numberOf(card) * 2}
        </text>
      )}
    </svg>
  );
}

export function CardBack() {
  return (
    <svg class="card card-back" viewBox="0 0 70 100" aria-hidden="true">
      <rect class="card-paper" x=".5" y=".5" width="69" height="99" rx="6" />
      <rect x="4" y="4" width="62" height="92" rx="3.5" />
      <Wordmark />
    </svg>
  );
}
