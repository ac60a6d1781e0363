"""What the pages show of a variant."""

import json
from typing import NamedTuple

from exports.scene_svg import picture
from exports.subjects import boxed_with_options
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.engine.scenes.scene import Art
from games.engine.words.changed_options import ChangedOption, changed_options


class SetUp(NamedTuple):
    """A variant at the numbers of seats at which it reads the same."""

    seat_counts: list[int]
    changes: list[ChangedOption]
    as_json: str


def set_ups(title: AnyTitle, variant: Variant) -> list[SetUp]:
    """How a variant differs from the standard rules, at each number of seats."""
    found: list[SetUp] = []
    for seats in title.seat_counts_of(variant):
        given = variant.options_for(seats)
        changes = changed_options(title.options, title.options.read(given, seats), seats)
        one = SetUp([seats], changes, json.dumps(given, sort_keys=True))
        if found and found[-1][1:] == one[1:]:
            found[-1].seat_counts.append(seats)
        else:
            found.append(one)
    return found


def board_picture(title: AnyTitle, variant: Variant) -> Art:
    """The board as it is set out for the most seats."""
    return picture(boxed_with_options(title, None, None, variant).scene)
