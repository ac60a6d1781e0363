"""Noticing that the source has changed.

Django's reloader watches only what its own process imports, and restarts only that process. Here
the workers and the bots' child processes must be restarted too.
"""

import contextlib
import time
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("accounts", "config", "exports", "games")
# Templates and static files are read afresh for each request, so they need no restart.
_ENDINGS = (".py", ".lua", ".npz")
_POLL_SECONDS = 0.5


class SourceWatcher:
    """Compares the times at which the source files were last written."""

    def __init__(self) -> None:
        self._times = _modification_times()
        self._next_look = 0.0

    def changed_file(self) -> Path | None:
        """Return a file that was changed, added or removed since the last look, if any."""
        if time.monotonic() < self._next_look:
            return None
        before, self._times = self._times, _modification_times()
        self._next_look = time.monotonic() + _POLL_SECONDS
        changed = before.items() ^ self._times.items()
        return min(changed)[0].relative_to(_ROOT) if changed else None


def _modification_times() -> dict[Path, int]:
    times = {}
    for package in _PACKAGES:
        for path in (_ROOT / package).rglob("[!.]*"):
            # An editor may be replacing it just now.
            with contextlib.suppress(FileNotFoundError):
                if path.suffix in _ENDINGS:
                    times[path] = path.stat().st_mtime_ns
    return times
