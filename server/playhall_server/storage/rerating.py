"""Rating the stored games again, which puts right the ratings of schemas 1 to 3."""

import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator

from playhall_engine.records.outcome import outcome_of
from playhall_protocol.records import Record
from playhall_server.storage.ratings import RatedGame, Skill, rate
from playhall_server.storage.writes import Transaction

log = logging.getLogger(__name__)

_GAMES_AT_ONCE = 200
_LOGIT_TO_PROBIT = 1 / 1.7  # the old mu was on Bradley-Terry's scale


async def rate_again(transaction: Transaction) -> None:
    """Recompute every stored rating. Nobody is added, so an erased player stays erased."""
    stored = await transaction.fetch("SELECT game, player, mu, sigma, games FROM ratings")
    if not stored:
        return
    log.info("rating the stored games again, which is done only once")
    skills: dict[str, dict[str, Skill]] = defaultdict(dict)
    async for rated in _rated_games(transaction):
        skills[rated.game] |= rate(rated, skills[rated.game])

    rows = []
    for game, player, mu, sigma, games in stored:
        skill = skills[game].get(player, Skill())
        if skill.games < games:
            # Retention has deleted some of their games, which only the old estimate remembers.
            skill = Skill(mu * _LOGIT_TO_PROBIT, sigma, games)
        rows.append((game, player, *skill, skill.rating))
    await transaction.executemany(
        "UPDATE ratings SET mu = $3, sigma = $4, games = $5, rating = $6"
        " WHERE game = $1 AND player = $2",
        rows,
    )


async def _rated_games(transaction: Transaction) -> AsyncIterator[RatedGame]:
    """Yield the stored games that are rated, oldest first."""
    query = "SELECT ended_ms, id, record FROM games WHERE (ended_ms, id) > ($1, $2) ORDER BY 1, 2"
    after = (-1, "")
    while rows := await transaction.fetch(f"{query} LIMIT {_GAMES_AT_ONCE}", *after):
        after = tuple(rows[-1])[:2]
        for _, game_id, stored in rows:
            try:
                record = Record.model_validate(json.loads(stored))
            except ValueError:  # it must not keep the rest of the database from opening
                log.warning("a damaged record was not rated", extra={"game_id": game_id})
                continue
            outcome = outcome_of(record)
            if record.players and not outcome.unrated:
                yield RatedGame(record.game, record.players, outcome)
