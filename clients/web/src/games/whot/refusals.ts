/** Tells the player why a tap on a card or on the market plays nothing. */
import type { WhotState } from "../../protocol";
import { toast } from "../../ui/Toasts";
import { nameAt, type TableProps } from "../table";

/** The server explains the rules, so the page says only why it is not this player's turn. */
export function refuse(props: TableProps<WhotState>, card?: string) {
  const { state, players, onMove, onIllegalMove } = props;
  if (props.behind || props.replayed) return; // while events wait, a tap skips one
  if (!onMove) toast("Nobody can move just now.", "hint");
  else if (state.prompt) onIllegalMove?.(card ? { type: "play", card } : { type: "draw" });
  else if (state.table.turn === state.seat) toast("Your move is on its way.", "hint");
  else toast(`It is ${nameAt(players, state.table.turn)}'s turn.`, "hint");
}
