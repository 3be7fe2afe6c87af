import { NameFieldIfNameless } from "../home/NameField";
import { saveNameAndSend } from "../net/actions";
import { welcome } from "../net/store";
import type { GameOffer, Tournament } from "../protocol";
import { tournamentHash } from "../route";
import { SetupDialog } from "../setup/SetupDialog";
import { newSetup, type TimedTable } from "../setup/setup";
import { range } from "../text";
import { type Choices, Pills, Select } from "../ui/fields";
import { isDirector, tournaments } from "./store";
import { FORMATS } from "./words";

interface Plan extends TimedTable {
  title: string;
  format: Tournament["format"];
  rounds: number | null;
  games: number;
}

const USUAL_CLOCK = 30;
const numbers = (all: number[]) => all.map((n) => [n, String(n)] as const);
const ROUNDS: Choices<number | null> = [[null, "automatic"], ...numbers(range(12, 1))];
const GAMES = numbers(range(6, 1));

/** Returns the smallest table, which gives the most rounds, with a clock so that none stalls. */
function tableFor(offer: GameOffer) {
  const table = newSetup(offer, Math.max(2, offer.min_seats));
  return { ...table, clock: table.clock ?? USUAL_CLOCK };
}

async function create({ title, ...plan }: Plan) {
  const known = tournaments.value;
  const request = { type: "create_tournament", title: title.trim() || null, ...plan } as const;
  if (!(await saveNameAndSend(request))) return false;
  const made = Object.values(tournaments.value).find((one) => !known[one.code] && isDirector(one));
  if (made) location.hash = tournamentHash(made.code);
  return true;
}

function PlanFields({ plan, change }: { plan: Plan; change(changes: Partial<Plan>): void }) {
  const formats = Object.keys(FORMATS) as Plan["format"][];
  return (
    <>
      <NameFieldIfNameless />
      <label class="text-field">
        Title
        <input
          type="text"
          dir="auto"
          placeholder="Optional"
          maxLength={welcome.value?.limits.name_length}
          value={plan.title}
          onInput={(event) => change({ title: event.currentTarget.value })}
        />
      </label>
      <Pills
        label="Format"
        choices={formats.map((format) => [format, FORMATS[format].title] as const)}
        value={plan.format}
        onChange={(format) => change({ format })}
      />
      <small>{FORMATS[plan.format].about}</small>
    </>
  );
}

export function NewTournament({ offer, onClose }: { offer: GameOffer; onClose(): void }) {
  return (
    <SetupDialog<Plan>
      title="Run a tournament"
      action="Create"
      initial={{ ...tableFor(offer), title: "", format: "swiss", rounds: null, games: 1 }}
      tableFor={tableFor}
      needsClock
      onSubmit={create}
      onClose={onClose}
      above={(plan, change) => <PlanFields plan={plan} change={change} />}
      below={(plan, change) => (
        <>
          {plan.format === "swiss" && (
            <Select
              label="Swiss rounds"
              choices={ROUNDS}
              value={plan.rounds}
              onChange={(rounds) => change({ rounds })}
            />
          )}
          <Select
            label="Games a round"
            about="With more than one, players take turns to go first."
            choices={GAMES}
            value={plan.games}
            onChange={(games) => change({ games })}
          />
        </>
      )}
    />
  );
}
