import os

import pytest

from playhall_protocol.errors import PlayhallError
from playhall_server.operations.settings import load_settings

FILE = """# Café night
port = 9001
db = "games.db"
trusted-proxy = ["127.0.0.1"]

[limits]
rooms = 7
message_burst = 8
"""


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("PLAYHALL_")]:
        monkeypatch.delenv(name)


def saved(folder, content):
    path = folder / "playhall.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_a_flag_beats_the_environment_which_beats_the_file(tmp_path, monkeypatch):
    config = saved(tmp_path, FILE)
    assert load_settings({"port": None}, config).port == 9001
    assert load_settings({}, config).database == tmp_path / "games.db"
    monkeypatch.setenv("PLAYHALL_PORT", "9002")
    monkeypatch.setenv("PLAYHALL_LIMITS__ROOMS", "5")
    settings = load_settings({}, config)
    assert (settings.port, settings.limits.rooms, settings.limits.message_burst) == (9002, 5, 8)
    assert load_settings({"port": 0}, config).port == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_editors_file_reads_the_same(tmp_path, encoding, newline):
    clean = load_settings({}, saved(tmp_path, FILE))
    variant = load_settings({}, saved(tmp_path, FILE.replace("\n", newline).encode(encoding)))
    assert dict(variant) == dict(clean)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FILE.encode("cp1252"), "line 1: not UTF-8"),
        (FILE.replace("port", "prot"), "line 2: unknown setting prot"),
        (FILE.replace("port", "_env_prefix"), "line 2: unknown setting _env_prefix"),
        (FILE.replace("9001", "99999"), "line 2: port"),
        (FILE.replace('"games.db"', "“games.db”"), "line 3"),
        (FILE.replace("games.db", "C:\\Users\\games.db"), "line 3"),
        (FILE.replace("127.0.0.1", "proxy"), "line 4: trusted_proxy"),
        (FILE.replace("= 7", "= 0"), "line 7: limits.rooms"),
        (FILE + "hello_seconds =", "line 9"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_bad_file_gets_its_line_and_cause(tmp_path, content, cause):
    with pytest.raises(PlayhallError, match=cause):
        load_settings({}, saved(tmp_path, content))


def test_a_bad_flag_or_variable_is_named(monkeypatch):
    with pytest.raises(PlayhallError, match="--public-url"):
        load_settings({"public_url": "example.org"})
    monkeypatch.setenv("PLAYHALL_LIMITS__ROOMS", "many")
    with pytest.raises(PlayhallError, match="PLAYHALL_LIMITS__ROOMS"):
        load_settings({})


def test_the_letter_case_of_a_log_setting_does_not_matter(tmp_path):
    (tmp_path / "playhall.toml").write_text('log_level = "INFO"\nlog_format = "Json"\n')
    settings = load_settings({}, tmp_path / "playhall.toml")
    assert (settings.log_level, settings.log_format) == ("info", "json")
