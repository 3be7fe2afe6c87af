"""Separating a model's answer from its reasoning, which holds its secrets."""

import re

_TAGS = (
    r"(?:\w+[:_])?(?:think|thinking|thoughts?|reason|reasoning|reflect|reflection|scratchpad"
    r"|scratch_pad|analysis|monologue|plan|private|secret|internal)"
)
_OPENING = re.compile(
    rf"<\|?{_TAGS}(?:\s[^<>]{{0,200}})?\|?>|\[{_TAGS}\]|◁think▷|<\|begin_of_thought\|>"
    r"|<\|channel\|>analysis",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    rf"<\|?/{_TAGS}\s?\|?>|\[/{_TAGS}\]|◁/think▷|<\|end_of_thought\|>"
    r"|<\|channel\|>final<\|message\|>",
    re.IGNORECASE,
)
_ANSWER_TAG = re.compile(r"<(answer|move|say)>([^<]*)</\1>", re.IGNORECASE)
LONGEST_ANSWER = 4000  # characters at a reply's end, in which its answer must be


def without_reasoning(reply: str) -> str:
    """Return what follows the last closing tag, up to any tag that is never closed.

    A closing tag needs no opening one, since some servers put that in the prompt. If nothing
    follows, the answer is what came before the reasoning was opened.
    """
    first, *closed = _CLOSING.split(reply)
    answer = _OPENING.split(closed[-1] if closed else first)[0].strip()
    if not answer and (opening := _OPENING.search(first)):
        answer = first[: opening.start()].strip()
    if tagged := _ANSWER_TAG.findall(answer):
        answer = f"Answer: {tagged[-1][1].strip()}"
    return answer if len(answer) <= LONGEST_ANSWER else _last_whole_lines(answer)


def _last_whole_lines(answer: str) -> str:
    return "…\n" + answer[-LONGEST_ANSWER:].partition("\n")[2]
