import { useState } from "preact/hooks";
import { send } from "../net/actions";
import { isHost } from "../net/store";
import type { Room } from "../protocol";
import { RulesSummary } from "../setup/RulesSummary";
import { SetupDialog } from "../setup/SetupDialog";
import { counted } from "../text";
import { Button } from "../ui/Button";
import { Panel } from "../ui/Panel";
import { BotPicker } from "./BotPicker";
import { freeSeats, hostName, People } from "./People";
import { Share } from "./Share";

function shuffledOrder(room: Room) {
  const lots = room.seats.map((_, seat) => ({ seat, lot: Math.random() }));
  return lots.sort((a, b) => a.lot - b.lot).map(({ seat }) => seat);
}

function Seats({ room }: { room: Room }) {
  const [adding, setAdding] = useState(false);
  const free = freeSeats(room);
  const watching = room.seat === null;
  return (
    <Panel
      title="Seats"
      action={
        isHost.value &&
        free > 0 && (
          <Button icon="bot" onClick={() => setAdding(true)}>
            Add a bot
          </Button>
        )
      }
    >
      <People room={room} />
      <div class="row even">
        <Button
          look={watching ? "primary" : "quiet"}
          disabled={watching && !free}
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
      {adding && free > 0 && <BotPicker room={room} onClose={() => setAdding(false)} />}
    </Panel>
  );
}

function HouseRules({ room }: { room: Room }) {
  const [editing, setEditing] = useState(false);
  const { game, rules, clock, bot_chat } = room;
  return (
    <Panel
      title="House rules"
      action={isHost.value && <Button onClick={() => setEditing(true)}>Change rules</Button>}
    >
      <RulesSummary room={room} />
      {editing && (
        <SetupDialog
          title="Change the table"
          action="Save"
          initial={{ game, rules, clock, bot_chat, public: room.public, seats: room.seats.length }}
          onSubmit={(setup) => send({ type: "configure", ...setup })}
          onClose={() => setEditing(false)}
        />
      )}
    </Panel>
  );
}

export function Lobby({ room, onLastGame }: { room: Room; onLastGame(): void }) {
  const free = freeSeats(room);
  const ready = isHost.value ? "Everyone is seated." : `Waiting for ${hostName(room)} to start.`;
  return (
    <>
      <div class="columns lobby">
        <div class="stack">
          <Panel title="Invite friends">
            <Share code={room.code} />
          </Panel>
          <Seats room={room} />
        </div>
        <HouseRules room={room} />
      </div>
      <div class="start-bar">
        <p class="grow" role="status">
          {free ? `${counted(free, "seat")} to fill.` : ready}
        </p>
        {room.status === "finished" && <Button onClick={onLastGame}>Last game</Button>}
        {isHost.value && (
          <Button
            look="primary"
            icon="play"
            disabled={free > 0}
            onClick={() => send({ type: "start" })}
          >
            Start game
          </Button>
        )}
      </div>
    </>
  );
}
