import math
import re

from msgspec.structs import replace

from exports.scene_svg import placings
from games.engine.contract.cues import Hit, Travel
from games.engine.contract.guide import Gesture
from games.titles import TITLES
from games.titles.free_willy.rules.routes import routes_of
from games.web.contexts.board_previews import SYMBOLS, BoardPreviews
from games.web.contexts.trails import trails
from tests.playing import started

RACE = TITLES["free-willy"]
START = started(RACE, options={}, seed=1).state


def race_with_pawns_on(*spaces):
    view = RACE.secrets.view(replace(START.position, pawns=spaces), 0)
    return RACE.art.scene(view, START.options)


def symbols_landing_on(scene, *spaces):
    choices = [(Gesture(lands=space), SYMBOLS[n]) for n, space in enumerate(spaces)]
    drawn = BoardPreviews(scene).landings(choices)
    found = re.findall(r'data-symbol="\w+"><g transform="translate\((\S+) (\S+?)\)', drawn)
    assert len(found) == len(spaces)
    return [(float(x), float(y)) for x, y in found]


def test_a_symbol_keeps_clear_of_every_piece_on_any_space():
    for space in routes_of(START.options.board).progress:
        scene = race_with_pawns_on("p2", space)
        [at] = symbols_landing_on(scene, space)

        assert all(math.dist(at, centre) > width / 2 for _, centre, width in placings(scene))


def test_two_choices_that_land_on_one_space_are_both_drawn_within_it():
    scene = race_with_pawns_on("p2", "p4")
    [green] = (space for space in scene.spaces if space.name == "green")

    one, other = symbols_landing_on(scene, "green", "green")

    assert one != other
    assert max(math.dist(at, green.centre) for at in (one, other)) < green.radius


def test_only_the_latest_journey_of_each_piece_leaves_a_trail():
    cues = {
        1: [Travel("Red star", ("start", "p1"), "hop")],
        2: [Travel("White shell", ("red", "p4"), "hop")],
        3: [Travel("Red star", ("p1", "p2"), "hop")],
        4: [Hit("Red star", -1)],
    }

    drawn = trails(race_with_pawns_on("p2", "p4"), cues)

    assert sorted(re.findall(r'data-seq="(\d)"', drawn)) == ["2", "3"]
