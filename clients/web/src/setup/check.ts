import { fetchJson, useLoaded } from "../net/api";
import type { RulesCheck } from "../protocol";
import type { Table } from "./setup";

const FINE: RulesCheck = { problem: null, warnings: [] };

/** Asks the server what is wrong with a table. No answer counts as fine: it checks on submit. */
export function useRulesCheck({ game, seats, rules }: Table) {
  const query = new URLSearchParams({ game, seats: String(seats), rules: JSON.stringify(rules) });
  const url = `api/rules?${query}`;
  return useLoaded(() => fetchJson<RulesCheck>(url).catch(() => FINE), { key: url }).value ?? FINE;
}
