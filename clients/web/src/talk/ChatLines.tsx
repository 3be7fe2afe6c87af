import { Fragment } from "preact";
import { viewOf } from "../games/registry";
import type { Player, Scene } from "../games/table";
import { classes } from "../text";
import { claimLabel, sideOf } from "./claims";
import type { ChatLine } from "./lines";

interface Props {
  lines: ChatLine[];
  scene: Scene | null;
  /** The room's running or last game. Talk from before it is set apart. */
  gameId?: string | null;
  /** Left out where the lines are only to be looked at. */
  onRetract?(): void;
}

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

/** What the server heard in a line, under it. */
function Heard(props: { line: ChatLine; players: Player[] } & Pick<Props, "onRetract">) {
  const { line, players, onRetract } = props;
  const { chat, heard = [], retractable } = line;
  if (chat?.retracted) return <span class="heard">Not meant as a claim</span>;
  if (!heard.length) return null;
  return (
    <span class="heard row">
      <span class="grow">Heard: {heard.map((one) => claimLabel(one, players)).join(" · ")}</span>
      {retractable && onRetract && (
        <button type="button" onClick={onRetract}>
          Take back
        </button>
      )}
    </span>
  );
}

const Heading = ({ text }: { text: string }) => <span class="time row">{text}</span>;

/** Returns where this game's talk begins, if an earlier game's comes before it. */
function startOfGame({ lines, gameId }: Props) {
  const games = lines.map(({ chat }) => chat?.game_id);
  if (!gameId || games.every((game) => !game || game === gameId)) return undefined;
  return games.includes(gameId) ? games.indexOf(gameId) : lines.length;
}

/** Lists chat lines, under headings such as "Day 2" if the game has them. */
export function ChatLines(props: Props) {
  const { lines, scene, onRetract } = props;
  const start = startOfGame(props);
  const divider = <Heading text="New game" />;
  let before: string | undefined;
  const listed = lines.map((line, place) => {
    const at = line.at ?? null;
    const time = scene && at !== null ? viewOf(scene.state.game).timeOf?.(scene, at) : undefined;
    const heading = time !== before && time;
    before = time ?? before;
    return (
      <Fragment key={line.id ?? place}>
        {place === start && divider}
        {heading && <Heading text={heading} />}
        <Line line={line} />
        <Heard line={line} players={scene?.players ?? []} onRetract={onRetract} />
      </Fragment>
    );
  });
  return (
    <>
      {listed}
      {start === lines.length && divider}
    </>
  );
}
