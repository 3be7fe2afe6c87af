/** Animates cards as they move between the seats, the pile and the market. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { WhotState } from "../../protocol";
import { reducedMotion } from "../../ui/media";

const TIMING = { duration: 520, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards" } as const;
const MOST_ANIMATED = 4;
const LONGEST_BURST = 10; // more events than this at once is a jump, not a move

/** The transform that would put `element` over `place`. */
function transformOnto(element: Element, place: Element) {
  const [from, to] = [element.getBoundingClientRect(), place.getBoundingClientRect()];
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px) scale(.5)`;
}

function fly(table: Element, event: WhotState["events"][number]) {
  if (event.type !== "played" && event.type !== "drew") return;
  const seat = table.querySelector(`[data-seat="${event.seat}"]`);
  const card = table.querySelector(
    event.type === "played" ? ".pile > :last-child" : ".market .card",
  );
  if (!seat || !card) return;
  const atSeat = transformOnto(card, seat);
  if (event.type === "played") {
    card.animate([{ transform: `${atSeat} rotate(-40deg)`, offset: 0 }], TIMING);
    return;
  }
  for (let drawn = 0; drawn < Math.min(event.count, MOST_ANIMATED); drawn++) {
    const copy = card.cloneNode(true) as Element;
    copy.classList.add("flying");
    card.parentElement?.append(copy);
    const path = [
      { opacity: 1, offset: 0.8 },
      { transform: atSeat, opacity: 0 },
    ];
    copy.animate(path, { ...TIMING, delay: drawn * 140 }).onfinish = () => copy.remove();
  }
}

export function useCardAnimations(history: WhotState["events"]) {
  const table = useRef<HTMLDivElement>(null);
  const seen = useRef(history.length);
  useLayoutEffect(() => {
    const fresh = history.slice(seen.current);
    seen.current = history.length;
    if (!table.current || reducedMotion.value || fresh.length > LONGEST_BURST) return;
    for (const event of fresh) fly(table.current, event);
  }, [history.length]);
  return table;
}
