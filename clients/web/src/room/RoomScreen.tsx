import { useEffect, useState } from "preact/hooks";
import { leaveRoom } from "../net/actions";
import { isRunning } from "../net/store";
import type { Room } from "../protocol";
import { HowToPlay } from "../setup/HowToPlay";
import { offerOf, titleOf } from "../setup/setup";
import { Confirm, Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { wide } from "../ui/media";
import { Panel } from "../ui/Panel";
import { Chat, Moves, useUnread } from "./Chat";
import { Lobby } from "./Lobby";
import { Match } from "./Match";
import { RoomMenu } from "./RoomMenu";
import { scene } from "./scene";

type Sheet = "help" | "chat" | "menu" | "leave";

/** After a game, the lobby or the result. A newcomer has no result to see, and starts in the lobby. */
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

export function RoomScreen({ room }: { room: Room }) {
  const [sheet, setSheet] = useState<Sheet | null>(null);
  const [inLobby, chooseLobby] = useLobbyChoice(room);
  const unread = useUnread(wide.value || sheet === "chat");
  const close = () => setSheet(null);
  const playing = isRunning(room) && room.seat !== null;
  // Each new screen starts at its top.
  useEffect(() => void scrollTo(0, 0), [inLobby, room.game_id, room.status === "finished"]);
  return (
    <div class="room">
      <header class="bar">
        <IconButton
          icon="back"
          label="Leave the room"
          onClick={() => (playing ? setSheet("leave") : leaveRoom())}
        />
        <h1>
          <span class="name">{titleOf(room.game)}</span>{" "}
          <small>
            Room {room.code}
            {room.seat === null && " · watching"}
          </small>
        </h1>
        <IconButton icon="help" label="How to play" onClick={() => setSheet("help")} />
        {!wide.value && (
          <IconButton
            icon="chat"
            label={unread ? `Chat, ${unread} unread` : "Chat"}
            badge={unread}
            onClick={() => setSheet("chat")}
          />
        )}
        <IconButton icon="menu" label="Room menu" onClick={() => setSheet("menu")} />
      </header>
      <main class="stage">
        {inLobby ? (
          <Lobby room={room} onLastGame={() => chooseLobby(false)} />
        ) : (
          <Match key={room.game_id} room={room} onLobby={() => chooseLobby(true)} />
        )}
      </main>
      {wide.value && (
        <aside class="side">
          {!inLobby && (
            <Panel title="Moves">
              <Moves />
            </Panel>
          )}
          <Panel title="Chat">
            <Chat />
          </Panel>
        </aside>
      )}
      {sheet === "help" && <HowToPlay offer={offerOf(room.game)} room={room} onClose={close} />}
      {sheet === "menu" && <RoomMenu room={room} onClose={close} />}
      {sheet === "chat" && (
        <Dialog title="Chat" onClose={close}>
          <Chat />
        </Dialog>
      )}
      {sheet === "leave" && (
        <Confirm title="Leave this game?" action="Leave" onConfirm={leaveRoom} onClose={close}>
          A bot will play for you. Join room {room.code} again to take your seat back.
        </Confirm>
      )}
    </div>
  );
}
