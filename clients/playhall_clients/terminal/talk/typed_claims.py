"""Finding the claim in a plainly typed line, such as "Bo is evil" or "why, Bo?"."""

import re
from collections.abc import Sequence

from playhall_protocol.talk import (
    AskClaim,
    Claim,
    RoleClaim,
    SawClaim,
    SideClaim,
    TeamClaim,
    VoteClaim,
)

_EVIL = r"evil|bad|lying|a liar|sus|suspicious|a spy|a traitor|a (?:were)?wolf"
_GOOD = r"good|clean|innocent|safe|honest|loyal|human"
_SIDE = rf"(?P<denied>not )?(?:(?P<evil>{_EVIL})|{_GOOD})"
_SEAT = r"<(?P<seat>\d+)>"
_SAW = r"(?:i (?:saw|checked|inspected)|(?:the )?\w+ (?:showed|says|told)(?: me)?)(?: that)?"
_THINK = r"(?:i (?:think|bet|believe) (?:that )?)?"


def read_claim(line: str, names: Sequence[str], roles: Sequence[str], speaker: int) -> Claim | None:
    """The claim that the whole line makes, if it plainly makes one. `names` are by seat."""
    text = _with_seats(line, names)
    asks = line.rstrip().endswith("?")
    if found := re.fullmatch(rf"(?:why|what do you think|what about you) {_SEAT}", text) or (
        re.fullmatch(rf"{_SEAT} (?:why|what do you think)", text)
        or (asks and re.fullmatch(_SEAT, text))
    ):
        return AskClaim(seat=int(found["seat"]))
    if asks:
        return None
    if found := re.fullmatch(r"i(?:'?m| am) (?:the |an? )?(.+)", text):
        role = next((role for role in roles if role.replace("_", " ") == found[1]), None)
        return RoleClaim(role=role) if role else None
    if found := re.fullmatch(rf"{_SAW} {_SEAT}(?:'s| is| was| as)? {_SIDE}", text):
        return SawClaim(seat=int(found["seat"]), evil=_says_evil(found))
    if found := re.fullmatch(rf"{_THINK}{_SEAT}(?:'s| is| seems| looks) {_SIDE}", text):
        return SideClaim(seat=int(found["seat"]), evil=_says_evil(found))
    if found := re.fullmatch(rf"i (?:(?P<evil>suspect|accuse|don't trust)|trust) {_SEAT}", text):
        return SideClaim(seat=int(found["seat"]), evil=bool(found["evil"]))
    if found := re.fullmatch(rf"(?:let's |i )?vote (?:for |out )?{_SEAT}(?: out)?", text):
        return VoteClaim(seat=int(found["seat"]))
    if found := re.fullmatch(r"(?:let's )?(?:send|take)((?: (?:<\d+>|me|and))+)", text):
        team = {int(seat) for seat in re.findall(r"\d+", found[1].replace("me", str(speaker)))}
        return TeamClaim(team=tuple(sorted(team))) if team else None
    return None


def _says_evil(found: re.Match[str]) -> bool:
    return bool(found["evil"]) != bool(found["denied"])


def _with_seats(line: str, names: Sequence[str]) -> str:
    """In lower case and without punctuation, with <3> for the name of seat 3."""
    seats = {name.casefold(): seat for seat, name in enumerate(names)}
    longest_first = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    text = re.sub(
        rf"(?<!\w)({longest_first})(?!\w)|[<>]",
        lambda found: f"<{seats[found[1]]}>" if found[1] else " ",
        line.casefold(),
    )
    return (
        " ".join(re.sub(r"[.,:!?]", " ", text).split()).replace("’", "'").replace("isn't", "is not")
    )
