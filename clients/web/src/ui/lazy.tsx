/** Screens whose code is fetched when they are first shown, to keep the first load small. */
import { signal } from "@preact/signals";
import { type ComponentType, h } from "preact";
import { useEffect } from "preact/hooks";
import { Failure, Loading } from "./progress";

export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props> | "failed" | null>(null);
  async function fetchCode() {
    loaded.value ??= await load().catch(() => "failed" as const);
  }
  return function Lazy(props: Props) {
    useEffect(() => void fetchCode(), []);
    const screen = loaded.value;
    if (screen && screen !== "failed") return h(screen, props);
    return (
      <div class="panel fetching">
        {screen ? (
          // A browser remembers a failed import, and an upgraded server has other files.
          <Failure why="this screen could not be fetched" onRetry={() => location.reload()} />
        ) : (
          <Loading>Fetching…</Loading>
        )}
      </div>
    );
  };
}
