import type { AvalonState } from "../../protocol";
import { capital, listed } from "../../text";
import { nameAt, type Scene } from "../table";
import { isEvil } from "./roles";

/** Who was evil. The table below it shows every role. */
export function Sides({ state: { table }, players }: Scene<AvalonState>) {
  const evil = (table.roles ?? []).flatMap((role, seat) =>
    isEvil(role) ? `${nameAt(players, seat)} (${capital(role)})` : [],
  );
  return <small>Evil: {listed(evil)}.</small>;
}
