import { fetchJson, useLoaded } from "../net/api";
import type { RulesCheck } from "../protocol";
import type { Table } from "./setup";

const FINE: RulesCheck = { problem: null, warnings: [] };

/** With no answer the table passes for fine, since it is checked again when it is sent. */
export function useRulesCheck({ game, seats, rules }: Table) {
  const query = new URLSearchParams({ game, seats: String(seats), rules: JSON.stringify(rules) });
  const url = `api/rules?${query}`;
  return useLoaded(() => fetchJson<RulesCheck>(url).catch(() => FINE), url).value ?? FINE;
}
