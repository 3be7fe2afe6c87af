import json

from playhall_bots.arena.match import Match
from playhall_bots.random_bot import RandomBot
from playhall_engine.installed import find_game


class Talker(RandomBot):
    def talk(self, turn):
        if turn.result:
            return [{"text": "Good game"}]
        if not any(line.seat == turn.seat for line in turn.talk):
            return [{"text": "Fine soirée", "to": "wolves"}, {"text": "I am the seer"}]
        return None


def test_a_transcript_has_the_seats_and_all_that_happened_and_the_record_has_no_text():
    rules, bots = find_game("werewolf").parse_rules(5), ("talker", *["random"] * 4)
    match = Match("werewolf", rules, bots, 1, 0, True, None, True, {0: "werewolf"})
    outcome = match.play(0, [Talker, *[RandomBot] * 4])
    told, record = json.loads(outcome.transcript), json.loads(outcome.record)
    seat, log = match.seating(0).index(0), told["log"]

    assert told["seats"][seat] == {
        "seat": seat,
        "bot": "talker",
        "role": "werewolf",
        "side": "wolves",
    }
    assert (told["number"], told["result"]) == (1, record["result"])
    assert log[0] == {"type": "talk", "seat": seat, "to": "wolves", "text": "Fine soirée"}
    assert (log[1]["to"], log[1]["claims"]) == ("all", [{"type": "role", "role": "seer"}])
    assert [entry["type"] for entry in log[2:8]] == ["move"] * 5 + ["event"]
    assert [[one["seat"], one["move"]] for one in log if one["type"] == "move"] == record["moves"]
    assert (log[-2]["text"], log[-1]["type"]) == ("Good game", "ending")
    assert all(entry["text"] for entry in log)
    assert "soirée" in outcome.transcript and "soir" not in outcome.record
