import type { Tournament, TournamentStanding } from "../protocol";
import type { ButtonProps } from "../ui/Button";
import { DownloadButton } from "../ui/downloads";
import { myStanding } from "./store";
import { tournamentUrl } from "./useTournament";
import { score } from "./words";

const STATUSES = { in: "", missing: "away", out: "out", left: "left", disqualified: "removed" };

export function Entrant({ entrant, mine }: { entrant: TournamentStanding; mine?: boolean }) {
  return (
    <span class="row grow person">
      <bdi class="name">{entrant.name}</bdi>
      {mine && <span class="tag won">you</span>}
      {entrant.bot && <span class="tag">bot</span>}
      {entrant.status !== "in" && <span class="tag warn">{STATUSES[entrant.status]}</span>}
    </span>
  );
}

/** "Sonneborn-Berger" is SB, and "Wins" is W. */
const abbreviation = (title: string) => (title.match(/\b\w/g) ?? [title]).join("").toUpperCase();

interface Props {
  tournament: Tournament;
  /** Those to show, if not all. */
  rows?: TournamentStanding[];
}

export function Standings({ tournament, rows = tournament.standings }: Props) {
  const me = myStanding(tournament);
  return (
    <table class="ranking" aria-label="Standings">
      <thead>
        <tr>
          <th scope="col">
            <abbr title="Place">#</abbr>
          </th>
          <th scope="col">Player</th>
          <th scope="col">Points</th>
          {tournament.tie_breaks.map(({ title }) => (
            <th key={title} scope="col">
              <abbr title={title}>{abbreviation(title)}</abbr>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((entrant) => (
          <tr key={entrant.player} aria-current={entrant === me}>
            <td>{entrant.status === "disqualified" ? "–" : entrant.rank}</td>
            <th scope="row">
              <Entrant entrant={entrant} mine={entrant === me} />
            </th>
            <td class="points">{score(entrant.points)}</td>
            {entrant.tie_breaks.map((figure, at) => (
              <td key={at}>{figure}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function CsvButton({ code, look }: { code: string } & Pick<ButtonProps, "look">) {
  return (
    <DownloadButton url={`${tournamentUrl(code)}.csv`} name={`tournament-${code}.csv`} look={look}>
      Download as CSV
    </DownloadButton>
  );
}

/** What the columns after the points mean. */
export function TieBreaks({ tournament }: { tournament: Tournament }) {
  return (
    <div class="tie-breaks">
      <p>
        {tournament.format === "knockout" && "Places go by the round reached, and then by points. "}
        Equal points are parted by, in order:
      </p>
      <ol aria-label="Tie-breaks">
        {tournament.tie_breaks.map(({ title, about }) => (
          <li key={title}>
            <b>
              {abbreviation(title)}, {title}.
            </b>{" "}
            {about}.
          </li>
        ))}
      </ol>
    </div>
  );
}
