import { Home } from "./home/Home";
import { Displaced, Elsewhere, Removed, Unknown, Waiting } from "./home/Interludes";
import { Invitation } from "./home/Invitation";
import { entering } from "./net/actions";
import { connection, room, welcome } from "./net/store";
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
  if (connection.value === "displaced") return <Displaced />;
  if (connection.value === "removed") return <Removed />;
  if (connection.value === "unknown") return <Unknown />;
  if (at?.is === "games") return <MyGames />;
  if (at?.is === "leaderboard") return <Leaderboard wanted={at.game} />;
  if (room.value) {
    if (entering.value) return <Waiting>Setting the table…</Waiting>;
    if (room.value.code !== wanted) return <Elsewhere room={room.value} />;
    return <RoomScreen room={room.value} />;
  }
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
      <Screen />
      <Toasts />
    </>
  );
}
