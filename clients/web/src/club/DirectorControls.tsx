/** The director's controls. */
import { useState } from "preact/hooks";
import { send } from "../net/actions";
import type { Tournament, TournamentStanding } from "../protocol";
import { BotPicker } from "../room/BotPicker";
import { counted, isolated } from "../text";
import { Button } from "../ui/Button";
import { ConfirmButton, Dialog, DialogButton } from "../ui/Dialog";
import { toast } from "../ui/Toasts";

interface Props {
  tournament: Tournament;
}

export function AddBotButton({ tournament }: Props) {
  async function add(kind: string) {
    if (await send({ type: "add_tournament_bot", code: tournament.code, kind })) {
      toast(`${kind} has entered.`);
    }
  }
  const picker = (close: () => void) => (
    <BotPicker table={tournament} onAdd={add} onClose={close} />
  );
  return (
    <DialogButton icon="bot" dialog={picker}>
      Add a bot
    </DialogButton>
  );
}

function Removal({ tournament, entrant }: Props & { entrant: TournamentStanding }) {
  const { code, status, director } = tournament;
  const { player, name, kind } = entrant;
  return (
    <li>
      <bdi class="name grow">{name}</bdi>
      <ConfirmButton
        label={`Remove ${name}`}
        title={`Remove ${isolated(name)}?`}
        action="Remove"
        onConfirm={() => send({ type: "remove_entrant", code, player })}
      >
        {status === "playing" && "They forfeit any game in hand. "}
        {status !== "waiting" && "They take no place, and others keep their results. "}
        {status !== "finished" && !kind && player !== director && "They cannot enter again."}
        {status === "waiting" && (kind || player === director) && "Their place is freed."}
      </ConfirmButton>
    </li>
  );
}

export function DirectorControls({ tournament }: Props) {
  const [removing, setRemoving] = useState(false);
  const removable = tournament.standings.filter(({ status }) => status !== "disqualified");
  return (
    <div class="row even">
      <Button
        refusal={!removable.length && "Nobody has entered yet."}
        onClick={() => setRemoving(true)}
      >
        Remove an entrant
      </Button>
      {tournament.status !== "finished" && (
        <ConfirmButton
          title="Cancel the tournament?"
          action="Call it off"
          onConfirm={() => send({ type: "cancel_tournament", code: tournament.code })}
        >
          It ends for everybody, with no winner. Games in hand are stopped.
        </ConfirmButton>
      )}
      {removing && removable.length > 0 && (
        <Dialog title="Remove an entrant" onClose={() => setRemoving(false)}>
          <ul class="list">
            {removable.map((entrant) => (
              <Removal key={entrant.player} tournament={tournament} entrant={entrant} />
            ))}
          </ul>
        </Dialog>
      )}
    </div>
  );
}

export function StartBar({ tournament: { code, standings, rounds, late_entry } }: Props) {
  const enough = standings.length >= 2;
  return (
    <div class="panel row start-bar">
      <p class="grow" role="status">
        {counted(standings.length, "entrant")}
        {enough && `, ${counted(rounds, "round")}`}.{" "}
        {late_entry ? "Latecomers join the next round." : <b>Nobody can enter once you start.</b>}
      </p>
      <Button
        look="primary"
        icon="play"
        label="Start the tournament"
        refusal={!enough && "It takes two entrants to start: share the link, or add a bot."}
        onClick={() => send({ type: "start_tournament", code })}
      >
        Start
      </Button>
    </div>
  );
}
