"""A variant: a named set of a title's options, whether built in or saved by a player."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine.refusals import BadInput
from games.engine.words.english import listed

STANDARD = "standard"


@dataclass(frozen=True, kw_only=True)
class Variant:
    """Options under a name. They are JSON data, and hold only what the variant sets."""

    id: str
    name: str
    options: Mapping[str, Any] = field(default_factory=dict)
    # At that number of seats, each of these options replaces the one in `options`.
    options_by_seats: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    # The numbers of seats that it is meant for. Empty means all that the title takes.
    seat_counts: tuple[int, ...] = ()
    is_built_in: bool = True
    # For a built-in one: a line on how it differs from the standard rules.
    summary: str = ""
    # Pages and mail offer it first. A program or a command that names nothing gets the standard.
    is_recommended: bool = False

    @property
    def is_standard(self) -> bool:
        return self.id == STANDARD

    def options_for(self, seats: int) -> dict[str, Any]:
        """The options at a table of this size. Raises `BadInput` if it is not meant for one."""
        if self.seat_counts and seats not in self.seat_counts:
            allowed = listed(self.seat_counts, "or")
            why = f'The variant "{self.name}" is for {allowed} seats, not {seats}.'
            raise BadInput(why, field="variant")
        return {**self.options, **self.options_by_seats.get(seats, {})}


STANDARD_VARIANT = Variant(id=STANDARD, name="Standard")


def options_from(variant: Variant | None, options: object, seats: int) -> object:
    """The options of a request that gives a variant, options or neither. Raises `BadInput`."""
    if variant is None:
        return {} if options is None else options
    if options not in (None, {}):
        why = "Give a variant or options, but not both: a variant's options never change."
        raise BadInput(why, field="variant")
    return variant.options_for(seats)
