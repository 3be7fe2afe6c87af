/** A room on the shared screen: its lobby, the game in play, or the result. */
import type { ComponentChildren } from "preact";
import { gameLog, type Scene, withNames } from "../games/table";
import { isRunning, membersOf } from "../net/store";
import type { Room } from "../protocol";
import { outcomeNotes } from "../room/Outcome";
import { freeSeats } from "../room/People";
import { scene } from "../room/scene";
import { titleOf } from "../setup/setup";
import { withShortNames } from "../speech/shortNames";
import { latest } from "../table/liveGame";
import { Countdown } from "../table/TurnBanner";
import { board } from "../talk/board";
import { withClaimedRoles } from "../talk/claims";
import { talkOfGame } from "../talk/lines";
import { classes, last } from "../text";
import { announcement, trouble } from "./connection";
import { Footer } from "./Footer";
import { type Heading, lobbyHeading, playHeading, resultHeading } from "./headings";
import { RoomQrCode, unseated } from "./joining";
import { ReadySeats } from "./ReadySeats";
import { Reveal, useMoment } from "./Reveal";
import { screenOf } from "./registry";
import { ScreenLobby } from "./ScreenLobby";
import { About, Help, Talk, Tally } from "./Side";
import type { Moment } from "./view";

const LONG_HEADING = 36;
const RECONNECTING: Heading = ["Reconnecting to the server…", "The game is kept. Please wait."];

function Table({ now }: { now: Scene }) {
  const view = screenOf(now.state.game);
  const players = withClaimedRoles(now.players, board.value);
  return <view.Table {...now} players={players} talk={talkOfGame.value} board={board.value} />;
}

/** An event that the table reveals is told by the reveal's shorter sentence. */
function lastEvent({ words, players }: Scene) {
  const [event, reveal] = [last(gameLog(words)), words.layout?.reveal];
  if (!event) return "The game begins.";
  return reveal?.at === event.at ? withNames(reveal.text, players) : event.text;
}

/** Where the strip can grow, the last event leads, unless the table reveals it already. */
function whyItEnded(now: Scene) {
  const { state, words } = now;
  const final = state.result && screenOf(state.game).shrinks ? last(gameLog(words)) : undefined;
  const lead = final?.at === words.layout?.reveal?.at ? "" : final?.text;
  return [lead, words.ending, ...outcomeNotes(now)].filter(Boolean).join(" ");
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

function partsOf(room: Room, now: Scene | null, moment?: Moment): Parts {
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
    return { heading, middle: <ReadySeats room={room} now={now} />, side: <Help room={room} /> };
  }
  const { History, tellsLastEvent } = screenOf(room.game);
  const side = History && <History {...now} />;
  if (moment && room.status !== "paused") {
    return { heading: [moment.heading], middle: <Reveal {...moment} />, side };
  }
  const ticking = room.status === "playing" && !now.behind;
  return {
    heading,
    middle: <Table now={now} />,
    side,
    caption: tellsLastEvent ? undefined : lastEvent(now),
    deadline: ticking ? latest.value?.deadline : null,
  };
}

export function RoomStage({ room }: { room: Room }) {
  const names = [...room.lineup, ...membersOf(room).map(({ name }) => name)];
  const short = (text = "") => withShortNames(text, names);
  const now = scene.value && {
    ...scene.value,
    players: scene.value.players.map((player) => ({ ...player, name: short(player.name) })),
  };
  const { heading, middle, side, deadline, over, ...parts } = partsOf(room, now, useMoment(now));
  const [instruction = "", detail] = (trouble.value ? RECONNECTING : heading).map((line) =>
    short(line),
  );
  const caption = short(parts.caption);
  const waiting = short(unseated(room));
  const tallied = !!room.played && !isRunning(room) && !now?.behind;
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
            <p class={classes("two-lines", screenOf(room.game).shrinks && "longer")}>{caption}</p>
          </div>
        )}
      </section>
      <aside>
        {tallied ? <Tally room={room} now={now} /> : notice || side}
        {!room.unready?.length && <Talk />}
        {waiting && <p class="tv-unseated two-lines">{waiting}</p>}
        {over && freeSeats(room) > 0 && !room.locked && !room.tournament && (
          <p class="tv-invitation">
            <RoomQrCode code={room.code} /> Scan to take a seat
          </p>
        )}
      </aside>
      <Footer code={room.code} caption={caption} notice={tallied && notice} />
    </div>
  );
}
