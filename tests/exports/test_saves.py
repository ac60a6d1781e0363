import io
from collections import Counter
from functools import cache
from itertools import combinations, islice
from math import dist

import pytest
from PIL import Image, ImageChops

from exports import drawing
from exports.pictures import MAX_SIDE, png
from exports.positions import Position, boxed
from exports.tts.save import build_save
from games.engine import svg
from games.engine.chance import fingerprint
from games.engine.scene import Art
from games.engine.viewing import view_of
from games.titles import TITLES
from tests.exports.tts_checker.check_save import faults
from tests.factories import MatchFactory
from tests.games.titles.samples import SETUPS
from tests.playing import as_json, at_random, started

every_setup = pytest.mark.parametrize(("title", "seats", "options"), SETUPS)


@cache
def address(art):
    return f"https://example.org/{fingerprint(art.body.encode())}.png"


def saves(title, seats, options, viewer):
    for draft in islice(at_random(started(title, seats, options)), 0, 150, 5):
        scene = title.scene(view_of(title, draft.state, viewer), draft.state.options)
        yield scene, as_json(build_save(Position(title.name, scene), address))


def named(save, name):
    return [thing for thing in save["ObjectStates"] if thing["Name"] == name]


def all_cards(save):
    return named(save, "Card") + [c for d in named(save, "Deck") for c in d["ContainedObjects"]]


def picture(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


@every_setup
def test_every_position_passes_the_checker_and_lies_on_the_table(title, seats, options):
    box = as_json(build_save(boxed(title, seats, title.read_options(options, seats)), address))
    for save in [box, *(save for _, save in saves(title, seats, options, viewer=1))]:
        assert list(faults(save)) == []
        assert len(named(save, "HandTrigger")) == seats
        assert Counter(c["CardID"] for c in all_cards(save)) == Counter(
            c["CardID"] for c in all_cards(box)
        )
        for thing in save["ObjectStates"]:
            place = thing["Transform"]
            assert place["posY"] > 2 or (abs(place["posX"]) < 25 and abs(place["posZ"]) < 16)


@every_setup
def test_each_piece_stands_on_its_space(title, seats, options):
    for scene, save in saves(title, seats, options, viewer=None):
        unit = 2 * save["ObjectStates"][0]["Transform"]["scaleZ"] / scene.board.height
        places = {thing["Nickname"]: thing["Transform"] for thing in save["ObjectStates"]}
        for piece in (piece for piece in scene.pawns + scene.discs if piece.space):
            u = places[piece.name]["posX"] / unit + scene.board.width / 2
            v = scene.board.height / 2 - places[piece.name]["posZ"] / unit
            assert min(scene.spaces, key=lambda s: dist(s.centre, (u, v))).name == piece.space


def test_a_hand_lies_in_its_seats_zone(ana, ben, cy):
    match = MatchFactory(game="white-whale", players=[ana.player, ben.player, cy.player])

    save = ben.read(match, "exports/tts/")

    zone = next(z["Transform"] for z in named(save, "HandTrigger") if z["FogColor"] == "Red")
    held = [
        card["Nickname"].lower().replace("rope harpoon", "rope").replace(" ", "-")
        for card in named(save, "Card")
        if all(
            abs(card["Transform"][f"pos{axis}"] - zone[f"pos{axis}"]) < zone[f"scale{axis}"] / 2
            for axis in "XYZ"
        )
    ]
    assert held == ben.read(match)["view"]["boats"][0]["hand"]
    assert "Seat 1 is Red: ben" in save["Note"]
    assert "stand-ins" in save["Note"]


@pytest.mark.parametrize("slug", TITLES)
def test_anyone_can_fetch_every_picture_of_a_save(visitor, settings, slug):
    settings.SPYHOP_URL = "https://games.example.org"
    save = visitor.get(f"games/{slug}/exports/tts/?seats=3")
    urls = {text for text in str(save).split("'") if text.startswith("http")}

    assert list(faults(save)) == []
    assert len(urls) >= 3
    for url in urls:
        content = visitor.client.get(url.removeprefix(settings.SPYHOP_URL)).content
        assert url == f"https://games.example.org/pictures/{fingerprint(content)[:32]}.png"
        assert 100 < max(picture(content).size) <= MAX_SIDE


def test_each_card_shows_its_own_face(visitor):
    title = TITLES["white-whale"]
    faces = {face.name: face.art for deck in boxed(title, 3).scene.decks for face in deck.faces}
    cards = {c["Nickname"]: c for c in all_cards(visitor.get("games/white-whale/exports/tts/"))}

    assert cards.keys() == faces.keys()
    for name, card in cards.items():
        key, slot = divmod(card["CardID"], 100)
        sheet = card["CustomDeck"][str(key)]
        whole, alone = (
            picture(visitor.client.get(sheet["FaceURL"]).content),
            picture(png(faces[name])),
        )
        assert whole.size == (alone.width * sheet["NumWidth"], alone.height * sheet["NumHeight"])
        row, column = divmod(slot, sheet["NumWidth"])
        cell = whole.crop(
            (
                column * alone.width,
                row * alone.height,
                (column + 1) * alone.width,
                (row + 1) * alone.height,
            )
        )
        changed = sum(ImageChops.difference(cell, alone).convert("L").histogram()[32:])
        assert changed < 200


@every_setup
def test_a_flat_picture_shows_every_piece_and_none_hides_another(title, seats, options):
    for scene, _ in saves(title, seats, options, viewer=None):
        placed = drawing.placings(scene)
        assert len(placed) == sum(bool(piece.space) for piece in scene.pawns + scene.discs)
        for (_, here, size), (_, there, other_size) in combinations(placed, 2):
            assert dist(here, there) > max(size, other_size) / 2
    assert len(picture(png(drawing.picture(scene), 0.2)).getcolors(10**6)) > 50


def test_text_is_drawn_with_no_font_from_the_system():
    drawn = picture(png(Art(200, 80, svg.label("Spyhop", (100, 40), 40))))

    assert len(drawn.getcolors(10_000)) > 10


def test_a_name_stays_plain_text():
    position = boxed(TITLES["free-willy"], 2)
    names = ('a"]]\\[b]é\nx', "ben")

    save = build_save(Position(position.name, position.scene, names), address)

    assert named(save, "PlayerPawn")[0]["Description"] == 'a"))\\(b)é x'
    assert "[" not in save["Note"]


def test_a_seat_count_that_the_title_lacks_is_refused(visitor):
    refused = visitor.get("games/white-whale/exports/tts/?seats=2", 400)

    assert refused["detail"] == "White Whale takes 3 or 4 seats, not 2."
