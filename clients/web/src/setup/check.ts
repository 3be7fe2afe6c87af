/** Asking the server what is wrong with a table, while it is being set up. */
import { useEffect, useState } from "preact/hooks";
import { fetchJson } from "../net/api";
import type { RulesCheck } from "../protocol";
import type { Table } from "./setup";

const FINE: RulesCheck = { problem: null, warnings: [] };

/** With no answer the table passes for fine, since it is checked again when it is sent. */
export function useRulesCheck({ game, seats, rules }: Table) {
  const [verdict, setVerdict] = useState(FINE);
  const query = new URLSearchParams({ game, seats: String(seats), rules: JSON.stringify(rules) });
  const url = `api/rules?${query}`;
  useEffect(() => {
    let current = true;
    fetchJson<RulesCheck>(url)
      .catch(() => FINE)
      .then((answer) => current && setVerdict(answer));
    return () => {
      current = false;
    };
  }, [url]);
  return verdict;
}
