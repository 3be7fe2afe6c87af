import { Button } from "../../ui/Button";
import { Confirm, DialogButton } from "../../ui/Dialog";
import { nameAt } from "../table";
import type { VillageProps } from "./Villager";

export function NightChoice({ state, players, picked, onMove }: VillageProps) {
  const choose = (wanted: number | null) => {
    // A fellow werewolf can be picked like anyone else, or the refusal would give both away.
    const legal = state.prompt?.moves.some(({ target }) => target === wanted);
    onMove?.({ type: "night", target: legal ? wanted : null });
  };
  if (picked === undefined) {
    return (
      <div class="choice row">
        <p class="grow">
          {state.table.day === 1
            ? "Look at your role, then tap a player. Everyone does."
            : "Tap a player. Everyone chooses, so nobody stands out."}
        </p>
        <Button onClick={() => choose(null)}>Nobody</Button>
      </div>
    );
  }
  return (
    <div class="choice row">
      <Button key="choose" look="gold" onClick={() => choose(picked)}>
        <span class="name">Choose {nameAt(players, picked)}</span>
      </Button>
    </div>
  );
}

export function DayChoice({ players, picked, onMove, onSeat }: VillageProps) {
  const name = picked === undefined ? undefined : nameAt(players, picked);
  const confirm = (close: () => void) => (
    <Confirm
      title={name ? `Vote ${name} out?` : "Abstain?"}
      action={name ? "Cast my vote" : "Yes, abstain"}
      onConfirm={() => onMove?.({ type: "vote", target: picked ?? null })}
      onClose={close}
    >
      {!name && "Abstaining saves nobody: whoever has most votes is out, even with only one. "}A
      vote cannot be changed. The day ends when everyone has voted, and then all votes are shown.
    </Confirm>
  );
  return (
    <div class="choice row">
      {picked === undefined ? (
        <p class="grow">Check your role for news. Tap a player to speak or vote.</p>
      ) : (
        <Button icon="chat" onClick={() => onSeat?.(picked)}>
          Say…
        </Button>
      )}
      <DialogButton look={name ? "gold" : undefined} dialog={confirm}>
        <span class="name">{name ? `Vote ${name} out` : "Abstain"}</span>
      </DialogButton>
    </div>
  );
}
