"""Decks, discard piles and hands."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from exports.rasterize import sheet
from exports.tts.objects import HAND_PLACES, UPRIGHT, Publish, Triple, TtsObject, on_mat, tts_object
from games.engine.contract.chance import fingerprint
from games.engine.scenes.kit import DISCARD, DRAW, Kit
from games.engine.scenes.scene import Deck, Scene

# A card's id is its sheet's key times 100 plus its slot, and must fit 32 bits.
_SHEET_KEYS = 20_000_000
_FACE_UP, _FACE_DOWN = (0.0, UPRIGHT, 0.0), (0.0, UPRIGHT, 180.0)
_HELD_HEIGHT, _HELD_PITCH = 2.9, 2.4
# A pile is placed by its middle, and this clears the thickest.
_PILE_LIFT = 0.5


def cards(scene: Scene, kit: Kit, publish: Publish) -> Iterator[TtsObject]:
    """Yield every card and deck. Cards that the viewer cannot know lie in a meaningless order."""
    for deck, mat_name in zip(scene.decks, kit.deck_mats, strict=True):
        maker, mat = CardMaker(deck, publish), kit.mat(mat_name)
        unseen = list(deck.unseen)
        # Seeded by what the viewer knows, so that the save tells them nothing more.
        Random(repr((deck.unseen, deck.discard))).shuffle(unseen)
        for hand in deck.hands:
            held = (
                hand.cards if hand.cards is not None else [unseen.pop() for _ in range(hand.size)]
            )
            x, z, facing = HAND_PLACES[scene.colours[hand.seat]]
            for place, card in enumerate(held):
                at = (x + _HELD_PITCH * (place - (len(held) - 1) / 2), _HELD_HEIGHT, z)
                yield maker.card(card, at, (0, (facing + 180) % 360, 0))
        places = {space.name: on_mat(mat, space.centre, _PILE_LIFT) for space in mat.spaces}
        yield from maker.pile(unseen, "deck", places[DRAW], _FACE_DOWN)
        yield from maker.pile(deck.discard, "discards", places[DISCARD], _FACE_UP)


class CardMaker:
    def __init__(self, deck: Deck, publish: Publish) -> None:
        self.deck = deck
        columns = math.ceil(math.sqrt(len(deck.faces)))
        rows = math.ceil(len(deck.faces) / columns)
        faces = publish(sheet([face.art for face in deck.faces], columns, rows))
        self.back = publish(deck.back)
        self.key, self.sheets = _sheet(faces, self.back, columns, rows)

    def card(self, card: str, at: Triple, turned: Triple) -> TtsObject:
        slot, face = next((n, face) for n, face in enumerate(self.deck.faces) if face.card == card)
        return _card(at, turned, face.name, face.effect, 100 * self.key + slot, self.sheets)

    def blank(self) -> TtsObject:
        """Return a card that has the deck's back on both sides."""
        key, sheets = _sheet(self.back, self.back, 1, 1)
        return _card((0, 0, 0), _FACE_UP, blank_name(self.deck), "", 100 * key, sheets)

    def pile(self, pile: Sequence[str], name: str, at: Triple, turned: Triple) -> list[TtsObject]:
        """Return nothing, a card or a deck, since the game drops a deck of fewer than two cards."""
        inside = [self.card(card, at, turned) for card in pile]
        if len(inside) < 2:
            return inside
        deck = tts_object(
            "Deck",
            at,
            turned=turned,
            Nickname=f"{self.deck.name} {name}",
            DeckIDs=[card["CardID"] for card in inside],
            ContainedObjects=inside,
            CustomDeck=self.sheets,
            Hands=False,
            HideWhenFaceDown=True,
        )
        return [deck]


def blank_name(deck: Deck) -> str:
    return f"{deck.name} card"


def _sheet(faces: str, back: str, columns: int, rows: int) -> tuple[int, TtsObject]:
    """Return a sheet's key, and the `CustomDeck` that holds the sheet."""
    # The game remembers a sheet by its key, so two pictures must never share one.
    key = 1 + int(fingerprint(faces.encode()), 16) % _SHEET_KEYS
    about = {"FaceURL": faces, "BackURL": back, "NumWidth": columns, "NumHeight": rows}
    return key, {str(key): about | {"BackIsHidden": True, "UniqueBack": False, "Type": 0}}


def _card(
    at: Triple, turned: Triple, name: str, effect: str, number: int, sheets: TtsObject
) -> TtsObject:
    return tts_object(
        "Card",
        at,
        turned=turned,
        Nickname=name,
        Description=effect,
        CardID=number,
        CustomDeck=sheets,
        Hands=True,
        HideWhenFaceDown=True,
    )
