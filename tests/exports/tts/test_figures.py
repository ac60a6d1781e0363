"""The pieces in three dimensions: their meshes, their size, and how the script arranges them."""

from collections import Counter
from itertools import combinations
from math import dist

import numpy as np
import pytest
from manifold3d import Manifold, Mesh64

from exports.subjects import boxed_with_options
from exports.tts.preview import pixel_of, preview
from games.titles import TITLES
from tests.exports.tts.fake_game import Game
from tests.exports.tts.saves import (
    ALBUM,
    FREE_WILLY,
    WHITE_WHALE,
    boxed_save,
    crew_aboard,
    drag,
    named,
    of_kind,
    picture,
    point_on,
    save_of,
    space_of,
)
from tests.games.titles.samples import OPTIONS

MODELS = [
    model for title in TITLES.values() for model in of_kind(boxed_save(title), "Custom_Model")
]
MESHES = {
    model["CustomMesh"][key]: f"{model['Nickname']} {key}"
    for model in MODELS
    for key in ("MeshURL", "ColliderURL")
    if model["CustomMesh"][key]
}
HUNT = boxed_with_options(WHITE_WHALE, 4, None)
SEA = HUNT.kit.mats[0]


def read(address):
    """An OBJ's points, its normals, and each face's corners as (point, colour, normal)."""
    lines = [line.split() for line in ALBUM.fetch(address).decode().splitlines()]
    points, normals = (
        np.array([rest for k, *rest in lines if k == kind], float) for kind in ("v", "vn")
    )
    faces = np.array([[c.split("/") for c in rest] for kind, *rest in lines if kind == "f"], int)
    return points, normals, faces - 1


def body_at(address):
    points, _, faces = read(address)
    return Manifold(Mesh64(points, faces[..., 0].astype("uint64")))


def circle_of(save, name):
    """The centre and the radius of what a figure covers."""
    place = named(save, name)["Transform"]
    return (place["posX"], place["posZ"]), place["scaleX"] / 2


@pytest.mark.parametrize("address", MESHES, ids=MESHES.values())
def test_a_mesh_is_one_closed_body_of_triangles_with_outward_normals(address):
    points, normals, faces = read(address)
    triangles = faces[..., 0]
    edges = Counter(zip(triangles.flat, np.roll(triangles, 1, axis=1).flat, strict=True))
    first, second, third = points[triangles].transpose(1, 0, 2)
    windings = np.cross(second - first, third - first)
    windings /= np.linalg.norm(windings, axis=1, keepdims=True)

    assert faces.shape[1:] == (3, 3)
    # The game makes a vertex of every corner that has a normal of its own.
    assert len(points) < triangles.size < 5000
    assert all(count == edges[end, start] == 1 for (start, end), count in edges.items())
    assert len(body_at(address).decompose()) == 1
    assert np.sum(first * np.cross(second, third)) > 0
    assert (np.sum(normals[faces[..., 2]] * windings[:, None], axis=2) > 0.99).all()


@pytest.mark.parametrize("address", MESHES, ids=MESHES.values())
def test_a_mesh_stands_on_its_origin_within_its_circle_and_equals_its_mirror_image(address):
    points, body = read(address)[0], body_at(address)

    assert points[:, 1].min() == pytest.approx(0, abs=0.002)
    assert np.hypot(points[:, 0], points[:, 2]).max() <= 0.501
    assert (body - body.mirror((1, 0, 0))).volume() < body.volume() / 100


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_each_seats_figure_has_a_shape_of_its_own(title):
    subject = boxed_with_options(title, None, None)
    save, on_board = save_of(subject), [f.name for f in subject.kit.figures if f.mat == "Board"]
    bodies = [body_at(named(save, name)["CustomMesh"]["MeshURL"]) for name in on_board]

    assert len(bodies) >= subject.seats
    for one, other in combinations(bodies, 2):
        assert (one ^ other).volume() < 0.7 * (one + other).volume()


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
@pytest.mark.parametrize("size", ["least", "most"])
def test_a_figure_fills_its_space_and_any_number_share_one_without_touching(title, size):
    subject = boxed_with_options(title, None, OPTIONS[title.slug][size])
    game, board = Game(save_of(subject)).settle(), subject.kit.mats[0]
    names = [figure.name for figure in subject.kit.figures if figure.mat == board.name]
    taken = {figure.at for figure in subject.kit.figures}
    space = next(space for space in board.spaces if space.name not in taken)
    centre, *others = (
        point_on(game.named(board.name).data, found.centre)
        for found in (space, *(other for other in board.spaces if other is not space))
    )
    halfway = min(dist(centre, other) for other in others) / 2
    rim = point_on(game.named(board.name).data, (space.centre[0] + space.radius, space.centre[1]))

    for count, name in enumerate(names, start=1):
        drag(game, name, board, space.name)
        circles = [circle_of(game.settle().saved(), name) for name in names[:count]]

        for at, radius in circles:
            assert 0.75 * dist(centre, rim) < dist(centre, at) + radius <= halfway
        assert all(dist(a, b) > 0.99 * (r + s) for (a, r), (b, s) in combinations(circles, 2))


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_the_script_finds_a_new_save_already_arranged(title):
    save = boxed_save(title)

    after = Game(save).settle().saved()

    assert of_kind(after, "Custom_Model") == of_kind(save, "Custom_Model")


def test_the_crew_follow_their_boat_when_it_is_moved_or_turned():
    game = Game(save_of(HUNT)).settle()

    drag(game, "Boat 2", SEA, "b2")
    assert crew_aboard(game.settle().saved(), "Boat 2") == 3
    game.named("Boat 2").set("rot", [0, 180, 0])

    save = game.settle().saved()
    (x, z), _ = circle_of(save, "Boat 2")
    middle, bow, stern = (circle_of(save, f"Boat 2 crew {n}")[0] for n in (1, 2, 3))
    assert [middle[0], bow[0], stern[0]] == pytest.approx([x] * 3) and stern[1] < z < bow[1]


def test_one_of_the_crew_is_lost_off_the_board_and_comes_back_when_dropped_on_it():
    game, name = Game(save_of(HUNT)).settle(), "Boat 1 crew 1"
    sailor = game.named(name)

    sailor.held_by = "Red"
    sailor.set("pos", [-19.5, 3, -15])
    game.wait(1)
    assert sailor.get("pos") == [-19.5, 3, -15]
    sailor.held_by = None
    save = game.settle().reloaded().settle().saved()
    assert space_of(save, name, HUNT.kit.mat("Boat 1's lost crew")) == "0"
    assert crew_aboard(save, "Boat 1") == game.script.count_crew("Boat 1") == 2

    drag(game, name, SEA, "a1")
    assert crew_aboard(game.settle().saved(), "Boat 1") == 3


def test_a_boat_that_is_carried_off_the_board_keeps_its_crew():
    game = Game(save_of(HUNT)).settle()

    for name in ("Boat 1", "Boat 1 crew 1", "Boat 1 crew 2", "Boat 1 crew 3"):
        x, y, z = game.named(name).get("pos")
        game.named(name).set("pos", [x - 17, y, z])

    assert crew_aboard(game.settle().saved(), "Boat 1") == 3


def test_from_above_the_preview_shows_a_figure_where_it_stands_in_its_own_colour():
    save = boxed_save(FREE_WILLY)
    drawn = picture(preview(save, ALBUM.fetch))

    for name, channel in (("Red star", 0), ("Blue fish", 2)):
        (x, z), radius = circle_of(save, name)
        colour = drawn.getpixel(pixel_of(x, z + 0.2 * radius))
        assert colour[channel] == max(colour) > min(colour) + 60, name


@pytest.mark.slow
def test_from_a_seat_a_figure_stands_up_and_looks_smaller_when_it_is_farther_away():
    save = boxed_save(WHITE_WHALE)
    boat = named(save, "Boat 3")
    save["ObjectStates"] = [named(save, "Board")]
    empty = np.asarray(picture(preview(save, ALBUM.fetch, is_seated=True)), int)
    save["ObjectStates"].append(boat)

    def covered(z):
        boat["Transform"] |= {"posZ": z, "scaleX": 3, "scaleY": 3, "scaleZ": 3}
        drawn = np.asarray(picture(preview(save, ALBUM.fetch, is_seated=True)), int)
        return np.nonzero((drawn - empty).max(axis=2) > 20)

    (near_rows, near_columns), (far_rows, far_columns) = covered(-10), covered(10)

    assert far_rows.max() < near_rows.min()
    assert np.ptp(far_columns) < 0.9 * np.ptp(near_columns)
    assert np.ptp(far_rows) > 0.6 * np.ptp(far_columns)
