"""What Playhall itself says is read back from the text alone."""

import random

import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import load_bot
from playhall_engine.reader.claims import Line, read_claims
from playhall_engine.reader_training.written import parse_claims
from playhall_games.avalon import AVALON
from playhall_games.werewolf import WEREWOLF
from playhall_protocol.talk import RoleClaim, VoteClaim

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Seat 6", "Mary Reed", "Bo 2", "Иван")
COURT = {"roles": ["merlin", "percival", "assassin", "morgana", "mordred", "oberon"]}
TABLES = [(AVALON, 5, {}), (AVALON, 7, {"lady": True}), (WEREWOLF, 5, {}), (WEREWOLF, 9, {})]


def read(game, engine, names, text, seat, **options):
    return read_claims(
        text,
        seat,
        names=names,
        roles=engine.roles_in_play(),
        claim_types=game.claims,
        vocabulary=game.vocabulary,
        **options,
    )


@pytest.mark.parametrize(("game", "seats", "options"), [*TABLES, (AVALON, 10, COURT)])
def test_a_narrators_claim_is_read_back(game, seats, options):
    names = (*NAMES, "Will")[:seats]
    engine = game.start(seats, game.parse_rules(seats, options))
    narrator = game.narrator(engine.rules, names)
    claims = parse_claims("good Ada, team Bo, team Ada Bo, team Ada Cy Di")
    claims += [RoleClaim(role=role) for role in engine.roles_in_play()]
    for claim in parse_claims("evil Bo, good Bo, saw-evil Bo, saw-good Bo, vote Bo, ask Bo"):
        claims += [claim.model_copy(update={"seat": seat}) for seat in range(1, seats)]
    for claim in claims:
        if claim.type in game.claims:
            text = narrator.claim(claim)
            assert read(game, engine, names, text, 0) == (claim,), text


def is_heard(claim, claims):
    """A vote will do for an accusation, since bots weigh the two alike."""
    accuses = claim.type == "side" and claim.evil
    return claim in claims or (accuses and VoteClaim(seat=claim.seat) in claims)


def misread_lines(game, seats, options, seed):
    """Yield each line of a game between bots, with the sent claim that is not heard in it."""
    kind = load_bot("sleuth" if game is AVALON else "elder")
    rngs = [random.Random(f"{seed} {seat}") for seat in range(seats)]
    bots = [kind.bot_class() for _ in range(seats)]
    played = play_game(game.name, game.parse_rules(seats, options), bots, bytes([seed]) * 32, rngs)
    names = [f"Seat {seat}" for seat in range(seats)]
    earlier = []
    for line in played.talk:
        recent = [heard for to, heard in earlier if to in (None, line.to)]
        claims = read(
            game,
            played.referee.engine,
            names,
            line.text,
            line.seat,
            recent=recent,
            private=line.to is not None,
        )
        earlier.append((line.to, Line(line.seat, line.text, claims)))
        if line.claim and not is_heard(line.claim, claims):
            yield line.text, line.claim, claims


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_a_bots_claim_is_heard_in_its_words(game, seats, options):
    assert [line for seed in range(8) for line in misread_lines(game, seats, options, seed)] == []
