/** The column beside the table. */
import { viewOf } from "../games/registry";
import { gameLog, type Scene } from "../games/table";
import type { Room } from "../protocol";
import { rankedByScore } from "../room/Scores";
import { scene } from "../room/scene";
import { screenHash } from "../route";
import { offerOf } from "../setup/setup";
import { rankedByWins, tallyTitle } from "../table/WinTally";
import { lines } from "../talk/lines";
import { classes, last } from "../text";
import { hueOf } from "../ui/Avatar";
import { useFirstThatFit, useLatestThatFit, usePages } from "./fitting";

const MOST_LINES = 12;
const MOST_IN_A_COLUMN = 10;

/** The latest lines that everybody heard. Until anyone speaks, the earlier events fill in. */
export function Talk() {
  const list = useLatestThatFit();
  const now = scene.value;
  // A line waits for the table, or it could give away an event that has yet to be shown.
  const isDue = (at?: number | null) => !now || (at ?? Infinity) <= now.state.seq;
  const said = lines.value.filter(({ chat, at }) => !chat?.to && isDue(at));
  const events = now && !said.length && !now.state.outcome ? gameLog(now.words).slice(0, -1) : [];
  const timeOf = (at?: number | null) => now && viewOf(now.state.game).timeOf?.(now, at ?? 0);
  const present = now && !now.state.outcome && timeOf(now.state.seq);
  const recent = said.slice(-MOST_LINES);
  const isPast = (at?: number | null) => !!present && timeOf(at) !== present;
  return (
    <ul class="tv-talk" aria-label="Talk" ref={list}>
      {events.slice(-MOST_LINES).map(({ at, text }) => (
        <li key={`${at} ${text}`} class="muted">
          <p>{text}</p>
        </li>
      ))}
      {recent.map(({ id, chat, text, at }, place) => (
        <li key={id} class={classes(!chat && "muted", isPast(at) && "past")}>
          {place > 0 && timeOf(at) !== timeOf(recent[place - 1]?.at) && (
            <p class="tv-time">{timeOf(at)}</p>
          )}
          {chat && (
            <b class="name" style={{ "--hue": hueOf(chat.seat ?? -1) }}>
              {chat.name}
            </b>
          )}
          <p dir="auto">{text}</p>
        </li>
      ))}
      {recent.length > 0 && isPast(last(recent)?.at) && <li class="tv-time">{present}</li>}
    </ul>
  );
}

/** What the game is. Until the room has a host, the laptop can go back and pick another. */
export function About({ room }: { room: Room }) {
  return (
    <>
      <p class="tv-about">{offerOf(room.game)?.about}</p>
      {!room.host && !room.tournament && !room.rematch && (
        <a class="button" href={screenHash()}>
          Pick another game
        </a>
      )}
    </>
  );
}

/** The rest of the room's help, after the introduction. */
export function Help({ room }: { room: Room }) {
  const paragraphs = room.help?.slice(1) ?? [];
  return (
    <ul class="tv-talk tv-help" aria-label="How to play" ref={usePages(paragraphs.length)}>
      {paragraphs.map((text) => (
        <li key={text}>
          <p>{text}</p>
        </li>
      ))}
    </ul>
  );
}

interface RankingProps {
  title: string;
  label: string;
  rows: { name: string; value: string | number; marked: boolean }[];
}

function Ranking({ title, label, rows }: RankingProps) {
  const list = useFirstThatFit();
  return (
    <section class="tv-tally">
      <h3>{title}</h3>
      <ul
        ref={list}
        class={classes(rows.length > MOST_IN_A_COLUMN && "crowded")}
        aria-label={label}
      >
        {rows.map(({ name, value, marked }, at) => (
          <li key={at} class={classes(marked && "has-won")}>
            <span class="name">{name}</span> <b>{value}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The last game's scores, if it has any, and who has won how many of this room's games. */
export function Tally({ room, now }: { room: Room; now: Scene | null }) {
  const scores = (now ? rankedByScore(now) : []).map(({ player, score, won }) => ({
    name: player.name,
    value: score,
    marked: won,
  }));
  const wins = rankedByWins(room).map(({ name, won }) => ({ name, value: won, marked: won > 0 }));
  // The column has room for two short lists, or for one long one.
  const both = scores.length + wins.length <= MOST_IN_A_COLUMN;
  return (
    <>
      {scores.length > 0 && <Ranking title="Scores" label="Scores" rows={scores} />}
      {(both || !scores.length) && <Ranking title={tallyTitle(room)} label="Wins" rows={wins} />}
    </>
  );
}
