"""`spyhop export`."""

import argparse
import re
from pathlib import Path
from urllib.parse import urlsplit

from exports.formats import (
    ABOVE,
    MOD,
    PAPERS,
    PDF,
    PREVIEW,
    SAVE,
    VIEWS,
    ExportFormat,
    ExportRequest,
)
from exports.picture_stores import NOWHERE, LocalPictureStore
from exports.subjects import boxed_with_options
from exports.tts.mod import THUMBNAIL_SIDE, cache_path, thumbnail
from exports.tts.notebook import WAYS_TO_SHARE, unreachable_warning
from exports.tts.save import build_save, picture_addresses
from games.common.commands import SpyhopCommand
from games.common.option_flags import (
    OPTIONS_HELP,
    VARIANT_HELP,
    options_file,
    read_options_flag,
    read_variant_flag,
)
from games.engine.contract.variants import STANDARD
from games.engine.refusals import BadInput
from games.engine.words.english import listed, quoted, slug
from games.titles import TITLES, find_title

# The game names a cached picture after its whole address, and a disk takes only so long a name.
MAX_URL_LENGTH = 150
_BY_ENDING = {".json": SAVE, ".ttsmod": MOD, ".pdf": PDF, ".png": PREVIEW}
# How a PNG of a thumbnail's size goes on, after its signature.
_THUMBNAIL_HEADER = b"IHDR" + THUMBNAIL_SIDE.to_bytes(4) * 2


class Command(SpyhopCommand):
    help = "Write a boxed game for Tabletop Simulator or for printing, with no server or database."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help=" or ".join(TITLES))
        parser.add_argument(
            "--seats", type=int, metavar="N", help="how many (the most that can play)"
        )
        parser.add_argument(
            "-o",
            "--output",
            required=True,
            metavar="FILE",
            help="a whole .ttsmod, a .json save, a .pdf to print, or a .png of the table",
        )
        parser.add_argument("--options", metavar="JSON", help=OPTIONS_HELP)
        parser.add_argument("--variant", metavar="ID", help=VARIANT_HELP)
        parser.add_argument("--paper", type=slug, choices=PAPERS, help="for a .pdf (a4)")
        parser.add_argument("--view", type=slug, choices=VIEWS, help=f"for a .png ({ABOVE})")
        parser.add_argument("--images-url", metavar="URL", help="where you will host the pictures")
        parser.add_argument(
            "--images-dir", type=Path, metavar="FOLDER", help="where to write them (beside FILE)"
        )

    def run(self, arguments: argparse.Namespace) -> int:
        title, output = find_title(arguments.game), Path(arguments.output.strip()).expanduser()
        kind = _format_of(output, arguments)
        if (
            (source := options_file(arguments.options))
            and output.exists()
            and output.samefile(source)
        ):
            raise BadInput(f"{output} holds the options. Name another file to write.")
        options = read_options_flag(title, arguments.options)
        variant = read_variant_flag(title, arguments.variant)
        position = boxed_with_options(title, arguments.seats, options, variant)
        base = NOWHERE if arguments.images_url is None else _base(arguments.images_url)
        order = ExportRequest(
            position, LocalPictureStore(base), arguments.paper or "a4", arguments.view or ABOVE
        )

        files = {output: kind.make(order)}
        if kind is SAVE:
            files[_thumbnail_beside(output)] = thumbnail(position)
        folder = arguments.images_dir or output.with_name(f"{output.stem}-images")
        has_folder = kind is SAVE or base != NOWHERE or arguments.images_dir
        for path, content in (_pictures(order, folder) if has_folder else {}).items():
            _write(path, content)
        for path, content in files.items():
            _write(path, content)

        is_standard = title.variant_played(None, position.options, position.seats) == STANDARD
        print(f"Wrote {listed(files)}: {position.caption}{', variant standard' * is_standard}.")
        if has_folder and base == NOWHERE:
            print(f"Each player must copy the folders in {folder} into the game's Mods folder.")
        elif has_folder:
            print(f"Upload the files in {folder}, so that they are found under {base}/")
        if kind in (SAVE, MOD) and (problem := unreachable_warning(base)):
            print(problem, *(f"- {way}" for way in WAYS_TO_SHARE), sep="\n")
        return 0


def _format_of(output: Path, arguments: argparse.Namespace) -> ExportFormat:
    if (kind := _BY_ENDING.get(output.suffix.lower())) is None:
        raise BadInput(f"The file must end in {listed(_BY_ENDING, 'or')}: {quoted(output.name)}.")
    if output.is_dir():
        raise BadInput(f"{output} is a folder. Name a file to write.")
    if kind in (PDF, PREVIEW) and (arguments.images_url or arguments.images_dir):
        raise BadInput(
            f"A {output.suffix.lower()} holds its own pictures, "
            "so it takes no --images-url or --images-dir."
        )
    if kind is not PDF and arguments.paper:
        raise BadInput("--paper is only for a .pdf.")
    if kind is not PREVIEW and arguments.view:
        raise BadInput("--view is only for a .png.")
    return kind


def _base(given: str) -> str:
    address = given.strip().rstrip("/")
    try:
        parts = urlsplit(address)
        is_whole = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise BadInput("--images-url must be an address that begins with https:// or http://.")
    if parts.username is not None:
        raise BadInput("--images-url cannot hold a login: every player can read it.")
    if len(address) > MAX_URL_LENGTH or not re.fullmatch(r"[\w.~:/%@+=,\[\]-]+", address, re.ASCII):
        raise BadInput(
            f"--images-url must name a folder in at most {MAX_URL_LENGTH} plain characters, with "
            "no space, ? or #."
        )
    return parts._replace(netloc=parts.netloc.lower()).geturl()


def _pictures(order: ExportRequest, folder: Path) -> dict[Path, bytes]:
    """Named for a web host or, with nowhere to host them, for the game's cache."""
    album = order.pictures
    return {
        folder / (cache_path(url) if album.base == NOWHERE else url.rpartition("/")[2]): (
            album.fetch(url)
        )
        for url in picture_addresses(build_save(order.subject, album))
    }


def _thumbnail_beside(save: Path) -> Path:
    path = save.with_suffix(".png")
    if path.exists() and _THUMBNAIL_HEADER not in path.read_bytes()[:24]:
        raise BadInput(f"The save's thumbnail would replace {path}. Move it, or name another file.")
    return path


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all, so that a full disk does not spoil an earlier export."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.part")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
