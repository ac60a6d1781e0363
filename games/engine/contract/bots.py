"""Finding a bot by its level, or as `module:function`."""

from importlib import import_module
from random import Random
from typing import Any

from games.engine.contract.title import AnyTitle, Bot
from games.engine.refusals import BadInput
from games.engine.words.english import hint, quoted

LEVELS = ("random", "gentle", "casual", "expert")


def random_bot(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    """Play any legal move, each as likely as the next."""
    return random.choice(legal)


def read_level(text: str) -> str:
    """Read `casual` or `bot:casual`, in any case. Raises `BadInput`."""
    level = "".join(text.casefold().split()).removeprefix("bot:")
    if level not in LEVELS:
        raise BadInput(f"There is no bot {quoted(text)}. {hint(level, LEVELS)}", field="seats")
    return level


def canonical_bot_name(name: str) -> str:
    """Return a level in its usual spelling, or `module:function` as given. Raises `BadInput`."""
    module, colon, function = (part.strip() for part in name.partition(":"))
    if not colon or (module.casefold() == "bot" and function.casefold() in LEVELS):
        return read_level(name)
    return f"{module}:{function}"


def find_bot(title: AnyTitle, name: str) -> Bot:
    """Find a bot by its level or as `module:function`. Raises `BadInput`.

    This imports code, so `name` must come from whoever runs the program, never from a request.
    """
    module, colon, function = canonical_bot_name(name).partition(":")
    if not colon:
        return title.bots.levels[module]
    try:
        choose = getattr(import_module(module), function)
    except (Exception, SystemExit) as error:
        raise BadInput(f"Could not load the bot {name}: {type(error).__name__}: {error}") from error
    return lambda view, seat, legal, _random: choose(view, seat, legal)
