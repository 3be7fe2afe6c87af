import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { GameOffer } from "../protocol";
import { range } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Choices, Form, Pills, Select, Switch } from "../ui/fields";
import { HouseRules } from "./HouseRules";
import { gameOffers, newSetup, offerOf, rulesForSeats, type Setup } from "./setup";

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

export function SetupDialog({ title, action, initial, onSubmit, onClose, children }: Props) {
  const [setup, setSetup] = useState(initial);
  const change = (changes: Partial<Setup>) => setSetup({ ...setup, ...changes });
  const offer = offerOf(setup.game);
  if (!offer) return null;
  const { min_seats: fewest, max_seats: most } = offer;
  return (
    <Dialog title={title} onClose={onClose}>
      <Form class="stack" onSubmit={async () => (await onSubmit(setup)) && onClose()}>
        {children}
        <Pills<GameOffer>
          label="Game"
          choices={gameOffers().map((one) => [one, one.title] as const)}
          value={offer}
          onChange={(one) => change(newSetup(one))}
        />
        {most > fewest && (
          <Pills
            label="Seats"
            choices={range(most - fewest + 1, fewest).map((n) => [n, String(n)] as const)}
            value={setup.seats}
            onChange={(seats) => change({ seats, rules: rulesForSeats(offer, setup, seats) })}
          />
        )}
        <HouseRules offer={offer} table={setup} onChange={(rules) => change({ rules })} />
        <div>
          <Select
            label="Clock"
            about="When time runs out a safe move is made for you, or a bot stands in if you are away."
            choices={CLOCKS}
            value={setup.clock}
            onChange={(clock) => change({ clock })}
          />
          <Switch
            label="List in public rooms"
            about="Everyone on this server can find it."
            value={setup.public}
            onChange={(listed) => change({ public: listed })}
          />
          <Switch
            label="Bots may talk"
            about="They say whom they suspect, from what the whole table has seen."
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
