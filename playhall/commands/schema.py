"""The protocol as a JSON Schema. `make schema` writes it to docs/protocol.schema.json."""

import json
from functools import reduce
from operator import or_
from typing import Any

from pydantic import BaseModel, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import CoreSchema
from pydantic_core.core_schema import ModelSchema

from playhall_engine.installed import installed
from playhall_engine.plugins import OUR_PACKAGE
from playhall_protocol.club import QueueSize, ServerInfo, StandingAnnouncement
from playhall_protocol.finished_games import AnalysisStatus, GameReplay, Standing
from playhall_protocol.offers import RulesCheck
from playhall_protocol.records import Record
from playhall_protocol.to_client import Invitation, ToClient
from playhall_protocol.to_server import ToServer


def _protocol() -> type[BaseModel]:
    found = installed()
    games = [game for name, game in found.games.items() if found.packages[name] == OUR_PACKAGE]
    roots: dict[str, Any] = {
        "to_server": ToServer,
        "to_client": ToClient,
        "invitation": Invitation,
        "record": Record,
        "replay": GameReplay,
        "analysis": AnalysisStatus,
        "leaderboard": list[Standing],
        "server": ServerInfo,
        "announcement": StandingAnnouncement,
        "rules_check": RulesCheck,
        "queues": list[QueueSize],
    }
    for part in ("state", "move", "rules", "deal"):  # of the built-in games
        roots[part] = reduce(or_, filter(None, (getattr(game, part) for game in games)))
    about = "Playhall's wire protocol, version 1, and its record format. Each property is one root."
    model: type[BaseModel] = create_model("Protocol", __doc__=about, **roots)
    return model


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: CoreSchema | object) -> bool:
        return False

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        # `type` has a default for Python's convenience, but the wire always carries it.
        if "type" in described["properties"]:
            described["required"] = ["type", *described.get("required", [])]
        return described


def schema_text() -> str:
    schema = _protocol().model_json_schema(schema_generator=_Generator)
    return json.dumps({"$schema": _Generator.schema_dialect, **schema}, indent=1) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
