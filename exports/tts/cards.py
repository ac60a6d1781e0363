"""Decks, discard piles and hands."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from exports.pictures import sheet
from exports.tts.objects import HAND_PLACES, SURFACE, UPRIGHT, Publish, Thing, thing
from games.engine.chance import fingerprint
from games.engine.scene import Deck, Scene

_COLUMNS = 3
# A card's id is its sheet's key times 100 plus its slot, and must fit 32 bits.
_SHEET_KEYS = 20_000_000
_PILE_X = -21.5
_FACE_UP, _FACE_DOWN = (0.0, UPRIGHT, 0.0), (0.0, UPRIGHT, 180.0)

Triple = tuple[float, float, float]


def cards(scene: Scene, publish: Publish) -> Iterator[Thing]:
    """Every card of every deck. Those that the viewer cannot know lie in an order of no meaning."""
    for number, deck in enumerate(scene.decks):
        maker = _CardMaker(deck, publish)
        unseen = list(deck.unseen)
        # Seeded by what the viewer knows, so that the save tells them nothing more.
        Random(repr((deck.unseen, deck.discard))).shuffle(unseen)
        for hand in deck.hands:
            held = (
                hand.cards if hand.cards is not None else [unseen.pop() for _ in range(hand.size)]
            )
            x, z, facing = HAND_PLACES[scene.colours[hand.seat]]
            for place, card in enumerate(held):
                at = (x + 2.4 * (place - (len(held) - 1) / 2), 2.9, z)
                yield maker.card(card, at, (0, (facing + 180) % 360, 0))
        z = 11.0 - 13 * number
        yield from maker.pile(unseen, "deck", (_PILE_X, SURFACE + 0.4, z), _FACE_DOWN)
        yield from maker.pile(deck.discard, "discards", (_PILE_X, SURFACE + 0.4, z - 4.5), _FACE_UP)


class _CardMaker:
    def __init__(self, deck: Deck, publish: Publish) -> None:
        self.deck = deck
        rows = math.ceil(len(deck.faces) / _COLUMNS)
        faces = publish(sheet([face.art for face in deck.faces], _COLUMNS, rows))
        # The game remembers a sheet by its key, so two pictures must never share one.
        self.key = 1 + int(fingerprint(faces.encode()), 16) % _SHEET_KEYS
        self.sheets = {
            str(self.key): {
                "FaceURL": faces,
                "BackURL": publish(deck.back),
                "NumWidth": _COLUMNS,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": False,
                "Type": 0,
            }
        }

    def card(self, card: str, at: Triple, turned: Triple) -> Thing:
        slot, face = next((n, face) for n, face in enumerate(self.deck.faces) if face.card == card)
        return thing(
            "Card",
            at,
            turned=turned,
            Nickname=face.name,
            Description=face.effect,
            CardID=100 * self.key + slot,
            CustomDeck=self.sheets,
            Hands=True,
            HideWhenFaceDown=True,
        )

    def pile(self, pile: Sequence[str], name: str, at: Triple, turned: Triple) -> list[Thing]:
        """Nothing, a card or a deck: the game drops a deck of fewer than two cards."""
        inside = [self.card(card, at, turned) for card in pile]
        if len(inside) < 2:
            return inside
        deck = thing(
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
