import { useState } from "preact/hooks";
import { capital, classes } from "../../text";
import { Button } from "../../ui/Button";
import { Pills, Select, Slider } from "../../ui/fields";
import { nameAt, type Player, type TableProps, withNames } from "../table";
import {
  agree,
  alternatives,
  distinctMoves,
  distinctParts,
  fieldTitle,
  holdsSeat,
  type LegalMove,
  varyingFields,
} from "./moveFields";
import { TypedMove } from "./TypedMove";

const MOST_BUTTONS = 6;
const MOST_PILLS = 6; // one row on a phone
const LONGEST_PILL = 12;

interface Props {
  moves: LegalMove[];
  players: Player[];
  /** Left out while no move can be sent. */
  onMove: TableProps["onMove"];
}

function MoveButtons({ moves, players, onMove }: Props) {
  if (!moves.length) return null;
  const tightly = moves.length > 4 && moves.every(({ label }) => label.length <= LONGEST_PILL);
  return (
    <div class={classes("row even move-buttons", tightly && "tightly")}>
      {moves.map(({ move, label }, at) => (
        <Button key={at} look="gold" disabled={!onMove} onClick={() => onMove?.(move)}>
          {capital(withNames(label, players))}
        </Button>
      ))}
    </div>
  );
}

interface FieldProps extends Omit<Props, "onMove"> {
  field: string;
  /** The fields above this one. */
  earlier: string[];
  chosen: LegalMove;
  onChange(chosen: LegalMove): void;
}

/** Changes one field of the chosen move. Its choices are in the narrator's words. */
function MoveField({ moves, players, field, earlier, chosen, onChange }: FieldProps) {
  const options = alternatives(moves, chosen, field);
  const values = options.map(({ fields }) => fields.get(field));
  const numbers = values.every((value) => typeof value === "number");
  const seats = numbers && holdsSeat(moves, field);
  const titles = seats
    ? values.map((seat) => nameAt(players, seat))
    : distinctParts(options.map(({ label }) => label)).map((part) => withNames(part, players));
  const choices = options.map((one, at) => [one, titles[at] ?? ""] as const);
  const control = { label: fieldTitle(field), choices, value: chosen, onChange };
  const few = options.length <= MOST_PILLS;
  // A number that the labels do not show is a card's or a word's, and has no order to slide along.
  if (!few && numbers && !seats && titles.every((title) => /\d/.test(title))) {
    return <Slider {...control} />;
  }
  const Control = few && titles.every(({ length }) => length <= LONGEST_PILL) ? Pills : Select;
  const changesEarlier = (one: LegalMove) => earlier.some((above) => !agree(one, chosen, above));
  return <Control {...control} isDisabled={seats ? changesEarlier : undefined} />;
}

/** A form that always holds one legal move. */
function MoveForm({ moves, others, players, onMove }: Props & { others: LegalMove[] }) {
  const [key, setKey] = useState("");
  const chosen = moves.find((one) => one.key === key) ?? (moves[0] as LegalMove);
  const fields = varyingFields(moves);
  const controls = fields.map((field, at) => (
    <MoveField
      key={field}
      {...{ moves, players, field, chosen }}
      earlier={fields.slice(0, at)}
      onChange={(one) => setKey(one.key)}
    />
  ));
  const typed = chosen.typed.length > 0;
  return (
    <>
      {controls}
      {typed && <TypedMove chosen={chosen} players={players} onMove={onMove} />}
      <MoveButtons moves={typed ? others : [...others, chosen]} players={players} onMove={onMove} />
    </>
  );
}

const needsForm = (group: LegalMove[]) => group.length > MOST_BUTTONS || !!group[0]?.typed.length;

/** Moves by type: a button for each of a few, and a form for many or for one with typed text. */
export function MovePicker({ moves: listed, ...rest }: Props) {
  const moves = distinctMoves(listed);
  const types = [...new Set(moves.map(({ move }) => move.type))];
  const groups = types.map((type) => moves.filter(({ move }) => move.type === type));
  const few = groups.filter((group) => !needsForm(group)).flat();
  const forms = groups.filter(needsForm);
  return (
    <>
      {/* The buttons share the last form's row, so that a phone shows them all at once. */}
      {forms.map((group, at) => (
        <MoveForm
          key={group[0]?.move.type}
          moves={group}
          others={at === forms.length - 1 ? few : []}
          {...rest}
        />
      ))}
      {!forms.length && <MoveButtons moves={few} {...rest} />}
    </>
  );
}
