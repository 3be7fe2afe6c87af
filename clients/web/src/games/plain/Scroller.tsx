import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { classes } from "../../text";
import { useMeasuring } from "../../ui/hooks";
import "./scroller.css";

const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;
type Way = keyof typeof WAYS;
const UNNOTICED = 5; // pixels, which are only padding
const CLEARANCE = 22; // pixels, for a row's label and the fading edge
const PAGE = 0.7; // of the box, for each tap on an arrow

/** The ways in which the box has more to show. */
function waysWithMore(box: HTMLElement) {
  const hidden = {
    up: box.scrollTop,
    down: box.scrollHeight - box.clientHeight - box.scrollTop,
    left: box.scrollLeft,
    right: box.scrollWidth - box.clientWidth - box.scrollLeft,
  };
  return (Object.keys(WAYS) as Way[]).filter((way) => hidden[way] > UNNOTICED);
}

type Edge = "top" | "bottom" | "left" | "right";

/** The least scroll along one axis that shows all of `wanted`, or else some of it. */
function distanceTo(wanted: DOMRect[], view: DOMRect, start: Edge, end: Edge) {
  const before = Math.min(...wanted.map((one) => one[start])) - view[start];
  const after = view[end] - Math.max(...wanted.map((one) => one[end]));
  if (before + after < 0) {
    return wanted.some((one) => one[start] >= view[start] && one[end] <= view[end]) ? 0 : before;
  }
  const clearance = Math.min(CLEARANCE, (before + after) / 2);
  return Math.min(0, before - clearance) + Math.max(0, clearance - after);
}

/** Scrolls to what can be tapped next. `scrollIntoView` would move the page too. */
function showNext(box: HTMLElement) {
  const next = [...box.querySelectorAll('[data-next="true"]')];
  if (!next.length) return;
  const wanted = next.map((one) => one.getBoundingClientRect());
  const view = box.getBoundingClientRect();
  box.scrollBy(
    distanceTo(wanted, view, "left", "right"),
    distanceTo(wanted, view, "top", "bottom"),
  );
}

interface Props {
  class?: string;
  /** Whenever this or the box's size changes, whatever has `data-next` is scrolled into view. */
  step?: string;
  children: ComponentChildren;
}

/** A part of the board that scrolls by itself, with an arrow on each side that hides more. */
export function Scroller({ class: looks, step, children }: Props) {
  const [more, setMore] = useState("");
  const mark = (box: HTMLElement) => setMore(waysWithMore(box).join(" "));
  const shownFor = useRef("");
  const ref = useMeasuring<HTMLDivElement>((box) => {
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = box;
    // A keyboard can get into it if it scrolls at all.
    if (scrollHeight > clientHeight || scrollWidth > clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
    const scene = [step, scrollHeight, clientHeight, scrollWidth, clientWidth].join();
    if (scene !== shownFor.current) showNext(box);
    shownFor.current = scene;
    mark(box);
  });
  const scroll = (way: Way) => {
    const [box, [x, y]] = [ref.current, WAYS[way]];
    box?.scrollBy(x * PAGE * box.clientWidth, y * PAGE * box.clientHeight);
  };
  return (
    <div class="scroller-frame">
      <div
        ref={ref}
        class={classes("scroller", looks)}
        data-more={more || undefined}
        onScroll={(event) => mark(event.currentTarget)}
      >
        {children}
      </div>
      {/* They take the tap, which would otherwise play whatever lies beneath. */}
      {((more ? more.split(" ") : []) as Way[]).map((way) => (
        <button
          key={way}
          type="button"
          class="more-arrow"
          data-way={way}
          title={`Scroll ${way}`}
          tabIndex={-1}
          aria-hidden="true"
          onClick={() => scroll(way)}
        />
      ))}
    </div>
  );
}
