import { useState } from "preact/hooks";
import { capital } from "../../text";
import type { Move } from "../../types";
import { Button } from "../../ui/Button";
import { Pills, Select } from "../../ui/fields";
import { nameAt, type Player, withNames } from "../table";
import {
  agreeing,
  closest,
  fieldsOf,
  fieldTitle,
  holdsSeat,
  type LegalMove,
  valuesOf,
  varyingFields,
} from "./moveFields";

const MOST_BUTTONS = 6;
const MOST_PILLS = 6; // one row on a phone

interface Props<M> {
  moves: M[];
  players: Player[];
  onMove(move: Move): void;
}

function MoveButtons({ moves, players, onMove }: Props<LegalMove>) {
  return (
    <div class="row even plain-buttons">
      {moves.map(({ move, label }, at) => (
        <Button key={at} look="gold" onClick={() => onMove(move)}>
          {capital(withNames(label, players))}
        </Button>
      ))}
    </div>
  );
}

function valueTitle(value: unknown) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "none").replace(/_/g, " ");
}

/** A form that always holds one legal move. Each field offers what those above it allow. */
function MoveForm({ moves, others, players, onMove }: Props<LegalMove> & { others: LegalMove[] }) {
  const [place, setPlace] = useState(0);
  const chosen = moves[place] ?? (moves[0] as LegalMove);
  const fields = varyingFields(moves);
  return (
    <>
      <div class="panel stack">
        {fields.map((field, at) => {
          const allowed = agreeing(moves, chosen, fields.slice(0, at));
          const having = (value: unknown) =>
            allowed.filter((one) => one.fields.get(field) === value);
          const seats = holdsSeat(moves, field);
          const title = (value: unknown) =>
            seats && typeof value === "number" ? nameAt(players, value) : valueTitle(value);
          const choices = valuesOf(moves, field).map((value) => [value, title(value)] as const);
          const Control = choices.length > MOST_PILLS ? Select : Pills;
          return (
            <Control
              key={field}
              label={fieldTitle(field)}
              choices={choices}
              value={chosen.fields.get(field)}
              isDisabled={(value) => !having(value).length}
              onChange={(value) => setPlace(moves.indexOf(closest(having(value), chosen)))}
            />
          );
        })}
      </div>
      <MoveButtons moves={[...others, chosen]} players={players} onMove={onMove} />
    </>
  );
}

/** The legal moves by type: a button for each of a few, and a form for many. */
export function MovePicker({ moves, labels, ...rest }: Props<Move> & { labels: string[] }) {
  const all = moves.map((move, at) => ({ move, label: labels[at] ?? "", fields: fieldsOf(move) }));
  const types = [...new Set(moves.map((move) => move.type))];
  const groups = types.map((type) => all.filter(({ move }) => move.type === type));
  const few = groups.filter((group) => group.length <= MOST_BUTTONS).flat();
  const many = groups.filter((group) => group.length > MOST_BUTTONS);
  return (
    <section class="plain-moves stack" aria-label="Your move" data-controls tabIndex={-1}>
      {/* The buttons share the last form's row, so that a phone shows them all at once. */}
      {many.map((group, at) => (
        <MoveForm key={at} moves={group} others={at === many.length - 1 ? few : []} {...rest} />
      ))}
      {!many.length && <MoveButtons moves={few} {...rest} />}
    </section>
  );
}
