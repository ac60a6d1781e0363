"""A whole save."""

from collections.abc import Iterator

from exports.positions import Position
from exports.tts import pieces
from exports.tts.cards import cards
from exports.tts.objects import Publish, Thing, plain


def build_save(position: Position, publish: Publish) -> Thing:
    """Lay a position out on the table. The same position always gives the same save."""
    scene = position.scene
    things = [
        pieces.board(scene, publish),
        *pieces.pawns(scene, position.players),
        *pieces.discs(scene, publish),
        *pieces.dice_and_counters(scene),
        *pieces.hand_zones(scene),
        *cards(scene, publish),
    ]
    inside = [card for thing in things for card in thing.get("ContainedObjects", ())]
    for number, thing in enumerate(things + inside):
        thing["GUID"] = f"{0xA00001 + number:06x}"
    return {
        "SaveName": position.name,
        "GameMode": position.name,
        "VersionNumber": "v13.2.2",
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "Table_RPG",
        "Sky": "Sky_Museum",
        "Note": "\n".join(_notes(position)),
        "LuaScript": "",
        "LuaScriptState": "",
        "XmlUI": "",
        "Hands": {"Enable": True, "DisableUnused": False, "Hiding": 0},
        "Turns": {
            "Enable": False,
            "Type": 1,
            "TurnOrder": list(scene.colours),
            "PassTurns": True,
            "TurnColor": scene.colours[position.to_play],
        },
        "SnapPoints": pieces.snap_points(scene),
        "ObjectStates": things,
    }


def _notes(position: Position) -> Iterator[str]:
    scene = position.scene
    for seat, colour in enumerate(scene.colours):
        player = f": {plain(position.players[seat])}" if position.players else ""
        yield f"Seat {seat} is {colour}{player}"
    yield from scene.notes
    yield from (disc.note for disc in scene.discs if disc.note)
    if position.is_boxed and scene.decks:
        yield "Shuffle each deck, then deal."
    elif any(hand.cards is None and hand.size for deck in scene.decks for hand in deck.hands):
        yield (
            "Hands that were hidden from whoever made this save are stand-ins, taken from the "
            "unseen cards. Shuffle each deck before you draw."
        )
    elif scene.decks:
        yield "Shuffle each deck before you draw."
