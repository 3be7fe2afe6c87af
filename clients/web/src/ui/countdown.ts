import { useEffect, useState } from "preact/hooks";

const TICK_MS = 250;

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
