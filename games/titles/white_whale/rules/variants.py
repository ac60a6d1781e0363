"""The built-in variants. The numbers are our own, and none may change once it is released."""

from games.engine.contract.variants import Variant
from games.titles.white_whale.rules.options import OPTIONS, WhiteWhaleOptions

EVEN = Variant(
    id="even",
    name="Even",
    summary="The cards and the sea are tuned to give both sides a fair chance. "
    "In Standard, the boats usually win.",
    is_recommended=True,
    options_by_seats={
        3: {"whale_deck": {"charge": 6, "submerge": 6, "dive": 3, "smash": 5}},
        4: {"whale_deck": {"charge": 6, "submerge": 6, "dive": 3, "smash": 5}, "radius": 4},
    },
)


def even_options(seats: int) -> WhiteWhaleOptions:
    """Every option of `even` at a table of this size."""
    return OPTIONS.read(EVEN.options_for(seats), seats)
