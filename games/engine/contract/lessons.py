"""A title's rules in brief, and when each is worth showing to a new player."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

from games.engine.contract.events import Event
from games.engine.scenes.scene import Art

View = TypeVar("View")


@dataclass(frozen=True, kw_only=True)
class Situation(Generic[View]):
    """What one seat knows now. `recent` holds the redacted events of the last turns."""

    view: View
    options: Any
    seat: int
    legal: Sequence[str]
    recent: Sequence[Event]

    def has_seen(self, *kinds: type[Event]) -> bool:
        """Say whether an event of one of these kinds has just happened."""
        return any(isinstance(event, kinds) for event in self.recent)


class Lesson(Struct, frozen=True):
    """One short rule. A new player is shown it as a tip when `matters` first says so."""

    heading: str
    text: str
    art: Art | None = None
    matters: Callable[[Situation[Any]], bool] | None = None
