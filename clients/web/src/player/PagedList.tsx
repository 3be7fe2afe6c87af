import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useLoaded } from "../net/api";
import { Button } from "../ui/Button";
import { Failure, Loading } from "../ui/progress";

interface Props<T> {
  label: string;
  empty: string;
  /** The page that follows the items shown so far. */
  next(shown: T[]): Promise<{ items: T[]; more: boolean }>;
  row(item: T, place: number): ComponentChildren;
}

/** A list that is fetched a page at a time. */
export function PagedList<T>({ label, empty, next, row }: Props<T>) {
  const [shown, setShown] = useState<T[]>([]);
  const { value, error, retry } = useLoaded(async () => {
    const { items, more } = await next(shown);
    setShown([...shown, ...items]);
    return { more };
  });
  return (
    <div class="panel stack">
      {shown.length > 0 && (
        <ol class="list" aria-label={label}>
          {shown.map(row)}
        </ol>
      )}
      {value && !shown.length && <p class="muted">{empty}</p>}
      {value?.more && <Button onClick={retry}>Show more</Button>}
      {error && <Failure why={error.message} onRetry={retry} />}
      {!value && !error && <Loading>Fetching…</Loading>}
    </div>
  );
}
