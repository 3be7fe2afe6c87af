import { addBots, send } from "../net/actions";
import { isHost } from "../net/store";
import type { Room } from "../protocol";
import { roomHash } from "../route";
import { PresetLine, RulesSummary, Warnings } from "../setup/RulesSummary";
import { roomTable } from "../setup/setup";
import { WinTally } from "../table/WinTally";
import { counted, isolated } from "../text";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/Dialog";
import { Panel } from "../ui/Panel";
import { BotPicker } from "./BotPicker";
import { ChangeTable } from "./ChangeTable";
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
  const botGivesWay = room.paced && !!room.host && room.seats.some((one) => one?.kind);
  return (
    <Panel title="Seats" action={isHost.value && free > 0 && <AddBots room={room} />}>
      <People room={room} />
      <div class="row even">
        <Button
          look={watching ? "primary" : "quiet"}
          refusal={watching && !free && !botGivesWay && "Every seat is taken."}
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
  return (
    <Panel title="House rules">
      {isHost.value && <ChangeTable room={room}>Change game or rules</ChangeTable>}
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
  const invitation = (
    <Panel title="Invite friends">
      <SharePanel what="room" code={room.code} hash={roomHash(room.code)} />
    </Panel>
  );
  return (
    <>
      <div class="columns lobby">
        <div class="stack">
          <Warnings warnings={room.warnings} />
          <WinTally room={room} />
          {/* A shared screen already shows the code. */}
          {!room.screens && invitation}
          <Seats room={room} />
          {!!room.screens && invitation}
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
