import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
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

const REFRESH_MS = 30_000;

/** A list that is fetched a page at a time. It is refreshed, so that an erased name leaves it. */
export function PagedList<T>({ label, empty, next, row }: Props<T>) {
  const list = useRef({ shown: [] as T[], wantsMore: false }).current;
  async function load(wanted: () => boolean) {
    let items = list.wantsMore ? list.shown : [];
    let more: boolean;
    do {
      const page = await next(items);
      items = [...items, ...page.items];
      more = page.more;
    } while (more && items.length < list.shown.length);
    if (wanted()) Object.assign(list, { shown: items, wantsMore: false });
    return { more };
  }
  const { value, error, retry } = useLoaded(load, { everyMs: REFRESH_MS });
  function showMore() {
    list.wantsMore = true;
    retry();
  }
  const { shown } = list;
  return (
    <div class="panel stack">
      {shown.length > 0 && (
        <ol class="list" aria-label={label}>
          {shown.map(row)}
        </ol>
      )}
      {value && !shown.length && <p class="muted">{empty}</p>}
      {value?.more && <Button onClick={showMore}>Show more</Button>}
      {error && <Failure why={error.message} onRetry={retry} />}
      {!value && !error && <Loading>Fetching…</Loading>}
    </div>
  );
}
