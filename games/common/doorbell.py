"""Waking the other processes of this machine, so that they need not keep looking for news.

Each listener keeps a named pipe in a folder, and a ring writes to all of them. A ring says only
"look now", and may be lost, so a listener must also look by itself now and then.
"""

import contextlib
import errno
import os
import secrets
import selectors
import sys
from pathlib import Path

_SUFFIX = ".pipe"


class Doorbell:
    """Hears the rings at one folder. Raises `OSError` where there are no named pipes."""

    def __init__(self, folder: Path) -> None:
        if sys.platform == "win32":
            raise OSError(errno.ENOTSUP, "Windows has no named pipes in folders")
        folder.mkdir(parents=True, exist_ok=True)
        # It gets its name once it is open, or a ring would take it for a dead process's.
        draft = folder / secrets.token_hex(8)
        os.mkfifo(draft)
        # With no writer of its own, it would read as ended after the first ring.
        self._pipe = os.open(draft, os.O_RDWR | os.O_NONBLOCK)
        self._path = draft.rename(draft.with_suffix(_SUFFIX))
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._pipe, selectors.EVENT_READ)

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for a ring, and say whether there has been one since the last wait."""
        if is_rung := bool(self._selector.select(seconds)):
            os.read(self._pipe, 65_536)
        return is_rung

    def remove_pipe(self) -> None:
        """Hear no more rings. Unlike `close`, it is safe while another thread waits."""
        with contextlib.suppress(OSError):
            self._path.unlink()

    def close(self) -> None:
        self.remove_pipe()
        self._selector.close()
        os.close(self._pipe)


def ring(folder: Path) -> None:
    """Wake every listener at a folder. It never waits, and never fails."""
    with contextlib.suppress(OSError):
        for path in folder.iterdir():
            if path.suffix == _SUFFIX:
                with contextlib.suppress(OSError):
                    _write_to(path)


def _write_to(path: Path) -> None:
    if sys.platform == "win32":
        return
    try:
        pipe = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
    except OSError as error:
        # Nobody has it open: its process was killed.
        if error.errno == errno.ENXIO:
            path.unlink()
        raise
    try:
        os.write(pipe, b"!")
    finally:
        os.close(pipe)
