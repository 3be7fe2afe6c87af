import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { WhotState } from "../../protocol";
import { last, listed } from "../../text";
import { eventsOf, type Scene } from "../table";
import { without } from "./midMove";
import { cardName } from "./pack";

/** Returns the cards that the hand last gained in this deal, with a key for each draw. */
function useDrawnCards({ state, history }: Scene<WhotState>) {
  const hand = state.private?.hand ?? [];
  const deal = eventsOf(history, "dealt").length;
  const before = useRef({ hand, deal });
  const [drawn, setDrawn] = useState({ key: 0, cards: [] as string[] });
  useLayoutEffect(() => {
    const cards = deal === before.current.deal ? without(hand, before.current.hand) : [];
    before.current = { hand, deal };
    if (cards.length) setDrawn({ key: drawn.key + 1, cards });
  });
  return drawn;
}

/** Tells a screen reader what the recent moves leave out: the cards drawn, and a deal's count. */
export function Announcer(scene: Scene<WhotState>) {
  const { key, cards } = useDrawnCards(scene);
  const counting = scene.rules.knockout && last(scene.history)?.type === "deal_ended";
  return (
    <div class="sr-only" aria-live="polite">
      {cards.length > 0 && <p key={key}>You drew {listed(cards.map(cardName))}.</p>}
      {counting && <p key="count">{last(scene.words.events)}</p>}
    </div>
  );
}
