"""Reading claims in typed lines. None of these wordings need be among the written ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playhall_engine.reader.claims import MOST_CLAIMS, Line, read_claims
from playhall_engine.reader.vocabulary import Vocabulary
from playhall_engine.reader_training.written import parse_claims
from playhall_engine.referee.talk import check_claim
from playhall_games.avalon import AVALON
from playhall_games.werewolf import WEREWOLF

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")
ROLES = {
    AVALON: ("merlin", "assassin", "servant", "minion"),
    WEREWOLF: ("seer", "werewolf", "villager"),
}


def read(game, text, names=NAMES, **options):
    return read_claims(
        text,
        0,
        names=names,
        roles=ROLES[game],
        claim_types=game.claims,
        vocabulary=game.vocabulary,
        **options,
    )


def said(seat, text, claims=""):
    return Line(NAMES.index(seat), text, parse_claims(claims))


@pytest.mark.parametrize("game", [AVALON, WEREWOLF], ids=lambda game: game.name)
@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Bo, why did you reject?", "ask Bo"),
        ("who do u suspect Bo", "ask Bo"),
        ("Bo explain yourself", "ask Bo"),
        ("Bo, do you trust Cy?", "ask Bo"),
        ("what do you think of me Bo", "ask Bo"),
        ("Bo ok who now", "ask Bo"),
        ("Bo ur sus", "evil Bo"),
        ("i think its Bo tbh", "evil Bo"),
        ("I dont trust Bo", "evil Bo"),
        ("Bo is evl", "evil Bo"),
        ("Bo is suspicous", "evil Bo"),
        ("Bo and Cy are evil", "evil Bo, evil Cy"),
        ("nobody should trust Bo", "evil Bo"),
        ("I trust Bo", "good Bo"),
        ("I don't think Bo is evil", "good Bo"),
        ("Bo isn't lying, Cy is", "good Bo, evil Cy"),
        ("I trust Bo and Cy is evil", "good Bo, evil Cy"),
        ("Bo flipped twice, so he's evil", "evil Bo"),
        ("I’M GOOD", "good Ada"),
        ("who should I take?", ""),
        ("hi everyone!", ""),
        ("hi Bo", ""),
        ("is Bo evil?", ""),
        ("Cy says Bo is evil", ""),
        ('"Bo is evil", they said', ""),
        ("if Bo is evil we lose", ""),
        ("I don't suspect Bo", ""),
        ("it's a mistake to trust Bo", ""),
        ("I wouldn't call Bo innocent", ""),
        ("I used to trust Bo", ""),
        ("Bo is evil jk", ""),
        ("Bo is evil. Bo is good.", ""),
    ],
)
def test_lines_of_either_game(game, text, claims):
    assert list(read(game, text)) == parse_claims(claims)


@pytest.mark.parametrize(
    ("game", "text", "claims"),
    [
        (WEREWOLF, "I'm the seer, I checked Bo and they're clean", "role seer, saw-good Bo"),
        (WEREWOLF, "seer here. Bo = wolf", "role seer, saw-evil Bo"),
        (WEREWOLF, "I'm the seer and Bo is lying", "role seer, evil Bo"),
        (WEREWOLF, "I'm the seer, who do we vote?", "role seer"),
        (WEREWOLF, "Bo is a wolf, who's with me?", "evil Bo"),
        (WEREWOLF, "sure, I'm the wolf lol", ""),
        (WEREWOLF, "I know Bo is a wolf", "evil Bo"),
        (WEREWOLF, "I'm not a werewolf", "good Ada"),
        (WEREWOLF, "why me? im innocent", "good Ada"),
        (WEREWOLF, "as seer i can tell you Bo is a wolf", "role seer, saw-evil Bo"),
        (WEREWOLF, "im not a wolf im the seer", "role seer, good Ada"),
        (WEREWOLF, "claiming seer. got a hit on bo, hes a wolf", "role seer, saw-evil Bo"),
        (WEREWOLF, "I saw Bo typing, he's a wolf", "evil Bo"),
        (WEREWOLF, "one of bo and cy is lying, lets hang cy", "vote Cy"),
        (WEREWOLF, "ok ok i lied im not the seer, just a villager fishing", "role villager"),
        (WEREWOLF, "di vote cy with me yeah?", "vote Cy"),
        (WEREWOLF, "i wouldnt say bo is innocent", ""),
        (WEREWOLF, "leave bo alone, cy is way more sus", "good Bo, evil Cy"),
        (AVALON, "wtf bo u failed that", "evil Bo"),
        (AVALON, "thinking me bo and di, any objections?", "team Ada Bo Di"),
        (AVALON, "me + di ok?", "team Ada Di"),
        (WEREWOLF, "bo out", "vote Bo"),
        (WEREWOLF, "I'm not the seer", ""),
        (WEREWOLF, "lets vote Bo", "vote Bo"),
        (WEREWOLF, "don't vote Bo", ""),
        (WEREWOLF, "I'm Merlin", ""),
        (AVALON, "I'm Merlin", "role merlin"),
        (AVALON, "send me and Bo", "team Ada Bo"),
        (AVALON, "dont put Bo on the team", "evil Bo"),
        (AVALON, "the lady says Cy is a spy", "saw-evil Cy"),
        (AVALON, "vote for Bo's team", ""),
    ],
)
def test_lines_of_one_game(game, text, claims):
    assert list(read(game, text)) == parse_claims(claims)


def test_a_role_that_is_not_in_play_is_not_claimed():
    assert all(claim.type != "role" for claim in read(WEREWOLF, "I'm the guard"))


@pytest.mark.parametrize(
    ("text", "claims"), [("kill Bo", "vote Bo"), ("lets eat Cy", "vote Cy"), ("Di", "vote Di")]
)
def test_a_plan_for_the_night_is_a_vote(text, claims):
    assert list(read(WEREWOLF, text, private=True)) == parse_claims(claims)


@pytest.mark.parametrize(
    ("earlier", "text", "claims"),
    [
        (said("Cy", "Bo is a wolf", "evil Bo"), "me too", "evil Bo"),
        (said("Cy", "I checked Bo: a wolf", "saw-evil Bo"), "+1", "evil Bo"),
        (said("Cy", "I'm a villager", "role villager"), "me too", "role villager"),
        (said("Cy", "I'm the seer", "role seer"), "I agree", ""),
        (said("Cy", "vote Ada", "vote Ada"), "agreed", ""),
        (said("Cy", "what about Bo?"), "he's lying", "evil Bo"),
        (said("Cy", "Ada is a wolf", "evil Ada"), "you're lying", "evil Cy"),
        (said("Cy", "Ada is a wolf", "evil Ada"), "why do you say that?", "ask Cy"),
        (said("Ada", "I'm the seer", "role seer"), "jk jk im not the seer", "role villager"),
        (said("Ada", "I'm the seer", "role seer"), "Bo is a wolf", "saw-evil Bo"),
    ],
)
def test_a_line_that_leans_on_the_last(earlier, text, claims):
    assert list(read(WEREWOLF, text, recent=[earlier])) == parse_claims(claims)


@pytest.mark.parametrize("text", ["he's lying", "you're lying", "me too"])
def test_with_no_earlier_line_it_is_about_nobody(text):
    assert read(WEREWOLF, text) == ()


@pytest.mark.parametrize(
    ("vocabulary", "text", "claims"),
    [
        (Vocabulary(), "I'm the ship doctor and Bo is sus", "role ship_doctor, evil Bo"),
        (Vocabulary(), "Bo is a xeno", ""),
        (Vocabulary(roles={"alien": ["xeno"]}, evil_roles=["alien"]), "Bo is a xeno", "evil Bo"),
        (Vocabulary(roles={"ship_doctor": ["medic"]}), "im the medic", "role ship_doctor"),
        (Vocabulary(), "Bo, why?", ""),  # this game has no ask
    ],
)
def test_a_plug_ins_words(vocabulary, text, claims):
    roles, types = ("ship_doctor", "alien"), ("role", "side")
    heard = read_claims(text, 0, names=NAMES, roles=roles, claim_types=types, vocabulary=vocabulary)
    assert list(heard) == parse_claims(claims)


WORDS = st.sampled_from(
    "Ada Bo Cy Ed I me you he they is am not and or , . ? : \" 's evil good seer wolf merlin "  # noqa: SIM905
    "vote send trust checked why if said too doubt no it the + result on".split()
)
TEXTS = st.text(max_size=500) | st.lists(WORDS, max_size=30).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    game=st.sampled_from([AVALON, WEREWOLF]),
    text=TEXTS,
    earlier=TEXTS,
    names=st.just(NAMES) | st.lists(st.text(max_size=20) | WORDS, min_size=5, max_size=5),
)
def test_any_text_gives_only_claims_that_could_be_sent(game, text, earlier, names):
    engine = game.start(5)
    claims = read_claims(
        text,
        0,
        names=names,
        roles=engine.roles_in_play(),
        claim_types=game.claims,
        vocabulary=game.vocabulary,
        recent=[Line(1, earlier)],
    )
    assert len(set(claims)) == len(claims) <= MOST_CLAIMS
    for claim in claims:
        check_claim(game, engine, 0, claim)
