"""Carrying out `playhall arena`: starting or resuming a run, and saying how it ended."""

import tempfile
from functools import partial
from pathlib import Path

import typer

from playhall.commands.arena.flags import Flags
from playhall_bots.arena.processes import outcomes
from playhall_bots.arena.reports import wording
from playhall_bots.arena.reports.printing import show
from playhall_bots.arena.round_robin import Schedule
from playhall_bots.arena.run import Player, Run
from playhall_bots.arena.saving.journal import settings_of
from playhall_bots.arena.saving.run_files import RunFiles
from playhall_bots.machine import usable_cores
from playhall_protocol.errors import PlayhallError


def run_arena(flags: Flags) -> None:
    flags.check()
    if flags.rerun:
        _rerun(flags.schedule(None, transcribed=False), flags.rerun)
        return
    with RunFiles(flags.records, flags.transcripts) as files:
        earlier = files.earlier_run() if flags.resume else None
        schedule = flags.schedule(earlier, transcribed=files.keeps_transcripts)
        settings = settings_of(schedule, flags.contest_clock)
        run = Run(schedule, files, flags.rerun_command(schedule))
        if earlier:
            run.count(files.resume(earlier, settings))
            run.console.print(f"Resuming, with {wording.games(run.games_left)} left to play.")
        else:
            files.start(settings, overwrite=flags.overwrite)
        run.play(_player(flags, schedule, run))
    _report(flags, run)
    _exit_if_unfinished(run, resumable=files.resumable)


def _rerun(schedule: Schedule, game: int) -> None:
    if game > schedule.games:
        raise PlayhallError(f"--rerun {game}: this run has only {schedule.games} games")
    for outcome in outcomes(schedule, 1, [game - 1], debug=True):
        print(f"Game {game} ended without a fault: {outcome.reason}.")


def _player(flags: Flags, schedule: Schedule, run: Run) -> Player:
    jobs = flags.jobs or usable_cores()
    if flags.contest_clock is None:
        return partial(outcomes, schedule, jobs, concurrency=flags.concurrency)
    from playhall_bots.arena.contest.run import Contest
    from playhall_server.operations.limits import Limits

    contest = Contest(schedule, flags.contest_clock, Limits().lifted().as_published())
    logs = flags.logs or Path(tempfile.mkdtemp(prefix="playhall-arena-"))
    logs.mkdir(parents=True, exist_ok=True)
    run.console.print(f"Each entrant's output is kept in {logs}")
    return partial(contest.outcomes, jobs, logs)


def _report(flags: Flags, run: Run) -> None:
    if (report := run.report()) is None:
        return
    if flags.as_json:
        print(report.model_dump_json(ensure_ascii=True), flush=True)
    else:
        show(report)
    if flags.plot:
        from playhall_bots.arena.reports.plot import draw

        draw(report, flags.plot)


def _exit_if_unfinished(run: Run, *, resumable: bool) -> None:
    advice = []
    if run.games_left and resumable:
        left = wording.games(run.games_left)
        advice.append(f"To play the {left} left, give the same command with --resume.")
    if run.stop_signal:
        for line in advice:
            run.console.print(line)
        raise typer.Exit(128 + run.stop_signal)
    if run.error or run.games_left:
        cause = run.error or f"{wording.games(run.games_left)} failed, with no result for anyone."
        raise PlayhallError("\n".join(filter(None, [str(cause), *advice, run.failures.advice()])))
