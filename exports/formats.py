"""The files that a position can be exported as."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from exports.picture_stores import PictureStore
from exports.subjects import ExportSubject, boxed
from exports.tts.mod import build_mod, thumbnail
from exports.tts.objects import Thing
from exports.tts.save import addresses, build_save, written
from games.titles import TITLES

# Width and height in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


@dataclass(frozen=True)
class ExportRequest:
    """What a file is made from."""

    position: ExportSubject
    album: PictureStore
    paper: str = "a4"
    # Calls the slow part. The service gives one that does so in another process.
    call: Callable[..., bytes] = operator.call


@dataclass(frozen=True)
class ExportFormat:
    """One kind of file. `route` names it in the API, and `page_name` among the pages."""

    route: str
    page_name: str
    ending: str
    media_type: str
    about: str
    make: Callable[[ExportRequest], bytes]


def _preview(order: ExportRequest) -> bytes:
    scene, save = order.position.scene, build_save(order.position, order.album)
    known = [scene.colours[h.seat] for deck in scene.decks for h in deck.hands if h.cards]
    pictures = {address: order.album.fetch(address) for address in addresses(save)}
    return order.call(_draw_preview, save, pictures, known)


def _draw_preview(save: Thing, pictures: dict[str, bytes], known: list[str]) -> bytes:
    # Pillow and ReportLab are loaded only where they are needed, so that web processes stay small.
    from exports.tts.preview import preview

    return preview(save, pictures.__getitem__, known)


def _pdf(order: ExportRequest) -> bytes:
    position = order.position
    return order.call(_draw_pdf, position.title.slug, position.seats, position.options, order.paper)


def _draw_pdf(game: str, seats: int, options: Any, paper: str) -> bytes:
    from exports.printing.booklet import build_pdf

    return build_pdf(boxed(TITLES[game], seats, options), PAPERS[paper])


SAVE = ExportFormat(
    "tts",
    "save.json",
    ".json",
    "application/json",
    "A Tabletop Simulator save",
    lambda order: written(build_save(order.position, order.album)),
)
MOD = ExportFormat(
    "ttsmod",
    "mod.ttsmod",
    ".ttsmod",
    "application/zip",
    "A Tabletop Simulator mod, with every picture packed",
    lambda order: build_mod(order.position, order.album),
)
THUMBNAIL = ExportFormat(
    "thumbnail",
    "thumbnail.png",
    ".png",
    "image/png",
    "The thumbnail that goes beside a save",
    lambda order: thumbnail(order.position),
)
PREVIEW = ExportFormat(
    "preview", "preview.png", "-preview.png", "image/png", "The save's table from above", _preview
)
PDF = ExportFormat("pdf", "kit.pdf", "-kit.pdf", "application/pdf", "A kit to print and play", _pdf)
FORMATS = (MOD, SAVE, THUMBNAIL, PREVIEW, PDF)
