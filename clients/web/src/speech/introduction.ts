import type { Room, Words } from "../protocol";
import { roleName } from "../talk/claims";
import { listed } from "../text";

/** Returns the first paragraph of a room's help, and the roles in play unless that names them. */
export function introduction({ help }: Room, { roles }: Words) {
  const [aim] = help ?? [];
  if (!aim || roles.every((role) => aim.includes(role))) return aim ?? "";
  return `${aim} The roles are ${listed(roles.map(roleName))}.`;
}
