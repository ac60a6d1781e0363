"""What a save holds and where, read back from the save."""

import json
from collections import Counter
from itertools import combinations, islice
from math import dist

import pytest
from PIL import ImageChops
from tts.cli import unpack_cmd

from exports.rasterize import MAX_SIDE
from exports.subjects import boxed_with_options
from exports.tts.preview import card_face, pixel_of, preview
from exports.tts.save import picture_addresses
from games.engine.match.visibility import view_of
from games.titles.white_whale.art import card_art
from tests.exports.tts.checker.check_save import faults
from tests.exports.tts.saves import (
    ALBUM,
    CARDS,
    FREE_WILLY,
    WHITE_WHALE,
    boxed_save,
    cards_in,
    crew_aboard,
    drawn_once,
    facing,
    hand,
    in_holes,
    is_inside,
    is_sunk,
    lying_on,
    named,
    of_kind,
    picture,
    pixel_under,
    position_of,
    save_of,
    space_of,
    tally,
)
from tests.games.titles.samples import GREATEST, OPTIONS, SETUPS
from tests.playing import at_random, started

FEWEST = {
    "radius": 3,
    "hit_points": 1,
    "round_limit": 1,
    "whale_deck": {"submerge": 8},
    "whaler_deck": {"rope": 12},
}
SHORTEST = {
    "path": ["start", "seaweed", "crossing red", "finish"],
    "channel": ["arrow", "crossing red", "arrow"],
    "spinner": [1],
}
EXTREMES = [
    *SETUPS,
    pytest.param(FREE_WILLY, 2, {"board": SHORTEST}, id="shortest"),
    pytest.param(WHITE_WHALE, 3, FEWEST, id="fewest"),
    pytest.param(WHITE_WHALE, 4, GREATEST[WHITE_WHALE.slug], id="every-card"),
]
every_setup = pytest.mark.parametrize(("title", "seats", "options"), EXTREMES)


def midway(title, seats, options, viewer=1):
    *_, draft = islice(at_random(started(title, seats, options)), 30)
    return position_of(title, draft.state, viewer)


def footprint(thing):
    """Left, near, right and far, with a generous guess at what the game does not document."""
    place = thing["Transform"]
    across = deep = place["scaleZ"] / 2
    if thing["Name"] == "Custom_Tile":
        art = ALBUM.arts[thing["CustomImage"]["ImageURL"]]
        assert art.width >= art.height
        across, deep = place["scaleZ"] * art.width / art.height, place["scaleZ"]
    across, deep = {"Counter": (2, 1.4), "Card": (1.1, 1.6), "Deck": (1.1, 1.6)}.get(
        thing["Name"], (across, deep)
    )
    x, z = place["posX"], place["posZ"]
    return x - across, z - deep, x + across, z + deep


@every_setup
def test_a_save_passes_the_checker_and_another_parser_unpacks_it(
    title, seats, options, tmp_path, monkeypatch
):
    saves = {
        "box": boxed_save(title, seats, options),
        "match": save_of(midway(title, seats, options)),
    }
    for name, save in saves.items():
        (folder := tmp_path / name).mkdir()
        (file := tmp_path / f"{name}.json").write_text(json.dumps(save))
        monkeypatch.chdir(folder)

        unpack_cmd(savegame_file=file, fileid=None)

        assert list(faults(save)) == []
        everything = save["ObjectStates"] + cards_in(of_kind(save, "Deck"))
        assert len({thing["GUID"] for thing in everything}) == len(everything)
        assert len(list(folder.rglob("object.json"))) == len(everything)
        assert (folder / "script.lua").read_text().strip() == save["LuaScript"].strip()


@every_setup
def test_all_but_the_hands_lie_on_a_known_table_and_nothing_on_it_overlaps(title, seats, options):
    save = save_of(midway(title, seats, options))
    hands = of_kind(save, "HandTrigger")
    lying = [
        thing
        for thing in save["ObjectStates"]
        if "Trigger" not in thing["Name"] and not any(is_inside(thing, zone) for zone in hands)
    ]

    assert save["Table"] == "Table_RPG"
    assert len({zone["FogColor"] for zone in hands}) == seats
    for left, near, right, far in map(footprint, lying):
        assert -26 <= left < right <= 26 and -16 <= near < far <= 16
    on_the_felt = [thing for thing in lying if thing["Transform"]["posY"] < 1.06]
    assert len(on_the_felt) > 8
    for one, other in combinations(map(footprint, on_the_felt), 2):
        assert any(one[n + 2] <= other[n] or other[n + 2] <= one[n] for n in (0, 1))


@every_setup
def test_every_space_has_a_snap_point_at_its_centre(title, seats, options):
    position = midway(title, seats, options)
    save = save_of(position)
    snaps = [(point["Position"]["x"], point["Position"]["z"]) for point in save["SnapPoints"]]
    pixels = {tuple(map(round, pixel_under(named(save, "Board"), *snap))) for snap in snaps}

    for space in position.scene.spaces:
        assert sum(dist(space.centre, pixel) < 1 for pixel in pixels) == 1


def test_the_box_holds_every_component_of_the_race():
    save = boxed_save(FREE_WILLY)

    models = [model["Nickname"] for model in of_kind(save, "Custom_Model")]
    assert models == ["Red star", "White shell", "Blue fish", "Green anchor", "Stone's vessel"]
    assert len(of_kind(save, "Die_6")) == 1
    assert named(save, "Spinner")["Locked"] and not named(save, "Stone's vessel")["Locked"]
    assert "detected" in save["TabStates"]["0"]["body"]


def test_the_box_holds_every_component_of_the_hunt():
    save = boxed_save(WHITE_WHALE)
    blocks = Counter(block["Nickname"].rsplit(" ", 1)[0] for block in of_kind(save, "BlockSquare"))
    [zone] = of_kind(save, "FogOfWarTrigger")
    hidden = {thing["Nickname"] for thing in save["ObjectStates"] if is_inside(thing, zone)}

    assert blocks == {"Hit point": 20}
    assert [crew_aboard(save, f"Boat {seat}") for seat in (1, 2, 3)] == [3, 3, 3]
    assert [len(deck["DeckIDs"]) for deck in of_kind(save, "Deck")] == [20, 28]
    assert all(named(save, name) for name in ("Whale", "Boat 1", "Boat 3", "Hit-point sheet"))
    assert (zone["FogColor"], hidden - {""}) == ("White", {"Under water", "Whale under water"})
    assert "20 hit points, or 10 against two boats" in save["TabStates"]["0"]["body"]


def test_the_rules_in_the_notebook_hold_the_options():
    rules = boxed_save(WHITE_WHALE, 3, FEWEST)["TabStates"]["0"]["body"]

    for words in ("centre, d4", "1 hit point,", "round 1,", "8 Submerge.", "12 Rope Harpoon."):
        assert words in rules


@pytest.mark.parametrize(("seats", "size"), [(2, "least"), (3, "most"), (4, "default")])
def test_a_whole_race_reads_back_from_its_saves(seats, size):
    drafts = at_random(started(FREE_WILLY, seats, OPTIONS[FREE_WILLY.slug].get(size)))
    for draft in islice(drafts, 0, None, 6 if size == "most" else 1):
        view, position = (
            view_of(FREE_WILLY, draft.state, None),
            position_of(FREE_WILLY, draft.state, None),
        )
        save, board = save_of(position), position.kit.mats[0]
        pawns = [space_of(save, pawn.name, board) for pawn in position.scene.pawns]
        sectors = draft.state.options.board.spinner
        sector = (named(save, "Spinner")["Transform"]["rotY"] - 180) % 360 // (360 / len(sectors))

        assert tuple(pawns) == view.pawns
        assert space_of(save, "Stone's vessel", board) == view.stone.at
        assert named(save, "Stone's vessel")["Transform"]["rotY"] == facing(board, view.stone)
        assert sectors[int(sector)] == view.spin


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "size", "viewer"), [(3, "least", 0), (4, "least", None), (4, "most", 2), (3, "", 1)]
)
def test_a_whole_hunt_reads_back_from_its_saves(seats, size, viewer):
    options = OPTIONS[WHITE_WHALE.slug].get(size, {"round_limit": 6})
    for draft in at_random(started(WHITE_WHALE, seats, options)):
        view, position = (
            view_of(WHITE_WHALE, draft.state, viewer),
            position_of(WHITE_WHALE, draft.state, viewer),
        )
        save, kit, whale = save_of(position), position.kit, view.whale
        board, deep = kit.mats[:2]

        assert space_of(save, "Whale", board) == whale.last_seen
        assert is_sunk(save, "Whale") == whale.submerged
        under = (whale.at or whale.last_seen) if whale.submerged else None
        assert space_of(save, "Whale under water", deep) == under
        assert in_holes(save, kit, *kit.tracks) == whale.hit_points
        for boat in view.boats:
            assert crew_aboard(save, f"Boat {boat.seat}") == boat.crew
            assert space_of(save, f"Boat {boat.seat}", board) == boat.at
            assert named(save, f"Boat {boat.seat}'s ropes")["Counter"]["value"] == boat.ropes
        for colour, holder in zip(position.scene.colours, (whale, *view.boats), strict=True):
            held = [CARDS[card["Nickname"]] for card in hand(save, colour)]
            assert len(held) == holder.hand_size
            assert holder.hand in (None, tuple(held))
        for name, seen in (("Whale", view.decks.whale), ("Whaler", view.decks.whaler)):
            mat = kit.mat(f"{name} cards")
            assert tally(lying_on(save, mat, "discard")) == Counter(seen.discard)
            assert tally(lying_on(save, mat, "draw")).total() == seen.draw
        whole = Counter(draft.state.options.whale_deck | draft.state.options.whaler_deck)
        assert tally(save["ObjectStates"]) == +whole
        faces = {(card["CardID"], card["Nickname"]) for card in cards_in(save["ObjectStates"])}
        assert faces <= FACES


FACES = {
    (card["CardID"], card["Nickname"]) for card in cards_in(boxed_save(WHITE_WHALE)["ObjectStates"])
}


def test_each_card_id_crops_to_that_card_drawn_alone_with_no_sliver():
    cards = {card["Nickname"]: card for card in cards_in(boxed_save(WHITE_WHALE)["ObjectStates"])}

    assert cards.keys() == CARDS.keys()
    for name, card in cards.items():
        [sheet] = card["CustomDeck"].values()
        whole = picture(ALBUM.fetch(sheet["FaceURL"]))
        alone = picture(drawn_once(card_art.face(CARDS[name])))
        assert whole.size == (alone.width * sheet["NumWidth"], alone.height * sheet["NumHeight"])
        difference = ImageChops.difference(card_face(card, lambda _, w=whole: w), alone)
        assert sum(difference.convert("L").histogram()[32:]) < 200


def test_piles_of_no_one_and_two_cards_are_nothing_a_card_and_a_deck():
    found = {}
    for draft in islice(at_random(started(WHITE_WHALE, 3)), 40):
        position = position_of(WHITE_WHALE, draft.state, None)
        pile = lying_on(save_of(position), position.kit.mat("Whaler cards"), "discard")
        found[len(draft.state.position.whaler_cards.discard)] = [thing["Name"] for thing in pile]

    assert [found[size] for size in range(3)] == [[], ["Card"], ["Deck"]]


def test_one_sheet_key_means_one_picture_and_no_real_face_is_the_hidden_one():
    saves = [boxed_save(*setup.values) for setup in EXTREMES]
    piles = [pile for save in saves for pile in of_kind(save, "Deck")]
    sheets = [item for pile in piles + cards_in(piles) for item in pile["CustomDeck"].items()]
    pairs = {(key, sheet["FaceURL"]) for key, sheet in sheets}

    assert len(pairs) == len(dict(pairs)) == len({url for _, url in pairs}) == 2
    assert all(1 <= int(key) <= 20_000_000 and sheet["BackIsHidden"] for key, sheet in sheets)


def test_a_name_stays_plain_text_and_never_reaches_the_script():
    state = started(FREE_WILLY, 2).state
    usual = save_of(position_of(FREE_WILLY, state, None))

    save = save_of(position_of(FREE_WILLY, state, None, players=('a"]]\\[b]é\nx', "ben")))

    assert named(save, "Red star")["Description"] == 'a"))\\(b)é x'
    assert 'Red star (a"))\\(b)é x)\n' in save["Note"]
    assert save["LuaScriptState"] == usual["LuaScriptState"]
    assert save["LuaScript"] == usual["LuaScript"]


def test_the_notebook_owns_up_to_stand_ins_and_to_a_whale_that_is_hidden():
    options = {"whale_deck": {"submerge": 8}, "whaler_deck": {"sprint": 12}}
    state = next(
        d.state for d in at_random(started(WHITE_WHALE, 3, options)) if d.state.position.whale.drift
    )
    told = {
        viewer: save_of(position_of(WHITE_WHALE, state, viewer))["TabStates"]["2"]["body"]
        for viewer in (0, 1, "all")
    }

    assert f"stand on {state.position.whale.last_seen}, where it was last seen" in told[1]
    assert "last seen" not in told[0]
    assert "stand-ins" in told[0] and "stand-ins" not in told["all"]


def test_the_largest_board_is_a_picture_that_the_game_can_load():
    save = boxed_save(FREE_WILLY, 4, OPTIONS[FREE_WILLY.slug]["most"])
    art, drawn = (
        ALBUM.arts[picture_addresses(save)[0]],
        picture(ALBUM.fetch(picture_addresses(save)[0])),
    )

    assert 2048 < drawn.width <= MAX_SIDE
    assert drawn.width / drawn.height == pytest.approx(art.width / art.height, rel=0.002)


def test_the_preview_shows_each_snap_point_over_the_space_that_it_is_for():
    save, board = boxed_save(FREE_WILLY), boxed_with_options(FREE_WILLY, 4, None).scene.spaces
    drawn = picture(preview(save, ALBUM.fetch))
    points = dict(zip((space.name for space in board), save["SnapPoints"], strict=True))

    def colour_at(space):
        # Below its lettering.
        x, y = pixel_of(points[space]["Position"]["x"], points[space]["Position"]["z"] - 0.6)
        return drawn.getpixel((x, y))

    paints = {"red": "f4776b", "orange": "ffa94d", "violet": "c7a0f2", "p4": "fbe9bb"}
    for space, paint in paints.items():
        assert dist(colour_at(space), bytes.fromhex(paint)) < 12, space


def test_the_preview_shows_the_viewers_cards_and_the_backs_of_the_rest():
    save = save_of(position_of(WHITE_WHALE, started(WHITE_WHALE, 3).state, 1))
    drawn = picture(preview(save, ALBUM.fetch, ["Red"]))

    def lower_edge(colour):
        place = hand(save, colour)[0]["Transform"]
        return drawn.getpixel(pixel_of(place["posX"] - 0.8, place["posZ"] - 1.33))

    assert dist(lower_edge("Red"), bytes.fromhex("fff8e7")) < 30
    assert dist(lower_edge("White"), bytes.fromhex("1f5f9e")) < 30
