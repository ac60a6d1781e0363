"""The board, and everything that stands on it or beside it."""

from collections.abc import Iterator, Sequence

from exports.tts.objects import (
    HAND_PLACES,
    HAND_SIZE,
    SURFACE,
    UPRIGHT,
    Publish,
    Thing,
    plain,
    thing,
    tile_image,
    tint,
)
from games.engine.scene import Art, Point, Scene

_THICKNESS = 0.1
BOARD_TOP = SURFACE + _THICKNESS
# The board keeps within these, so that decks fit to its left and dice to its right.
_MOST_WIDTH, _MOST_DEPTH = 42.0, 31.0
_SIDE_X = 23.5
_PAWN_MATERIALS = {"White": 0, "Red": 1, "Green": 4, "Blue": 5}
_DIE_FACES = {
    1: (-90, 0, 0),
    2: (0, 0, 0),
    3: (0, 0, -90),
    4: (0, 0, 90),
    5: (0, 0, -180),
    6: (90, 0, 0),
}


def units_per_pixel(board: Art) -> float:
    return min(_MOST_WIDTH / board.width, _MOST_DEPTH / board.height)


def on_board(board: Art, point: Point, height: float = BOARD_TOP) -> tuple[float, float, float]:
    """Where a pixel of the board's picture lies on the table."""
    unit = units_per_pixel(board)
    return (point[0] - board.width / 2) * unit, height, (board.height / 2 - point[1]) * unit


def board(scene: Scene, publish: Publish) -> Thing:
    # A stretched tile is twice its scale deep, and as wide as its picture's shape makes it.
    scale = scene.board.height * units_per_pixel(scene.board) / 2
    image = tile_image(publish(scene.board), is_round=False, thickness=_THICKNESS)
    return thing(
        "Custom_Tile",
        (0, SURFACE, 0),
        scale=(scale, 1, scale),
        Nickname="Board",
        Locked=True,
        CustomImage=image,
    )


def pawns(scene: Scene, players: Sequence[str]) -> Iterator[Thing]:
    for pawn in scene.pawns:
        colour, scale = scene.colours[pawn.seat], pawn.size * units_per_pixel(scene.board)
        yield thing(
            "PlayerPawn",
            on_board(scene.board, pawn.at, BOARD_TOP + 0.05),
            scale=(scale, scale, scale),
            Nickname=pawn.name,
            Description=plain(players[pawn.seat]) if players else "",
            MaterialIndex=_PAWN_MATERIALS[colour],
            ColorDiffuse=tint(colour),
        )


def discs(scene: Scene, publish: Publish) -> Iterator[Thing]:
    for number, disc in enumerate(scene.discs):
        scale, height = disc.size * units_per_pixel(scene.board) / 2, BOARD_TOP + 0.05
        beside = (_SIDE_X, height, -12.0 - 2 * number)
        yield thing(
            "Custom_Tile",
            on_board(scene.board, disc.at, height) if disc.at else beside,
            turned=(0, (UPRIGHT + disc.turned) % 360, 0),
            scale=(scale, 1, scale),
            Nickname=disc.name,
            Description=disc.note,
            CustomImage=tile_image(publish(disc.art), is_round=True, thickness=0.2),
        )


def dice_and_counters(scene: Scene) -> Iterator[Thing]:
    faces = [
        {"Value": str(value), "Rotation": dict(zip("xyz", turned, strict=True))}
        for value, turned in _DIE_FACES.items()
    ]
    for number, die in enumerate(scene.dice):
        at = (_SIDE_X, SURFACE + 0.55, -6.0 - 2 * number)
        yield thing(
            "Die_6", at, turned=_DIE_FACES[die.value or 1], MaterialIndex=0, RotationValues=faces
        )
    for number, counter in enumerate(scene.counters):
        at = (_SIDE_X, SURFACE + 0.05, 12.0 - 5 * number)
        yield thing("Counter", at, Nickname=counter.name, Counter={"value": counter.value})


def hand_zones(scene: Scene) -> Iterator[Thing]:
    """A hand zone is also what makes a seat, so a title with no cards needs them too."""
    for colour in scene.colours:
        x, z, facing = HAND_PLACES[colour]
        yield thing(
            "HandTrigger",
            (x, 4.8, z),
            turned=(0, facing, 0),
            scale=HAND_SIZE,
            FogColor=colour,
            Locked=True,
            ColorDiffuse=tint(colour) | {"a": 0},
        )


def snap_points(scene: Scene) -> list[Thing]:
    spots = (on_board(scene.board, spot) for space in scene.spaces for spot in space.spots)
    return [{"Position": {"x": round(x, 4), "y": y, "z": round(z, 4)}} for x, y, z in spots]
