import { Fragment } from "preact";
import { viewOf } from "../games/registry";
import type { Scene } from "../games/table";
import type { Chat } from "../protocol";
import { classes } from "../text";
import type { Claim } from "./claims";

export interface Said {
  id?: number;
  text: string;
  /** Left out when the room itself speaks. */
  chat?: Pick<Chat, "name" | "claim" | "to">;
  /** The moves made by then, if it was said in the game at hand. */
  at?: number | null;
  bot?: boolean;
}

export const sideOf = (claim?: Claim | null) =>
  claim && "evil" in claim && (claim.evil ? "evil" : "good");

/** Name and text are each isolated, so that right-to-left writing moves neither. */
function Line({ line: { chat, text, bot } }: { line: Said }) {
  if (!chat) return <span class="said by-room">{text}</span>;
  const { name, claim, to } = chat;
  return (
    <span class={classes("said", claim && "claimed", sideOf(claim))}>
      <b class="name">{name}</b> {bot && <span class="tag">bot</span>}{" "}
      {to && <span class="tag warn">to {to}</span>} <bdi>{text}</bdi>
    </span>
  );
}

/** Lines in order. If the game names its times, as in "Day 2", each time heads its lines. */
export function Lines({ lines, scene }: { lines: Said[]; scene: Scene | null }) {
  let before: string | undefined;
  return lines.map((line, place) => {
    const at = line.at ?? null;
    const time = scene && at !== null ? viewOf(scene.state.game).timeOf?.(scene, at) : undefined;
    const heading = time !== before && time;
    before = time ?? before;
    return (
      <Fragment key={line.id ?? place}>
        {heading && <span class="time">{heading}</span>}
        <Line line={line} />
      </Fragment>
    );
  });
}
