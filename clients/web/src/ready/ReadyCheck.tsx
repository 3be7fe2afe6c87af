import { nameAt, type Scene } from "../games/table";
import { send } from "../net/actions";
import { isHost } from "../net/store";
import { classes, listed } from "../text";
import { Button } from "../ui/Button";
import { awaitsMe, roleSeen } from "./roleSeen";

const MOST_NAMED = 4;

function waitingFor(names: string[]) {
  const spare = names.length - MOST_NAMED + 1;
  const shown = spare > 1 ? [...names.slice(0, -spare), `${spare} more`] : names;
  return `Waiting for ${listed(shown)} to see their role${names.length > 1 ? "s" : ""}`;
}

/** Takes the turn banner's place until everybody has seen their role. */
export function ReadyCheck({ unready, scene }: { unready: number[]; scene: Scene }) {
  const mine = awaitsMe.value;
  const names = unready.map((seat) => nameAt(scene.players, seat));
  return (
    <div class={classes("turn row", mine && "yours")}>
      <p class="two-lines" role="status" aria-label="Turn">
        {mine ? "Look at your role. The game waits for you" : waitingFor(names)}
      </p>
      {mine && (
        <Button look="quiet" onClick={roleSeen}>
          I'm ready
        </Button>
      )}
      {!mine && isHost.value && (
        <Button look="quiet" label="Go on without them" onClick={() => send({ type: "go_on" })}>
          Go on
        </Button>
      )}
    </div>
  );
}
