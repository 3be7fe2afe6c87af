/** Lists and tables that keep to the room they have, since nobody can scroll a television. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTimeout } from "../ui/hooks";

const PAGE_MS = 6_000;

const overflows = (list: HTMLElement) => list.scrollHeight > list.clientHeight + 1;

/** Calls `fit` with the list's items after each render, and whenever the list changes size. */
function useFitting<E extends HTMLElement = HTMLUListElement>(
  fit: (items: HTMLElement[], list: HTMLElement) => void,
) {
  const ref = useRef<E>(null);
  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return;
    const refit = () => {
      const items = [...list.children] as HTMLElement[];
      for (const item of items) item.hidden = false;
      fit(items, list);
    };
    refit();
    const observer = new ResizeObserver(refit);
    observer.observe(list);
    return () => observer.disconnect();
  });
  return ref;
}

/** Returns a ref for a list that drops its oldest items. */
export const useLatestThatFit = () =>
  useFitting((items, list) => {
    for (const item of items) item.hidden = overflows(list);
  });

/** Returns a ref for a list that drops its last items. */
export const useFirstThatFit = () =>
  useFitting((items, list) => {
    for (const item of items.reverse()) item.hidden = overflows(list);
  });

/** Returns a ref for a list that turns its own pages, if it has more than one. */
export function usePages(length: number) {
  const [start, setStart] = useState(0);
  const [next, setNext] = useState(0);
  const first = start < length ? start : 0;
  useTimeout(next !== first && (() => setStart(next)), PAGE_MS, `${first} ${next}`);
  return useFitting((items, list) => {
    for (const item of items.slice(0, first)) item.hidden = true;
    for (const item of items.slice(first + 1).reverse()) item.hidden = overflows(list);
    const following = items.findIndex((item, at) => at > first && item.hidden);
    setNext(Math.max(0, following));
  });
}

/** Returns a ref for a box that takes the first of these styles in which its content fits. */
export const useFirstStyleThatFits = (styles: string[]) =>
  useFitting<HTMLDivElement>((_, box) => {
    for (const style of styles) {
      box.style.cssText = style;
      if (!overflows(box) && box.scrollWidth <= box.clientWidth + 1) return;
    }
  });
