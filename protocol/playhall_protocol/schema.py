"""The protocol as a JSON Schema. `make schema` writes it to docs/protocol.schema.json."""

import json

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import CoreSchema
from pydantic_core.core_schema import ModelSchema

from playhall_protocol.afterwards import AnalysisStatus, GameReplay, Standing
from playhall_protocol.games.avalon import AvalonDeal, AvalonRules
from playhall_protocol.games.duel import OracleRules, RpsRules
from playhall_protocol.games.whot import WhotDeal, WhotRules
from playhall_protocol.records import Record
from playhall_protocol.to_client import ToClient
from playhall_protocol.to_server import ToServer


class Protocol(BaseModel):
    """Playhall's wire protocol, version 1, and its record format. Each property is one root."""

    to_server: ToServer
    to_client: ToClient
    record: Record
    replay: GameReplay
    analysis: AnalysisStatus
    leaderboard: list[Standing]
    rules: WhotRules | AvalonRules | RpsRules | OracleRules
    deal: WhotDeal | AvalonDeal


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
    schema = Protocol.model_json_schema(schema_generator=_Generator)
    return json.dumps({"$schema": _Generator.schema_dialect, **schema}, indent=1) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
