"""Reading the line that a model means to say or type, without its remarks about that line."""

import json
import re
from contextlib import suppress

from playhall_bots.llm.errors import Unreadable
from playhall_bots.llm.reasoning import without_reasoning
from playhall_protocol.base import printable

_JSON_FIELDS = {"say", "text", "message"}
_MARKER = re.compile(
    r"(?:^[ \t*#>-]*|(?<=[.!?])[ *]+)(?:say|text|(?:final )?answer)\**:\**", re.IGNORECASE | re.M
)
# A quotation that ends a line, after words such as "I'll say" or "Here is my reply".
_INTRODUCED = re.compile(
    r"\b(?:I(?:'ll| will| would|'d| should)?(?: just)? (?:say|reply|respond|tell [\w ]{1,20})"
    r"|here(?:'s| is) [^:\"“\n]{1,60}|my (?:line|reply|response|message|sentence)(?: is)?)"
    r"[:,]?\s*[\"“]([^\"”\n]+)[\"”][.* ]*(?:$|[(\[])",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED = re.compile(r'[\s*]*["“]([^"”]*)["”]')
_EMPHASIS = re.compile(r"\*\*([^*]+)\*\*|(?<=\w )\*(\w+(?: \w+)?)\*")
# A remark after a sentence, with all that follows it; or words in brackets or asterisks.
_ASIDE = re.compile(
    r"(?<=[.!?]) *(?:[(\[*]|note:|(?:this|that) (?:way\b|(?:should |will )?"
    r"(?:hide|conceal|deflect|keeps? my|throws? them))).*|\(.*\)|\[.*\]|\*.*\*|[(\[*].*",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"<[/|]?[a-z]|^\W*\{", re.IGNORECASE)  # an unknown tag, or other JSON
# Words of someone who plans what to say, rather than says it.
_MUSING = re.compile(
    r"\b(?:let me (?:think|see|consider|reason)|let's (?:think|see)\b[.,:]|the user|the prompt"
    r"|I(?: should| need to| must| have to| ought to| will|'ll| want to| could|'d better)"
    r"(?: not|n't)? (?:say|lie|bluff|pretend|claim|hide|deflect|reveal|respond|reply|answer|act"
    r"|blend|accuse|avoid suspicion|keep (?:my|it|that|this))"
    r"|(?:reasoning|thoughts?|thinking|analysis|plan)\**:|^hmm+\b)",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"\bas an? (?:AI|language model)\b|\bI(?: can't| cannot| won't|(?:'m| am) (?:not able|unable)"
    r" to) (?:help with|help you with|assist|comply|fulfil|participate|engage)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?]\s+\S")
_UNMARKED_SENTENCES = 3


def line_in(reply: str) -> str:
    """Return the one line that a reply gives, or raise `Unreadable` with the reason.

    A reply marks its line with `Say:`, `Text:` or `Answer:`, in JSON, or as a quotation. With no
    mark it must be one short line, with no sign of planning in it.
    """
    answer = without_reasoning(reply).replace("\u2019", "'")
    marked = _marked_part(answer)
    line, _, more = (answer if marked is None else marked).strip().partition("\n")
    if quotation := _QUOTED.match(line):
        line = quotation[1]
    if _REFUSAL.search(line):
        raise Unreadable("it declines to play")
    wordy = len(_SENTENCE_END.findall(line)) >= _UNMARKED_SENTENCES
    if _MARKUP.search(line) or (marked is None and (more or wordy or _MUSING.search(line))):
        raise Unreadable("it may have reasoning in it, and is not one short line")
    line = _ASIDE.sub("", _EMPHASIS.sub(r"\1\2", line).removesuffix("**"))
    if not (line := " ".join(printable(line).split()).strip(" `…")):
        raise Unreadable("it has no words to say")
    return line


def _marked_part(answer: str) -> str | None:
    with suppress(ValueError, RecursionError):
        data = json.loads(answer[answer.index("{") : answer.rindex("}") + 1])
        texts = [data[name] for name in data if name.lower() in _JSON_FIELDS]
        if len(texts) == 1 and isinstance(texts[0], str):
            return texts[0]
    *before, marked = _MARKER.split(answer)
    if introduced := _INTRODUCED.findall(marked):
        return str(introduced[-1])
    return marked if before else None


def require_own_words(line: str, prompt: str, question: str) -> None:
    """Refuse a line that only repeats the request, which has secrets and whispers in it."""
    copied = line.lstrip("-# ")
    whole_lines = {one.lstrip("-# ") for one in prompt.splitlines()}
    in_question = question.endswith(copied) and " " in copied
    if copied in whole_lines or in_question or "on the private channel" in copied:
        raise Unreadable("it copies the prompt")
