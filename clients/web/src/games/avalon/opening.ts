/** Checks the deal, by comparing the first leader and a seat's role as one string. */
import type { AvalonState } from "../../protocol";
import type { OpeningCheck } from "../view";
import { allRoles, type Role } from "./roles";

// Browsers keep this line in storage, so its spacing must not change.
const line = (leader: number, role?: Role) => `${leader} ${role ? ` ${role}` : ""}`;

export const opening: OpeningCheck<AvalonState> = {
  shown: (state) => line(state.table.leader, state.private?.role),

  dealt(stream, { seats, rules, seat }) {
    const roles = stream.shuffled(allRoles(rules, seats));
    return line(stream.below(seats), roles[seat ?? -1]);
  },
};
