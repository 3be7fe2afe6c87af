import { useState } from "preact/hooks";
import { send } from "../net/actions";
import { isHost, isRunning } from "../net/store";
import type { Room } from "../protocol";
import { roomHash } from "../route";
import { oneAtATime } from "../table/pace";
import type { Request } from "../types";
import { Button } from "../ui/Button";
import { Confirm, Dialog } from "../ui/Dialog";
import { ServerSwitch, Switch } from "../ui/fields";
import { LockSwitch } from "./LockSwitch";
import { People } from "./People";
import { SharePanel } from "./SharePanel";
import { alertPlayer, sound, vibration } from "./turnAlerts";

function Alert({ label, setting }: { label: string; setting: typeof sound }) {
  const change = (on: boolean) => {
    setting.value = on;
    if (on) alertPlayer();
  };
  return <Switch label={label} value={setting.value} onChange={change} />;
}

export function RoomMenu({ room, onClose }: { room: Room; onClose(): void }) {
  const [aborting, setAborting] = useState(false);
  const paused = room.status === "paused";
  const order = (request: Request) => {
    onClose();
    send(request);
  };
  return (
    <Dialog title={`Room ${room.code}`} onClose={onClose}>
      {isHost.value && isRunning(room) && (
        <div class="row even">
          <Button onClick={() => order({ type: "pause", on: !paused })}>
            {paused ? "Resume" : "Pause"}
          </Button>
          <Button look="danger" onClick={() => setAborting(true)}>
            Stop the game
          </Button>
        </div>
      )}
      <People room={room} />
      <div>
        <Switch
          label="Show moves one at a time"
          value={oneAtATime.value}
          onChange={(on) => {
            oneAtATime.value = on;
          }}
        />
        <Alert label="Sound on your turn" setting={sound} />
        {"vibrate" in navigator && <Alert label="Vibrate on your turn" setting={vibration} />}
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
      {aborting && (
        <Confirm
          title="Stop the game?"
          action="Stop it"
          onConfirm={() => order({ type: "abort" })}
          onClose={() => setAborting(false)}
        >
          It ends for everyone, and nobody wins.
          {room.seat !== null && " If a move has been made, it counts as your loss in the ratings."}
        </Confirm>
      )}
    </Dialog>
  );
}
