"""The files that a position can be exported as."""

from collections.abc import Callable
from dataclasses import dataclass

from exports.albums import Album
from exports.positions import Position, boxed
from exports.tts.mod import build_mod, thumbnail
from exports.tts.save import build_save, written

# Width and height in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


@dataclass(frozen=True)
class Order:
    """What a file is made from."""

    position: Position
    album: Album
    paper: str = "a4"


@dataclass(frozen=True)
class Format:
    """One kind of file. `route` names it in the API, and `page_name` among the pages."""

    route: str
    page_name: str
    ending: str
    media_type: str
    about: str
    make: Callable[[Order], bytes]


def _preview(order: Order) -> bytes:
    # Pillow and ReportLab are loaded only when they are needed, so that web processes stay small.
    from exports.tts.preview import preview

    scene = order.position.scene
    known = [scene.colours[h.seat] for deck in scene.decks for h in deck.hands if h.cards]
    return preview(build_save(order.position, order.album), order.album.fetch, known)


def _pdf(order: Order) -> bytes:
    from exports.printing.booklet import build_pdf

    position = order.position
    return build_pdf(boxed(position.title, position.seats, position.options), PAPERS[order.paper])


SAVE = Format(
    "tts",
    "save.json",
    ".json",
    "application/json",
    "A Tabletop Simulator save",
    lambda order: written(build_save(order.position, order.album)),
)
MOD = Format(
    "ttsmod",
    "mod.ttsmod",
    ".ttsmod",
    "application/zip",
    "A Tabletop Simulator mod, with every picture packed",
    lambda order: build_mod(order.position, order.album),
)
THUMBNAIL = Format(
    "thumbnail",
    "thumbnail.png",
    ".png",
    "image/png",
    "The thumbnail that goes beside a save",
    lambda order: thumbnail(order.position),
)
PREVIEW = Format(
    "preview", "preview.png", "-preview.png", "image/png", "The save's table from above", _preview
)
PDF = Format("pdf", "kit.pdf", "-kit.pdf", "application/pdf", "A kit to print and play", _pdf)
FORMATS = (MOD, SAVE, THUMBNAIL, PREVIEW, PDF)
