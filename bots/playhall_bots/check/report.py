"""The check's report, as JSON or as text."""

import textwrap

from pydantic import BaseModel, Field

from playhall_bots.check.findings import Finding

WIDTH = 80
_RESUME_TEXT = {
    True: "It took its seat back after a dropped connection.",
    False: "It did not take its seat back after a dropped connection.",
    None: "It did not get far enough to have its connection dropped.",
}


class CheckReport(BaseModel):
    passed: bool
    game: str
    games: int = Field(description="Played to the end")
    moves: int = Field(description="Legal ones that the bot made")
    resumed: bool | None = Field(description="Null if its connection was never dropped")
    faults: list[Finding]
    remarks: list[Finding]

    def as_text(self) -> str:
        sections = [_explain("FAULT", fault) for fault in self.faults]
        sections += [_explain("Remark", remark) for remark in self.remarks]
        verdict = "PASSED" if self.passed else f"FAILED with {_count(len(self.faults), 'fault')}"
        play = f"finished {_count(self.games, 'game')} and made {_count(self.moves, 'legal move')}"
        sections.append(f"{verdict}. In {self.game}, the bot {play}.\n{_RESUME_TEXT[self.resumed]}")
        return "\n\n".join(sections)


def _explain(severity: str, finding: Finding) -> str:
    times = f" ({finding.count} times)" if finding.count > 1 else ""
    lines = [textwrap.fill(f"{severity}: {finding.problem}{times}", WIDTH)]
    lines += [
        textwrap.fill(line, WIDTH, initial_indent="  ", subsequent_indent="    ")
        for line in (*finding.example, f"Fix: {finding.fix}")
    ]
    return "\n".join(lines)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
