from playhall_engine.installed import find_game
from playhall_engine.referee.referee import PlayedMove, Referee
from playhall_engine.stream import ZERO_SEED
from playhall_games.duel.models import Throw
from playhall_protocol.codec import encode
from playhall_protocol.finished_games import GameReplay
from playhall_server.finished_games.replays import replay_json


async def test_a_replay_lays_out_each_step_with_the_hands_and_no_moves():
    game = find_game("rps")
    referee = Referee(game.start(2, game.parse_rules(2, {"rounds": 1})), game_id="0" * 32)
    referee.play(PlayedMove(0, Throw(choice="paper")))
    referee.play(PlayedMove(1, Throw(choice="rock")))

    stored = encode(referee.record(ZERO_SEED), "json").decode()
    steps = GameReplay.model_validate_json(await replay_json(stored)).steps

    _, half_way, end = (step.words.layout for step in steps)
    chosen = {row.label: [c.text for c in row.pieces if c.highlighted] for row in half_way.hand}
    assert chosen == {"{0}": ["paper"]}
    assert not any(card.moves for row in half_way.hand for card in row.pieces)
    assert [seat.counters[0].value for seat in end.seats] == ["1", "0"]
