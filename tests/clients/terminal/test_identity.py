import json
import stat
from pathlib import Path

import pytest

from playhall_clients.terminal.net.identity import Identities
from playhall_protocol.errors import PlayhallError


def test_a_token_belongs_to_one_name_at_one_server(tmp_path: Path) -> None:
    Identities(tmp_path).remember("ws://a", "Ada", "first")
    Identities(tmp_path).remember("ws://a", "Bola", "second")

    identities = Identities(tmp_path)
    assert identities.token("ws://a", "Ada") == "first"
    assert identities.token("ws://a", "Bola") == "second"
    assert identities.token("ws://b", "Ada") is None
    assert identities.default_name() == "Ada"


def test_a_file_from_the_first_release_opens_and_loses_nothing(tmp_path: Path) -> None:
    saved = {
        "name": "Ada",
        "tokens": {"ws://a": {"Ada": "first", "Bola": "second"}, "ws://b": {"Cy": "third"}},
        "carried": {"ws://b": "Cy"},
    }
    identities = Identities(tmp_path)
    identities.path.write_text(json.dumps(saved))
    assert (identities.default_name("ws://a"), identities.default_name("ws://b")) == ("Ada", "Cy")

    identities.replace_token("ws://a", "first", "new")
    saved["tokens"]["ws://a"]["Ada"] = "new"
    assert json.loads(identities.path.read_text()) == saved


def test_the_file_is_private_and_where_the_environment_says(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("PLAYHALL_DATA_DIR", str(tmp_path / "new"))
    Identities().remember("ws://a", "Ada", "secret")

    assert stat.S_IMODE((tmp_path / "new" / "identities.json").stat().st_mode) == 0o600


@pytest.mark.parametrize("content", [b'{"tokens": {"a": {"Ada": "sesame', b"\xff\xfe", b"", b"[]"])
def test_a_damaged_file_is_named_and_left_alone(tmp_path: Path, content: bytes) -> None:
    identities = Identities(tmp_path)
    identities.path.write_bytes(content)

    with pytest.raises(PlayhallError, match=r"identities\.json is damaged") as caught:
        identities.remember("ws://a", "Ada", "token")

    assert "sesame" not in str(caught.value)
    assert identities.path.read_bytes() == content
