import type { Line as Said } from "./lines";

/** Name and text are each isolated, so that right-to-left writing moves neither. */
export function Line({ line: { chat, text, bot } }: { line: Said }) {
  if (!chat) return <span class="said by-room">{text}</span>;
  return (
    <span class="said">
      <b class="name">{chat.name}</b> {bot && <span class="tag">bot</span>} <bdi>{text}</bdi>
    </span>
  );
}
