"""A tournament's public pages, which are built again only when the tournament has changed."""

from dataclasses import dataclass
from typing import Literal

from playhall_server.club.tournaments import views
from playhall_server.club.tournaments.registry import TournamentRegistry
from playhall_server.club.tournaments.state import Tournament
from playhall_server.hall import Hall

KEPT_PAGES = 64
COUNTDOWN_STEP_MS = 250  # `next_round_ms` is at most this stale

View = Literal["latest", "all", "csv"] | int  # or the number of a round


@dataclass(frozen=True, eq=False)
class Page:
    """The same object is returned for as long as the page is unchanged."""

    body: bytes


@dataclass
class _Built:
    tournament: Tournament
    names: dict[str, str]
    body: bytes  # without `next_round_ms`, which changes by itself
    latest: tuple[int | None, Page] | None = None

    def with_countdown(self, ms: int | None) -> Page:
        step = None if ms is None else ms // COUNTDOWN_STEP_MS
        if self.latest is None or self.latest[0] != step:
            ending = f',"next_round_ms":{"null" if ms is None else ms}}}'
            self.latest = step, Page(self.body.removesuffix(b"}") + ending.encode())
        return self.latest[1]


class TournamentPages:
    def __init__(self, hall: Hall, tournaments: TournamentRegistry) -> None:
        self._hall = hall
        self._tournaments = tournaments
        self._built: dict[tuple[str, View], _Built] = {}  # the least recently read first

    async def get(self, code: str, view: View) -> Page | None:
        """Return a page as JSON or CSV, or None if there is no such tournament."""
        found = await self._tournaments.find(code, to_show=True)
        if found is None:
            return None
        await self._hall.journal.flushed()  # so that nothing is shown before it is stored
        tournament, names = found
        built = self._built.pop((code, view), None)
        if built is None or built.tournament is not tournament or built.names != names:
            built = _Built(tournament, dict(names), _render(tournament, names, view))
        self._built[code, view] = built
        if len(self._built) > KEPT_PAGES:
            del self._built[next(iter(self._built))]
        if view == "csv":
            return Page(built.body)
        return built.with_countdown(views.next_round_ms(tournament, self._hall.clock()))


def _render(tournament: Tournament, names: dict[str, str], view: View) -> bytes:
    if view == "csv":
        return views.results_csv(tournament, names).encode()
    if isinstance(view, int):
        rounds: range | None = range(view, view + 1)
    else:
        rounds = range(1, len(tournament.rounds) + 1) if view == "all" else None
    message = views.message(tournament, names, 0, rounds)
    return message.model_dump_json(exclude={"next_round_ms"}).encode()
