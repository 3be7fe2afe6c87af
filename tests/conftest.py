import os
import re
from importlib.util import find_spec

import pytest

from tests.support.databases import Postgres, Redis
from tests.support.programs import Program
from tests.support.server import Server

# Set before numpy or torch loads. Their idle threads spin, and would starve the other tests.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

TORCH_MISSING = re.compile(r"No module named 'torch'|needs torch")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failing_skips_in_ci(_skipping_without_torch((yield)))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failing_skips_in_ci(_skipping_without_torch((yield)))


def _skipping_without_torch(report):
    """Whether a test imports torch itself, or runs a command that does."""
    if report.failed and not find_spec("torch") and TORCH_MISSING.search(report.longreprtext):
        report.outcome, report.longrepr = "skipped", (report.fspath, 1, "torch is not installed")
    return report


def _failing_skips_in_ci(report):
    """CI installs everything, so a skip there would hide a test that never runs."""
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"nothing may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server with its bots, for tests that neither stop it nor reach its limits."""
    shared = Server(tmp_path_factory.mktemp("server"), "--no-limits").start()
    yield shared
    shared.stop()
    assert '"level": "error"' not in shared.log, shared.log


@pytest.fixture
def start_server(tmp_path):
    """Start a real server of the test's own: `start_server("--no-bots", env={...})`."""
    started = []

    def start(*flags, **options):
        started.append(Server(tmp_path / f"server{len(started)}", *flags, **options).start())
        return started[-1]

    yield start
    for own in started:
        own.stop()


@pytest.fixture
def start_program(tmp_path):
    """Start any program for the length of the test, and wait until its `port` is open."""
    started = []

    def start(command, **options):
        started.append(Program(command, tmp_path / f"program{len(started)}.log", **options))
        return started[-1].start()

    yield start
    for program in reversed(started):
        program.stop()


@pytest.fixture(scope="session")
def postgres():
    instance = Postgres().start()
    yield instance
    instance.remove()


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    instance = Redis(tmp_path_factory.mktemp("redis")).start()
    yield instance
    instance.stop()
