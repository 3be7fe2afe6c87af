import { useEffect, useId, useRef, useState } from "preact/hooks";
import { room } from "../../net/store";
import type { TypedField } from "../../protocol";
import { stored } from "../../storage";
import { capital, classes } from "../../text";
import { Button } from "../../ui/Button";
import { Form } from "../../ui/fields";
import { type Player, type TableProps, withNames } from "../table";
import type { LegalMove } from "./moveFields";

const BLANK = "…"; // in a label, where the typed text goes

/** What has been typed and not yet played. It outlasts the box, and a reload. */
const drafts = stored<Record<string, string>>("move-drafts", {}, "sessionStorage");

const draftKey = ({ move, field }: TypedField) => `${room.value?.game_id} ${move} ${field}`;
const draftOf = (field: TypedField) => drafts.value[draftKey(field)] ?? "";
const lengthOf = (field: TypedField) => [...draftOf(field).trim()].length;

function setDraft(field: TypedField, text: string) {
  const { [draftKey(field)]: _, ...others } = drafts.value;
  drafts.value = text ? { ...others, [draftKey(field)]: text } : others;
}

function faultIn(field: TypedField) {
  if (!lengthOf(field)) return "Type something first.";
  if (lengthOf(field) <= field.max_length) return undefined;
  return `That is too long: the limit is ${field.max_length} characters.`;
}

/** Returns a ref for a box that stays above a phone's keyboard while it is typed in. */
function useAboveKeyboard(refusal: string) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const show = () => {
      const box = ref.current;
      if (box?.contains(document.activeElement)) box.scrollIntoView({ block: "nearest" });
    };
    show();
    visualViewport?.addEventListener("resize", show);
    return () => visualViewport?.removeEventListener("resize", show);
  }, [refusal]);
  return ref;
}

interface Props {
  chosen: LegalMove;
  players: Player[];
  onMove: TableProps["onMove"];
}

/** A text box for each typed field of a move, and the button that plays it. */
export function TypedMove({ chosen: { move, label, typed }, players, onMove }: Props) {
  const [refusal, setRefusal] = useState("");
  const box = useAboveKeyboard(refusal);
  const id = useId();

  async function submit() {
    const fault = typed.map(faultIn).find(Boolean);
    setRefusal(fault ?? "");
    if (fault) return;
    const texts = Object.fromEntries(typed.map((one) => [one.field, draftOf(one).trim()]));
    if (!(await onMove?.({ ...move, ...texts }, setRefusal))) return;
    for (const field of typed) setDraft(field, "");
  }

  const [first, ...others] = typed.map((field) => draftOf(field).trim());
  const text = (!others.length && first) || BLANK;
  return (
    <div ref={box}>
      <Form class="typed-move wrap" onSubmit={submit}>
        {typed.map((field) => (
          <label key={field.field} class="typed-field">
            <input
              type="text"
              dir="auto"
              autocomplete="off"
              enterkeyhint="send"
              placeholder={field.label}
              aria-label={field.label}
              aria-invalid={!!refusal}
              aria-describedby={`${id}-refusal ${id}-${field.field}`}
              value={draftOf(field)}
              onInput={(event) => setDraft(field, event.currentTarget.value)}
            />
            <small
              id={`${id}-${field.field}`}
              class={classes(lengthOf(field) > field.max_length && "over")}
            >
              {lengthOf(field)}/{field.max_length}
            </small>
          </label>
        ))}
        <Button look="gold" disabled={!onMove}>
          <span class="two-lines">
            {capital(withNames(label, players)).replace(BLANK, () => text)}
          </span>
        </Button>
        {refusal && (
          <p id={`${id}-refusal`} class="note problem" role="alert">
            {refusal}
          </p>
        )}
      </Form>
    </div>
  );
}
