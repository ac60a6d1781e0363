"""Choosing which rules make a seat's choices."""

from games.engine.contract.whole_turns import MOST_CHOICES, TurnChoice
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView
from games.titles.white_whale.words.choices.boat_turns import boat_turns
from games.titles.white_whale.words.choices.dodges import dodges
from games.titles.white_whale.words.choices.trial import Trial
from games.titles.white_whale.words.choices.whale_turns import starts, whale_turns


def offer_turns(view: WhiteWhaleView, options: WhiteWhaleOptions, seat: int) -> list[TurnChoice]:
    """Return a choice of each kind that is open to a seat that is waited on."""
    now = Trial.from_view(view, options, seat)
    if view.attack:
        offered = dodges(now, view.attack)
    elif view.phase == "start":
        offered = starts(now)
    else:
        offered = whale_turns(now) if seat == WHALE else boat_turns(now)
    distinct: dict[tuple[str, ...], TurnChoice] = {}
    for choice in offered:
        distinct.setdefault(choice.moves, choice)
    return list(distinct.values())[:MOST_CHOICES]
