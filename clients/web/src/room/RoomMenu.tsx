import { send } from "../net/actions";
import { isHost, isRunning } from "../net/store";
import { askToNotify, notifying, whyNoNotifications } from "../notifications";
import type { Room } from "../protocol";
import { roomHash } from "../route";
import { readAloud, whyUnheard } from "../speech/readAloud";
import { oneAtATime } from "../table/pace";
import type { Request } from "../types";
import { Button } from "../ui/Button";
import { ConfirmButton, Dialog } from "../ui/Dialog";
import { ServerSwitch, Switch } from "../ui/fields";
import { LockSwitch } from "./LockSwitch";
import { People } from "./People";
import { SharePanel } from "./SharePanel";
import { alertPlayer, sound, vibration } from "./turnAlerts";

/** A switch for a setting that this browser remembers. */
function Preference(props: { label: string; setting: typeof sound; onEnabled?(): void }) {
  const change = (on: boolean) => {
    props.setting.value = on;
    if (on) props.onEnabled?.();
  };
  return <Switch label={props.label} value={props.setting.value} onChange={change} />;
}

export function RoomMenu({ room, onClose }: { room: Room; onClose(): void }) {
  const paused = room.status === "paused";
  const closeAndSend = (request: Request) => {
    onClose();
    send(request);
  };
  return (
    <Dialog title={`Room ${room.code}`} onClose={onClose}>
      {isHost.value && isRunning(room) && (
        <div class="row even">
          <Button onClick={() => closeAndSend({ type: "pause", on: !paused })}>
            {paused ? "Resume" : "Pause"}
          </Button>
          <ConfirmButton
            text="Stop the game"
            title="Stop the game?"
            action="Stop it"
            onConfirm={() => closeAndSend({ type: "abort" })}
          >
            It ends for everyone, and nobody wins.
            {room.seat !== null &&
              " If a move has been made, it counts as your loss in the ratings."}
          </ConfirmButton>
        </div>
      )}
      <People room={room} />
      <div>
        <Preference label="Show moves one at a time" setting={oneAtATime} />
        <Preference label="Sound on your turn" setting={sound} onEnabled={alertPlayer} />
        {"vibrate" in navigator && (
          <Preference label="Vibrate on your turn" setting={vibration} onEnabled={alertPlayer} />
        )}
        <ServerSwitch
          label="Notify me of my turn"
          about={whyNoNotifications.value || "While this page is hidden."}
          value={notifying.value}
          ask={askToNotify}
        />
        <Switch
          label="Read the game aloud"
          about={whyUnheard.value || "Only what everybody may know."}
          value={readAloud.value}
          onChange={(on) => (readAloud.value = on)}
        />
        {isHost.value && isRunning(room) && (
          <ServerSwitch
            label="Bots may talk"
            value={room.bot_chat}
            ask={(on) => send({ type: "configure", bot_chat: on })}
          />
        )}
        <LockSwitch room={room} />
      </div>
      <SharePanel what="room" code={room.code} hash={roomHash(room.code)} />
    </Dialog>
  );
}
