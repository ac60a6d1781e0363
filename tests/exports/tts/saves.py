"""Making saves, and reading them back by the format's own formulas."""

import io
import json
import re
from collections import Counter
from functools import cache
from math import atan2, degrees, dist

from PIL import Image
from pytest import approx

from exports.picture_stores import digest, ending_of, file_of
from exports.subjects import boxed_with_options, from_view
from exports.tts.save import build_save, encode_save
from games.engine.match.visibility import view_of
from games.titles import TITLES
from games.titles.white_whale.rules.cards import NAMES

FREE_WILLY, WHITE_WHALE = TITLES["free-willy"], TITLES["white-whale"]
CARDS = {name: card for card, name in NAMES.items()}

drawn_once = cache(file_of)


class Sketchbook:
    """A picture store that draws a picture only when it is fetched."""

    base = "https://games.example.org/pictures"

    def __init__(self):
        self.arts, self.address = {}, cache(self._address)

    def _address(self, art):
        self.arts[address := f"{self.base}/{digest(repr(art).encode())}.{ending_of(art)}"] = art
        return address

    def fetch(self, address):
        return drawn_once(self.arts[address])


ALBUM = Sketchbook()


def save_of(position):
    return json.loads(encode_save(build_save(position, ALBUM)))


def boxed_save(title, seats=None, options=None):
    return save_of(boxed_with_options(title, seats, options))


def position_of(title, state, viewer, players=None):
    names = players or tuple(f"player{n}" for n in range(len(state.seats)))
    view = view_of(title, state, viewer)
    return from_view(title, view, state.options, stem="match", caption="A match", players=names)


def cached_as(url):
    """Where the game looks for a file, under `Mods`."""
    folder = "Models" if url.endswith(".obj") else "Images"
    return f"{folder}/{re.sub('[^A-Za-z0-9]', '', url)}{url[-4:]}"


def picture(content):
    return Image.open(io.BytesIO(content)).convert("RGB")


def of_kind(save, kind):
    return [thing for thing in save["ObjectStates"] if thing["Name"] == kind]


def named(save, name):
    [found] = [thing for thing in save["ObjectStates"] if thing["Nickname"] == name]
    return found


def cards_in(things):
    piles = (thing for thing in things if thing["Name"] in ("Card", "Deck"))
    return [card for pile in piles for card in pile.get("ContainedObjects", [pile])]


def tally(things):
    return Counter(CARDS[card["Nickname"]] for card in cards_in(things))


def is_inside(thing, zone):
    place, box = thing["Transform"], zone["Transform"]
    return all(abs(place[f"pos{a}"] - box[f"pos{a}"]) < box[f"scale{a}"] / 2 for a in "XYZ")


def hand(save, colour):
    [zone] = [zone for zone in of_kind(save, "HandTrigger") if zone["FogColor"] == colour]
    return [card for card in of_kind(save, "Card") if is_inside(card, zone)]


def _frame(tile):
    art, place = ALBUM.arts[tile["CustomImage"]["ImageURL"]], tile["Transform"]
    return art, place, 2 * place["scaleZ"] / art.height


def pixel_under(tile, x, z):
    art, place, k = _frame(tile)
    return (x - place["posX"]) / k + art.width / 2, (place["posZ"] - z) / k + art.height / 2


def point_on(tile, pixel):
    art, place, k = _frame(tile)
    u, v = pixel
    return place["posX"] + (u - art.width / 2) * k, place["posZ"] - (v - art.height / 2) * k


def space_of(save, name, mat):
    """The space of a mat that a piece stands on, or None."""
    place = named(save, name)["Transform"]
    pixel = pixel_under(named(save, mat.name), place["posX"], place["posZ"])
    nearest = min(mat.spaces, key=lambda space: dist(space.centre, pixel))
    return nearest.name if dist(nearest.centre, pixel) < 50 else None


def facing(board, stone):
    """The rotation at which the claw points to the next space, by the places on the mat."""
    centres = {space.name: space.centre for space in board.spaces}
    channel = [*list(centres)[: list(centres).index("start")], "finish"]
    (x, y), step = centres[stone.at], 1 if stone.heading == "up" else -1
    to_x, to_y = centres[channel[channel.index(stone.at) + step]]
    return (180 + round(degrees(atan2(to_x - x, y - to_y)))) % 360


def lying_on(save, mat, space):
    [centre] = [found.centre for found in mat.spaces if found.name == space]
    at = point_on(named(save, mat.name), centre)
    return [
        thing
        for thing in save["ObjectStates"]
        if dist(at, (thing["Transform"]["posX"], thing["Transform"]["posZ"])) < 0.1
    ]


def in_holes(save, kit, track):
    mat = kit.mat(track.mat)
    blocks = [b["Nickname"] for b in of_kind(save, "BlockSquare") if track.marker in b["Nickname"]]
    return sum(int(space_of(save, name, mat)) < len(track.holes) for name in blocks)


def crew_aboard(save, boat):
    """How many of a boat's crew stand above its deck."""
    hull = named(save, boat)["Transform"]
    places = [named(save, f"{boat} crew {number}")["Transform"] for number in (1, 2, 3)]
    return sum(
        dist((at["posX"], at["posZ"]), (hull["posX"], hull["posZ"])) < 0.25 * hull["scaleX"]
        and at["posY"] > hull["posY"]
        and at["scaleX"] == approx(hull["scaleX"], rel=0.03)
        for at in places
    )


def is_sunk(save, name):
    thing = named(save, name)
    is_flat = thing["Transform"]["scaleY"] < thing["Transform"]["scaleX"] / 2
    assert is_flat == (thing["ColorDiffuse"]["r"] < 0.5)
    return is_flat


def drag(game, name, mat, space):
    """Move a piece by hand."""
    [centre] = [found.centre for found in mat.spaces if found.name == space]
    x, z = point_on(game.named(mat.name).data, centre)
    game.named(name).set("pos", [x, 1.1, z])
