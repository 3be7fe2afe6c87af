import { Account, Projector, QueueScreen, TournamentScreen } from "./club/lazily";
import { Door } from "./home/Door";
import { Home } from "./home/Home";
import { Displaced, Elsewhere, Erased, Removed, Unknown, Waiting } from "./home/Interludes";
import { Invitation } from "./home/Invitation";
import { ServerNotice } from "./home/ServerNotice";
import { entering } from "./net/actions";
import { connection, heldRoom, password, room, welcome } from "./net/store";
import { savedToken } from "./net/token";
import { Adopt } from "./player/Adopt";
import { Leaderboard } from "./player/Leaderboard";
import { MyGames } from "./player/MyGames";
import { ReplayScreen } from "./replay/ReplayScreen";
import { RoomScreen } from "./room/RoomScreen";
import { page, wantedRoom } from "./route";
import { Toasts } from "./ui/Toasts";

function Screen() {
  const wanted = wantedRoom.value;
  const at = page.value;
  if (at?.is === "replay") return <ReplayScreen key={at.gameId} gameId={at.gameId} />;
  if (at?.is === "identity") return <Adopt key={at.offered.token} offered={at.offered} />;
  if (at?.is === "projector") return <Projector key={at.code} code={at.code} />;
  if (connection.value === "erased") return <Erased />;
  if (connection.value === "refused" || password.value !== null) return <Door />;
  if (connection.value === "displaced") return <Displaced />;
  if (connection.value === "removed") return <Removed />;
  if (connection.value === "unknown") return <Unknown />;
  if (at?.is === "games") return <MyGames />;
  if (at?.is === "leaderboard") return <Leaderboard wanted={at.game} />;
  if (at?.is === "account") return <Account />;
  if (at?.is === "tournament") return <TournamentScreen key={at.code} code={at.code} />;
  if (room.value && entering.value) return <Waiting>Setting the table…</Waiting>;
  if (room.value?.code === wanted) return <RoomScreen key={wanted} room={room.value} />;
  if (heldRoom.value) return <Elsewhere room={heldRoom.value} />;
  if (at?.is === "queue") return <QueueScreen />;
  if (!wanted) return <Home />;
  const mayHaveSeat = savedToken() && !welcome.value;
  return mayHaveSeat ? (
    <Waiting>Finding the room…</Waiting>
  ) : (
    <Invitation key={wanted} code={wanted} />
  );
}

export function App() {
  return (
    <>
      <div class="connection" role="status" aria-label="Connection">
        {connection.value === "reconnecting" && (
          <p class="offline">
            <span class="spinner" /> Reconnecting…{room.value && " Your place is kept."}
          </p>
        )}
      </div>
      <ServerNotice />
      <Screen />
      <Toasts />
    </>
  );
}
