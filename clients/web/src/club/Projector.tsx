/** A tournament's page for a projector. It opens no socket, so it disconnects no other tab. */
import { useState } from "preact/hooks";
import { AnnouncementText } from "../home/ServerNotice";
import { fetchJson, serverInfo, useLoaded } from "../net/api";
import type { StandingAnnouncement, Tournament } from "../protocol";
import { tournamentHash } from "../route";
import { classes, counted } from "../text";
import { Button } from "../ui/Button";
import { useTimeout, useWakeLock } from "../ui/hooks";
import { addressOf, QrCode } from "../ui/links";
import { wide } from "../ui/media";
import { Panel } from "../ui/Panel";
import { RoundProgress } from "./EntrantStatus";
import { CsvButton, Entrant, Standings, TieBreaks } from "./Standings";
import { Byes, Tables } from "./Tables";
import { TournamentPlaceholder } from "./TournamentPlaceholder";
import { useTournament } from "./useTournament";
import { stage, summary } from "./words";

const PAGE_MS = 8000;
const ANNOUNCEMENT_POLL_MS = 3000;
// What fits the screen's height, to which projector.css scales the type.
const STANDINGS_A_PAGE = 10;
const ENTRANTS_A_PAGE = 36;
const TABLE_LINES_A_PAGE = 16;
const NAMES_A_LINE = 2;

interface Props {
  tournament: Tournament;
  /** How many times the pages have turned. */
  turns: number;
}

/** Nobody scrolls a projector, so a long list is shown a page at a time. */
function pageOf<T>(items: T[], size: number, turns: number) {
  if (!wide.value || items.length <= size) return { shown: items, range: null };
  const from = (turns % Math.ceil(items.length / size)) * size;
  const shown = items.slice(from, from + size);
  return {
    shown,
    range: <small>{`${from + 1} to ${from + shown.length} of ${items.length}`}</small>,
  };
}

function tablesAPage({ seats }: Tournament) {
  const lines = Math.ceil(seats / NAMES_A_LINE) + 0.6; // with the space around a table
  return Math.max(1, Math.floor(TABLE_LINES_A_PAGE / lines));
}

function EntryPanels({ tournament, turns }: Props) {
  const { code, standings } = tournament;
  const address = addressOf(tournamentHash(code), serverInfo.value?.url);
  const { shown, range } = pageOf(standings, ENTRANTS_A_PAGE, turns);
  return (
    <>
      <Panel title="Scan to enter" class="scan">
        <QrCode text={address.href} label="QR code of the tournament's link" />
        <p>
          Or open <b>{`${address.host}${address.pathname}`.replace(/\/$/, "")}</b> and type
        </p>
        <b class="code">{code}</b>
      </Panel>
      <Panel title={counted(standings.length, "entrant")} action={range}>
        <ul class="entrant-grid" aria-label="Entered">
          {shown.map((entrant) => (
            <li key={entrant.player}>
              <Entrant entrant={entrant} />
            </li>
          ))}
        </ul>
      </Panel>
    </>
  );
}

function RoundPanels({ tournament, turns }: Props) {
  const places = pageOf(tournament.standings, STANDINGS_A_PAGE, turns);
  const tables = pageOf(tournament.tables, tablesAPage(tournament), turns);
  return (
    <>
      <Panel title="Standings" action={places.range}>
        <Standings tournament={tournament} rows={places.shown} />
        <TieBreaks tournament={tournament} />
      </Panel>
      <Panel title={`Tables of round ${tournament.round}`} action={tables.range}>
        <Tables tables={tables.shown} />
        <Byes tournament={tournament} />
      </Panel>
    </>
  );
}

function Announcement() {
  const load = () => fetchJson<StandingAnnouncement>("api/announcement");
  const text = useLoaded(load, { everyMs: ANNOUNCEMENT_POLL_MS }).value?.text;
  return text ? (
    <p class="announcement" role="alert">
      <AnnouncementText text={text} />
    </p>
  ) : null;
}

export function Projector({ code }: { code: string }) {
  const { tournament, error } = useTournament(code);
  const [held, setHeld] = useState(false);
  const [turns, setTurns] = useState(0);
  useTimeout(!held && (() => setTurns(turns + 1)), PAGE_MS, turns);
  useWakeLock(true);
  if (!tournament) return <TournamentPlaceholder code={code} error={error} />;
  const { title, round, standings, tables, winner } = tournament;
  const paged = round
    ? standings.length > STANDINGS_A_PAGE || tables.length > tablesAPage(tournament)
    : standings.length > ENTRANTS_A_PAGE;
  return (
    <main class="projector">
      <header class="wrap">
        <div class="grow">
          <h1 class="name">{title}</h1>
          <p class="muted">{summary(tournament)}</p>
        </div>
        <div class={classes("stage-sign", !!winner && "won")}>
          <h2 aria-live="polite">{stage(tournament)}</h2>
          <RoundProgress tournament={tournament} />
        </div>
        <Announcement />
      </header>
      {tournament.status === "waiting" ? (
        <EntryPanels tournament={tournament} turns={turns} />
      ) : (
        <RoundPanels tournament={tournament} turns={turns} />
      )}
      <footer class="row">
        <p class={error ? "note grow" : "muted grow"} role="status">
          {error
            ? "The server cannot be reached. This may be out of date."
            : serverInfo.value?.name}
        </p>
        {round > 0 && tournament.late_entry && (
          <p>
            Late? Enter with the code <b>{code}</b>.
          </p>
        )}
        {paged && wide.value && (
          <Button look="quiet" pressed={held} onClick={() => setHeld(!held)}>
            {held ? "Turn the pages" : "Hold this page"}
          </Button>
        )}
        {round > 0 && <CsvButton code={code} look="quiet" />}
      </footer>
    </main>
  );
}
