"""The mats, and everything but cards that stands on them or beside them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from exports.tts.objects import (
    CLEARANCE,
    HAND_PLACES,
    HAND_SIZE,
    ROUND_TILE,
    SURFACE,
    UPRIGHT,
    Publish,
    TtsObject,
    on_mat,
    tile,
    tint,
    tts_object,
    unit,
)
from games.engine.scenes.kit import Kit, Mat, Token, Track
from games.engine.scenes.scene import RGB, Art, Pawn, Scene
from games.engine.scenes.svg import INK, PAPER, element, label

_Piece = TypeVar("_Piece", Pawn, Token)

_TOKEN_THICKNESS = 0.2
_BUTTON_DEPTH = 1.25
_PLAQUE_DEPTH, _PLAQUE_OFFSET = 0.7, 1.8
BUTTON_RGB = "#ffd23f"
_ZONE_HEIGHT, _ZONE_MARGIN = 5.0, 0.6
_PAWN_MATERIALS = {"White": 0, "Red": 1, "Green": 4, "Blue": 5}
_DIE_FACES = {
    1: (-90, 0, 0),
    2: (0, 0, 0),
    3: (0, 0, -90),
    4: (0, 0, 90),
    5: (0, 0, -180),
    6: (90, 0, 0),
}


def mats(kit: Kit, publish: Publish) -> Iterator[TtsObject]:
    for mat in kit.mats:
        at, depth = (mat.centre[0], SURFACE, mat.centre[1]), mat.art.height * unit(mat)
        # With no tooltip, a mat does not speak up whenever the pointer rests on it.
        yield tile(at, depth, publish(mat.art), Nickname=mat.name, Locked=True, Tooltip=False)


def pawns(scene: Scene, kit: Kit, captions: Mapping[str, str]) -> Iterator[TtsObject]:
    board = kit.mats[0]
    for pawn in _without_figures(scene.pawns, kit):
        colour, scale = scene.colours[pawn.seat], pawn.size * unit(board)
        yield tts_object(
            "PlayerPawn",
            on_mat(board, pawn.at, CLEARANCE),
            scale=(scale, scale, scale),
            Nickname=pawn.name,
            Description=captions.get(pawn.name, ""),
            MaterialIndex=_PAWN_MATERIALS[colour],
            ColorDiffuse=tint(RGB[colour]),
        )


def tokens(kit: Kit, publish: Publish) -> Iterator[TtsObject]:
    for token in _without_figures(kit.tokens, kit):
        mat = kit.mat(token.mat)
        yield tile(
            on_mat(mat, token.at, CLEARANCE),
            token.size * unit(mat),
            publish(token.art),
            underside=publish(token.underside) if token.underside else "",
            shape=ROUND_TILE,
            thickness=_TOKEN_THICKNESS,
            turned=(0, (UPRIGHT + token.turned) % 360, 0),
            Nickname=token.name,
            Locked=token.is_pinned,
        )


def _without_figures(pieces: Iterable[_Piece], kit: Kit) -> list[_Piece]:
    replaced = {figure.name for figure in kit.figures}
    return [piece for piece in pieces if piece.name not in replaced]


def markers(kit: Kit) -> Iterator[TtsObject]:
    for track in kit.tracks:
        mat = kit.mat(track.mat)
        side = track.size * unit(mat)
        places = (*track.holes[: track.value], *track.spares[track.value :])
        for name, place in zip(marker_names(track), places, strict=True):
            yield tts_object(
                "BlockSquare",
                on_mat(mat, place, marker_lift(track, mat)),
                scale=(side, side, side),
                Nickname=name,
                ColorDiffuse=tint(track.rgb),
            )


def marker_names(track: Track) -> list[str]:
    return [f"{track.marker} {number}" for number in range(1, len(track.holes) + 1)]


def marker_lift(track: Track, mat: Mat) -> float:
    """Return how far above its mat a marker's centre is."""
    return CLEARANCE + track.size * unit(mat) / 2


def die_name(number: int) -> str:
    return "Die" if number == 1 else f"Die {number}"


def dice_and_counters(scene: Scene, kit: Kit) -> Iterator[TtsObject]:
    faces = [
        {"Value": str(value), "Rotation": dict(zip("xyz", turned, strict=True))}
        for value, turned in _DIE_FACES.items()
    ]
    for number, (die, (x, z)) in enumerate(zip(scene.dice, kit.dice, strict=True), start=1):
        yield tts_object(
            "Die_6",
            (x, SURFACE + 0.55, z),
            turned=_DIE_FACES[die.value or 1],
            Nickname=die_name(number),
            MaterialIndex=0,
            RotationValues=faces,
        )
    for counter, (x, z) in kit.counters:
        at = (x, SURFACE + CLEARANCE, z)
        yield tts_object("Counter", at, Nickname=counter.name, Counter={"value": counter.value})


def plaques(kit: Kit, publish: Publish) -> Iterator[TtsObject]:
    """Yield a label for each counter, since the game shows a name only under the pointer."""
    for counter, (x, z) in kit.counters:
        face = element("rect", width=360, height=50, fill=INK)
        face += label(counter.name, (180, 24), 36, PAPER)
        at = (x, SURFACE, z + _PLAQUE_OFFSET)
        yield tile(at, _PLAQUE_DEPTH, publish(Art(360, 50, face)), Locked=True, Tooltip=False)


def buttons(kit: Kit, publish: Publish) -> Iterator[TtsObject]:
    """Yield a tile for each button, so that the script need only put the button on its centre."""
    for button in kit.buttons:
        ground = element("rect", width=320, height=80, fill=BUTTON_RGB, stroke=INK, stroke_width=10)
        face = publish(Art(320, 80, ground + label(button.label, (160, 40), 42)))
        at = (button.centre[0], SURFACE, button.centre[1])
        yield tile(at, _BUTTON_DEPTH, face, Nickname=f"{button.label} button", Locked=True)


def zones(scene: Scene, kit: Kit) -> Iterator[TtsObject]:
    """Yield the hand zones, which also make the seats, and a hidden zone over each private mat."""
    for colour in scene.colours:
        x, z, facing = HAND_PLACES[colour]
        yield tts_object(
            "HandTrigger",
            (x, 4.8, z),
            turned=(0, facing, 0),
            scale=HAND_SIZE,
            FogColor=colour,
            Locked=True,
            ColorDiffuse=tint(RGB[colour]) | {"a": 0},
        )
    for mat in kit.mats:
        if mat.private_to is not None:
            colour = scene.colours[mat.private_to]
            width, depth = (s * unit(mat) + _ZONE_MARGIN for s in (mat.art.width, mat.art.height))
            yield tts_object(
                "FogOfWarTrigger",
                (mat.centre[0], 3.4, mat.centre[1]),
                scale=(width, _ZONE_HEIGHT, depth),
                FogColor=colour,
                FogHidePointers=True,
                FogReverseHiding=False,
                FogSeethrough=True,
                Locked=True,
                ColorDiffuse=tint(RGB[colour]) | {"a": 0.25},
            )


def snap_points(kit: Kit) -> list[TtsObject]:
    """Return a point for each spot. Figures need only the centre: the script spreads them out."""
    with_figures = {figure.mat for figure in kit.figures}
    spots = (
        on_mat(mat, spot)
        for mat in kit.mats
        for space in mat.spaces
        for spot in ((space.centre,) if mat.name in with_figures else space.spots)
    )
    return [
        {"Position": {"x": round(x, 4), "y": round(y, 4), "z": round(z, 4)}} for x, y, z in spots
    ]
