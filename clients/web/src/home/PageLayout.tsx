import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { heldRoom, isRunning, room, welcome } from "../net/store";
import { page, roomHash, tournamentHash } from "../route";
import { classes } from "../text";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/progress";

interface Props {
  title: string;
  detail?: string;
  wide?: boolean;
  /** The children are shown only once the server has welcomed this player. */
  needsWelcome?: boolean;
  children: ComponentChildren;
}

function wayBack() {
  const replay = page.value?.is === "replay" ? page.value : null;
  if (replay?.fromMyGames) return ["#/games", "Back to my games"];
  const tournament = replay && (replay.fromTournament ?? room.value?.tournament);
  if (tournament) return [tournamentHash(tournament), "Back to the tournament"];
  const here = heldRoom.value;
  return here ? [roomHash(here.code), "Back to the room"] : ["#/", "Back to the hall"];
}

/** A page with a title and a back button, which leads to the player's room if they have one. */
export function PageLayout({ title, detail, wide, needsWelcome, children }: Props) {
  const here = heldRoom.value;
  const gameIsOn = here && isRunning(here);
  const [back, label] = wayBack();
  useEffect(() => void scrollTo(0, 0), []);
  return (
    <div class={classes("frame", wide && "wide", gameIsOn && "game-is-on")}>
      <header class="bar">
        <a class="icon-button" href={back} aria-label={label} title={label}>
          <Icon name="back" />
        </a>
        <h1>
          <span class="name">{title}</span> {detail && <small class="name">{detail}</small>}
        </h1>
      </header>
      <main class="stack">
        {gameIsOn && (
          <a class="button gold back-to-game" href={roomHash(here.code)}>
            Your game is still on: go back
          </a>
        )}
        {needsWelcome && !welcome.value ? <Loading>Connecting…</Loading> : children}
      </main>
    </div>
  );
}
