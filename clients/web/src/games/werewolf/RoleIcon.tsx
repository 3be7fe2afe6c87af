import type { Role } from "./roles";

// Each is filled, with its inner shapes cut out, in a box from 0 to 24.
const SHAPES: Record<Role | "grave", string> = {
  werewolf:
    "M3 1l6 4.5h6L21 1v9l2.5 4-5.5 3-4 6h-4l-4-6-5.5-3L3 10zM6 10.5l1.2 3 3.3.3zM18 10.5l-1.2 3-3.3.3zM10 18l2 2.5 2-2.5z",
  traitor:
    "M1 7c4-2 8 1 11 1s7-3 11-1c0 7-2 11-6 11-2.5 0-3-2.5-5-2.5S9.5 18 7 18c-4 0-6-4-6-11zM4.5 11c1 3 3.5 3 5 2-1-2-3-2.5-5-2zM19.5 11c-1 3-3.5 3-5 2 1-2 3-2.5 5-2z",
  seer: "M.5 12c5.5-10.5 17.5-10.5 23 0-5.5 10.5-17.5 10.5-23 0zM12 7a5 5 0 100 10 5 5 0 000-10zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  guard: "M12 1.5l9 3.5v7c0 5-3.5 8.5-9 10.5C6.5 20.5 3 17 3 12V5zM12 5v14c3.5-1.5 6-3.5 6-7V7.3z",
  medium: "M12 1c4 4 3 8 0 8s-4-4 0-8zM9 10.5h6V20h4v3H5v-3h4z",
  villager: "M12 2l11 10h-3v10h-5.5v-7h-5v7H4V12H1z",
  grave: "M5 20V9a7 7 0 0114 0v11h2v2H3v-2zM11 7v3H8.5v2H11v5h2v-5h2.5v-2H13V7z",
};

/** A role's icon. Screen readers skip it, so the role must also be given in text. */
export function RoleIcon({ of }: { of: Role | "grave" }) {
  return (
    <svg class="role-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SHAPES[of]} />
    </svg>
  );
}
