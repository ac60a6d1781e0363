"""What there is to export: a boxed game, or a match as one viewer sees it. No database is used."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from games.engine.contract.chance import fingerprint
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant, options_from
from games.engine.match.setup import check_seat_count
from games.engine.scenes.kit import Kit
from games.engine.scenes.scene import Scene


@dataclass(frozen=True, kw_only=True)
class ExportSubject:
    """A game or a position to export. `stem` names its files: ASCII letters, digits and hyphens."""

    title: AnyTitle
    options: Any
    scene: Scene
    kit: Kit
    stem: str
    caption: str
    # By seat; empty for a boxed game.
    players: tuple[str, ...] = ()
    to_play: int = 0
    remarks: tuple[str, ...] = ()
    # The address of the site that it came from, and the id of its match there, if it has them.
    site: str = ""
    match: str = ""

    @property
    def seats(self) -> int:
        return len(self.scene.colours)

    @property
    def is_boxed(self) -> bool:
        return not self.players

    @property
    def guesses(self) -> tuple[str, ...]:
        """Sentences on where the export differs from the match, to keep its secrets."""
        hidden = any(h.cards is None and h.size for deck in self.scene.decks for h in deck.hands)
        hands = (
            "Hands that were hidden from whoever made this save are stand-ins. They and the decks "
            "are laid out from the unseen cards, in an order that tells nothing. When the save "
            "first loads, the script shuffles them together and deals those hands again."
        )
        decks = (
            "The order of a deck means nothing: the script shuffles it when the save first loads."
        )
        cards = (hands if hidden else decks,) if self.scene.decks and not self.is_boxed else ()
        return (*cards, *self.kit.guesses)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Sentences on what a player gives away by passing on a save of their own view."""
        hands = [hand for deck in self.scene.decks for hand in deck.hands]
        known = [self.scene.colours[hand.seat] for hand in hands if hand.cards is not None]
        if self.is_boxed or len(known) != 1:
            return ()
        return (
            f"This save holds all that {known[0]} knows, and the game hides it only from sight. "
            f"Whoever has the file, or sits as {known[0]}, can read it.",
        )


def from_view(title: AnyTitle, view: Any, options: Any, **about: Any) -> ExportSubject:
    """Return the subject for one viewer's view. Every export is made through this."""
    scene = title.art.scene(view, options)
    kit = title.art.kit(view, options, scene)
    return ExportSubject(title=title, options=options, scene=scene, kit=kit, **about)


def boxed(title: AnyTitle, seats: int | None = None, options: Any = None) -> ExportSubject:
    """Return the game set out for play, with nothing dealt. Raises `BadInput`."""
    seats = max(title.seat_counts) if seats is None else seats
    check_seat_count(title, seats)
    usual = title.options.read({}, seats)
    options = options or usual
    view = title.secrets.view(title.rules.initial_position(seats, options), None)
    stem, caption = f"{title.slug}-{seats}-seats", f"{title.name} for {seats}"
    if options != usual:
        # A name of its own, so that unpacking it does not replace another mod.
        stem += f"-{fingerprint(msgspec.json.encode(options, order='sorted'))[:6]}"
        caption += ", with changed rules"
    return from_view(title, view, options, stem=stem, caption=caption)


def boxed_with_options(
    title: AnyTitle, seats: int | None, options: object, variant: Variant | None = None
) -> ExportSubject:
    """Return a boxed game with the options or the variant that a user gave. Raises `BadInput`."""
    if seats is None:
        seats = max(title.seat_counts_of(variant) if variant else title.seat_counts)
    check_seat_count(title, seats)
    subject = boxed(title, seats, title.options.read(options_from(variant, options, seats), seats))
    if variant is None or variant.is_standard:
        return subject
    stem = f"{title.slug}-{seats}-seats-{variant.id}" if variant.is_built_in else subject.stem
    return replace(subject, stem=stem, caption=f"{title.name} for {seats}: {variant.name}")
