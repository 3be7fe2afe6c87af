/** A tournament in words: how it is played, how far it has got, and what an entrant should do. */
import type { Room, Tournament, TournamentStanding, TournamentTable } from "../protocol";
import { counted, isolated, listed } from "../text";
import { isDirector, myStanding, tournaments } from "./store";

export const FORMATS: Record<Tournament["format"], { title: string; about: string }> = {
  swiss: {
    title: "Swiss",
    about: "A few rounds, each against others on your score. Nobody drops out. Suits any crowd.",
  },
  round_robin: {
    title: "Round robin",
    about: "Everybody meets everybody. The fairest, and the longest. Suits a small group.",
  },
  knockout: {
    title: "Knockout",
    about: "The best at each table goes on, until one is left.",
  },
};

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };

const ordinal = (place: number) => `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;

/** Formats points, with a half as "½". */
export const score = (points: number) =>
  points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : String(points);

const inPoints = (points: number) =>
  `${score(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;

export const summary = ({ game_title, format, seats }: Tournament) =>
  `${game_title} · ${FORMATS[format].title} · tables of ${seats}`;

export const entrantNames = ({ standings }: Tournament, players: string[]) =>
  listed(standings.filter(({ player }) => players.includes(player)).map(shownName));

const shownName = ({ name }: TournamentStanding) => isolated(name);

/** Whether a newcomer could enter now. */
export const takesEntries = ({ status, late_entry, standings, most_entrants }: Tournament) =>
  (status === "waiting" || late_entry) && standings.length < most_entrants;

/** Says how far a tournament has got. */
export function stage({ status, cancelled, round, rounds, standings, first }: Tournament) {
  if (status === "waiting") return "Open for entries";
  if (status === "playing") return `Round ${round} of ${rounds}`;
  if (cancelled) return "Cancelled";
  const leaders = standings.filter(({ player }) => first.includes(player)).map(shownName);
  if (!leaders.length) return "Nobody wins the tournament";
  if (leaders.length > 3) return `${leaders.length} players share first place`;
  return `${listed(leaders)} ${leaders.length > 1 ? "share first place" : "wins the tournament"}`;
}

/** What a running tournament waits for. `seconds` is what remains of the pause between rounds. */
export function roundProgress(
  { status, tables, round, outage }: Tournament,
  seconds: number | null,
) {
  if (status !== "playing") return "";
  if (seconds && outage)
    return `Most players are offline. Round ${round + 1} waits up to ${seconds} s.`;
  if (seconds) return `Round ${round + 1} starts in ${seconds} s.`;
  const playing = tables.filter((table) => table.status === "playing").length;
  if (!playing) return "The round is over.";
  return `${counted(playing, "table")} ${playing > 1 ? "are" : "is"} still playing.`;
}

export const tableOf = ({ tables }: Tournament, player?: string) =>
  tables.find(({ players }) => players.some((one) => one === player));

/** Places a room's running game in its tournament: by the match's score, or else by the round. */
export function tableHeading({ code, tournament }: Room) {
  const known = tournaments.value[tournament ?? ""];
  const table = known?.tables.find(({ room }) => room === code);
  if (!known || !table) return "Tournament";
  const game = table.game_ids.length + 1;
  if (known.games === 1 && game === 1) return `Tournament, round ${table.round}`;
  const own = Math.max(0, table.players.indexOf(myStanding(known)?.player ?? ""));
  const points = [...table.points.slice(own), ...table.points.slice(0, own)];
  const which = game > known.games ? "Play-off" : `Game ${game} of ${known.games}`;
  return `${which}, ${points.map(score).join("–")}`;
}

/** Whether an entrant's own table has more games to play this round. */
export const isStillPlaying = (tournament: Tournament) =>
  tableOf(tournament, myStanding(tournament)?.player)?.status === "playing";

/** Whether an entrant only waits for others to finish the last round. */
export const hasPlayedAll = (tournament: Tournament) =>
  tournament.round >= tournament.rounds && !isStillPlaying(tournament);

type StatusLines = [headline: string, detail: string];

const REMOVED = "You were removed from the tournament";
const STAY = "Keep this page open: it takes you to your table.";

function placing({ standings }: Tournament, me: TournamentStanding) {
  const shared = standings.some((other) => other !== me && other.rank === me.rank);
  const placed = standings.filter(({ status }) => status !== "disqualified");
  return `${shared ? "joint " : ""}${ordinal(me.rank)} of ${placed.length}, with ${inPoints(me.points)}`;
}

function beforeTheStart(tournament: Tournament, me?: TournamentStanding): StatusLines {
  const director = isolated(tournament.director_name);
  if (isDirector(tournament)) {
    return [stage(tournament), "Share the link, and start once everybody is listed."];
  }
  if (me) return ["You are in", `Waiting for ${director} to start. ${STAY}`];
  const full = tournament.standings.length >= tournament.most_entrants;
  return [`${director} invites you to play`, full ? "Every place is taken. You can watch." : ""];
}

function atTheEnd(tournament: Tournament, me?: TournamentStanding): StatusLines {
  if (tournament.cancelled) return ["The tournament was cancelled", ""];
  if (!me) return [stage(tournament), ""];
  if (me.status === "disqualified") return [stage(tournament), `${REMOVED}, and take no place.`];
  const headline = tournament.winner === me.player ? "You win the tournament!" : stage(tournament);
  return [headline, `You came ${placing(tournament, me)}.`];
}

function forfeitNote(tournament: Tournament, table: TournamentTable, me: TournamentStanding) {
  if (table.forfeits.includes(me.player)) return "You forfeited. ";
  if (table.status === "walkover") return "Nobody came to play you. ";
  return table.forfeits.length ? `${entrantNames(tournament, table.forfeits)} forfeited. ` : "";
}

function atTable(
  tournament: Tournament,
  table: TournamentTable,
  me: TournamentStanding,
): StatusLines {
  if (table.room) return ["Your game is on", `You are at table ${table.number}.`];
  if (table.status === "playing") {
    const game = table.game_ids.length + 1;
    if (game === 1) return ["Your table is being set", STAY];
    const next = game > tournament.games ? "A tie: a play-off" : `Game ${game} at this table`;
    return [`${next} starts in a moment`, "Keep this page open."];
  }
  const earned = table.points[table.players.indexOf(me.player)] ?? 0;
  const headline = table.advances ? "You go through" : `You earned ${inPoints(earned)} this round`;
  const more = tournament.round < tournament.rounds ? STAY : "That was your last game.";
  return [
    headline,
    `${forfeitNote(tournament, table, me)}You are ${placing(tournament, me)}. ${more}`,
  ];
}

const BYES: Record<Tournament["format"], string> = {
  swiss: "It counts as a win.",
  round_robin: "Others take their turn to sit out, too.",
  knockout: "You go through without playing.",
};

/** Where this player stands, and what happens next. */
export function entrantStatus(tournament: Tournament): StatusLines {
  const me = myStanding(tournament);
  if (tournament.status === "waiting") return beforeTheStart(tournament, me);
  if (tournament.status === "finished") return atTheEnd(tournament, me);
  if (!me && takesEntries(tournament)) {
    return [stage(tournament), "You can still enter, and play from the next round."];
  }
  if (!me) return [stage(tournament), isDirector(tournament) ? "" : "Entries have closed."];
  if (me.status === "disqualified") return [REMOVED, "You take no place. You can watch the rest."];
  if (me.status === "left") return ["You have left the tournament", "Your results so far stand."];
  if (me.status === "out") return ["You are out", "Thanks for playing. You can watch the rest."];
  if (tournament.byes.includes(me.player)) {
    const more = tournament.round < tournament.rounds ? STAY : "This is the last round.";
    return ["You have a bye this round", `${BYES[tournament.format]} ${more}`];
  }
  const table = tableOf(tournament, me.player);
  if (table) return atTable(tournament, table, me);
  return ["You play from the next round", `This one was drawn without you. ${STAY}`];
}
