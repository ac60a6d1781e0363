"""The file formats that a game or a position can be exported in."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from exports.picture_stores import PictureStore
from exports.subjects import ExportSubject, boxed
from exports.tts.mod import build_mod, thumbnail
from exports.tts.objects import TtsObject
from exports.tts.save import build_save, encode_save, picture_addresses
from games.titles import TITLES

# Width and height in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
# Where a preview looks from.
VIEWS = ABOVE, SEAT = "above", "seat"


class FormatName(StrEnum):
    """A format's name in the API's routes."""

    SAVE = "tts"
    MOD = "ttsmod"
    THUMBNAIL = "thumbnail"
    PREVIEW = "preview"
    PDF = "pdf"


@dataclass(frozen=True)
class ExportRequest:
    """What to export, and where to keep its pictures."""

    subject: ExportSubject
    pictures: PictureStore
    paper: str = "a4"
    view: str = ABOVE
    # Calls the slow part. The service gives one that does so in another process.
    call: Callable[..., bytes] = operator.call


@dataclass(frozen=True)
class ExportFormat:
    """A file format. `route` is its name in the API, and `page_name` in the pages' URLs."""

    route: FormatName
    page_name: str
    ending: str
    media_type: str
    about: str
    make: Callable[[ExportRequest], bytes]


def _preview(request: ExportRequest) -> bytes:
    scene, save = request.subject.scene, build_save(request.subject, request.pictures)
    known = [scene.colours[h.seat] for deck in scene.decks for h in deck.hands if h.cards]
    pictures = {address: request.pictures.fetch(address) for address in picture_addresses(save)}
    return request.call(_draw_preview, save, pictures, known, request.view)


def _draw_preview(
    save: TtsObject, pictures: dict[str, bytes], known: list[str], view: str
) -> bytes:
    # Pillow and ReportLab are loaded only where they are needed, so that web processes stay small.
    from exports.tts.preview import preview

    return preview(save, pictures.__getitem__, known, is_seated=view == SEAT)


def _pdf(request: ExportRequest) -> bytes:
    subject = request.subject
    return request.call(
        _draw_pdf, subject.title.slug, subject.seats, subject.options, request.paper
    )


def _draw_pdf(game: str, seats: int, options: Any, paper: str) -> bytes:
    from exports.printing.booklet import build_pdf

    return build_pdf(boxed(TITLES[game], seats, options), PAPERS[paper])


SAVE = ExportFormat(
    FormatName.SAVE,
    "save.json",
    ".json",
    "application/json",
    "A Tabletop Simulator save",
    lambda request: encode_save(build_save(request.subject, request.pictures)),
)
MOD = ExportFormat(
    FormatName.MOD,
    "mod.ttsmod",
    ".ttsmod",
    "application/zip",
    "A Tabletop Simulator mod, with every picture and mesh packed",
    lambda request: build_mod(request.subject, request.pictures),
)
THUMBNAIL = ExportFormat(
    FormatName.THUMBNAIL,
    "thumbnail.png",
    ".png",
    "image/png",
    "The thumbnail that goes beside a save",
    lambda request: thumbnail(request.subject),
)
PREVIEW = ExportFormat(
    FormatName.PREVIEW,
    "preview.png",
    "-preview.png",
    "image/png",
    "The save's table, from above or from a seat",
    _preview,
)
PDF = ExportFormat(
    FormatName.PDF, "kit.pdf", "-kit.pdf", "application/pdf", "A kit to print and play", _pdf
)
FORMATS = (MOD, SAVE, THUMBNAIL, PREVIEW, PDF)
