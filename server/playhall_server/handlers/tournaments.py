"""Making, entering and directing tournaments."""

import secrets

from playhall_engine.installed import find_game
from playhall_protocol import to_server
from playhall_protocol.base import room_code
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.offers import sizes_played
from playhall_protocol.to_client import Notice
from playhall_server.club.seating import LONG_CLOCK_SECONDS, checked_setup
from playhall_server.club.tournaments import on_call, pairing
from playhall_server.club.tournaments.registry import plays_in
from playhall_server.club.tournaments.state import REVISION, Entrant, Tournament
from playhall_server.handlers.bots import require_free_table
from playhall_server.handlers.context import RequestContext
from playhall_server.operations.limits import Limits
from playhall_server.rooms.log.entries import MAX_BARRED


async def create(context: RequestContext, request: to_server.CreateTournament) -> None:
    limits, tournaments = context.hall.limits, context.club.tournaments
    game = find_game(request.game)
    clock = request.clock if "clock" in request.model_fields_set else game.clock
    code = await tournaments.free_code()
    context.club.require_hosted()
    table = {"clock": clock or LONG_CLOCK_SECONDS, "public": False, "bot_chat": False}
    setup = checked_setup(game.name, request.seats, request.rules, tournament=code, **table)
    most_entrants = _most_entrants(request, limits)
    if len(tournaments.live) >= limits.tournaments:
        raise Refused(
            "unavailable", f"the server has its limit of {limits.tournaments} tournaments"
        )
    if tournaments.count_from(context.peer.address) >= (limit := limits.tournaments_per_address):
        raise Refused("rate_limited", f"your address has its limit of {limit} tournaments open")
    if not context.hall.usage.new_tournaments.take(context.peer.address):
        raise Refused("rate_limited", "too many new tournaments from your address; wait a moment")
    tournament = Tournament(
        code=code,
        title=request.title or "",
        director=context.player.id,
        director_login=context.peer.login,
        setup=setup,
        game_title=game.title,
        format=request.format,
        swiss_rounds=request.rounds if request.format == "swiss" else None,
        games=request.games,
        most_entrants=most_entrants,
        created_at=context.hall.clock.date(),
        revision=REVISION,
    )
    tournaments.save(tournament, {context.player.id: context.player.name}, context.peer)
    tournaments.created_from[code] = context.peer.address


def _most_entrants(request: to_server.CreateTournament, limits: Limits) -> int:
    """Return the most entrants that keep a tournament within the limit on its games."""
    if request.seats < 2:
        raise Refused("bad_rules", "a tournament's tables need at least two seats")
    if (request.rounds or 0) > limits.swiss_rounds:
        raise Refused("bad_rules", f"a Swiss has at most {limits.swiss_rounds} rounds")
    most = limits.entrants
    if request.format == "round_robin":
        most = min(most, limits.round_robin_entrants)
    for entrants in range(most, 1, -1):
        tables = pairing.table_count(request.format, entrants, request.seats, request.rounds)
        if tables * request.games <= limits.games_per_tournament:
            return entrants
    raise Refused("bad_rules", f"a tournament has at most {limits.games_per_tournament} games")


async def _find(context: RequestContext, typed: str) -> tuple[Tournament, dict[str, str]]:
    failed_joins, address = context.hall.usage.failed_joins, context.peer.address
    code = room_code(typed)
    if failed_joins.is_exhausted(address):
        raise Refused("rate_limited", "too many wrong codes from your address; wait a moment")
    if not context.hall.usage.tournament_requests.take(address):  # each answer lists every entrant
        raise Refused(
            "rate_limited", "too many tournament requests from your address; wait a moment"
        )
    found = await context.club.tournaments.find(code)
    context.club.require_hosted()
    if found is None:
        failed_joins.take(address)
        raise Refused("no_such_tournament", f"there is no tournament {quoted(code)}")
    return found


async def _find_as_director(context: RequestContext, typed: str) -> Tournament:
    tournament, _ = await _find(context, typed)
    _require_director(context, tournament)
    if tournament.status == "finished":
        raise Refused("not_allowed", "that tournament is over")
    return tournament.replace(director_login=context.peer.login)


def _require_director(context: RequestContext, tournament: Tournament) -> None:
    if tournament.director != context.player.id:
        raise Refused("not_allowed", "only the tournament's director can do that")


def _require_waiting(tournament: Tournament) -> None:
    if tournament.status != "waiting":
        progress = "is over" if tournament.status == "finished" else "has already started"
        raise Refused("not_allowed", f"that tournament {progress}")


def _require_vacancy(tournament: Tournament) -> None:
    if not pairing.admits_latecomer(tournament):
        if (tournament.format, tournament.status) == ("swiss", "playing"):
            raise Refused("not_allowed", "that tournament's last round has begun")
        _require_waiting(tournament)
    if len(tournament.entrants) >= tournament.most_entrants:
        limit = tournament.most_entrants
        raise Refused("room_full", f"that tournament has its limit of {limit} entrants")


async def join(context: RequestContext, request: to_server.JoinTournament) -> None:
    tournaments, player, login = context.club.tournaments, context.player, context.peer.login
    tournament, names = await _find(context, request.code)
    earlier = tournament.entrants.get(player.id)
    if not {player.id, *(() if earlier else request.also)}.isdisjoint(tournament.barred):
        raise Refused("not_allowed", "the director has removed you from that tournament")
    if earlier and (tournament.status == "finished" or earlier.login == login):
        tournaments.send_to([login], tournament, names)
        return
    if earlier is None:
        _require_vacancy(tournament)
    for other in tournaments.followed_by(login):
        if plays_in(other, login):
            raise Refused("not_allowed", f"you are in tournament {other.code}; leave it first")
    sizes = sizes_played(request.tables, tournament.setup.seats, tournament.setup.rules)
    entrant = earlier or Entrant(player=player.id, login=login, bot=player.bot, table_sizes=sizes)
    entered = tournament.with_entrant(entrant.replace(login=login, on_call=None, missing=False))
    tournaments.save(entered, {player.id: player.name}, context.peer)


async def leave(context: RequestContext, request: to_server.LeaveTournament) -> None:
    tournaments = context.club.tournaments
    tournament, _ = await _find(context, request.code)
    if context.player.id not in tournament.entrants:
        raise Refused("not_allowed", "you have not entered that tournament")
    if tournament.status == "playing":  # their last game may have just ended
        await context.club.tournament_runner.advance(tournament.code)
    if latest := tournaments.live.get(tournament.code):
        tournaments.withdraw(latest, context.player.id, "withdrew", context.peer)


async def start(context: RequestContext, request: to_server.StartTournament) -> None:
    club = context.club
    while True:  # again, if somebody came or went while the first round was being drawn
        tournament = await _find_as_director(context, request.code)
        _require_waiting(tournament)
        if len(tournament.entrants) < 2:
            raise Refused("not_allowed", "it takes at least two entrants to start")
        before = club.tournaments.live[tournament.code]
        seeded = await club.tournament_runner.seed_entrants(tournament)
        if club.tournaments.live.get(tournament.code) is before:
            break
    club.tournaments.save(seeded, asker=context.peer)
    await context.hall.journal.store()
    await club.tournament_runner.advance(tournament.code)


async def cancel(context: RequestContext, request: to_server.CancelTournament) -> None:
    context.club.tournaments.cancel(await _find_as_director(context, request.code), context.peer)


async def add_bot(context: RequestContext, request: to_server.AddTournamentBot) -> None:
    tournament, hall = await _find_as_director(context, request.code), context.hall
    _require_vacancy(tournament)
    hall.workers.require_kind(request.kind, tournament.setup)
    offer, setup = hall.workers.offer_of(request.kind), tournament.setup
    assert offer is not None
    sizes = sizes_played(offer.tables, setup.seats, setup.rules)
    entrant = Entrant(player=secrets.token_hex(8), login=None, bot=True, table_sizes=sizes)
    if offer.owner:
        if offer.owner in tournament.entrants:
            raise Refused("not_allowed", f"{offer.kind} or its owner has entered already")
        require_free_table(context, offer, offer.owner, tournament.code)
        entrant = entrant.replace(player=offer.owner, on_call=on_call.digest_of(offer))
        names = {offer.owner: offer.owner_name or offer.kind}
        context.club.tournaments.save(tournament.with_entrant(entrant), names, context.peer)
        return
    limit = hall.limits.bots_per_tournament
    if sum(bool(one.kind) for one in tournament.entrants.values()) >= limit:
        raise Refused("room_full", f"that tournament has its limit of {limit} built-in bots")
    entrant = entrant.replace(kind=request.kind)
    context.club.tournaments.save(tournament.with_entrant(entrant), asker=context.peer)


async def remove_entrant(context: RequestContext, request: to_server.RemoveEntrant) -> None:
    """Disqualify an entrant. A cheat may be found out late, so it works after the end too."""
    tournament, names = await _find(context, request.code)
    _require_director(context, tournament)
    tournament = tournament.replace(director_login=context.peer.login)
    entrant = tournament.entrants.get(request.player)
    if entrant is None:
        raise Refused("not_allowed", f"there is no entrant {quoted(request.player)}")
    if not entrant.kind and entrant.player != tournament.director:
        tournament = tournament.replace(barred=[*tournament.barred, entrant.player][-MAX_BARRED:])
    context.club.tournaments.withdraw(tournament, entrant.player, "removed", context.peer, names)
    peer = context.hall.presence.peers.get(entrant.login)
    if peer and entrant.player != tournament.director:
        context.hall.journal.send(
            peer, Notice(text="The director removed you from the tournament.")
        )
