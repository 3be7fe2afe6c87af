import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { fetchJson, useLoaded } from "../net/api";
import type { GameOffer, RulesCheck } from "../protocol";
import { sentence } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Choices, Form, Select } from "../ui/fields";
import { toast } from "../ui/Toasts";
import { draftOf, type TableDraft, withSeats } from "./draft";
import { HouseRules, OwnChanges } from "./HouseRules";
import { Warnings } from "./RulesSummary";
import { CLOCK_SECONDS, newSetup, offerOf, type TimedTable } from "./setup";
import { GamePills, SeatPills } from "./TablePills";

const CLOCKS: Choices<number | null> = CLOCK_SECONDS.map((seconds) => [
  seconds,
  `${seconds} s a move`,
]);

type Fields<S> = (setup: S, change: (changes: Partial<S>) => void) => ComponentChildren;

interface Props<S> {
  title: string;
  action: string;
  initial: S;
  /** The table that a game starts from, when it is first chosen. */
  tableFor?(offer: GameOffer): TimedTable;
  needsClock?: boolean;
  /** The fields before and after the table's own. */
  above?: Fields<S>;
  below: Fields<S>;
  onSubmit(setup: S): Promise<boolean>;
  onClose(): void;
}

interface Draft<S> {
  setup: S;
  /** A table for each game that has been looked at. */
  tables: Record<string, TableDraft>;
}

/** Drafts that were not submitted, by their initial values, so that a dialog reopens as left. */
const unsent = new Map<string, Draft<unknown>>();

const FINE: RulesCheck = { problem: null, warnings: [] };

/** Asks the server what is wrong with a table. No answer counts as fine: it checks on submit. */
function useRulesCheck({ game, seats, rules }: TimedTable) {
  const query = new URLSearchParams({ game, seats: String(seats), rules: JSON.stringify(rules) });
  const url = `api/rules?${query}`;
  return useLoaded(() => fetchJson<RulesCheck>(url).catch(() => FINE), { key: url }).value ?? FINE;
}

/** The dialog that sets up a table, for a room or a tournament. */
export function SetupDialog<S extends TimedTable>(props: Props<S>) {
  const { title, action, initial, tableFor = newSetup, onSubmit, onClose } = props;
  const [key] = useState(JSON.stringify(initial));
  const [draft, setDraft] = useState(
    (unsent.get(key) ?? { setup: initial, tables: {} }) as Draft<S>,
  );
  const { setup, tables } = draft;
  const { problem, warnings } = useRulesCheck(setup);
  const offer = offerOf(setup.game);
  if (!offer) return null;
  const table = tables[setup.game] ?? draftOf(offer, initial);

  function keep(next: Draft<S>) {
    unsent.set(key, next);
    setDraft(next);
  }
  const change = (changes: Partial<S>) => keep({ tables, setup: { ...setup, ...changes } });
  function setTable(next: TableDraft) {
    const { game, seats, rules, clock } = next;
    keep({
      setup: { ...setup, game, seats, rules, clock },
      tables: { ...tables, [table.game]: table, [game]: next },
    });
  }
  async function submit() {
    if (!(await onSubmit(setup))) return;
    unsent.delete(key);
    onClose();
  }
  function dismiss() {
    if (unsent.has(key)) toast(`Your choices are kept, but count only once you press ${action}.`);
    onClose();
  }
  return (
    <Dialog title={title} onClose={dismiss}>
      <Form class="stack" onSubmit={submit}>
        {props.above?.(setup, change)}
        <GamePills
          value={offer}
          onChange={(one) => setTable(tables[one.game] ?? draftOf(one, tableFor(one)))}
        />
        <SeatPills
          offer={offer}
          value={setup.seats}
          onChange={(seats) => setTable(withSeats(offer, table, seats))}
        />
        <HouseRules offer={offer} table={table} onChange={setTable} />
        <div>
          <Select
            label="Clock"
            about="When time runs out, a safe move is made for you. Miss two, and a bot stands in."
            choices={props.needsClock ? CLOCKS : [[null, "none"], ...CLOCKS]}
            value={setup.clock}
            onChange={(clock) => setTable({ ...table, clock })}
          />
          {props.below(setup, change)}
        </div>
        <div class="sticky-foot">
          <div class="rule-warnings" role="status" aria-label="These rules">
            {problem && <p class="note problem">{sentence(problem)}</p>}
            <OwnChanges offer={offer} table={table} onChange={setTable} />
            <Warnings warnings={warnings} />
          </div>
          <Button look="primary">{action}</Button>
        </div>
      </Form>
    </Dialog>
  );
}
