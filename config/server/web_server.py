"""Granian, with a stop that first lets every waiting request answer."""

import multiprocessing
import threading
from multiprocessing.connection import Connection
from typing import Any

from granian import Granian


class WebServer(Granian):  # type: ignore[misc,valid-type]
    """Granian, with a pipe, `stopping`, that becomes readable when it shuts down."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        # Granian keeps its workers' signals to itself. Nobody reads this pipe, so all can see it.
        self.stopping, self._stop = multiprocessing.Pipe(duplex=False)

    def shutdown(self, exit_code: int = 0) -> None:
        self._stop.send_bytes(b"stop")
        super().shutdown(exit_code)


def release_holds_on(stopping: Connection) -> None:
    """In a worker: once the server stops, answer the long polls and end the streams."""
    from config.server.backends import hub

    def watch() -> None:
        stopping.poll(None)
        hub.close()

    threading.Thread(target=watch, name="stop-watch", daemon=True).start()
