import { useState } from "preact/hooks";
import type { AvalonState } from "../../protocol";
import { capital } from "../../text";
import { Button } from "../../ui/Button";
import { nameAt, type TableProps } from "../table";
import { MAX_REJECTIONS } from "./roles";
import type { Picking } from "./Seats";

type Props = TableProps<AvalonState> & { picking?: Picking };

function PickControls({
  state: { table, prompt },
  players,
  rules,
  picking,
  onMove,
}: Props & { picking: Picking }) {
  const [guess, setGuess] = useState<number>();
  const { picked, count } = picking;
  const [target = 0] = picked;
  const ready = picked.length === count;
  const name = ready ? nameAt(players, target) : "a player";
  const { text, hint, act } = {
    propose: {
      text: `Propose team (${picked.length} of ${count})`,
      hint: "Tap players to put them on the team.",
      act: () => onMove?.({ type: "propose", team: picked }),
    },
    inspect: {
      text: `Inspect ${name}`,
      hint: "Tap a player. Their side then shows with your role.",
      act: () => onMove?.({ type: "inspect", target }),
    },
    assassinate: {
      text: `Name ${name} as Merlin`,
      hint:
        guess === undefined
          ? `Everyone picks, but only the ${capital(String(rules.shooter))} player's pick counts.`
          : `You picked ${nameAt(players, guess)}. Waiting for the shot.`,
      act() {
        setGuess(target);
        if (prompt) onMove?.({ type: "assassinate", target });
      },
    },
  }[table.phase as "propose" | "inspect" | "assassinate"];
  return (
    <div class="controls stack">
      <Button look="gold" disabled={!ready} onClick={act}>
        <span class="name">{text}</span>
      </Button>
      <small>{hint}</small>
    </div>
  );
}

/** The buttons for a move. They look the same to both sides, before and after they are used. */
export function Controls(props: Props) {
  const { state, picking, onMove } = props;
  const { table, prompt } = state;
  if (state.seat === null) return null;
  if (picking) return <PickControls key={table.phase} {...props} picking={picking} />;
  if (!prompt || !onMove) {
    const done = table.phase === "vote" ? "Your vote is in." : "Your card is played.";
    return <p class="controls stack muted">{state.private?.pending && done}</p>;
  }
  const voting = table.phase === "vote";
  const mayFail = prompt.moves.some((move) => move.type === "quest" && !move.success);
  const answer = (yes: boolean) =>
    onMove(voting ? { type: "vote", approve: yes } : { type: "quest", success: yes || !mayFail });
  const voteHint =
    table.rejections === MAX_REJECTIONS - 1
      ? "Last chance: if this team is rejected, evil wins."
      : "Votes are shown once everyone has voted.";
  return (
    <div class="controls stack">
      <div class="row even" key={table.phase}>
        <Button look="gold" icon="check" onClick={() => answer(true)}>
          {voting ? "Approve" : "Success"}
        </Button>
        <Button look="gold" icon="cross" onClick={() => answer(false)}>
          {voting ? "Reject" : "Fail"}
        </Button>
      </div>
      <small>{voting ? voteHint : "Good players play a success, whichever they tap."}</small>
    </div>
  );
}
