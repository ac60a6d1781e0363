"""What a title supplies so that its bots heed a person on their side.

A request is text that only the title reads. It is stored, so a later release must read it too.
Each view is the bot's own, as a bot is given it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from games.engine.contract.title import Bot


class Answer(NamedTuple):
    """The request that a bot takes on in place of any earlier one, and what it says."""

    request: str
    text: str


@dataclass(frozen=True, kw_only=True)
class TeamTalk:
    """How a bot reads a line of team talk, acts on it, and says so."""

    # Lines that bots understand, for the page to suggest.
    examples: tuple[str, ...]
    # (a line, its writer's seat, the names by seat, view, seat) -> None if it asks nothing of it.
    answer: Callable[[str, int, Sequence[str], dict[str, Any], int], Answer | None]
    # (a request, view, seat, legal) -> what it says as its turn begins, if anything.
    announce: Callable[[str, dict[str, Any], int, list[str]], str | None]
    # (a request, a bot) -> that bot, doing as it was asked until the request runs out.
    heeding: Callable[[str, "Bot"], "Bot"]
