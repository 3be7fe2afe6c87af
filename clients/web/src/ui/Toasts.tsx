import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { last } from "../text";

/** A hint answers one tap, so it replaces the last one. */
type Kind = "notice" | "error" | "hint";

const SHOWN_MS = 5000;
const toasts = signal<{ text: string; kind: Kind }[]>([]);
const hosts = signal<symbol[]>([]);

export function toast(text: string, kind: Kind = "notice") {
  const added = { text, kind };
  if (kind === "hint") clearHint();
  toasts.value = [...toasts.value.filter((other) => other.text !== text), added].slice(-2);
  setTimeout(() => {
    toasts.value = toasts.value.filter((other) => other !== added);
  }, SHOWN_MS);
}

export function clearHint() {
  toasts.value = toasts.value.filter(({ kind }) => kind !== "hint");
}

/** Shows the toasts. Each modal dialog has its own copy, and only the newest one shows them. */
export function Toasts() {
  const [id] = useState(() => Symbol());
  useLayoutEffect(() => {
    hosts.value = [...hosts.value, id];
    return () => {
      hosts.value = hosts.value.filter((other) => other !== id);
    };
  }, [id]);
  const shown = last(hosts.value) === id ? toasts.value : [];
  return (
    <div class="toasts" aria-live="polite">
      {shown.map(({ text, kind }) => (
        <p key={text} class={`toast ${kind}`} role={kind === "error" ? "alert" : undefined}>
          {text}
        </p>
      ))}
    </div>
  );
}
