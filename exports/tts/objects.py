"""Building a save's objects, and the coordinates of the table that they lie on."""

from collections.abc import Callable
from typing import Any

from games.engine.scenes.kit import Mat
from games.engine.scenes.scene import Art, Colour, Point
from games.engine.scenes.solids import Solid

TtsObject = dict[str, Any]
Triple = tuple[float, float, float]
# Gives artwork an absolute address.
Publish = Callable[[Art | Solid], str]

SURFACE = 0.96
MAT_THICKNESS = 0.1
MAT_TOP = SURFACE + MAT_THICKNESS
# Loose pieces start this far up, and drop.
CLEARANCE = 0.05
# From the near seats, a thing turned this far reads upright.
UPRIGHT = 180.0
# Each seat's hand: x, z and the way it faces.
HAND_PLACES: dict[Colour, Triple] = {
    "Red": (-15.1, -20.1, 0),
    "White": (15.2, -20.1, 0),
    "Green": (-15.2, 19.8, 180),
    "Blue": (15.5, 19.8, 180),
}
HAND_SIZE = (11.8, 9.2, 4.9)
BOX_TILE, ROUND_TILE = 0, 2


def tts_object(
    name: str,
    at: Triple,
    *,
    turned: Triple = (0, UPRIGHT, 0),
    scale: Triple = (1, 1, 1),
    **keys: object,
) -> TtsObject:
    """Return an object of any type. Its GUID is filled in once all the objects are known."""
    parts = (("pos", at), ("rot", turned), ("scale", scale))
    transform = {
        part + axis: round(value, 4)
        for part, values in parts
        for axis, value in zip("XYZ", values, strict=True)
    }
    base = {"GUID": "", "Name": name, "Transform": transform, "Nickname": "", "Description": ""}
    white = {"r": 1, "g": 1, "b": 1}
    scripts = {"LuaScript": "", "LuaScriptState": ""}
    return base | {"Locked": False, "Hands": False, "ColorDiffuse": white} | scripts | keys


def tile(
    at: Triple,
    depth: float,
    face: str,
    *,
    underside: str = "",
    shape: int = BOX_TILE,
    thickness: float = MAT_THICKNESS,
    **keys: Any,
) -> TtsObject:
    """Return a tile. It is twice its scale deep, and as wide as its picture's shape makes it."""
    form = {"Type": shape, "Thickness": thickness, "Stackable": False, "Stretch": True}
    image = {"ImageURL": face, "ImageSecondaryURL": underside, "CustomTile": form}
    return tts_object("Custom_Tile", at, scale=(depth / 2, 1, depth / 2), CustomImage=image, **keys)


def unit(mat: Mat) -> float:
    """Return the inches that one pixel of a mat's artwork covers."""
    return min(mat.room[0] / mat.art.width, mat.room[1] / mat.art.height)


def on_mat(mat: Mat, point: Point, lift: float = 0) -> Triple:
    """Return where a pixel of a mat's artwork lies on the table."""
    across, down = point[0] - mat.art.width / 2, point[1] - mat.art.height / 2
    return mat.centre[0] + across * unit(mat), MAT_TOP + lift, mat.centre[1] - down * unit(mat)


def tint(rgb: str) -> dict[str, float]:
    """Convert "#rrggbb" to the game's form of a colour."""
    values = bytes.fromhex(rgb.removeprefix("#"))
    return {channel: round(value / 255, 3) for channel, value in zip("rgb", values, strict=True)}


def without_bbcode(text: str) -> str:
    """Make users' text safe for places that read BBCode, which has no way to escape."""
    return " ".join(text.replace("[", "(").replace("]", ")").split())
