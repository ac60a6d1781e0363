"""The pieces in three dimensions, and their crew. `lua/figures.lua` keeps them arranged."""

import math
from collections.abc import Iterator, Mapping
from functools import cache

from exports.picture_stores import PictureStore
from exports.tts.meshes import palette
from exports.tts.objects import (
    CLEARANCE,
    UPRIGHT,
    Publish,
    Triple,
    TtsObject,
    on_mat,
    tint,
    tts_object,
    unit,
)
from games.engine.scenes.kit import Crew, Figure, Kit, Mat
from games.engine.scenes.scene import Point
from games.engine.scenes.solids import Solid, disc, part
from games.engine.scenes.svg import point_at_angle

# A figure that is under water is pressed flat and darkened, like a shadow.
SUNK_HEIGHT, SUNK_RGB = 0.25, "#24558c"
# How much of a space its figures may cover.
_FILL = 0.92
_FIGURINE, _PLASTIC = 1, 0


def figures(kit: Kit, store: PictureStore, captions: Mapping[str, str]) -> Iterator[TtsObject]:
    """Yield each figure, and then its crew. `captions` are tooltips, by a figure's name."""
    publish = cache(store.address)
    for figure in kit.figures:
        mat = kit.mat(figure.mat)
        point, size = _place(kit, figure)
        at, scale = on_mat(mat, point, CLEARANCE), size * unit(mat)
        model = _model(figure.name, figure.solid, at, scale, figure.turned, publish)
        model["Description"] = captions.get(figure.name, "")
        if figure.is_sunk:
            model["Transform"]["scaleY"] = round(scale * SUNK_HEIGHT, 4)
            model["ColorDiffuse"] = tint(SUNK_RGB)
        model["CustomMesh"]["ColliderURL"] = publish(_collider(figure))
        yield model
        if figure.crew:
            yield from _crew(kit, figure, figure.crew, at, scale, publish)


def script_figures(kit: Kit) -> list[dict[str, object]]:
    """Describe the figures to the script."""
    described = []
    for figure in kit.figures:
        mat = kit.mat(figure.mat)
        about: dict[str, object] = {"name": figure.name, "mat": mat.name, "room": _room(mat)}
        if crew := figure.crew:
            about["crew"] = {
                "names": _names(crew),
                "seats": crew.seats,
                "mat": crew.mat,
                "spares": [space.centre for space in kit.mat(crew.mat).spaces],
                "spare_scale": _spare_scale(kit.mat(crew.mat)),
            }
        described.append(about)
    return described


@cache
def sharing(count: int) -> tuple[float, tuple[Point, ...]]:
    """Return the width and the centres of `count` figures that share a circle of radius 1."""
    if count == 1:
        return 2, ((0, 0),)
    sine = math.sin(math.pi / count)
    radius = sine / (1 + sine)
    angles = (360 * (place - 0.5) / count for place in range(count))
    return 2 * radius, tuple(point_at_angle((0, 0), 1 - radius, angle) for angle in angles)


def _room(mat: Mat) -> float:
    """The radius that figures may fill. It is the same all over a mat."""
    return _FILL * max(s.radius * (math.sqrt(3) / 2 if s.is_hex else 1) for s in mat.spaces)


def _place(kit: Kit, figure: Figure) -> tuple[Point, float]:
    """A figure's centre and width. Off the spaces, it is as small as it ever has to be."""
    mat = kit.mat(figure.mat)
    on_the_mat, room = [other for other in kit.figures if other.mat == mat.name], _room(mat)
    if not isinstance(figure.at, str):
        return figure.at, room * sharing(len(on_the_mat))[0]
    crowd = [other.name for other in on_the_mat if other.at == figure.at]
    width, centres = sharing(len(crowd))
    right, down = centres[crowd.index(figure.name)]
    x, y = next(space.centre for space in mat.spaces if space.name == figure.at)
    return (x + room * right, y + room * down), room * width


def _crew(
    kit: Kit, figure: Figure, crew: Crew, at: Triple, scale: float, publish: Publish
) -> Iterator[TtsObject]:
    mat, angle = kit.mat(crew.mat), math.radians(figure.turned)
    for number, (name, (_, up, aft)) in enumerate(zip(_names(crew), crew.seats, strict=True)):
        if number < crew.aboard:
            x, z = at[0] - scale * aft * math.sin(angle), at[2] - scale * aft * math.cos(angle)
            place = (x, at[1] + scale * up, z), scale, figure.turned
        else:
            place = on_mat(mat, mat.spaces[number].centre, CLEARANCE), _spare_scale(mat), UPRIGHT
        # The board's snap points would pull it off its seat.
        yield _model(name, crew.solid, *place, publish) | {"Snap": False}


def _names(crew: Crew) -> list[str]:
    return [f"{crew.name} {number}" for number in range(1, len(crew.seats) + 1)]


def _spare_scale(mat: Mat) -> float:
    """One of a crew is about a quarter as wide as its boat is long."""
    return 4 * 2 * _room(mat) * unit(mat)


def _collider(figure: Figure) -> Solid:
    """A drum. The game's own box would jostle its neighbours, and hold a crew at the masthead."""
    height = figure.crew.seats[0][1] if figure.crew else 0.5
    return Solid((part("#fff", disc(0, 0.46), disc(height, 0.46)),))


def _model(
    name: str, solid: Solid, at: Triple, scale: float, turned: float, publish: Publish
) -> TtsObject:
    mesh = {
        "MeshURL": publish(solid),
        "DiffuseURL": publish(palette(solid)),
        "NormalURL": "",
        "ColliderURL": "",
        "Convex": True,
        "MaterialIndex": _PLASTIC,
        "TypeIndex": _FIGURINE,
        "CastShadows": True,
    }
    return tts_object(
        "Custom_Model",
        at,
        turned=(0, (UPRIGHT + turned) % 360, 0),
        scale=(scale, scale, scale),
        Nickname=name,
        # Whatever stands on it is lifted with it.
        Sticky=True,
        CustomMesh=mesh,
    )
