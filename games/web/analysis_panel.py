"""An analysis as the replay page shows it."""

from typing import Any

from games.analysis.report import Analysis, SideAccount
from games.engine.scene import RGB
from games.engine.viewing import view_of
from games.engine.words import listed
from games.matches.history import display_names
from games.matches.stored import Stored
from games.web.chance_chart import chance_chart


def context(stored: Stored, analysis: Analysis) -> dict[str, Any]:
    title, names = stored.title, display_names(stored)
    scene = title.scene(view_of(title, stored.state, None), stored.state.options)
    colours = [RGB[colour] for colour in scene.colours]

    def name_of(side: SideAccount) -> str:
        seat = side.seats[0]
        if side_name := title.guide.sides.get(seat):
            people = listed(dict.fromkeys(names[seat] for seat in side.seats))
            return f"{side_name[0].upper()}{side_name[1:]} ({people})"
        return title.describe_seat(seat, names)

    has_resignations = any(side.resignations for side in analysis.sides)
    sides = [
        {
            "name": name_of(side),
            "colour": colours[side.seats[0]],
            "figures": _figures(side, has_resignations),
        }
        for side in analysis.sides
    ]
    slips = [
        {
            "move": move,
            "who": title.describe_seat(move.seat, names),
            "was": _percent(move.before[move.seat]),
            "became": _percent(move.chances[move.seat]),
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


def _figures(side: SideAccount, has_resignations: bool) -> list[tuple[str, str]]:
    changes = {
        "Luck": side.luck,
        "Own choices": side.own_choices,
        "Others\u2019 choices": side.others_choices,
        **({"Resigning": side.resignations} if has_resignations else {}),
    }
    signed = [(name, _points(change)) for name, change in changes.items()]
    return [("Start", _percent(side.start)), *signed, ("Result", _percent(side.result))]


def _percent(chance: float) -> str:
    return f"{chance:.1%}".replace(".0%", "%")


def _points(change: float) -> str:
    points = round(100 * change, 1)
    return f"{points:+g}".replace("-", "\u2212") if points else "0"
