import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { GameOffer } from "../protocol";
import { range } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Choices, Form, Pills, Select, Switch } from "../ui/fields";
import { toast } from "../ui/Toasts";
import { draftOf, type TableDraft, withSeats } from "./draft";
import { HouseRules } from "./HouseRules";
import { gameOffers, newSetup, offerOf, type Setup } from "./setup";

const CLOCKS: Choices<number | null> = [
  [null, "none"],
  ...[10, 20, 30, 45, 60, 120, 300].map((seconds) => [seconds, `${seconds} s a move`] as const),
];

interface Props {
  title: string;
  action: string;
  initial: Setup;
  onSubmit(setup: Setup): Promise<boolean>;
  onClose(): void;
  children?: ComponentChildren;
}

/** The room's switches, and a table for each game that has been looked at. */
interface Draft extends Setup {
  tables: Record<string, TableDraft>;
}

/** By what the sheet opened with, so that it opens again as it was left. */
const unsent = new Map<string, Draft>();

export function SetupDialog({ title, action, initial, onSubmit, onClose, children }: Props) {
  const [key] = useState(JSON.stringify(initial));
  const [draft, setDraft] = useState<Draft>(unsent.get(key) ?? { ...initial, tables: {} });
  const { tables, ...setup } = draft;
  const offer = offerOf(setup.game);
  if (!offer) return null;
  const table = tables[setup.game] ?? draftOf(offer, initial);
  const { min_seats: fewest, max_seats: most } = offer;

  function change(changes: Partial<Draft>) {
    unsent.set(key, { ...draft, ...changes });
    setDraft({ ...draft, ...changes });
  }
  function setTable(next: TableDraft) {
    const { game, seats, rules, clock } = next;
    change({ game, seats, rules, clock, tables: { ...tables, [table.game]: table, [game]: next } });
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
        {children}
        <Pills<GameOffer>
          label="Game"
          choices={gameOffers().map((one) => [one, one.title] as const)}
          value={offer}
          onChange={(one) => setTable(tables[one.game] ?? draftOf(one, newSetup(one)))}
        />
        {most > fewest && (
          <Pills
            label="Seats"
            choices={range(most - fewest + 1, fewest).map((n) => [n, String(n)] as const)}
            value={setup.seats}
            onChange={(seats) => setTable(withSeats(offer, table, seats))}
          />
        )}
        <HouseRules offer={offer} table={table} onChange={setTable} />
        <div>
          <Select
            label="Clock"
            about="When time runs out, a safe move is made for you. Miss two, and a bot stands in."
            choices={CLOCKS}
            value={setup.clock}
            onChange={(clock) => setTable({ ...table, clock })}
          />
          <Switch
            label="List in public rooms"
            about="Everyone on this server can find it."
            value={setup.public}
            onChange={(listed) => change({ public: listed })}
          />
          <Switch
            label="Bots may talk"
            about="They join in the chat, and say whom they suspect."
            value={setup.bot_chat}
            onChange={(bot_chat) => change({ bot_chat })}
          />
          {setup.watch !== undefined && (
            <Switch
              label="Host without playing"
              about="You watch, and leave every seat to others."
              value={setup.watch}
              onChange={(watch) => change({ watch })}
            />
          )}
        </div>
        <div class="sticky-foot">
          <Button look="primary">{action}</Button>
        </div>
      </Form>
    </Dialog>
  );
}
