"""Writing a file so that it appears whole, or not at all."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


@contextlib.contextmanager
def atomic_write(
    path: Path, *, draft_in: Path | None = None, mode: int = 0o666, sync: bool = True
) -> Iterator[BinaryIO]:
    """Write a draft that then takes the file's place. A failure leaves the old file alone."""
    draft = (draft_in or path.parent) / f"{secrets.token_hex(8)}.part"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            if sync:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.errno:
            error.filename = str(path)
        raise
