"""The built-in variants. The numbers are our own, and none may change once it is released."""

from games.engine.contract.variants import Variant
from games.titles.white_whale.rules.options import OPTIONS, WhiteWhaleOptions

EVEN = Variant(
    id="even",
    name="Even",
    summary="A smaller sea and more Smashes give the Whale a fair chance. "
    "In Standard, skilled boats usually win.",
    is_recommended=True,
    options={"whale_deck": {"charge": 3, "submerge": 6, "dive": 3, "smash": 8}, "radius": 4},
)


def even_options(seats: int) -> WhiteWhaleOptions:
    """Every option of `even` at a table of this size."""
    return OPTIONS.read(EVEN.options_for(seats), seats)
