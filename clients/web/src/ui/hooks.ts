/** Timers and listeners that last as long as a component. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

const TICK_MS = 250;

/** Calls `act`, if there is one, after `ms`. The wait starts again when `key` changes. */
export function useTimeout(act: (() => void) | false, ms: number, key?: unknown) {
  useLayoutEffect(() => {
    if (!act) return;
    const timer = setTimeout(act, ms);
    return () => clearTimeout(timer);
  }, [!!act, key]);
}

/** Calls `onKey` for each key pressed without Ctrl, Alt or Meta. */
export function useKeys(onKey: (event: KeyboardEvent, target: Element) => void) {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey) onKey(event, event.target as Element);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}

/** Returns a ref. `measure` gets its element after each render, and whenever that changes size. */
export function useMeasuring<E extends HTMLElement>(measure: (element: E) => void) {
  const ref = useRef<E>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    measure(element);
    const observer = new ResizeObserver(() => measure(element));
    observer.observe(element);
    return () => observer.disconnect();
  });
  return ref;
}

/** Returns the whole seconds that remain of `ms`, counted from `since` by `performance.now()`. */
export function useCountdown(since: number, ms: number | null) {
  const [, setShown] = useState<number | null>(null);
  const left = () =>
    ms === null ? null : Math.max(0, Math.ceil((since + ms - performance.now()) / 1000));
  useEffect(() => {
    if (ms === null) return;
    const timer = setInterval(() => setShown(left()), TICK_MS);
    return () => clearInterval(timer);
  }, [since, ms]);
  return left();
}

/** Keeps the screen on, where the browser allows it: plain-HTTP pages have no wake lock. */
export function useWakeLock(wanted: boolean) {
  useEffect(() => {
    if (!wanted) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const hold = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
