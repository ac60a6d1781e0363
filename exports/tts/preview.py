"""A table from above or from a seat, drawn from a save and its files alone.

It shares nothing with the code that lays a save out, so a mistake there shows here.
"""

import io
from collections.abc import Callable, Collection
from functools import cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from exports.rasterize import FONT_FILE
from exports.tts import cameras, preview_meshes

TtsObject = dict[str, Any]
RGB = tuple[int, int, int]

PIXELS_AN_INCH = 30
# Half the width and depth of all that is drawn, and of the table inside its rail.
_VIEW, _TABLE = (27.0, 23.0), (26.5, 16.5)
_CARD, _COUNTER = (2.2, 3.1), (2.6, 1.7)
_FLOOR, _RAIL, _FELT, _INK = (38, 44, 54), (110, 72, 40), (46, 92, 70), (20, 48, 74)
# Shapes are drawn this many times too large and then shrunk, which smooths their edges.
_FINE = 4
_ZONES = ("HandTrigger", "FogOfWarTrigger")
_SOLIDS = ("Custom_Model", "BlockSquare")


def preview(
    save: TtsObject,
    fetch: Callable[[str], bytes],
    seats: Collection[str] = (),
    *,
    is_seated: bool = False,
) -> bytes:
    """Draw a save as a PNG. Hands show their faces only if they belong to one of `seats`."""

    @cache
    def load(address: str) -> Image.Image:
        return Image.open(io.BytesIO(fetch(address))).convert("RGB")

    @cache
    def load_mesh(address: str, texture: str) -> preview_meshes.Triangles:
        return preview_meshes.read_obj(fetch(address), load(texture))

    def mesh_of(thing: TtsObject) -> preview_meshes.Triangles:
        files = thing.get("CustomMesh")
        mesh = load_mesh(files["MeshURL"], files["DiffuseURL"]) if files else preview_meshes.cube()
        return preview_meshes.placed(mesh, thing)

    things = save["ObjectStates"]
    table = _flat_things([thing for thing in things if thing["Name"] not in _SOLIDS], load, seats)
    meshes = [mesh_of(thing) for thing in things if thing["Name"] in _SOLIDS]
    tiles = [thing for thing in things if thing["Name"] == "Custom_Tile"]
    board = max(tiles, key=lambda tile: tile["Transform"]["scaleZ"])
    corners = _corners(board, load)
    camera, floor = cameras.overhead(*_VIEW, PIXELS_AN_INCH), corners[0, 1]
    if is_seated:
        above, camera = camera, cameras.seated(corners)
        warp = above.plane(floor) @ np.linalg.inv(camera.plane(floor))
        table = table.transform(
            cameras.SEATED_SIZE,
            Image.Transform.PERSPECTIVE,
            (warp / warp[2, 2]).ravel()[:8].tolist(),
            Image.Resampling.BICUBIC,
            fillcolor=_FLOOR,
        )
    preview_meshes.cast_shadows(table, meshes, camera, floor)
    drawn = io.BytesIO()
    preview_meshes.draw(table, meshes, camera).save(drawn, "PNG", compress_level=3)
    return drawn.getvalue()


def pixel_of(x: float, z: float) -> tuple[int, int]:
    """Return where a point of the table is in the picture."""
    return round((x + _VIEW[0]) * PIXELS_AN_INCH), round((_VIEW[1] - z) * PIXELS_AN_INCH)


def card_face(card: TtsObject, load: Callable[[str], Image.Image]) -> Image.Image:
    """Return the cell of a sheet of cards that a card's id names."""
    key, slot = divmod(card["CardID"], 100)
    sheet = card["CustomDeck"][str(key)]
    whole = load(sheet["FaceURL"])
    width, height = whole.width // sheet["NumWidth"], whole.height // sheet["NumHeight"]
    row, column = divmod(slot, sheet["NumWidth"])
    return whole.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def _flat_things(
    things: list[TtsObject], load: Callable[[str], Image.Image], seats: Collection[str]
) -> Image.Image:
    """The table from above, with its zones and all that lies flat on it."""
    table = Image.new("RGB", _size(2 * _VIEW[0], 2 * _VIEW[1]), _FLOOR)
    corners = (*pixel_of(-_TABLE[0], _TABLE[1]), *pixel_of(_TABLE[0], -_TABLE[1]))
    ImageDraw.Draw(table).rounded_rectangle(corners, 18, _FELT, _RAIL, 12)
    zones = [thing for thing in things if thing["Name"] in _ZONES]
    closed = [z for z in zones if z["Name"] == "HandTrigger" and z["FogColor"] not in seats]
    for zone in zones:
        _outline(table, zone)
    for thing in sorted(things, key=lambda thing: thing["Transform"]["posY"]):
        if thing["Name"] not in _ZONES:
            is_hidden = any(_is_inside(thing, zone) for zone in closed)
            _lay(table, _sprite(thing, load, is_hidden), thing)
    return table


def _corners(tile: TtsObject, load: Callable[[str], Image.Image]) -> cameras.Floats:
    """The corners of a tile's top."""
    place, image = tile["Transform"], tile["CustomImage"]
    face, deep = load(image["ImageURL"]), place["scaleZ"]
    across, top = deep * face.width / face.height, image["CustomTile"]["Thickness"]
    offsets = [(x, top, z) for x in (-across, across) for z in (-deep, deep)]
    return np.add(offsets, [place[f"pos{axis}"] for axis in "XYZ"], dtype=np.float64)


def _sprite(thing: TtsObject, load: Callable[[str], Image.Image], is_hidden: bool) -> Image.Image:
    scale = thing["Transform"]["scaleZ"]
    is_flipped = thing["Transform"]["rotZ"] == 180
    match thing["Name"]:
        case "Custom_Tile":
            image = thing["CustomImage"]
            face = load((is_flipped and image["ImageSecondaryURL"]) or image["ImageURL"])
            size = _size(2 * scale * face.width / face.height, 2 * scale)
            return _cut(face, size, size[1] / 2 if image["CustomTile"]["Type"] == 2 else 0)
        case "Card" | "Deck":
            card = thing.get("ContainedObjects", [thing])[0 if is_flipped else -1]
            back = card["CustomDeck"][str(card["CardID"] // 100)]["BackURL"]
            face = load(back) if is_flipped or is_hidden else card_face(card, load)
            return _cut(face, _size(*_CARD), 5)
        case "Die_6":
            return _block((1.2, 1.2), (255, 255, 255), 0.2, _die_value(thing))
        case "Counter":
            return _block(_COUNTER, (225, 228, 232), 0.15, str(thing["Counter"]["value"]))
    return _block((scale, scale), _colour(thing), 0.5)


def _die_value(die: TtsObject) -> str:
    turned = {axis: die["Transform"][f"rot{axis.upper()}"] for axis in "xyz"}
    return next((str(f["Value"]) for f in die["RotationValues"] if f["Rotation"] == turned), "?")


def _cut(face: Image.Image, size: tuple[int, int], radius: float) -> Image.Image:
    sprite = face.resize(size, Image.Resampling.LANCZOS, reducing_gap=2).convert("RGBA")
    if radius:
        mask = Image.new("L", (size[0] * _FINE, size[1] * _FINE))
        corners = (0, 0, mask.width - 1, mask.height - 1)
        ImageDraw.Draw(mask).rounded_rectangle(corners, radius * _FINE, 255)
        sprite.putalpha(mask.reduce(_FINE))
    return sprite


def _block(inches: tuple[float, float], fill: RGB, roundness: float, text: str = "") -> Image.Image:
    width, height = (side * _FINE for side in _size(*inches))
    sprite = Image.new("RGBA", (width, height), (*_INK, 0))
    pen = ImageDraw.Draw(sprite)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), height * roundness, fill, _INK, 6)
    if text:
        pen.text((width / 2, height / 2), text, _INK, _font(height * 0.7), "mm")
    return sprite.reduce(_FINE)


def _lay(table: Image.Image, sprite: Image.Image, thing: TtsObject) -> None:
    place = thing["Transform"]
    if thing["Name"] != "Die_6" and (clockwise := (place["rotY"] - 180) % 360):
        sprite = sprite.rotate(-clockwise, Image.Resampling.BICUBIC, expand=True)
    x, y = pixel_of(place["posX"], place["posZ"])
    table.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), sprite)


def _outline(table: Image.Image, zone: TtsObject) -> None:
    place, colour = zone["Transform"], _colour(zone)
    across, deep = place["scaleX"] / 2, place["scaleZ"] / 2
    left, top = pixel_of(place["posX"] - across, place["posZ"] + deep)
    right, bottom = pixel_of(place["posX"] + across, place["posZ"] - deep)
    pen = ImageDraw.Draw(table, "RGBA")
    pen.rounded_rectangle((left, top, right, bottom), 8, (*colour, 50), colour, 3)
    if zone["Name"] == "HandTrigger":
        pen.text((left + 8, top + 5), f"{zone['FogColor']}'s hand", "white", _font(16))


def _is_inside(thing: TtsObject, zone: TtsObject) -> bool:
    place, box = thing["Transform"], zone["Transform"]
    return all(abs(place[f"pos{a}"] - box[f"pos{a}"]) <= box[f"scale{a}"] / 2 for a in "XYZ")


def _colour(thing: TtsObject) -> RGB:
    red, green, blue = (round(255 * thing["ColorDiffuse"][channel]) for channel in "rgb")
    return red, green, blue


def _size(width: float, depth: float) -> tuple[int, int]:
    return max(1, round(width * PIXELS_AN_INCH)), max(1, round(depth * PIXELS_AN_INCH))


def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILE, size)
