"""What the log says of an error."""

import json
import logging

import pytest
from pydantic import ValidationError

from playhall import Model
from playhall_server.operations.logs import _Formatter


def test_an_invalid_model_is_placed_where_it_was_built():
    class Table(Model):
        turn: int

    with pytest.raises(ValidationError) as raised:
        Table(turn="a secret")
    record = logging.makeLogRecord({"exc_info": (raised.type, raised.value, raised.tb)})
    line = _Formatter(as_json=True).format(record)
    assert json.loads(line)["at"] == f"{__file__}:{raised.tb.tb_lineno}"
    assert "secret" not in line
