import type { ComponentChildren } from "preact";
import type { Tournament, TournamentTable } from "../protocol";
import { classes } from "../text";
import { Icon } from "../ui/Icon";
import { entrantNames, score } from "./words";

function Seats({ table }: { table: TournamentTable }) {
  const { players, names, points, status, game_ids, forfeits, advances } = table;
  const scored = status === "walkover" || status === "finished" || game_ids.length > 0;
  const best = Math.max(...points);
  const level = points.every((earned) => earned === best);
  const leads = (at: number) =>
    advances ? players[at] === advances : !level && points[at] === best;
  return (
    <ul class="grow table-seats">
      {names.map((name, at) => (
        <li key={players[at]} class={classes("row", leads(at) && "leads")}>
          <bdi class="name">{name}</bdi>
          {players[at] === advances && (
            <span class="tag won" role="img" aria-label="goes on" title="Goes on">
              <Icon name="check" />
            </span>
          )}
          {forfeits.includes(players[at] ?? "") && <span class="tag warn">forfeit</span>}
          {scored && <b>{score(points[at] ?? 0)}</b>}
        </li>
      ))}
    </ul>
  );
}

interface Props {
  tables: TournamentTable[];
  /** What stands beside a table, in place of its status. */
  actions?(table: TournamentTable): ComponentChildren;
}

/** A round's tables: who sits at each, and their points there. */
export function Tables({ tables, actions }: Props) {
  return (
    <ol class="list tables" aria-label="Tables">
      {tables.map((table) => (
        <li key={table.number}>
          <span class="table-number disc">
            <span class="sr-only">Table </span>
            {table.number}
          </span>
          <Seats table={table} />
          {actions?.(table) || (
            <span class={classes("tag", table.status === "playing" && "warn")}>{table.status}</span>
          )}
        </li>
      ))}
    </ol>
  );
}

export function Byes({ tournament }: { tournament: Tournament }) {
  const { byes } = tournament;
  return byes.length ? <p class="muted byes">Bye: {entrantNames(tournament, byes)}</p> : null;
}
