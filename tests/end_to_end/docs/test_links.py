"""Every link and every path that the docs give leads somewhere."""

import re

import pytest

from tests.end_to_end.docs.pages import PAGES, name_of, prose
from tests.support.paths import ROOT

FOLDERS = "benchmarks|bots|clients|deploy|docs|engine|examples|games|protocol|server|tests"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_resolve(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


# The changelog also names files that have been removed.
@pytest.mark.parametrize("page", [one for one in PAGES if one.name != "CHANGELOG.md"], ids=name_of)
def test_named_source_files_exist(page):
    sources = [
        file.as_posix()
        for folder in FOLDERS.split("|")
        for file in (ROOT / folder).rglob("*.*")
        if "node_modules" not in file.parts
    ]
    named = re.findall(r"`([\w/]+/\w+\.(?:py|tsx?|css))`", prose(page))
    assert [path for path in named if not any(file.endswith(path) for file in sources)] == []
