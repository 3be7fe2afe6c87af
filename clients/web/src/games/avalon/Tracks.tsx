import type { AvalonTable } from "../../protocol";
import { classes, counted, range } from "../../text";
import { Icon } from "../../ui/Icon";
import { MAX_REJECTIONS } from "./roles";

function Quest({ table, at }: { table: AvalonTable; at: number }) {
  const outcome = table.quests[at];
  const size = table.team_sizes[at];
  const twoFails = table.fails_needed[at] === 2;
  const current =
    at === table.quests.length && table.phase !== "over" && table.phase !== "assassinate";
  const says = outcome
    ? `${outcome.success ? "succeeded" : "failed"} with ${counted(outcome.fails, "fail")}`
    : `a team of ${size}${twoFails ? ", needs two fails" : ""}`;
  const note = outcome?.fails ? counted(outcome.fails, "fail") : !outcome && twoFails && "needs 2";
  return (
    <li
      class={classes("disc", current && "current", outcome && (outcome.success ? "yes" : "no"))}
      aria-current={current}
    >
      <span class="sr-only">
        Quest {at + 1}: {says}
      </span>
      <span aria-hidden="true">
        {outcome ? <Icon name={outcome.success ? "check" : "cross"} /> : size}
        {note && <small>{note}</small>}
      </span>
    </li>
  );
}

/** The quests and the run of rejections, in the middle of the table. */
export function Tracks({ table }: { table: AvalonTable }) {
  return (
    <div class="tracks">
      <ol class="quests" aria-label="Quests">
        {range(table.team_sizes.length).map((at) => (
          <Quest key={at} table={table} at={at} />
        ))}
      </ol>
      <div>
        <div class="rejections" aria-hidden="true">
          {range(MAX_REJECTIONS).map((at) => (
            <i key={at} class={classes(at < table.rejections && "used")} />
          ))}
        </div>
        <small>
          {table.rejections} of {MAX_REJECTIONS} rejections
        </small>
      </div>
    </div>
  );
}
