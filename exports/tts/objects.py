"""The shapes that a save is made of, and the table that they lie on."""

from collections.abc import Callable
from typing import Any

from games.engine.scene import RGB, Art, Colour

Thing = dict[str, Any]
# Gives artwork an absolute address.
Publish = Callable[[Art], str]

SURFACE = 0.96
# From the near seats, a thing turned this far reads upright.
UPRIGHT = 180.0
# Each seat's hand: x, z and the way it faces.
HAND_PLACES: dict[Colour, tuple[float, float, float]] = {
    "Red": (-15.1, -20.1, 0),
    "White": (15.2, -20.1, 0),
    "Green": (-15.2, 19.8, 180),
    "Blue": (15.5, 19.8, 180),
}
HAND_SIZE = (11.8, 9.2, 4.9)


def thing(
    name: str,
    at: tuple[float, float, float],
    *,
    turned: tuple[float, float, float] = (0, UPRIGHT, 0),
    scale: tuple[float, float, float] = (1, 1, 1),
    **keys: object,
) -> Thing:
    """Any object. Its GUID is filled in once the whole table is known."""
    parts = (("pos", at), ("rot", turned), ("scale", scale))
    transform = {
        part + axis: round(value, 4)
        for part, values in parts
        for axis, value in zip("XYZ", values, strict=True)
    }
    base = {"GUID": "", "Name": name, "Transform": transform, "Nickname": "", "Description": ""}
    white = {"r": 1, "g": 1, "b": 1}
    return (
        base
        | {"Locked": False, "ColorDiffuse": white, "LuaScript": "", "LuaScriptState": ""}
        | keys
    )


def tile_image(url: str, *, is_round: bool, thickness: float) -> Thing:
    tile = {
        "Type": 2 if is_round else 0,
        "Thickness": thickness,
        "Stackable": False,
        "Stretch": True,
    }
    return {"ImageURL": url, "ImageSecondaryURL": "", "CustomTile": tile}


def tint(colour: Colour) -> dict[str, float]:
    values = bytes.fromhex(RGB[colour].removeprefix("#"))
    return {channel: round(value / 255, 3) for channel, value in zip("rgb", values, strict=True)}


def plain(text: str) -> str:
    """Users' text, made safe for places that read BBCode, which has no escape."""
    return " ".join(text.replace("[", "(").replace("]", ")").split())
