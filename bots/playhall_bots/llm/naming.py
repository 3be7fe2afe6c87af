"""Turning `llm:MODEL` into a bot class and the offer that names it."""

import hashlib

from playhall_bots.llm.bot import LanguageModelBot
from playhall_protocol.base import MAX_CHAT_LENGTH, MAX_NAME_LENGTH
from playhall_protocol.errors import PlayhallError
from playhall_protocol.offers import BotOffer

MODEL_PREFIX = "llm:"


def model_bot(spec: str) -> tuple[type[LanguageModelBot], BotOffer]:
    """Return the bot for `llm:MODEL` and its offer, or say what it lacks. No request is made."""
    model = spec.partition(":")[2]
    if not model.strip() or not model.isprintable():
        raise PlayhallError(f"give the model's name, as in {MODEL_PREFIX}my-model")
    fingerprint = hashlib.sha256(model.encode()).hexdigest()[:32]
    kind = spec
    if len(kind) > MAX_NAME_LENGTH:  # a name's end tells most, and the hash keeps two names apart
        mark = f"~{fingerprint[:4]}"
        kept = MAX_NAME_LENGTH - len(MODEL_PREFIX + mark)
        kind = MODEL_PREFIX + model.rpartition("/")[2][-kept:] + mark
    about = f"The language model {model}. Its server is sent the table's talk."
    offer = BotOffer(kind=kind, games=(), about=about[:MAX_CHAT_LENGTH], fingerprint=fingerprint)
    bot_class: type[LanguageModelBot] = type(kind, (LanguageModelBot,), {"model": model})
    bot_class.endpoint()
    return bot_class, offer.model_copy(update={"games": bot_class.games})
