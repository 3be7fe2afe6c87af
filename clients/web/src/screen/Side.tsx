/** The column beside the table. */
import { gameLog } from "../games/table";
import type { Room } from "../protocol";
import { scene } from "../room/scene";
import { screenHash } from "../route";
import { offerOf } from "../setup/setup";
import { rankedByWins, tallyTitle } from "../table/WinTally";
import { lines } from "../talk/lines";
import { classes } from "../text";
import { hueOf } from "../ui/Avatar";
import { useLatestThatFit } from "./fitting";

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
  return (
    <ul class="tv-talk" aria-label="Talk" ref={list}>
      {events.slice(-MOST_LINES).map(({ at, text }) => (
        <li key={`${at} ${text}`} class="muted">
          <p>{text}</p>
        </li>
      ))}
      {said.slice(-MOST_LINES).map(({ id, chat, text }) => (
        <li key={id} class={chat ? "said" : "muted"}>
          {chat && (
            <b class="name" style={{ "--hue": hueOf(chat.seat ?? -1) }}>
              {chat.name}
            </b>
          )}
          <p dir="auto">{text}</p>
        </li>
      ))}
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

/** Who has won how many of this room's games. */
export function Tally({ room }: { room: Room }) {
  const rows = rankedByWins(room);
  return (
    <section class="tv-tally">
      <h3>{tallyTitle(room)}</h3>
      <ol class={classes(rows.length > MOST_IN_A_COLUMN && "crowded")} aria-label="Wins">
        {rows.map(({ player, name, won }) => (
          <li key={player} class={classes(won > 0 && "has-won")}>
            <span class="name">{name}</span> <b>{won}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}
