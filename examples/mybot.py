from playhall import Bot, WhotTurn


class MyBot(Bot):
    """Plays its highest card, keeps Whots for last, and goes to market only when it must."""

    games = ("whot",)

    def choose(self, turn: WhotTurn):
        plays = [move for move in turn.moves if move.type == "play"]
        if not plays:
            return {"type": "draw"}
        return max(plays, key=lambda play: int(play.card.split("-")[1]) % 20)
