"""The talk in one game: making and reading lines, retracting them, and the claim board."""

from collections.abc import Iterable, Sequence, Sized
from functools import cached_property
from typing import Any

from playhall_engine.engine import AnyEngine
from playhall_engine.installed import find_game
from playhall_engine.narrator import Narrator
from playhall_engine.reader.claims import read_claims
from playhall_engine.referee.claim_board import claim_board, in_own_voice
from playhall_engine.referee.talk import check_claim, hearers, line_outside_game, pick_channel
from playhall_engine.referee.transcript import Hearer, Transcript, claims_in
from playhall_engine.turn import seat_names
from playhall_protocol.base import placeholders, with_names
from playhall_protocol.errors import Refused
from playhall_protocol.talk import EVERYONE, BoardClaim, BoardRow, Chat, Claim
from playhall_protocol.to_server import Say

CLAIMS_PER_SEAT = 300  # in one game, so that a record's talk is bounded


class TableTalk:
    """A referee's talk. `moves` is its growing list of moves, by which lines are dated."""

    def __init__(
        self, engine: AnyEngine, game_id: str | None, moves: Sized, *, claims_only: bool
    ) -> None:
        self.transcript = Transcript(engine.seats, claims_only=claims_only)
        self.events_at: dict[int, int] = {}  # by a line's `at`: how many events came before it
        self.aborted = False
        self._engine, self._game = engine, find_game(engine.game)
        self._game_id, self._moves = game_id, moves

    @property
    def _running(self) -> bool:
        return not self.aborted and self._engine.result is None

    @cached_property
    def _narrator(self) -> Narrator[Any]:
        return self._game.narrator(self._engine.rules, placeholders(self._engine.seats))

    def make_line(
        self, seat: int | None, say: Say, name: str, player: str | None, names: Sequence[str]
    ) -> Chat:
        """Return the line that a seat or a spectator asks to say, or raise `Refused`.

        Nothing changes until `add_line`. `names` are by seat.
        """
        if not self._running:
            return line_outside_game(seat, say, name, player)
        if say.decoy and (seat is None or say.to in (None, EVERYONE)):
            raise Refused("not_allowed", "a decoy is a seat's line to a channel other than all")
        channel = say.to if say.decoy else pick_channel(self._engine.channels(seat), say.to)
        text = say.text
        if say.claim:
            check_claim(self._game, self._engine, seat, say.claim)
            if seat is not None and self.transcript.claims_made(seat).total() >= CLAIMS_PER_SEAT:
                limit = f"you have made the {CLAIMS_PER_SEAT} claims that a seat may in one game"
                raise Refused("not_allowed", f"{limit}; plain chat still works")
            text = text or with_names(self._narrator.claim(say.claim), names)
        line = Chat(
            name=name,
            player=player,
            seat=seat,
            text=text or "",
            claim=say.claim,
            decoy=say.decoy,
            to=None if channel == EVERYONE else channel,
            game_id=self._game_id,
            at=len(self._moves),
        )
        if seat is None or say.claim or say.plain or not self._game.claims:
            return line
        heard = self._read(seat, line, names)
        words = tuple(self._as_heard(claim, seat, line.to) for claim in heard)
        return line.model_copy(update={"heard": heard, "heard_words": words})

    def _as_heard(self, claim: Claim, seat: int, to: str | None) -> str:
        """Word a heard claim. The narrator's ask or vote would put other words in the line."""
        if claim.type == "ask":
            return f"A question to {self._narrator.names[claim.seat]}."
        if claim.type == "vote" and to is not None:
            return f"Target {self._narrator.names[claim.seat]}."
        return in_own_voice(claim, seat, self._narrator)

    def _read(self, seat: int, line: Chat, names: Sequence[str]) -> tuple[Claim, ...]:
        """Return the claims in a line, from nothing but what all its hearers know."""
        made, to = self.transcript.claims_made(seat), line.to
        left = CLAIMS_PER_SEAT - (made.total() if to else made[None])  # whispers must not show
        claims = read_claims(
            line.text,
            seat,
            names=names,
            roles=self._engine.roles_in_play(),
            claim_types=self._game.claims,
            vocabulary=self._game.vocabulary,
            recent=self.transcript.context(to, hearers(self._engine, line)),
            private=to is not None,
        )
        return claims if len(claims) <= left else ()

    def add_line(self, line: Chat) -> list[int]:
        """Add a line to the game's talk, and return the seats that hear it."""
        audience = hearers(self._engine, line)
        self.transcript.add(line, audience)
        self.events_at[len(self._moves)] = len(self._engine.events)
        return [seat for seat in audience if seat is not None]

    def retract(self, seat: int) -> tuple[Chat, list[int]]:
        """Withdraw what was heard in a seat's latest line. Return it, and the seats that heard it.

        A seat that can no longer speak on that channel is refused, since this would be a signal.
        """
        if not self._running:
            raise Refused("not_allowed", "no game is running")
        if not (latest := self.transcript.retractable(seat)).decoy:
            pick_channel(self._engine.channels(seat), latest.to or EVERYONE)
        line, audience = self.transcript.retract(seat)
        return line, sorted(hearer for hearer in audience if hearer is not None)

    def board(self, hearer: Hearer) -> list[BoardClaim]:
        """Return the claim board as far as `hearer` has heard."""
        return claim_board(claims_in(self.transcript.heard[hearer]), self._narrator)

    def public_board(self) -> list[BoardClaim]:
        """Return the claim board of the lines that everyone heard."""
        lines = [line for line in self.transcript.heard[None] if line.to is None]
        return claim_board(claims_in(lines), self._narrator)

    def board_rows(self, speaker: int, audience: Iterable[Hearer]) -> dict[Hearer, BoardRow]:
        """Return a speaker's row of the board, by hearer. Those who heard the same share one."""
        rows: dict[Hearer, BoardRow] = {}
        by_lines: dict[tuple[int, ...], BoardRow] = {}
        for hearer in audience:
            lines = [line for line in self.transcript.heard[hearer] if line.seat == speaker]
            if (key := tuple(map(id, lines))) not in by_lines:
                claims = claim_board(claims_in(lines), self._narrator)
                by_lines[key] = BoardRow(seat=speaker, claims=claims)
            rows[hearer] = by_lines[key]
        return rows

    def say(self, seat: int, say: Say, player: str | None = None) -> tuple[Chat, list[int]]:
        """Make and add a line in a game whose seats have no names. Return it, and who hears it."""
        names = seat_names(self._engine.seats)
        line = self.make_line(seat, say, names[seat], player, names)
        return line, self.add_line(line)
