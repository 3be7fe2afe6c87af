/** Lists that show only the items for which there is room, since nobody can scroll a television. */
import { useState } from "preact/hooks";
import { useMeasuring, useTimeout } from "../ui/hooks";

const PAGE_MS = 6_000;

const overflows = (list: HTMLElement) => list.scrollHeight > list.clientHeight + 1;

/** Calls `fit` with the list's items after each render, and whenever the list changes size. */
const useFitting = (fit: (items: HTMLElement[], list: HTMLElement) => void) =>
  useMeasuring<HTMLUListElement>((list) => {
    const items = [...list.children] as HTMLElement[];
    for (const item of items) item.hidden = false;
    fit(items, list);
  });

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
