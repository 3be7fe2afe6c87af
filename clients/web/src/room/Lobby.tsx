import { addBots, send } from "../net/actions";
import { isHost } from "../net/store";
import type { Room } from "../protocol";
import { roomHash } from "../route";
import { roomSwitches } from "../setup/RoomSwitches";
import { PresetLine, RulesSummary, Warnings } from "../setup/RulesSummary";
import { SetupDialog } from "../setup/SetupDialog";
import { roomTable, type Setup } from "../setup/setup";
import { WinTally } from "../table/WinTally";
import { counted, isolated } from "../text";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/Dialog";
import { Panel } from "../ui/Panel";
import { BotPicker } from "./BotPicker";
import { LockSwitch } from "./LockSwitch";
import { freeSeats, hostName, People } from "./People";
import { RematchButton, rematchNote } from "./Rematch";
import { SharePanel } from "./SharePanel";

function shuffledOrder(room: Room) {
  const lots = room.seats.map((_, seat) => ({ seat, lot: Math.random() }));
  return lots.sort((a, b) => a.lot - b.lot).map(({ seat }) => seat);
}

function AddBots({ room }: { room: Room }) {
  const picker = (close: () => void) => {
    function add(kind: string, count: number) {
      close();
      addBots(kind, count);
    }
    return <BotPicker table={roomTable(room)} free={freeSeats(room)} onAdd={add} onClose={close} />;
  };
  return (
    <DialogButton icon="bot" dialog={picker}>
      Add a bot
    </DialogButton>
  );
}

function Seats({ room }: { room: Room }) {
  const free = freeSeats(room);
  const watching = room.seat === null;
  return (
    <Panel title="Seats" action={isHost.value && free > 0 && <AddBots room={room} />}>
      <People room={room} />
      <div class="row even">
        <Button
          look={watching ? "primary" : "quiet"}
          refusal={watching && !free && "Every seat is taken. The host can give you a bot's."}
          onClick={() => send({ type: "join", room: room.code, watch: !watching })}
        >
          {watching ? "Take a seat" : "Just watch"}
        </Button>
        {isHost.value && (
          <Button
            look="quiet"
            onClick={() => send({ type: "arrange", order: shuffledOrder(room) })}
          >
            Shuffle seats
          </Button>
        )}
      </div>
      <LockSwitch room={room} />
    </Panel>
  );
}

function RulesPanel({ room }: { room: Room }) {
  const { clock, bot_chat } = room;
  const form = (close: () => void) => (
    <SetupDialog<Setup>
      below={roomSwitches}
      title="Change the table"
      action="Save"
      initial={{ ...roomTable(room), clock, bot_chat, public: room.public }}
      onSubmit={(setup) => send({ type: "configure", ...setup })}
      onClose={close}
    />
  );
  return (
    <Panel
      title="House rules"
      action={isHost.value && <DialogButton dialog={form}>Change rules</DialogButton>}
    >
      <PresetLine room={room} />
      <RulesSummary room={room} />
    </Panel>
  );
}

export function Lobby({ room, onLastGame }: { room: Room; onLastGame(): void }) {
  const free = freeSeats(room);
  const ready = isHost.value
    ? "Everyone is seated."
    : `Waiting for ${isolated(hostName(room))} to start.`;
  return (
    <>
      <div class="columns lobby">
        <div class="stack">
          <Warnings warnings={room.warnings} />
          <WinTally room={room} />
          <Panel title="Invite friends">
            <SharePanel what="room" code={room.code} hash={roomHash(room.code)} />
          </Panel>
          <Seats room={room} />
        </div>
        <RulesPanel room={room} />
      </div>
      <div class="panel row start-bar">
        <p class="grow" role="status">
          {room.rematch ? rematchNote(room) : free ? `${counted(free, "seat")} to fill.` : ready}
        </p>
        {room.status === "finished" && <Button onClick={onLastGame}>Last game</Button>}
        {room.rematch && <RematchButton room={room} />}
        {isHost.value && (
          <Button
            look="primary"
            icon="play"
            refusal={
              free > 0 && "Fill every seat first: invite a friend, add a bot or change the rules."
            }
            onClick={() => send({ type: "start" })}
          >
            Start game
          </Button>
        )}
      </div>
    </>
  );
}
