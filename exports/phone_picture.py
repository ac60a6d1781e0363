"""A scene drawn for a phone, with the viewer's piece and numbered choices marked on it."""

import math
from collections import defaultdict
from collections.abc import Sequence

from exports.scene_svg import markings, pieces, placings
from games.engine.scenes.scene import Art, Point, Scene
from games.engine.scenes.svg import INK, PAPER, circle, element, label, placed, point_at_angle

# Sizes are in CSS pixels, for a picture that fills a screen 390 wide but for its margins.
PHONE_WIDTH = 358
_MARK_HEIGHT, _NAME_TAG_HEIGHT, _GUTTER = 24, 13, 4
# A board whose spaces would be smaller than the first gets a close-up, with spaces of the second.
_SMALLEST_SPACE, _CLOSE_UP_SPACE = 20, 32
# The whole board above a close-up is no higher than this, so that both fit on the screen.
_OVERVIEW_HEIGHT = 280
# A narrow board gets a margin at each side, so that it is no higher than this.
_MOST_HEIGHT = 448
MARK_COLOUR = "#ffd23f"

# Left, top, width and height, in the pixels of the board's artwork.
Box = tuple[float, float, float, float]


def phone_picture(scene: Scene, seat: int | None, spaces: Sequence[str | None] = ()) -> Art:
    """Draw a scene with each choice's number on its space. `spaces` are those of choices 1, 2, ...

    A board that is too fine to read is drawn whole, with the marks on a close-up below it.
    """
    centres = {space.name: space.centre for space in scene.spaces}
    numbers: dict[Point, list[int]] = defaultdict(list)
    for number, name in enumerate(spaces, start=1):
        if name:
            numbers[centres[name]].append(number)
    space_size = 2 * max(space.radius for space in scene.spaces)
    board = scene.board.body + markings(scene) + pieces(scene)
    own = _own_piece(scene, seat)
    if not numbers or space_size * PHONE_WIDTH / scene.focus[2] >= _SMALLEST_SPACE:
        box = _widened(scene.focus)
        # The picture's own edges cut the board off, and clipping would make drawing 4 times slower.
        return _panel(box, board + _marks(scene, box, own, numbers), overflow="visible")
    points = [*numbers, *([own[0]] if own else [])]
    box = _close_up(scene.focus, points, space_size)
    left, top, width, height = box
    frame = element(
        "rect",
        x=left,
        y=top,
        width=width,
        height=height,
        fill="none",
        stroke=INK,
        stroke_width=1.5 * scene.focus[2] / PHONE_WIDTH,
    )
    fitting = math.floor(_OVERVIEW_HEIGHT * scene.focus[2] / scene.focus[3])
    whole = _panel(scene.focus, board + frame, min(PHONE_WIDTH, fitting))
    close = _panel(box, board + _marks(scene, box, own, numbers))
    below = whole.height + _GUTTER
    centred = placed(((PHONE_WIDTH - whole.width) / 2, 0), whole.body)
    return Art(PHONE_WIDTH, below + close.height, centred + placed((0, below), close.body))


def _own_piece(scene: Scene, seat: int | None) -> tuple[Point, float] | None:
    """Return the centre and width of the piece that the seat's badge shows."""
    art = scene.badges[seat].art if seat is not None and scene.badges else None
    return next(((at, size) for piece, at, size in placings(scene) if piece.art == art), None)


def _widened(focus: Box) -> Box:
    left, top, width, height = focus
    margins = max(0, height * PHONE_WIDTH / _MOST_HEIGHT - width)
    return left - margins / 2, top, width + margins, height


def _close_up(focus: Box, points: Sequence[Point], space_size: float) -> Box:
    """Return a part of the board that holds some points, with room around them."""
    xs, ys = zip(*points, strict=True)
    room = 2.6 * space_size
    width = max(space_size * PHONE_WIDTH / _CLOSE_UP_SPACE, max(xs) - min(xs) + room)
    height = max(width / 2.6, max(ys) - min(ys) + room)
    width, height = min(width, focus[2]), min(height, focus[3])
    left = min(max(focus[0], (min(xs) + max(xs) - width) / 2), focus[0] + focus[2] - width)
    top = min(max(focus[1], (min(ys) + max(ys) - height) / 2), focus[1] + focus[3] - height)
    return left, top, width, height


def _panel(box: Box, body: str, width: int = PHONE_WIDTH, overflow: str = "hidden") -> Art:
    height = math.floor(box[3] * width / box[2])
    view = " ".join(f"{side:.1f}" for side in box)
    size = {"width": width, "height": height, "viewBox": view, "preserveAspectRatio": "none"}
    fitted = element("svg", body, overflow=overflow, **size)
    return Art(width, height, fitted)


def _marks(
    scene: Scene, box: Box, own: tuple[Point, float] | None, numbers: dict[Point, list[int]]
) -> str:
    """Draw the tags. A mark for a space that holds a piece goes beside a ring round the space."""
    pixel = box[2] / PHONE_WIDTH
    height, taken = _MARK_HEIGHT * pixel, {piece.space for piece, _, _ in placings(scene)}
    clear = 0.6 * (scene.piece_width or 0)
    radii = {s.centre: max(s.radius, clear) for s in scene.spaces if s.name in taken}
    tags, in_the_way = [], [*radii, *numbers]
    if own:
        (x, y), size = own
        middle = min(radii, key=lambda centre: math.dist(centre, (x, y)))
        at = (x, y + size / 2 + 4 * pixel)
        if y < middle[1]:
            # Below it stands another piece, so the tag goes on its outer side.
            at = (x + math.copysign(size / 2 + 12 * pixel, x - middle[0]), y + 3 * pixel)
        tags.append(_tag("You", at, _NAME_TAG_HEIGHT * pixel, PAPER, box))
        in_the_way.append(at)
    for centre, here in numbers.items():
        at = centre
        if centre in radii:
            others = [point for point in in_the_way if point != centre]
            at = _beside(centre, radii[centre] * 0.75 + height / 2, others, height)
            in_the_way.append(at)
            ring = circle(centre, radii[centre], "none", stroke=MARK_COLOUR, stroke_width=3 * pixel)
            tags.insert(0, ring)
        tags.append(_tag(",".join(map(str, here)), at, height, MARK_COLOUR, box))
    return "".join(tags)


def _beside(piece: Point, gap: float, others: Sequence[Point], size: float) -> Point:
    """Return a place for a mark that touches a piece: above it, unless something is there."""
    places = (point_at_angle(piece, gap, degrees) for degrees in (0, 60, 300, 90, 270))
    return max(places, key=lambda at: min([1.3 * size, *(math.dist(at, o) for o in others)]))


def _tag(text: str, at: Point, height: float, fill: str, box: Box) -> str:
    """Draw text in a rounded box, which is moved inward if it would cross the picture's edge."""
    width = height * (0.6 + 0.45 * len(text.replace(",", "")) + 0.1 * text.count(","))
    x = min(max(at[0], box[0] + width / 2), box[0] + box[2] - width / 2)
    y = min(max(at[1], box[1] + height / 2), box[1] + box[3] - height / 2)
    plate = element(
        "rect",
        x=x - width / 2,
        y=y - height / 2,
        width=width,
        height=height,
        rx=height / 4,
        fill=fill,
        stroke=INK,
        stroke_width=height / 12,
    )
    return plate + label(text, (x, y), height * 0.8)
