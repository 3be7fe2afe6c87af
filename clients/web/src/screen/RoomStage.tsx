/** A room on the shared screen: its lobby, the game in play, or the result. */
import type { ComponentChildren } from "preact";
import { gameLog, type Scene, withNames } from "../games/table";
import { isRunning } from "../net/store";
import type { Room } from "../protocol";
import { scene } from "../room/scene";
import { titleOf } from "../setup/setup";
import { latest } from "../table/liveGame";
import { Countdown } from "../table/TurnBanner";
import { board } from "../talk/board";
import { withClaimedRoles } from "../talk/claims";
import { talkOfGame } from "../talk/lines";
import { classes, last } from "../text";
import { announcement, trouble } from "./connection";
import { Footer } from "./Footer";
import { type Heading, lobbyHeading, playHeading, resultHeading } from "./headings";
import { ReadySeats } from "./ReadySeats";
import { screenOf } from "./registry";
import { ScreenLobby } from "./ScreenLobby";
import { About, Talk, Tally } from "./Side";

const LONG_HEADING = 36;
const RECONNECTING: Heading = ["Reconnecting to the server…", "The game is kept. Please wait."];

function Table({ now }: { now: Scene }) {
  const view = screenOf(now.state.game);
  const players = withClaimedRoles(now.players, board.value);
  return <view.Table {...now} players={players} talk={talkOfGame.value} board={board.value} />;
}

function whyItEnded({ words, players }: Scene) {
  const notes = words.outcome?.notes.map((note) => withNames(note, players)) ?? [];
  return [words.ending ?? "", ...notes].join(" ").trim();
}

interface Parts {
  heading: Heading;
  middle: ComponentChildren;
  /** Beneath the table: the last event, or why the game ended. */
  caption?: string;
  /** Above the talk, unless the tally or an announcement needs the space. */
  side?: ComponentChildren;
  deadline?: number | null;
  over?: boolean;
}

function partsOf(room: Room, now: Scene | null): Parts {
  if (!now && isRunning(room)) return { heading: ["Dealing…"], middle: null };
  if (!now) {
    const side = <About room={room} />;
    return { heading: lobbyHeading(room), middle: <ScreenLobby room={room} />, side };
  }
  if (!isRunning(room) && !now.behind) {
    return {
      heading: resultHeading(room, now),
      middle: <Table now={now} />,
      caption: whyItEnded(now),
      over: true,
    };
  }
  const heading = playHeading(room, now);
  if (room.unready?.length) {
    const middle = <ReadySeats players={now.players} unready={room.unready} />;
    return { heading, middle, side: <About room={room} /> };
  }
  const lastEvent = last(gameLog(now.words))?.text ?? "The game begins.";
  const ticking = room.status === "playing" && !now.behind;
  return {
    heading,
    middle: <Table now={now} />,
    caption: screenOf(room.game).tellsLastEvent ? undefined : lastEvent,
    deadline: ticking ? latest.value?.deadline : null,
  };
}

export function RoomStage({ room }: { room: Room }) {
  const { heading, middle, caption, side, deadline, over } = partsOf(room, scene.value);
  const [instruction, detail] = trouble.value ? RECONNECTING : heading;
  const tallied = !!room.played && !isRunning(room) && !scene.value?.behind;
  const notice = announcement.value && (
    <p class="tv-announcement" role="alert">
      <bdi>{announcement.value}</bdi>
    </p>
  );
  return (
    <div class={classes("tv-stage", over && "over")}>
      <header>
        <h2 class="two-lines">{titleOf(room.game)}</h2>
        <div class="tv-heading" role="status" aria-label="Now">
          <h1 class={classes("name", instruction.length > LONG_HEADING && "long")}>
            {instruction}
          </h1>
          {detail && <p class="name">{detail}</p>}
        </div>
        {deadline && !trouble.value && <Countdown deadline={deadline} />}
      </header>
      <section class="tv-table" aria-label="Table">
        <div class={`tv-cloth art-${room.game}`} />
        {middle}
        {caption && (
          <div class="tv-caption" role="status" aria-label="Last event">
            <p class="two-lines">{caption}</p>
          </div>
        )}
      </section>
      <aside>
        {tallied ? <Tally room={room} /> : notice || side}
        <Talk />
      </aside>
      <Footer code={room.code} caption={caption} notice={tallied && notice} />
    </div>
  );
}
