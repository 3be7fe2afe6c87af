/** Queues taps on the choices, which may come faster than the server answers. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../text";
import { toast } from "../../ui/Toasts";
import { nameAt, type TableProps } from "../table";
import type { DuelChoice, DuelState } from "./rounds";

/** Against a bot each tap waits for its round. A tap that cannot count says why. */
export function useThrowQueue({ state, players, rules, onMove }: TableProps<DuelState>) {
  const { prompt, table } = state;
  const queue = useRef<DuelChoice[]>([]);
  const [queued, setQueued] = useState(0);
  const usedPrompt = useRef<typeof prompt>(null);
  const isOpen = () => !!prompt && usedPrompt.current !== prompt;

  function flush() {
    const choice = isOpen() && queue.current.shift();
    if (choice) {
      usedPrompt.current = prompt;
      onMove?.({ type: "throw", choice });
    }
    setQueued(queue.current.length);
  }

  useLayoutEffect(() => {
    if (!prompt) usedPrompt.current = null; // a refused throw gets its prompt back
    if (!onMove && queue.current.length) {
      toast(`The game was interrupted, with ${counted(queue.current.length, "tap")} not sent.`);
      queue.current = [];
    }
    flush();
  });

  function whyNot() {
    const other = 1 - (state.seat ?? 0);
    const roundsOpen = Number(rules.rounds) - table.round - (isOpen() ? 0 : 1);
    if (!onMove) return "Nobody can move just now.";
    if (queue.current.length >= roundsOpen) return "You have chosen for every round.";
    if (isOpen() || players[other]?.bot) return undefined;
    return `Your choice is in. Waiting for ${nameAt(players, other)}.`;
  }

  function choose(choice: DuelChoice) {
    const refusal = whyNot();
    if (refusal) return toast(refusal);
    queue.current.push(choice);
    flush();
  }

  return { choose, queued, refusing: !!whyNot() };
}
