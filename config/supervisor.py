"""Starting child processes, starting them again if they die, and stopping them."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from config.children import STOP_SECONDS

_RESTART_GAP_SECONDS = 2


class Child:
    """One process. Closing its input asks it to stop, on every system."""

    def __init__(self, role: str, *arguments: str) -> None:
        self.role = role
        # -P keeps the current folder, which may hold a `config` of its own, off the import path.
        self._command = [sys.executable, "-P", "-m", "config.children", role, *arguments]
        self._start()

    def revive(self) -> None:
        """Start the process again if it has died, though never in a tight loop."""
        code = self._process.poll()
        if code is not None and time.monotonic() - self._started > _RESTART_GAP_SECONDS:
            print(f"The {self.role} process ended ({code}). Starting it again.", file=sys.stderr)
            self.ask_to_stop()
            self._start()

    def ask_to_stop(self) -> None:
        if self._process.stdin:
            self._process.stdin.close()

    def wait_or_kill(self, deadline: float) -> None:
        try:
            self._process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _start(self) -> None:
        ours = str(Path(__file__).parents[1])
        path = os.pathsep.join(filter(None, [ours, os.environ.get("PYTHONPATH")]))
        self._started = time.monotonic()
        self._process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, env=os.environ | {"PYTHONPATH": path}
        )


def stop(children: Sequence[Child]) -> None:
    """Stop every child: gently, and then by force."""
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + STOP_SECONDS + 2
    for child in children:
        child.wait_or_kill(deadline)
