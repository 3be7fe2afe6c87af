import { attempt } from "../net/actions";
import { earlierPlayers, forgetEarlierPlayer, signInAs } from "../net/identity";
import { isolated } from "../text";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Dialog";
import { Panel } from "../ui/Panel";

/** The way back to a player that this browser has been. None is dropped unless a person asks. */
export function EarlierPlayersPanel() {
  if (!earlierPlayers.value.length) return null;
  return (
    <Panel title="Earlier players in this browser">
      <ul class="list">
        {earlierPlayers.value.map((earlier) => (
          <li key={earlier.token}>
            <bdi class="name grow">{earlier.name}</bdi>
            <Button
              label={`Switch to ${earlier.name}`}
              onClick={() => attempt(() => signInAs(earlier))}
            >
              Switch
            </Button>
            <ConfirmButton
              title={`Forget ${isolated(earlier.name)}?`}
              action="Forget"
              onConfirm={() => forgetEarlierPlayer(earlier.token)}
            >
              After this, only their secret link brings that player back.
            </ConfirmButton>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
