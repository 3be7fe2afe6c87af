"""The claim board, which the server keeps, and claims in the game's words."""

from itertools import groupby

from rich.text import Text

from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.ui.text import GREY, beside, wrapped
from playhall_protocol.base import printable
from playhall_protocol.talk import BoardClaim

SPEAKER_WIDTH = 20


def role_title(role: str) -> str:
    return printable(role).replace("_", " ").title()


def standing(board: list[BoardClaim]) -> list[BoardClaim]:
    """Return the public claims that their makers have not contradicted."""
    return [said for said in board if said.to is None and said.changed_at is None]


def claim_board(board: list[BoardClaim], roster: Roster, width: int) -> list[Text]:
    """Draw each seat's public claims. One that its maker has contradicted is struck out."""
    rows = []
    for seat, own in groupby((said for said in board if not said.to), lambda said: said.seat):
        claims = Text(" ").join(_claim(said, roster) for said in own)
        speaker = roster.label(seat, SPEAKER_WIDTH - 1)
        rows += beside([speaker], SPEAKER_WIDTH, wrapped(claims, width - SPEAKER_WIDTH))
    return rows or [Text("Nobody has claimed anything yet.", GREY)]


def _claim(said: BoardClaim, roster: Roster) -> Text:
    sentence = roster.fill(said.text)
    if said.changed_at is None:
        return Text(sentence)
    return Text.assemble("(Earlier: ", (sentence, "strike"), ")", style=GREY)
