"""What a typed line asks, and whom it hails. Ada, in seat 0, types them all."""

import random

import pytest

from playhall_bots.social.questions import read_line
from playhall_games.avalon import AVALON
from playhall_games.werewolf import WEREWOLF
from playhall_protocol.talk import Chat

NAMES = ["Ada", "Bo", "Cy", "Chidi", "Emeka"]

# By topic. A line that hails Bo has a star before it.
EITHER_GAME = {
    "greeting": "hi everyone! | *hello Bo | heyyy | gl hf | good morning all | *yo Bo"
    " | nice to meet you all",
    "how_are_you": "*Bo how are you? | hows it going guys | anyone here? | whats up",
    "thanks": "*thanks Bo | ty | *ok thank you Bo",
    "praise": "gg | *nice one Bo | well played",
    "joke": "lol | hahaha | tell me a joke",
    "insult": "*Bo you are so dumb | shut up",
    "agreement": "i agree | yeah makes sense | good point",
    "disagreement": "no way | thats wrong | i disagree",
    "alliance": "*Bo we should work together",
    "dismay": "oh no | that went badly",
    "no_idea": "idk | no clue tbh",
    "identity": "*Bo are you a bot? | r u real",
    "help": "help | what can i ask you",
    "suspects": "*who do u suspect Bo | *Bo who's sus | any suspects? | whos evil"
    " | who do you think it is"
    " | *Bo, who do you not trust | anyone acting weird? | who is lying | *Bo who do you suspcet"
    " | who are the bad guys | *@Bo who seems off to you | whos the most suspicious",
    "trusts": "*Bo who do you trust | who can i trust? | whos safe | *woh do you turst Bo",
    "opinion": "*Bo what do you think of Cy | is Cy evil? | *Bo do you trust me | what about Chidi"
    " | thoughts on emeka? | am i sus | *Bo why do you suspect me | can we trust Cy | why me"
    " | *Bo, how do you feel about Cy | *Bo do you think im lying",
    "thoughts": "*Bo? | *Bo what do you think | *wbu Bo | *Bo say something | *you're quiet Bo"
    " | any ideas?",
    "side": "*Bo are you good | *are you evil Bo? | *Bo can i trust you | why should i believe you"
    " | *Bo whose side are you on | *Bo defend yourself | prove it | *Bo are you lying to me",
    "role": "*Bo what is your role | *whats ur role Bo? | *Bo what are you | *Bo claim",
    "why": "why? | why tho | *Bo explain yourself | how come | what makes you say that | why Cy?"
    " | wdym | based on what | *Bo why do you think Cy is evil | whyyy",
    "how_sure": "are you sure about that | are you sure? | really? | how confident are you",
    "why_vote": "*Bo, why did you reject? | *why'd you vote no Bo | *Bo why did u vote for Cy"
    " | why did Bo reject | *y u rejct Bo | *Bo explain your vote | *Bo why vote me",
    "recap": "what happened | whats the score | whose turn is it | who died | whos left"
    " | who voted no",
    "rules": "how do i play | how do we win? | what happens if its a tie | im new here"
    " | what are the rules",
    "advice": "what should i do | who should i vote for | whats the plan | should i approve?"
    " | who do we vote",
    "vote": "*Bo who are you voting for | *Bo will you approve? | *Bo how will you vote",
    "accusation": "*Bo ur sus | Cy is evl | i think its Cy tbh | I dont trust Cy | liar"
    " | *Bo you're lying",
    "vouching": "I trust Cy | Cy is good | *i believe you Bo | dont vote Cy",
    "plea": "trust me | im good i swear | its not me | pls dont vote me",
    "order": "lets vote Cy | *Bo vote for Cy | everyone approve this | vote Chidi out",
    "unknown": "purple monkey dishwasher | what is the capital of france? | 你好吗",
}
AVALON_ONLY = {
    "team_advice": "*Bo, give me a team | who should I take? | *Bo who would you send"
    " | who do i pick"
    ""
    " | what team should i propose",
    "team_suggestion": "send me and Cy | *Bo take me | put me on the team | me and Cy",
    "why_team": "*Bo why did you pick Cy | why that team | *Bo why didnt you take me"
    " | why am i not on the team",
    "vote": "is this team ok? | *Bo what do you think of this team | *Bo do you like my team",
    "accusation": "*Bo dont take Cy | *Bo stop lying",
    "card": "*Bo did you fail that | who failed the quest?",
    "role": "*Bo are you merlin",
    "who_has_role": "who is merlin | is Cy percival?",
    "rules": "what does merlin do | whats the lady of the lake | what is percival"
    " | how many evil are there",
    "checks": "*Bo what did the lady show you",
}
WEREWOLF_ONLY = {
    "side": "*Bo are you a wolf | *r u the mafia Bo",
    "suspects": "who is the werewolf | whos the wolf",
    "kill": "who should we kill | lets eat Cy | who do we get tonight | kill Cy",
    "why_death": "why did nobody die | why was Cy killed",
    "checks": "*Bo who did you check | *Bo what did you see last night",
    "role": "*Bo are you the seer?",
    "who_has_role": "whos the seer? | seer pls come out | has anyone claimed",
    "rules": "what does the seer do | how does the guard work | can the dead talk",
}


def read(text, game):
    return read_line(Chat(name="Ada", seat=0, text=text), NAMES, game.vocabulary)


@pytest.mark.parametrize(
    ("game", "examples"),
    [
        (AVALON, EITHER_GAME),
        (AVALON, AVALON_ONLY),
        (WEREWOLF, EITHER_GAME),
        (WEREWOLF, WEREWOLF_ONLY),
    ],
)
def test_each_line_gets_its_topic_and_its_hearer(game, examples):
    wrong = {}
    for topic, lines in examples.items():
        for typed in lines.split(" | "):
            hailed, questions = read(typed.lstrip("*"), game)
            found = [one.topic for one in questions], hailed
            if found != ([topic], (1,) if typed.startswith("*") else ()):
                wrong[typed] = found
    assert wrong == {}


def test_two_questions_in_a_line_are_both_read():
    hailed, questions = read("Bo and Cy, are you good? who do you suspect?", AVALON)
    assert (hailed, [one.topic for one in questions]) == ((1, 2), ["side", "suspects"])


def test_any_text_is_read_as_something():
    rng = random.Random(0)
    pieces = [*NAMES, *"?.,@'{}~\\ 😀", "why", "you", "and", "did", "seer", "S", "not", "me"]
    for _ in range(500):
        assert read(" ".join(rng.choices(pieces, k=rng.randint(1, 12))), WEREWOLF).questions
