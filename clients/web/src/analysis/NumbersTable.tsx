import { useState } from "preact/hooks";
import { stepNumber, stepUnit } from "../replay/scenes";
import { capital } from "../text";
import type { ChartProps } from "./LaneChart";

/** The chart as a table, built only when it is opened because it may have 2,000 cells. */
export function NumbersTable({ replay, analysis, lanes }: ChartProps) {
  const [open, setOpen] = useState(false);
  const unit = stepUnit(replay);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>The numbers</summary>
      {open && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section class="scroll-table figures" tabIndex={0} aria-label={`Percentages by ${unit}`}>
          <table>
            <tbody>
              <tr>
                <th scope="col">{capital(unit)}</th>
                {analysis.at.map((move) => (
                  <th key={move} scope="col">
                    {stepNumber(replay, move) || "start"}
                  </th>
                ))}
              </tr>
              {lanes.map(({ seat, name, values }) => (
                <tr key={seat}>
                  <th scope="row">
                    <span class="name">{name}</span>
                  </th>
                  {values.map((value, point) => (
                    <td key={point}>{value}%</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </details>
  );
}
