/** A tournament's main screen, for entering, directing, and waiting between games. */

import { NameField, NameFieldIfNameless } from "../home/NameField";
import { PageLayout } from "../home/PageLayout";
import { joinRoom, saveNameAndSend, send } from "../net/actions";
import { room, welcome } from "../net/store";
import { browserPlayers } from "../net/token";
import { SaveLinkPrompt } from "../player/SaveLinkPrompt";
import type { Tournament } from "../protocol";
import { SharePanel } from "../room/SharePanel";
import { goTo, projectorHash, tournamentHash } from "../route";
import { Facts, ruleFacts } from "../setup/RulesSummary";
import { classes } from "../text";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Dialog";
import { Form } from "../ui/fields";
import { useWakeLock } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Panel } from "../ui/Panel";
import { AddBotButton, DirectorControls, StartBar } from "./DirectorControls";
import { EntrantStatus } from "./EntrantStatus";
import { RoundsPanel } from "./RoundsPanel";
import { CsvButton, Entrant, Standings, TieBreaks } from "./Standings";
import { isDirector, isEntrant, myStanding, type Timestamped } from "./store";
import { TournamentPlaceholder } from "./TournamentPlaceholder";
import { useTournament } from "./useTournament";
import { FORMATS, hasPlayedAll, summary, tableOf, takesEntries } from "./words";

interface Props {
  tournament: Timestamped<Tournament>;
}

function Entry({ tournament }: Props) {
  const directing = isDirector(tournament);
  const enter = () =>
    saveNameAndSend({ type: "join_tournament", code: tournament.code, also: browserPlayers.value });
  return (
    <Form class="stack" onSubmit={enter}>
      {directing ? <NameFieldIfNameless required /> : <NameField required />}
      <Button look={directing ? undefined : "primary"}>
        {directing ? "Play in it too" : "Enter the tournament"}
      </Button>
    </Form>
  );
}

/** What this player can do next. */
function NextStep({ tournament }: Props) {
  const me = myStanding(tournament);
  const table = isEntrant(tournament) && tableOf(tournament, me?.player)?.room;
  const open = !me && takesEntries(tournament);
  const won = !!me && tournament.winner === me.player;
  return (
    <section class={classes("panel stack next-step", won && "won")} aria-label="What is next">
      <EntrantStatus tournament={tournament} />
      {open && <Entry tournament={tournament} />}
      {table && (
        <Button
          look="gold"
          onClick={() => (room.value?.code === table ? goTo(table) : joinRoom(table))}
        >
          Go to your table
        </Button>
      )}
    </section>
  );
}

function Entrants({ tournament }: Props) {
  const { standings } = tournament;
  const me = myStanding(tournament);
  return (
    <Panel
      title="Entrants"
      action={isDirector(tournament) && <AddBotButton tournament={tournament} />}
    >
      {standings.length ? (
        <ul class="list" aria-label="Entered">
          {standings.map((entrant) => (
            <li key={entrant.player}>
              <Entrant entrant={entrant} mine={entrant === me} />
            </li>
          ))}
        </ul>
      ) : (
        <p class="muted">Nobody has entered yet.</p>
      )}
    </Panel>
  );
}

function Results({ tournament }: Props) {
  return (
    <Panel title="Standings">
      <Standings tournament={tournament} />
      <TieBreaks tournament={tournament} />
      <CsvButton code={tournament.code} />
    </Panel>
  );
}

function Format({ tournament }: Props) {
  const { format, scoring, rounds, games, clock } = tournament;
  return (
    <Panel title="How it is played">
      <p>
        <b>{FORMATS[format].title}.</b> {FORMATS[format].about}
      </p>
      <p>{scoring}</p>
      <Facts
        facts={[
          ["Rounds of the tournament", String(rounds)],
          ["Games a round", String(games)],
        ]}
      />
      <h3>In each game</h3>
      <Facts facts={[["Clock", `${clock} s a move`], ...ruleFacts(tournament)]} />
    </Panel>
  );
}

function withdrawalCosts(tournament: Tournament) {
  if (tournament.status === "waiting") return "You can enter again until it starts.";
  if (hasPlayedAll(tournament)) return "You have played all your games, so you keep your place.";
  return "You forfeit any game in hand, and cannot come back. Your results so far stand, but you cannot take first place.";
}

function Withdraw({ tournament }: Props) {
  const { code } = tournament;
  return (
    <ConfirmButton
      title="Withdraw from the tournament?"
      action="Withdraw"
      onConfirm={() => send({ type: "leave_tournament", code })}
    >
      {withdrawalCosts(tournament)}
    </ConfirmButton>
  );
}

function Overview({ tournament }: Props) {
  const { code, status, round } = tournament;
  const directing = isDirector(tournament) && status !== "finished";
  const stillIn = status !== "finished" && myStanding(tournament)?.status === "in";
  useWakeLock(stillIn); // a phone that sleeps would miss its game
  const invitation = takesEntries(tournament) && (
    <Panel title="Invite players">
      <SharePanel what="tournament" code={code} hash={tournamentHash(code)} />
    </Panel>
  );
  return (
    <PageLayout title={tournament.title} detail={summary(tournament)} wide>
      <NextStep tournament={tournament} />
      {status === "finished" && <SaveLinkPrompt />}
      <div class="columns">
        <div class="stack">
          {directing && !round && invitation}
          {round ? <Results tournament={tournament} /> : <Entrants tournament={tournament} />}
          {!directing && !round && invitation}
        </div>
        <div class="stack">
          {round > 0 && <RoundsPanel tournament={tournament} />}
          <a class="button" href={projectorHash(code)} target="_blank" rel="noopener">
            <Icon name="screen" /> Live page for a projector
          </a>
          {round > 0 && invitation}
          <Format tournament={tournament} />
          {isDirector(tournament) && !tournament.cancelled && (
            <DirectorControls tournament={tournament} />
          )}
          {stillIn && <Withdraw tournament={tournament} />}
        </div>
      </div>
      {directing && status === "waiting" && <StartBar tournament={tournament} />}
    </PageLayout>
  );
}

export function TournamentScreen({ code }: { code: string }) {
  const { tournament, error } = useTournament(code);
  // Until the welcome, an entrant would be taken for a stranger.
  if (!tournament || !welcome.value) return <TournamentPlaceholder code={code} error={error} />;
  return <Overview tournament={tournament} />;
}
