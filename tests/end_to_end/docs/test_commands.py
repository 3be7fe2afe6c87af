"""The docs' command lines are ones that the real commands take, and the quick ones run."""

import re
import shutil
import subprocess
import sys

import pytest
import typer

from playhall.cli import app
from tests.end_to_end.docs.pages import PAGES, blocks, name_of, quoted_commands, shell_lines
from tests.support.command import playhall
from tests.support.paths import EXAMPLES, ROOT
from tests.support.programs import require
from tests.support.server import Server, environment
from tests.support.wire import Wire


def playhall_lines(lines):
    """The arguments of each line that runs `playhall`, by itself or in a container."""
    ours = (words for words in lines if words[0] in ("playhall", "docker") and "playhall" in words)
    return [words[words.index("playhall") + 1 :] for words in ours]


def subcommand_of(arguments):
    command, rest = typer.main.get_command(app), list(arguments)
    while rest and hasattr(command, "commands") and not rest[0].startswith("-"):
        command = command.commands[rest.pop(0)]
    return command, rest


def flags_in(words):
    own = words[: words.index("--")] if "--" in words else words
    return {word.partition("=")[0] for word in own if word.startswith("--")}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_playhall_line_parses(page):
    for arguments in playhall_lines(shell_lines(page)):
        command, rest = subcommand_of(arguments)
        if "--help" not in rest:
            command.make_context(command.name, rest)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_quoted_subcommand_and_flag_exists(page):
    for arguments in playhall_lines(quoted_commands(page)):
        command, rest = subcommand_of(arguments)
        known = {flag for one in command.params for flag in (*one.opts, *one.secondary_opts)}
        assert flags_in(rest) <= {*known, "--help"}, arguments


def benchmark_flags():
    """The flags that the docs give to each benchmark, by its module's name."""
    flags = {}
    for page in PAGES:
        for words in [*shell_lines(page), *quoted_commands(page)]:
            for word in filter(re.compile(r"benchmarks[./]\w").match, words):
                module = word.removesuffix(".py").replace("/", ".")
                flags.setdefault(module, set()).update(flags_in(words))
    return sorted(flags.items())


@pytest.mark.slow
@pytest.mark.parametrize(("module", "flags"), benchmark_flags())
def test_a_benchmark_takes_its_documented_flags(module, flags):
    path = ROOT / f"{module.replace('.', '/')}.py"
    assert path.exists()
    if not flags:
        return  # one that takes none has no --help, and would run
    program = ["-m", module] if f"-m {module}" in path.read_text() else [path]
    done = subprocess.run(
        [sys.executable, *program, "--help"], cwd=ROOT, capture_output=True, text=True
    )
    if "No module named 'pyspiel'" in done.stderr:  # the bench extra is too large to require
        assert all(f'"{flag}"' in path.read_text() for flag in flags)
    else:
        assert done.returncode == 0, done.stderr
        assert flags <= set(re.findall(r"--[\w-]+", done.stdout))


def run_in(folder, *arguments):
    done = playhall(*arguments, cwd=folder, env=environment(folder))
    assert done.returncode == 0, (arguments, done.stderr)
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", "docs/bots.md", "docs/deeprole.md"])
def test_a_pages_arena_runs_and_scripts_work_in_order(page, tmp_path):
    """Each run is cut to a few games. The example games have tests of their own."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    (tmp_path / "mybot.py").write_text(next(iter(blocks(page, "python")), ""))
    ran = 0
    for program, *arguments in shell_lines(page):
        if program == "playhall" and arguments[:2] in (["arena", "whot"], ["arena", "avalon"]):
            assert "95%" in run_in(tmp_path, *arguments, "--games", 2, "--jobs", 1)
            ran += 1
        elif program == "python":
            subprocess.run([sys.executable, *arguments], cwd=tmp_path, check=True)
    assert ran


@pytest.mark.slow
def test_the_records_page_reads_an_arenas_file(tmp_path):
    table = ["avalon", *["logic"] * 5]
    run_in(tmp_path, "arena", *table, "--games", 1, "--jobs", 1, "--records", "games.jsonl")
    in_words, as_json = (
        run_in(tmp_path, *line) for line in playhall_lines(shell_lines("docs/records.md"))
    )
    assert "quest" in in_words
    assert '"forecasts"' in as_json
    (script,) = blocks("docs/records.md", "python")
    assert "propose" in subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, text=True
    )


@pytest.mark.slow
async def test_the_operators_commands_work_on_a_running_server(tmp_path):
    server = Server(tmp_path, "--no-bots").start()
    try:
        ada = await Wire.greeted(server.ws, "Ada")
        lines = playhall_lines(shell_lines("docs/club.md"))
        said = [run_in(tmp_path, *line, "--url", server.url) for line in lines if "admin" in line]
        await ada.socket.wait_closed()
        assert "Ada" in said[0]
        assert ada.socket.close_code == 4002
        assert b"Last round" in server.get("api/announcement")[2]
        run_in(tmp_path, "backup", "copy.db")
        assert (tmp_path / "copy.db").exists()
    finally:
        server.stop()


def test_the_self_signed_certificate_is_made(tmp_path):
    require("openssl")
    (command,) = (words for words in shell_lines("docs/hosting.md") if words[0] == "openssl")
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert {file.name for file in tmp_path.iterdir()} == {"fullchain.pem", "key.pem"}
