/** Queues taps on the choices, which may come faster than the server answers. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../text";
import { toast } from "../../ui/Toasts";
import { nameAt, type TableProps } from "../table";
import type { DuelChoice, DuelState } from "./rounds";

/** Against a bot each tap waits for its round. A tap that cannot count says why. */
export function useThrowQueue(props: TableProps<DuelState>) {
  const { state, players, rules, sending, onMove } = props;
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
    if (isOpen() || players[other]?.bot) {
      return queue.current.length >= roundsOpen ? "You have chosen for every round." : undefined;
    }
    if (sending || prompt) return "Your choice is on its way.";
    return `Your choice is in. Waiting for ${nameAt(players, other)}.`;
  }

  /** The second half of a double tap counts where it can, and is otherwise not worth a word. */
  function choose(choice: DuelChoice, secondTap = false) {
    const refusal = whyNot();
    if (refusal && !secondTap) toast(refusal, "hint");
    if (refusal) return;
    queue.current.push(choice);
    flush();
  }

  return { choose, queued, refusing: !!whyNot() };
}
