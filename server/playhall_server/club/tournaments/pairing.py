"""Pairing for each format. A group is one table's players, and a group of one is a bye."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from playhall_protocol.club import Format
from playhall_server.club.tournaments.standings import Tally, standings
from playhall_server.club.tournaments.state import Round, Table, Tournament

Group = list[str]
Meetings = Counter[frozenset[str]]

SMALLEST_BAND = 32  # of a Swiss field

_BYE = ""  # a dummy opponent, who stands for a bye


def round_count(format: Format, entrants: int, seats: int, swiss_rounds: int | None) -> int:
    """Return the number of rounds. A round robin at larger tables may take a few more."""
    entrants = max(entrants, 2)
    if format == "swiss":
        return swiss_rounds or math.ceil(math.log2(entrants))
    if format == "knockout":
        return next(rounds for rounds in itertools.count(1) if seats**rounds >= entrants)
    if seats == 2:
        return entrants - 1 + entrants % 2
    return math.ceil((entrants - 1) / (seats - 1))


def table_count(format: Format, entrants: int, seats: int, swiss_rounds: int | None) -> int:
    if format == "knockout":
        return math.ceil((entrants - 1) / (seats - 1))
    return round_count(format, entrants, seats, swiss_rounds) * math.ceil((entrants - 1) / seats)


def rounds_of(tournament: Tournament) -> int:
    if tournament.status == "finished":
        return len(tournament.rounds)
    entrants, seats = len(tournament.entrants), tournament.setup.seats
    planned = round_count(tournament.format, entrants, seats, tournament.swiss_rounds)
    return len(tournament.schedule) or planned


def admits_latecomer(tournament: Tournament) -> bool:
    """Return whether somebody who enters once play has begun would have a round to play in."""
    if tournament.format != "swiss" or tournament.status == "finished":
        return False
    entrants, seats = max(2, len(tournament.entrants)) + 1, tournament.setup.seats
    rounds = round_count("swiss", entrants, seats, tournament.swiss_rounds)
    return rounds > max(1, len(tournament.rounds))


def has_played_all(tournament: Tournament, player: str) -> bool:
    """Return whether an entrant only waits for others to finish the last round."""
    unfinished = any(player in table.players and not table.done for table in tournament.tables)
    return len(tournament.rounds) >= rounds_of(tournament) and not unfinished


def is_over(tournament: Tournament) -> bool:
    """Return whether no round remains. Call it between rounds."""
    return len(tournament.contenders()) < 2 or len(tournament.rounds) >= rounds_of(tournament)


def next_round(tournament: Tournament) -> Round:
    seats = tournament.setup.seats
    if tournament.format == "round_robin":
        groups = tournament.schedule[len(tournament.rounds)]
    elif tournament.format == "knockout":
        groups = knockout(tournament.contenders(), seats)
    else:
        ranked = [one for one in standings(tournament) if tournament.entrants[one.player].available]
        past = (table.players for one in tournament.rounds for table in one.tables)
        groups = swiss(ranked, seats, _meetings(past))
    if (tournament.format, seats) != ("round_robin", 2):  # its schedule balances the seats
        imbalance = _seat_imbalance(tournament)
        groups = [sorted(group, key=imbalance.__getitem__, reverse=True) for group in groups]
    tables = [Table(players=group) for group in groups if len(group) > 1]
    return Round(tables=tables, byes=[group[0] for group in groups if len(group) == 1])


def _seat_imbalance(tournament: Tournament) -> Mapping[str, float]:
    """Return how far behind the middle seat each player has sat in all. The furthest sits first."""
    imbalance: dict[str, float] = defaultdict(float)
    for table in (table for one in tournament.rounds for table in one.tables):
        size = len(table.players)
        for place, player in enumerate(table.players):
            seats = ((place - game) % size for game in range(tournament.games))
            imbalance[player] += sum(seat - (size - 1) / 2 for seat in seats)
    return imbalance


def _meetings(groups: Iterable[Group]) -> Meetings:
    return Counter(frozenset(pair) for one in groups for pair in itertools.combinations(one, 2))


def round_robin(players: Sequence[str], seats: int) -> list[list[Group]]:
    """Return every round's groups. Each pair meets at least once; at two seats, exactly once."""
    if seats == 2:
        return _circle_method(players)
    tables, schedule = math.ceil(len(players) / seats), []
    met: Meetings = Counter()
    sizes = [len(players[table::tables]) for table in range(tables)]
    while len(met) < math.comb(len(players), 2):
        groups = _reduce_repeats(_group_greedily(players, sizes, met), Counter(set(met)))
        schedule.append(groups)
        met += _meetings(groups)
    return schedule


def _circle_method(players: Sequence[str]) -> list[list[Group]]:
    """Schedule pairs by the circle method: one player stays put while the others rotate."""
    fixed, *ring = [*([_BYE] if len(players) % 2 else []), *players]
    schedule = []
    for turn in range(len(ring)):
        order = [fixed, *ring[turn:], *ring[:turn]]
        pairs = zip(order[: len(order) // 2], reversed(order), strict=False)
        groups = ([player for player in pair if player != _BYE] for pair in pairs)
        schedule.append([_order_pair(group, players) for group in groups])
    return schedule


def _order_pair(pair: Group, seeded: Sequence[str]) -> Group:
    """Order a pair so that each player sits first in half of their games."""
    return sorted(pair, key=seeded.index, reverse=sum(map(seeded.index, pair)) % 2 == 0)


def _group_greedily(players: Sequence[str], sizes: list[int], met: Meetings) -> list[Group]:
    """Fill each table with the players who have met fewest of its others, and fewest overall."""
    acquaintances = Counter(player for pair in met for player in pair)
    free, groups = sorted(players, key=lambda player: acquaintances[player]), []
    for size in sizes:
        group: Group = []
        while len(group) < size:
            group.append(min(free, key=lambda new: _count_met(new, group, met)))
            free.remove(group[-1])
        groups.append(group)
    return groups


def _count_met(player: str, group: Group, met: Meetings) -> int:
    return sum(frozenset((player, other)) in met for other in group)


def knockout(seeded: Sequence[str], seats: int) -> list[Group]:
    """Group players so that a power of `seats` remain. Top seeds get the byes, and meet last."""
    survivors = seats ** (round_count("knockout", len(seeded), seats, None) - 1)
    full_tables, spare = divmod(len(seeded) - survivors, seats - 1)
    byes = survivors - full_tables - bool(spare)
    sizes = [1] * byes + [spare + 1] * bool(spare) + [seats] * full_tables
    groups = [[leader] for leader in seeded[:survivors]]
    rest = iter(seeded[survivors:])
    for lap in range(1, seats):  # dealt back and forth, so that the tables are evenly strong
        for group, size in list(zip(groups, sizes, strict=True))[:: -1 if lap % 2 else 1]:
            if len(group) < size:
                group.append(next(rest))
    return groups


def swiss(ranked: Sequence[Tally], seats: int, met: Meetings) -> list[Group]:
    """Group players of similar points, with few repeats. The lowest with the fewest byes rests."""
    if seats == 2:
        return [pair for band in _bands(ranked) for pair in _min_cost_pairs(band, met)]
    players, byes = [tally.player for tally in ranked], []
    if len(players) % seats == 1:
        resting = min(reversed(ranked), key=lambda tally: tally.byes).player
        players.remove(resting)
        byes.append([resting])
    groups = [players[start : start + seats] for start in range(0, len(players), seats)]
    return _reduce_repeats(groups, met) + byes


def _bands(ranked: Sequence[Tally]) -> list[Sequence[Tally]]:
    """Cut a large field into bands that are paired apart, since matching takes cubic time.

    Nobody has met half of their band, so each can be paired with no repeat. Only the last is odd.
    """
    played = max((len(tally.tables) for tally in ranked), default=0)
    size = max(SMALLEST_BAND, 2 * played + 2)
    pairs, count = len(ranked) // 2, max(1, len(ranked) // size)
    starts = [2 * (pairs * band // count) for band in range(count)]
    return [ranked[start:end] for start, end in itertools.pairwise([*starts, len(ranked)])]


def _min_cost_pairs(ranked: Sequence[Tally], met: Meetings) -> list[Group]:
    """Return the cheapest perfect matching: by repeats, then second byes, then gaps in points."""
    import networkx  # slow to import, and most servers never need it

    gap_cost, second_bye_cost, repeat_cost = 10**4, 10**13, 10**16
    # Among this many neighbours there is always a matching with no repeat, so no more are tried.
    reach = 4 * max((len(tally.tables) for tally in ranked), default=0) + 4
    costs = {}
    for upper, tally in enumerate(ranked):
        for lower, other in enumerate(ranked[upper + 1 : upper + 1 + reach], upper + 1):
            cost = repeat_cost * met[frozenset((tally.player, other.player))]
            cost += gap_cost * round(2 * (tally.points - other.points)) ** 2 + lower - upper
            costs[upper, lower] = cost
        if len(ranked) % 2:
            cost = second_bye_cost * tally.byes + gap_cost * round(2 * tally.points) ** 2
            costs[upper, len(ranked)] = cost + 2 * (len(ranked) - upper)
    # `min_weight_matching` does just this, but to a copy of the graph that we could not clear.
    graph, ceiling = networkx.Graph(), 1 + max(costs.values(), default=0)
    graph.add_weighted_edges_from((*pair, ceiling - cost) for pair, cost in costs.items())
    pairs = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))
    graph.clear()  # the matching leaves it in a cycle, which only a rare full collection would free
    return [[ranked[place].player for place in pair if place < len(ranked)] for pair in pairs]


def _reduce_repeats(groups: list[Group], met: Meetings) -> list[Group]:
    """Swap players between tables, the nearest first, for as long as that lessens the repeats."""
    known: dict[str, Counter[str]] = defaultdict(Counter)
    for (one, other), times in met.items():
        known[one][other] = known[other][one] = times
    # For each table: how often each player has met those who sit at it.
    repeats = [sum((known[player] for player in group), Counter[str]()) for group in groups]

    def seat(table: int, place: int, player: str) -> None:
        repeats[table].subtract(known[groups[table][place]])
        repeats[table].update(known[player])
        groups[table][place] = player

    tables = sorted(itertools.combinations(range(len(groups)), 2), key=lambda two: two[1] - two[0])
    improved = bool(met)
    while improved:
        improved = False
        for upper, lower in tables:
            places = reversed(range(len(groups[upper]))), range(len(groups[lower]))
            for high, low in itertools.product(*places):
                one, other = groups[upper][high], groups[lower][low]
                now = repeats[upper][one] + repeats[lower][other]
                if (
                    now
                    and repeats[lower][one] + repeats[upper][other] - 2 * known[one][other] < now
                ):
                    seat(upper, high, other)
                    seat(lower, low, one)
                    improved = True
    return groups
