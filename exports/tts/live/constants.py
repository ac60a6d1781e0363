"""What a save's script must know of its own table to follow a match. None of it is a rule."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from exports.subjects import ExportSubject
from exports.tts.cards import CardMaker
from exports.tts.live.layout import board_id, private_pieces
from exports.tts.live.panels import SEAT_PANEL
from exports.tts.objects import Publish, TtsObject, tts_object
from games.engine.scenes.scene import Deck

_ORIGIN = (0.0, 0.0, 0.0)
# As shares of a space's radius: how far off a drop may be, and the size of a ring round it.
_DROP_REACH, _RING = 1.2, 0.8


def live_constants(
    subject: ExportSubject, things: Sequence[TtsObject], publish: Publish
) -> dict[str, object]:
    """Return the part of the script's `BOX` that only a live table uses."""
    scene = subject.scene
    radii = [space.radius for space in scene.spaces]
    makers = [CardMaker(deck, publish) for deck in scene.decks]
    return {
        "game": subject.title.name,
        "board": board_id(subject),
        "fixtures": {thing["GUID"]: _home(thing) for thing in things if _stays_put(thing)},
        "private_pieces": {
            name: scene.colours[seat] for name, seat in private_pieces(subject).items()
        },
        "drop_reach": _DROP_REACH * max(radii),
        "ring_radius": _RING * min(radii),
        "cards": {
            card["Nickname"]: {"id": card["CardID"], "json": _json(card)}
            for maker in makers
            for card in _one_of_each(maker)
        },
        "decks": {maker.deck.name: _deck(maker) for maker in makers},
        "seat_panel": SEAT_PANEL,
    }


def _stays_put(thing: TtsObject) -> bool:
    return thing["Locked"] or thing["Name"] in ("Counter", "Die_6")


def _home(thing: TtsObject) -> dict[str, object]:
    position, rotation = (
        {axis: thing["Transform"][part + axis.upper()] for axis in "xyz"} for part in ("pos", "rot")
    )
    return {"position": position, "rotation": rotation, "is_locked": thing["Locked"]}


def _one_of_each(maker: CardMaker) -> list[TtsObject]:
    return [maker.blank(), *(maker.card(face.card, _ORIGIN, _ORIGIN) for face in maker.deck.faces)]


def _deck(maker: CardMaker) -> dict[str, object]:
    blank, counts = maker.blank(), _counts(maker.deck)
    sheets = maker.sheets | blank["CustomDeck"]
    empty = tts_object("Deck", _ORIGIN, CustomDeck=sheets, HideWhenFaceDown=True)
    return {
        "blank": blank["Nickname"],
        "faces": [{"name": face.name, "count": counts[face.card]} for face in maker.deck.faces],
        # A pile's JSON, up to where the script adds its cards. The game's own encoder is slow.
        "opening": _json(empty).removesuffix("}") + ",",
    }


def _counts(deck: Deck) -> Counter[str]:
    held = (card for hand in deck.hands for card in hand.cards or ())
    return Counter([*deck.unseen, *deck.discard, *held])


def _json(thing: TtsObject) -> str:
    """Leave the GUID for the game to choose."""
    return msgspec.json.encode({key: v for key, v in thing.items() if key != "GUID"}).decode()
