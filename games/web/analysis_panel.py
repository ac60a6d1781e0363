"""An analysis as the replay page shows it."""

from typing import Any

from games.analysis.report import Analysis, SideAccount
from games.engine.match.visibility import view_of
from games.engine.scenes.scene import RGB
from games.engine.words.english import listed
from games.matches.reading.history import display_names
from games.matches.store.stored_match import StoredMatch
from games.web.chance_chart import chance_chart

# A white band would look like no band.
_FILLS = RGB | {"White": "#c3d5e6"}


def context(stored: StoredMatch, analysis: Analysis) -> dict[str, Any]:
    title, names = stored.title, display_names(stored)
    scene = title.art.scene(view_of(title, stored.state, None), stored.state.options)
    colours = [_FILLS[colour] for colour in scene.colours]
    # An estimate is not shown more finely than it is known.
    digits = 1 if analysis.exact else 0

    def name_of(side: SideAccount) -> str:
        seat = side.seats[0]
        if side_name := title.words.guide.sides.get(seat):
            people = listed(dict.fromkeys(names[seat] for seat in side.seats))
            return f"{side_name[0].upper()}{side_name[1:]} ({people})"
        return title.words.describe_seat(seat, names)

    shows_off_board = any(side.off_board for side in analysis.sides)
    sides = [
        {
            "name": name_of(side),
            "colour": colours[side.seats[0]],
            "figures": _figures(side, shows_off_board, digits),
        }
        for side in analysis.sides
    ]
    slips = [
        {
            "move": move,
            "who": title.words.describe_seat(move.seat, names),
            "was": _percent(move.before[move.seat], digits),
            "became": _percent(move.chances[move.seat], digits),
            "is_turn": move.better and len(move.better.moves) > 1,
        }
        for move in analysis.costliest
    ]
    luck = round(100 * analysis.luck_share)
    return {
        "analysis": analysis,
        "chart": chance_chart(analysis, colours, stored.state.version),
        "sides": sides,
        "slips": slips,
        "luck": luck,
        "choice": 100 - luck,
    }


def _figures(side: SideAccount, shows_off_board: bool, digits: int) -> list[tuple[str, str]]:
    changes = {
        "Luck": side.luck,
        "Own choices": side.own_choices,
        "Others\u2019 choices": side.others_choices,
        **({"Off the board": side.off_board} if shows_off_board else {}),
    }
    signed = [(name, _points(change, digits)) for name, change in changes.items()]
    return [
        ("Start", _percent(side.start, digits)),
        *signed,
        ("Result", _percent(side.result, digits)),
    ]


def _percent(chance: float, digits: int) -> str:
    return f"{round(100 * chance, digits):g}%"


def _points(change: float, digits: int) -> str:
    points = round(100 * change, digits)
    return f"{points:+g}".replace("-", "\u2212") if points else "0"
