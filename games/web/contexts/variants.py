"""What a variant's page shows."""

import json
from typing import Any

from exports.scene_svg import picture
from exports.subjects import boxed_with_options
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.engine.words.variant_changes import differences


def variant_context(title: AnyTitle, variant: Variant) -> dict[str, Any]:
    """Return what differs from the standard rules, the board for the most seats, and the JSON."""
    counts = title.seat_counts_of(variant)
    # None stands for any number of seats.
    options: dict[int | None, Any] = {None: variant.options}
    if variant.options_by_seats:
        options = {seats: variant.options_for(seats) for seats in counts}
    return {
        "title": title,
        "variant": variant,
        "differences": differences(title, variant),
        "board": picture(boxed_with_options(title, None, None, variant).scene),
        "json_by_seats": {seats: json.dumps(given) for seats, given in options.items()},
        "seats_any_table": counts == title.seat_counts,
    }
