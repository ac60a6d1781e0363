"""Free Willy's board and pieces, as they are drawn."""

from itertools import combinations, pairwise
from math import dist

import pytest
from hypothesis import example, given, settings

from exports.hosted_pictures import BOARD_PIXELS
from exports.scene_svg import placings
from games.titles import TITLES
from games.titles.free_willy.art.board_art import board_art
from games.titles.free_willy.art.layout import CHANNEL_RADIUS, SPACE_RADIUS, layout_of
from games.titles.free_willy.art.side_panel import printed_board
from games.titles.free_willy.rules.board import STANDARD_BOARD
from games.titles.free_willy.rules.position import Stone
from games.titles.free_willy.rules.routes import routes_of
from games.titles.free_willy.rules.view import FreeWillyView
from tests.games.titles.free_willy.test_rules import board_with, boards

TITLE = TITLES["free-willy"]


def scene_with(*pawns, stone=("c20", "down")):
    view = FreeWillyView(0, 1, 1, Stone(*stone), pawns)
    return TITLE.art.scene(view, TITLE.options.read({}, len(pawns)))


@settings(max_examples=60)
@given(boards())
@example(
    board_with(
        path=["start", "seaweed", "crossing red", "finish"],
        channel=["arrow", "crossing red", "arrow"],
    )
)
@example(
    # Both ways would fill the first stretch, and so begin at the same place.
    board_with(
        path=["start", "seaweed", *["plain"] * 6, "crossing red", *["plain"] * 7, "finish"],
        channel=["arrow", "open", "open", "open", "crossing red", "arrow"],
    )
)
def test_any_valid_board_lays_out_with_no_space_touching_another(board):
    routes, layout = routes_of(board), layout_of(board)

    assert layout.centres.keys() == {*routes.path, *routes.channel}
    radius = {
        name: SPACE_RADIUS if name in routes.path else CHANNEL_RADIUS for name in layout.centres
    }
    for one, other in combinations(layout.centres, 2):
        assert dist(layout.centres[one], layout.centres[other]) > radius[one] + radius[other]
    for x, y in layout.centres.values():
        assert SPACE_RADIUS < x < layout.width - SPACE_RADIUS
        assert SPACE_RADIUS < y < layout.height - SPACE_RADIUS
    heights = [layout.centres[name][1] for name in (*routes.crossings, "finish")]
    assert all(below > above for below, above in pairwise(heights))
    printed = printed_board(board).art
    assert printed.width >= printed.height and printed.width * printed.height >= BOARD_PIXELS


def test_the_standard_board_fills_an_upright_phone_with_large_spaces():
    _, _, width, height = scene_with("start", "start").focus

    assert width / height == pytest.approx(6 / 7, abs=0.02)
    assert 2 * SPACE_RADIUS * 382 / width > 37


def test_every_space_but_the_two_ends_is_named_by_a_coordinate():
    named = board_art(STANDARD_BOARD).body.count('class="coordinate"')

    assert named == len(layout_of(STANDARD_BOARD).centres) - 2


def test_a_piece_is_wider_than_its_space_and_stays_in_the_picture():
    for space in routes_of(STANDARD_BOARD).path:
        scene = scene_with(space, "c2")
        for _, (x, y), width in placings(scene):
            assert width > 2 * SPACE_RADIUS
            assert width / 2 <= x + 1 and x - 1 <= scene.focus[2] - width / 2
            assert width / 2 <= y + 1 and y - 1 <= scene.focus[3] - width / 2


def test_the_vessel_shows_its_heading_on_every_space():
    for space in routes_of(STANDARD_BOARD).channel[1:-2]:
        up, down = (scene_with("p1", "p2", stone=(space, way)) for way in ("up", "down"))

        assert up.discs[0].art != down.discs[0].art


def test_badges_give_progress_and_level_pawns_share_a_place():
    badges = scene_with("start", "p5", "c2", "finish").badges

    assert [badge.place for badge in badges] == [4, 2, 2, 1]
    assert [badge.progress for badge in badges] == [0, 5 / 43, 5 / 43, 1]
