import {
  LazyAccount,
  LazyProjector,
  LazyQueueScreen,
  LazyTournamentScreen,
} from "./club/lazyScreens";
import { Home } from "./home/Home";
import { InvitationScreen } from "./home/InvitationScreen";
import {
  DisplacedScreen,
  ErasedScreen,
  LoadingScreen,
  RemovedScreen,
  StillInRoomScreen,
  UnknownPlayerScreen,
} from "./home/MessageScreens";
import { PasswordGate } from "./home/PasswordScreen";
import { RefusedScreen } from "./home/RefusedScreen";
import { ServerNotice } from "./home/ServerNotice";
import { entering } from "./net/actions";
import { connection, heldRoom, room, welcome } from "./net/store";
import { savedToken } from "./net/token";
import { Leaderboard } from "./player/Leaderboard";
import { MyGames } from "./player/MyGames";
import { SignInScreen } from "./player/SignInScreen";
import { ReplayScreen } from "./replay/ReplayScreen";
import { RoomScreen } from "./room/RoomScreen";
import { page, wantedRoom } from "./route";
import { lazy } from "./ui/lazy";
import { Toasts } from "./ui/Toasts";

const LazySharedScreen = lazy(async () => (await import("./screen/SharedScreen")).SharedScreen);

function Screen() {
  const wanted = wantedRoom.value;
  const at = page.value;
  if (at?.is === "replay") return <ReplayScreen key={at.gameId} gameId={at.gameId} />;
  if (at?.is === "identity") return <SignInScreen key={at.offered.token} offered={at.offered} />;
  if (at?.is === "projector") return <LazyProjector key={at.code} code={at.code} />;
  if (connection.value === "erased") return <ErasedScreen />;
  if (connection.value === "refused") return <RefusedScreen />;
  if (connection.value === "displaced") return <DisplacedScreen />;
  if (connection.value === "removed") return <RemovedScreen />;
  if (connection.value === "unknown") return <UnknownPlayerScreen />;
  if (at?.is === "games") return <MyGames />;
  if (at?.is === "leaderboard") return <Leaderboard wanted={at.game} />;
  if (at?.is === "account") return <LazyAccount />;
  if (at?.is === "tournament") return <LazyTournamentScreen key={at.code} code={at.code} />;
  if (room.value && entering.value) return <LoadingScreen>Setting the table…</LoadingScreen>;
  if (room.value?.code === wanted) return <RoomScreen key={wanted} room={room.value} />;
  if (heldRoom.value) return <StillInRoomScreen room={heldRoom.value} />;
  if (at?.is === "queue") return <LazyQueueScreen />;
  if (!wanted) return <Home />;
  const mayHaveSeat = savedToken() && !welcome.value;
  return mayHaveSeat ? (
    <LoadingScreen>Finding the room…</LoadingScreen>
  ) : (
    <InvitationScreen key={wanted} code={wanted} />
  );
}

export function App() {
  if (page.value?.is === "screen") return <LazySharedScreen code={page.value.code} />;
  return (
    <PasswordGate>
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
    </PasswordGate>
  );
}
