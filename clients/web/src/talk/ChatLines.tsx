import { Fragment } from "preact";
import { viewOf } from "../games/registry";
import type { Scene } from "../games/table";
import { classes } from "../text";
import type { Claim } from "./claims";
import type { ChatLine } from "./lines";

export const sideOf = (claim?: Claim | null) =>
  claim && "evil" in claim && (claim.evil ? "evil" : "good");

/** Name and text are each isolated, so that right-to-left writing moves neither. */
function Line({ line: { chat, text, bot } }: { line: ChatLine }) {
  if (!chat) return <span class="chat-line by-room">{text}</span>;
  const { name, claim, to } = chat;
  return (
    <span class={classes("chat-line", claim && "claimed", sideOf(claim))}>
      <b class="name">{name}</b> {bot && <span class="tag">bot</span>}{" "}
      {to && <span class="tag warn">to {to}</span>} <bdi>{text}</bdi>
    </span>
  );
}

/** Lists chat lines, under headings such as "Day 2" if the game has them. */
export function ChatLines({ lines, scene }: { lines: ChatLine[]; scene: Scene | null }) {
  let before: string | undefined;
  return lines.map((line, place) => {
    const at = line.at ?? null;
    const time = scene && at !== null ? viewOf(scene.state.game).timeOf?.(scene, at) : undefined;
    const heading = time !== before && time;
    before = time ?? before;
    return (
      <Fragment key={line.id ?? place}>
        {heading && <span class="time row">{heading}</span>}
        <Line line={line} />
      </Fragment>
    );
  });
}
