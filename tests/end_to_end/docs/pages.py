"""Reading the manual: its pages, and their prose, code blocks and command lines."""

import re
import shlex

from tests.support.paths import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/README.md")])


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", text_of(page), flags=re.DOTALL)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), flags=re.DOTALL)


def shell_lines(page):
    """Each line of the page's shell blocks as its words, less comments and leading variables."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return list(filter(None, map(_words, lines)))


def quoted_commands(page):
    """The commands that the prose quotes, which may be only part of a whole line."""
    spans = re.findall(r"`([^`]+)`", prose(page))
    starts = r"(\w+=\S+ )?(playhall|python) |benchmarks\.\w"
    return [_words(span) for span in spans if re.match(starts, span)]


def _words(line):
    words = shlex.split(line, comments=True)
    while words and re.match(r"\w+=", words[0]):
        del words[0]
    return words
