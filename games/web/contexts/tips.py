"""The tips that teach a first match."""

from typing import TypedDict

from games.web.contexts.viewing import Viewing


class TipsContext(TypedDict):
    pass


def tips_context(viewing: Viewing) -> TipsContext:
    """Choose the tips that matter now."""
    return TipsContext()
