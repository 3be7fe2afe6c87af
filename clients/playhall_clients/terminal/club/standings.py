"""Draw a tournament's standings, tables and settings as lines of text."""

from rich.text import Text

from playhall_clients.terminal.roster import shortened
from playhall_clients.terminal.ui.text import (
    BLUE,
    GREY,
    HEADING,
    KEY,
    beside,
    counted,
    fit,
    isolated,
    listed,
    paragraphs,
    plain,
    wrapped,
)
from playhall_protocol.club import Tournament, TournamentStanding, TournamentTable

NAME_WIDTH = 18
STANDINGS_WIDTH = 43  # without the tie-breaks
STATUS_LABELS = {"in": "", "missing": "away", "disqualified": "removed"}


def format_line(tournament: Tournament) -> Text:
    parts = [
        f"{tournament.format.replace('_', ' ').capitalize()} of {tournament.game_title}",
        f"{tournament.seats} seats a table",
        f"{tournament.games} games a pairing" * (tournament.games > 1),
        f"{tournament.clock:g} s a move",
    ]
    return plain(", ".join(filter(None, parts)), GREY)


def standing_lines(tournament: Tournament, me: str, most: int) -> list[Text]:
    """Draw a heading and at most `most` rows, which always include the player's own."""
    standings = tournament.standings
    started = tournament.round > 0
    title = "Standings" if started else counted(len(standings), "entrant")
    heading = fit(Text(title, HEADING), NAME_WIDTH + 16) + Text("Points" * started, GREY)
    if len(standings) <= most:
        return [heading, *(_row(tournament, one, me) for one in standings)]
    own = [one for one in standings[most - 2 :] if one.player == me]
    shown = standings[: most - 1 - len(own)] + own
    rest = Text(f"     and {len(standings) - len(shown)} more", GREY)
    return [heading, *(_row(tournament, one, me) for one in shown), rest]


def _row(tournament: Tournament, standing: TournamentStanding, me: str) -> Text:
    own, started = standing.player == me, tournament.round > 0
    name = shortened(standing.name, [one.name for one in tournament.standings], NAME_WIDTH)
    status = STATUS_LABELS.get(standing.status, standing.status)
    place = "-" if standing.status == "disqualified" else standing.rank
    # The labels have a column of their own, so that no name can pass for one.
    label = " ".join(filter(None, ["you" if own else "bot" * standing.bot, status]))
    return Text.assemble(
        f"{'▸' if own else ' '}{place if started else '':>3} ",
        fit(plain(name), NAME_WIDTH),
        (f" {label:11}", "" if own else BLUE),
        f"{standing.points:>5g}" * started,
        style=KEY if own else "",
    )


def table_summary(table: TournamentTable) -> str:
    """Return who sits at a table, with their points once they have any."""
    if table.status in ("playing", "cancelled") and not table.game_ids:
        return f"{listed(isolated(name) for name in table.names)}: {table.status}"
    scores = (
        f"{isolated(name)} ({points:g}{', forfeit' * (player in table.forfeits)})"
        for player, name, points in zip(table.players, table.names, table.points, strict=True)
    )
    notes = {"playing": " so far", "walkover": " by walkover", "cancelled": ", then cancelled"}
    return ", ".join(scores) + notes.get(table.status, "")


def table_lines(tournament: Tournament, me: str, width: int) -> list[Text]:
    """Draw this round's tables, with the player's own first, and its byes."""
    if not tournament.round:
        return []
    lines = [Text(f"Round {tournament.round}", HEADING)]
    for table in sorted(tournament.tables, key=lambda table: me not in table.players):
        summary = wrapped(Text(table_summary(table)), width - 3)
        lines += beside([Text(f"{table.number:>2} ", GREY)], 3, summary)
    if byes := [one.name for one in tournament.standings if one.player in tournament.byes]:
        lines += wrapped(Text(f"Bye: {listed(isolated(name) for name in byes)}", GREY), width)
    return lines


def detail_lines(tournament: Tournament, me: str, width: int) -> list[Text]:
    """Draw every entrant with their tie-breaks, every table, and how points are earned."""
    heading, *rows = standing_lines(tournament, me, len(tournament.standings))
    if tournament.round:
        heading += Text("  Tie-breaks", GREY)
        for row, standing in zip(rows, tournament.standings, strict=True):
            row.append("".join(f"{figure:>7.4g}" for figure in standing.tie_breaks), GREY)
    tie_breaks = " ".join(f"{rule.title}: {rule.about}." for rule in tournament.tie_breaks)
    return [
        format_line(tournament),
        Text(),
        heading,
        *rows,
        Text(),
        *table_lines(tournament, me, width),
        Text(),
        *paragraphs([tournament.scoring, f"Tie-breaks, in order. {tie_breaks}"]),
    ]
