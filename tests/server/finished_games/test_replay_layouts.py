from playhall import Layout, Narrator
from playhall_engine.installed import find_game
from playhall_engine.referee.referee import PlayedMove, Referee
from playhall_engine.stream import ZERO_SEED
from playhall_games.duel.models import Throw
from playhall_games.duel.narrator import RpsNarrator
from playhall_protocol.codec import encode
from playhall_protocol.finished_games import GameReplay
from playhall_server.finished_games.replays import replay_json


async def replayed():
    game = find_game("rps")
    referee = Referee(game.start(2, game.parse_rules(2, {"rounds": 1})), game_id="0" * 32)
    referee.play(PlayedMove(0, Throw(choice="paper")))
    referee.play(PlayedMove(1, Throw(choice="rock")))

    stored = encode(referee.record(ZERO_SEED), "json").decode()
    return GameReplay.model_validate_json(await replay_json(stored)).steps


async def test_a_replay_lays_out_each_step_with_the_hands_and_no_moves():
    _, half_way, end = (step.words.layout for step in await replayed())
    chosen = {row.label: [c.text for c in row.pieces if c.highlighted] for row in half_way.hand}
    assert chosen == {"{0}": ["paper"]}
    assert not any(card.moves for row in half_way.hand for card in row.pieces)
    assert [seat.counters[0].value for seat in end.seats] == ["1", "0"]


async def test_a_replay_tells_the_secrets_of_every_seat_once(monkeypatch):
    def table_layout(self, table, seat, private, moves):
        return Layout(secrets=[] if seat is None else [f"Spy {seat}.", "Hush."])

    monkeypatch.setattr(RpsNarrator, "table_layout", table_layout)
    monkeypatch.setattr(RpsNarrator, "private", lambda *_: ["Hush."])

    words = (await replayed())[0].words

    assert list(map(list, words.privates)) == [["Spy 0.", "Hush."], ["Spy 1.", "Hush."]]


async def test_fields_are_listed_only_where_no_hand_is_drawn(monkeypatch):
    monkeypatch.setattr(RpsNarrator, "private", Narrator.private)

    start, half_way, _ = (step.words for step in await replayed())

    assert list(start.privates[0]) == ["Pending: none"]
    assert half_way.layout.hand
    assert not any(half_way.privates)
