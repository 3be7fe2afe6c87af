"""Separating a model's answer from its reasoning, which holds its secrets."""

import re

from playhall_protocol.base import printable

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
_MARKUP = re.compile(r"<[/|]?[a-z]|^\W*\{", re.IGNORECASE)  # an unknown tag, or JSON
_MARKED_LINE = re.compile(
    r"(?:^[ \t*#>-]*|(?<=[.!?])[ *]+)(?:say|text|(?:final )?answer)\**:\**", re.IGNORECASE | re.M
)
# Words of someone who plans what to say, rather than says it.
_MUSING = re.compile(
    r"\b(?:let me (?:think|see|consider|reason)|let's (?:think|see)\b[.,:]|the user|the prompt"
    r"|I(?: should| need to| must| have to| ought to| will|'ll| want to| could|'d better)"
    r"(?: not|n't)? (?:say|lie|bluff|pretend|claim|hide|deflect|reveal|respond|reply|answer|act"
    r"|blend|accuse|avoid|keep)|(?:reasoning|thoughts?|thinking|analysis|plan)\**:|^hmm+\b)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?]\s+\S")
_UNMARKED_SENTENCES = 3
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


def line_in(reply: str) -> str | None:
    """Return the one line of text that a reply gives, or None if it may be mixed with musing.

    That is the line after its last `Say:`, `Text:` or `Answer:`. Without any, it is the whole reply
    if that is a short line with no sign of planning in it.
    """
    *musing, answer = _MARKED_LINE.split(without_reasoning(reply))
    line, _, more = answer.strip().partition("\n")
    wordy = len(_SENTENCE_END.findall(line)) >= _UNMARKED_SENTENCES
    if _MARKUP.search(line) or (not musing and (more or wordy or _MUSING.search(line))):
        return None
    if quotation := re.match(r'["“]([^"”]*)["”](?:\W*$|\s*[(—-])', line):
        line = quotation[1]
    return printable(line).strip(" *`…") or None


def is_copied(line: str, prompt: str, question: str) -> bool:
    """Return whether a line only repeats the request, which has secrets and whispers in it."""
    copied = line.lstrip("-# ")
    whole_lines = {one.lstrip("-# ") for one in prompt.splitlines()}
    in_question = question.endswith(copied) and " " in copied
    return copied in whole_lines or in_question or "on the private channel" in copied
