"""The tips that teach a first match."""

from typing import TypedDict

from games.engine.contract.lessons import Situation
from games.engine.contract.statuses import MatchStatus
from games.web.contexts.viewing import Viewing


class TipsContext(TypedDict):
    """`tips` holds the index of each of the title's lessons that matters now."""

    tips: list[int]


def tips_context(viewing: Viewing) -> TipsContext:
    """Choose the lessons that matter now. The browser knows which have been read."""
    you, state, history = viewing.match.you, viewing.stored.state, viewing.history
    if not you or state.status != MatchStatus.ACTIVE:
        return TipsContext(tips=[])
    now = Situation(
        view=viewing.match.view,
        options=state.options,
        seat=you.seat,
        legal=[legal.move for legal in you.legal_moves],
        recent=history.events_from(history.first_recent(you.seat)),
    )
    lessons = enumerate(viewing.stored.title.words.guide.lessons)
    return TipsContext(tips=[n for n, lesson in lessons if lesson.matters and lesson.matters(now)])
