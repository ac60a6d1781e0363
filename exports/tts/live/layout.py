"""Where a subject's pieces and cards lie, by the names that its save gives them."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from exports.subjects import ExportSubject
from exports.tts.pieces import die_name
from games.engine.contract.chance import fingerprint
from games.engine.scenes.kit import BOARD, Figure
from games.engine.scenes.scene import Deck, Point, Scene
from games.engine.scenes.svg import document

Value = TypeVar("Value")


class TabletopPiece(Struct, omit_defaults=True):
    """A piece is `at` a space or a pixel of its mat, and `turned` clockwise by some degrees."""

    at: str | Point
    mat: str = BOARD
    turned: int = 0
    is_sunk: bool = False
    crew: int | None = None


class TabletopLayout(Struct, omit_defaults=True):
    """Everything but the cards. `tracks` gives the number of markers in each mat's holes."""

    pieces: dict[str, TabletopPiece] = {}
    tracks: dict[str, int] = {}
    counters: dict[str, int] = {}
    dice: dict[str, int] = {}

    def changes_since(self, earlier: "TabletopLayout") -> "TabletopLayout":
        return TabletopLayout(
            _changed(self.pieces, earlier.pieces),
            _changed(self.tracks, earlier.tracks),
            _changed(self.counters, earlier.counters),
            _changed(self.dice, earlier.dice),
        )


class TabletopDeck(Struct):
    """The size of a draw pile, the discards by name, and the size of each colour's hand."""

    name: str
    draw: int
    discard: dict[str, int]
    hands: dict[str, int]


def layout_of(subject: ExportSubject) -> TabletopLayout:
    """Return where everything but the cards would stand in the subject's save."""
    scene, kit = subject.scene, subject.kit
    pawns = {pawn.name: TabletopPiece(_pixel(pawn.at)) for pawn in scene.pawns}
    tokens = {t.name: TabletopPiece(_pixel(t.at), t.mat, round(t.turned)) for t in kit.tokens}
    figures = {
        f.name: TabletopPiece(f.at, f.mat, round(f.turned), f.is_sunk, _aboard(f))
        for f in kit.figures
    }
    return TabletopLayout(
        pawns | tokens | figures,
        {track.mat: track.value for track in kit.tracks},
        {counter.name: counter.value for counter, _ in kit.counters},
        {die_name(n): die.value for n, die in enumerate(scene.dice, start=1) if die.value},
    )


def _pixel(point: Point) -> Point:
    return round(point[0]), round(point[1])


def _aboard(figure: Figure) -> int | None:
    return figure.crew.aboard if figure.crew else None


def private_pieces(subject: ExportSubject) -> dict[str, int]:
    """Return the pieces whose mat only one seat may see, each with that seat."""
    return {
        name: seat
        for name, piece in layout_of(subject).pieces.items()
        if (seat := subject.kit.mat(piece.mat).private_to) is not None
    }


def decks_of(scene: Scene) -> list[TabletopDeck]:
    """Return what everyone may know of the cards."""
    return [
        TabletopDeck(
            deck.name,
            len(deck.unseen) - sum(hand.size for hand in deck.hands if hand.cards is None),
            dict(Counter(card_names(deck, deck.discard))),
            {scene.colours[hand.seat]: hand.size for hand in deck.hands},
        )
        for deck in scene.decks
    ]


def card_names(deck: Deck, cards: tuple[str, ...]) -> list[str]:
    """Return the names that are printed on some of a deck's cards."""
    names = {face.card: face.name for face in deck.faces}
    return [names[card] for card in cards]


def board_id(subject: ExportSubject) -> str:
    """Return a hash of the board and the kinds of card, which a save and its match must share."""
    faces = [face.name for deck in subject.scene.decks for face in deck.faces]
    return fingerprint(f"{document(subject.kit.mats[0].art)}{faces}".encode())[:12]


def _changed(now: Mapping[str, Value], earlier: Mapping[str, Value]) -> dict[str, Value]:
    return {name: value for name, value in now.items() if earlier.get(name) != value}
