import { useEffect, useRef, useState } from "preact/hooks";
import { LazyTournamentNote } from "../club/lazyScreens";
import { tableHeading } from "../club/words";
import { leaveRoom } from "../net/actions";
import { isRunning } from "../net/store";
import { SaveLinkPrompt } from "../player/SaveLinkPrompt";
import type { Room } from "../protocol";
import { tournamentHash } from "../route";
import { HowToPlay } from "../setup/HowToPlay";
import { offerOf, titleOf } from "../setup/setup";
import { useReadAloud } from "../speech/readAloud";
import { closeDock, Dock, docked, toggleDock } from "../table/Dock";
import { lastRead, lines } from "../talk/lines";
import { classes } from "../text";
import { IconButton } from "../ui/Icon";
import { wide } from "../ui/media";
import { LeaveDialog, leavingCosts } from "./LeaveDialog";
import { Lobby } from "./Lobby";
import { Match } from "./Match";
import { RoomMenu } from "./RoomMenu";
import { scene } from "./scene";
import "../talk/talk.css";
import "../table/table.css";

type Sheet = "help" | "menu" | "leave";

/** Chooses between the lobby and the last result. A newcomer starts in the lobby. */
function useLobbyChoice(room: Room) {
  const [lobbyAfter, setLobbyAfter] = useState(isRunning(room) ? null : room.game_id);
  const played = (scene.value?.state ?? room).seat !== null;
  const [chosen, setChosen] = useState(false);
  const wanted = lobbyAfter === room.game_id && (chosen || !played);
  const choose = (lobby: boolean) => {
    setChosen(true);
    setLobbyAfter(lobby ? room.game_id : null);
  };
  return [room.status === "waiting" || (room.status === "finished" && wanted), choose] as const;
}

const subtitle = (room: Room) => (room.tournament ? tableHeading(room) : `Room ${room.code}`);

export function RoomScreen({ room }: { room: Room }) {
  const [sheet, setSheet] = useState<Sheet | null>(null);
  const [lobbyChosen, chooseLobby] = useLobbyChoice(room);
  // A tournament's table has no lobby. Its standings take that place, and the seat is kept.
  const { tournament } = room;
  const inLobby = lobbyChosen && !tournament;
  const toLobby = () =>
    tournament ? location.assign(tournamentHash(tournament)) : chooseLobby(true);
  const unread = lines.value.filter(({ id, chat }) => chat && id > lastRead.value).length;
  const close = () => setSheet(null);
  const stage = useRef<HTMLElement>(null);
  // Each new screen starts at its top.
  const isOver = room.status === "finished" && !scene.value?.behind;
  useEffect(() => void stage.current?.scrollTo(0, 0), [inLobby, room.game_id, isOver]);
  useEffect(() => closeDock, []);
  useReadAloud();
  return (
    <div class={classes("room", docked.value && "docked")}>
      <header class="bar">
        {tournament ? (
          <IconButton icon="back" label="Back to the tournament" onClick={toLobby} />
        ) : (
          <IconButton
            icon="back"
            label="Leave the room"
            onClick={() => (leavingCosts(room) ? setSheet("leave") : leaveRoom())}
          />
        )}
        <h1>
          <span class="name">{titleOf(room.game)}</span>{" "}
          <small>
            {subtitle(room)}
            {room.seat === null && " · watching"}
          </small>
        </h1>
        <IconButton icon="help" label="How to play" onClick={() => setSheet("help")} />
        {!wide.value && !inLobby && (
          <button type="button" class="icon-button log-button" onClick={() => toggleDock("log")}>
            Log
          </button>
        )}
        {!wide.value && (
          <IconButton
            icon="chat"
            label={unread ? `Chat, ${unread} unread` : "Chat"}
            badge={unread}
            onClick={() => toggleDock("chat")}
          />
        )}
        <IconButton icon="menu" label="Room menu" onClick={() => setSheet("menu")} />
      </header>
      <main class="stage stack" ref={stage}>
        {tournament && (isOver || room.status === "waiting") && (
          <LazyTournamentNote code={tournament} />
        )}
        {tournament && isOver && <p class="muted">The last game at this table:</p>}
        {isOver && !inLobby && !tournament && <SaveLinkPrompt />}
        {inLobby ? (
          <Lobby room={room} onLastGame={() => chooseLobby(false)} />
        ) : (
          <Match key={room.game_id} room={room} onLobby={toLobby} />
        )}
      </main>
      <Dock atTable={!inLobby} />
      {sheet === "help" && <HowToPlay offer={offerOf(room.game)} room={room} onClose={close} />}
      {sheet === "menu" && <RoomMenu room={room} onClose={close} />}
      {sheet === "leave" && <LeaveDialog room={room} onClose={close} />}
    </div>
  );
}
