"""Rated games that nobody had to play."""

from playhall_protocol.outcome import Outcome, SeatOutcome
from playhall_protocol.records import RecordPlayer
from playhall_server.storage.ratings import RatedGame


def rated_game(game, players, winner):
    """A game among these player ids, which the seat `winner` won."""
    seats = [SeatOutcome(verdict="won" if at == winner else "lost") for at in range(len(players))]
    seated = [RecordPlayer(player=player, name=player) for player in players]
    return RatedGame(game, seated, Outcome(seats=seats))
