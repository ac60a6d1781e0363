"""Deleting what has expired (docs/limits.md). An app lists its clean-ups in `housekeeping.py`."""

import contextlib
import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from django.utils import timezone

from games.common.failures import isolated
from games.common.hooks import Hook

YEAR, MONTH, WEEK = timedelta(days=365), timedelta(days=30), timedelta(days=7)

# Each is given the time now.
clean_ups: Hook[Callable[[datetime], None]] = Hook("housekeeping")

_running = threading.Lock()


def run_housekeeping() -> None:
    """Run every clean-up, even if one fails. Do nothing if another thread is doing so."""
    if not _running.acquire(blocking=False):
        return
    try:
        now = timezone.now()
        # Later apps first, since their rows keep earlier apps' rows from being deleted.
        for name, clean_up in reversed(list(clean_ups)):
            with isolated(f"Housekeeping of {name}"):
                clean_up(now)
    finally:
        _running.release()


def delete_files(folder: Path, *, before: datetime) -> None:
    """Delete the files in a folder, at any depth, that were last written before a time."""
    for path in folder.rglob("*.*"):
        # Another worker may be deleting them too.
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < before.timestamp():
                path.unlink()
