"""The next match that waits on the viewer."""

from typing import TypedDict

from games.web.contexts.viewing import Viewing


class NextMatchContext(TypedDict):
    pass


def next_match_context(viewing: Viewing) -> NextMatchContext:
    """Find another match in which it is the viewer's turn."""
    return NextMatchContext()
