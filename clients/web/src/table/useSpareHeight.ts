import { useLayoutEffect, useRef } from "preact/hooks";

const GAP_PX = 4;
const ONE_LINE_PX = 21;

/** A game marks its hand or buttons with `data-controls`, or more with `data-keep-in-view`. */
const KEPT_IN_VIEW = "[data-keep-in-view], [data-controls]";

function fit(strip: HTMLElement, stage: Element) {
  const scrolled = stage.scrollTop;
  strip.style.maxHeight = "";
  const kept = stage.querySelector(KEPT_IN_VIEW);
  if (!kept) return;
  const needed = kept.getBoundingClientRect().bottom + stage.scrollTop + GAP_PX;
  const spare = strip.getBoundingClientRect().bottom - needed;
  strip.style.maxHeight = `${spare < ONE_LINE_PX ? 0 : spare}px`;
  stage.scrollTop = scrolled;
}

/** Returns a ref for a strip under the table, which then takes only the height that play leaves. */
export function useSpareHeight<E extends HTMLElement>() {
  const strip = useRef<E>(null);
  useLayoutEffect(() => {
    const element = strip.current;
    const stage = document.querySelector(".stage");
    if (!element || !stage) return;
    const refit = () => fit(element, stage);
    // The first is called at once, and for a new size of screen; the second as the table changes.
    const resized = new ResizeObserver(refit);
    const changed = new MutationObserver(refit);
    resized.observe(stage.parentElement ?? stage);
    changed.observe(stage, { childList: true, subtree: true });
    return () => {
      resized.disconnect();
      changed.disconnect();
    };
  });
  return strip;
}
