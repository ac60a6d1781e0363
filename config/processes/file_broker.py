"""A Celery broker that is a folder, for running with no server.

It is ours because kombu's needs pywin32 on Windows, and lets a worker read half a message.
Nothing is synced or acknowledged: a message only wakes a worker, and the next sweep does that too.
"""

import contextlib
import time
import uuid
from functools import cached_property
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

from games.common.atomic_files import atomic_write
from games.common.doorbell import Doorbell, ring

# A worker looks this often where there is no doorbell.
_POLL_SECONDS = 0.05
# Celery notices that it should stop only between two waits.
_LONGEST_WAIT_SECONDS = 1.0


class Channel(virtual.Channel):
    """A folder for each queue, and a file for each message."""

    def _put(self, queue: str, message: dict[str, Any], **_: object) -> None:
        path = self._folder(queue) / f"{time.time_ns():020}-{uuid.uuid4().hex}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path, sync=False) as file:
            file.write(dumps(message).encode())
        for surplus in self._messages(queue)[: -self._options["max_queued"]]:
            surplus.unlink(missing_ok=True)
        ring(Path(self._options["folder"]))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            try:
                text = path.read_text(encoding="utf-8")
                path.unlink()
                return loads(text)
            # Another worker took it, or a power cut left it empty.
            except (OSError, ValueError):
                continue
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        messages = self._messages(queue)
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)

    def _messages(self, queue: str) -> list[Path]:
        # An idle worker does little else, so an empty folder costs just one call.
        try:
            return sorted(path for path in self._folder(queue).iterdir() if path.suffix == ".json")
        except FileNotFoundError:
            return []

    def _folder(self, queue: str) -> Path:
        return Path(self._options["folder"], queue)

    @property
    def _options(self) -> Any:
        transport: Any = self.connection
        return transport.client.transport_options


class Transport(virtual.Transport):
    """Looks in the folders when a sender rings, and otherwise once a second."""

    Channel = Channel
    driver_type = driver_name = "files"

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        transport: Any = self
        # Before the first look, so that no message comes between the look and the listening.
        doorbell = self._doorbell
        until = time.monotonic() + min(timeout or _LONGEST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS)
        while True:
            with contextlib.suppress(Empty):
                transport.cycle.get(transport._deliver)
                return
            if (left := until - time.monotonic()) <= 0:
                raise TimeoutError
            if doorbell is None:
                time.sleep(min(left, _POLL_SECONDS))
            elif not doorbell.wait(left):
                raise TimeoutError

    def close_connection(self, connection: Any) -> None:
        if doorbell := vars(self).pop("_doorbell", None):
            doorbell.close()
        super().close_connection(connection)

    @cached_property
    def _doorbell(self) -> Doorbell | None:
        transport: Any = self
        try:
            return Doorbell(Path(transport.client.transport_options["folder"]))
        except OSError:
            return None
