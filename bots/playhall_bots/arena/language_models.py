"""What a run keeps of its language models, so that a result says what was measured."""

from collections.abc import Iterable

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from playhall_bots.kit.bot import Bot
from playhall_bots.llm.bot import LanguageModelBot

Models = dict[int, dict[str, JsonValue]]  # the settings of the bots that are models, by bot


def models_of(classes: Iterable[type[Bot] | None]) -> Models:
    return {
        bot: to_jsonable_python(one.settings(), fallback=str)
        for bot, one in enumerate(classes)
        if one and issubclass(one, LanguageModelBot)
    }
