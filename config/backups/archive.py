"""The file: gzipped lines of JSON. A `Head`, then each `Table` and its `Rows`, then an `End`."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, BinaryIO

import msgspec
from msgspec import Struct

from games.engine.refusals import BadInput

FORMAT = 1
_MAGIC = b'{"spyhop_backup":'
_LONGEST_LINE = 2**30

Migration = tuple[str, str]


class _Format(Struct):
    spyhop_backup: int


class Head(_Format):
    """The first line."""

    made_at: datetime
    secret_key: str
    # These say what shape the tables had, so a later release can rebuild them and then migrate.
    migrations: list[Migration]


class Table(Struct, tag=True):
    """The start of a database table."""

    name: str
    columns: list[str]
    # The highest id ever given out. Links in mail name rows, so a deleted one's is never reused.
    last_id: int | None


class Rows(Struct, tag=True):
    """Some rows of the last `Table`."""

    rows: list[tuple[Any, ...]]


class End(Struct, tag=True):
    """The last line."""


def damaged(why: str) -> BadInput:
    """Return the refusal for a damaged backup."""
    return BadInput(f"The backup is damaged: {why}. Nothing was restored.")


def write(file: BinaryIO, head: Head, parts: Iterable[Table | Rows]) -> None:
    """Write a whole backup to a file."""
    with gzip.GzipFile("", "wb", 6, file) as packed:
        packed.write(msgspec.json.encode(head) + b"\n")
        for part in parts:
            packed.write(msgspec.json.encode(part) + b"\n")
        # gzip closes its stream properly even after a failure, so only this shows a whole backup.
        packed.write(msgspec.json.encode(End()) + b"\n")


def is_backup(file: BinaryIO) -> bool:
    """Return whether a file begins as a backup does."""
    return _has_magic(gzip.GzipFile("", "rb", fileobj=file))


def read(file: BinaryIO) -> tuple[Head, Iterator[Table | Rows]]:
    """Return a backup's head and an iterator of its parts. Both raise `BadInput`.

    The checksum comes last, so trust no part until all have been read.
    """
    packed = gzip.GzipFile("", "rb", fileobj=file)
    if not _has_magic(packed):
        raise BadInput("This is not a file that `spyhop backup` wrote, or its start is damaged.")
    first = _MAGIC + _line(packed)
    if (version := _decoded(first, _Format).spyhop_backup) != FORMAT:
        raise BadInput(
            f"This backup has format {version}, and this release reads format {FORMAT}. "
            "Upgrade Spyhop first."
        )
    return _decoded(first, Head), _parts(packed)


def _has_magic(packed: gzip.GzipFile) -> bool:
    try:
        return packed.read(len(_MAGIC)) == _MAGIC
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def _parts(packed: gzip.GzipFile) -> Iterator[Table | Rows]:
    while line := _line(packed):
        part = _decoded(line, Table | Rows | End)
        if isinstance(part, End):
            if _line(packed):
                raise damaged("it goes on after its end")
            return
        yield part
    raise damaged("it is cut short")


def _line(packed: gzip.GzipFile) -> bytes:
    try:
        return packed.readline(_LONGEST_LINE)
    except EOFError as error:
        raise damaged("it is cut short") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise damaged("its checksum is wrong") from error


def _decoded(line: bytes, shape: Any) -> Any:
    try:
        return msgspec.json.decode(line, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise damaged("a line of it cannot be read") from error
