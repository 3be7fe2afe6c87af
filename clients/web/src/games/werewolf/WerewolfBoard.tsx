import { useState } from "preact/hooks";
import { toast } from "../../ui/Toasts";
import { nameAt } from "../table";
import { DayChoice, NightChoice } from "./ChoiceButtons";
import { RoleCard } from "./RoleCard";
import { Village } from "./Village";
import type { VillageProps } from "./Villager";
import { VoteHistory } from "./VoteHistory";

/** Returns the hint for a player with no choice to make. */
function guidance({ state: { table, seat, private: own }, players }: VillageProps) {
  if (seat === null) return "";
  if (!table.alive.includes(seat)) return "You are dead, but you still win if your side does.";
  if (!own?.pending) return "";
  if (table.phase === "night") return "You have chosen. Wait for the dawn.";
  const { target } = own.pending;
  const choice = target === null ? "abstained" : `voted for ${nameAt(players, target)}`;
  return `You ${choice}. You can still talk.`;
}

function usePicking({
  state: { table, prompt, seat: own },
  players,
  onMove,
  onSeat,
}: VillageProps) {
  const [held, setHeld] = useState<{ prompt: number; seat: number }>(); // it lapses with the prompt
  const night = table.phase === "night";
  const picked = held?.prompt === prompt?.id ? held?.seat : undefined;
  if (own === null || !table.alive.includes(own)) return {};
  if (!prompt || !onMove) return { onTouch: onSeat };
  const onTouch = (seat: number) => {
    if (seat !== own && table.alive.includes(seat)) {
      setHeld(seat === picked ? undefined : { prompt: prompt.id, seat });
    } else if (!night) onSeat?.(seat);
    else toast(seat === own ? "Choose someone else." : `${nameAt(players, seat)} is dead.`);
  };
  return { picked, onTouch, Choice: night ? NightChoice : DayChoice };
}

export function WerewolfBoard(props: VillageProps) {
  const { state, replayed } = props;
  const { picked, onTouch, Choice } = usePicking(props);
  if (state.result) return <VoteHistory {...props} />; // the village is part of the result
  return (
    <div class="werewolf stack grow">
      <div class="werewolf-board stack grow" data-controls tabIndex={-1}>
        <Village {...props} picked={picked} onTouch={onTouch} />
        <div class="werewolf-controls">
          {Choice && <Choice {...props} picked={picked} />}
          {!Choice && !replayed && <p class="choice row">{guidance(props)}</p>}
          {state.private && <RoleCard {...props} own={state.private} />}
        </div>
      </div>
      <VoteHistory {...props} />
    </div>
  );
}
