import type { Chat } from "../protocol";
import { classes } from "../text";
import type { Claim } from "./claims";

export interface Said {
  text: string;
  /** Left out when the room itself speaks. */
  chat?: Pick<Chat, "name" | "claim" | "to">;
  bot?: boolean;
}

export const sideOf = (claim?: Claim | null) =>
  claim && "evil" in claim && (claim.evil ? "evil" : "good");

/** Name and text are each isolated, so that right-to-left writing moves neither. */
export function Line({ line: { chat, text, bot } }: { line: Said }) {
  if (!chat) return <span class="said by-room">{text}</span>;
  const { name, claim, to } = chat;
  return (
    <span class={classes("said", claim && "claimed", sideOf(claim))}>
      <b class="name">{name}</b> {bot && <span class="tag">bot</span>}{" "}
      {to && <span class="tag warn">to {to}</span>} <bdi>{text}</bdi>
    </span>
  );
}
