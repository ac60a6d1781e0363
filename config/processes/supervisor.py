"""Starting child processes, starting them again if they die, and stopping them.

It is ours because `spyhop serve` must run on Windows too, where supervisord and systemd do not.
"""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from config.processes import stop_pipe
from config.processes.children import STOP_SECONDS
from config.processes.roles import Role

log = logging.getLogger(__name__)

# A child that has run for this long is taken to be healthy.
STABLE_SECONDS = 60
_DEATHS_BEFORE_ALARM = 3
_LONGEST_PAUSE_SECONDS = 30
_WHAT_STOPS = {
    Role.WEB: "no page or request is answered",
    Role.BOTS: "no bot moves, and there are no hints or analyses",
    Role.CHORES: "clocks, mail and tournaments stand still",
}


class SupervisedProcess:
    """One process, which stops when its stop pipe closes."""

    _process: subprocess.Popen[bytes]
    _restart_at: float | None

    def __init__(self, role: Role, *arguments: str) -> None:
        self.role = role
        # -P keeps the current folder, which may hold a `config` of its own, off the import path.
        self._command = [sys.executable, "-P", "-m", "config.processes.children", role, *arguments]
        self._deaths_in_a_row = 0
        self._start()

    def restart_if_dead(self) -> None:
        """Start the process again if it has died, after a pause that grows while it keeps dying."""
        now = time.monotonic()
        if self._restart_at is not None:
            if now >= self._restart_at:
                self._start()
        elif (status := self._process.poll()) is not None:
            self.ask_to_stop()
            self._deaths_in_a_row += 1
            pause = min(2 ** (self._deaths_in_a_row - 1) - 1, _LONGEST_PAUSE_SECONDS)
            self._restart_at = now + pause
            self._report_death(status, pause)
        elif self._deaths_in_a_row and now - self._started > STABLE_SECONDS:
            if self._deaths_in_a_row >= _DEATHS_BEFORE_ALARM:
                log.warning("The %s process is running again.", self.role)
            self._deaths_in_a_row = 0

    def ask_to_stop(self) -> None:
        """Close the stop pipe, without waiting for the process to end."""
        self._stop_pipe.close()

    def wait_or_kill(self, deadline: float) -> None:
        """Wait for the process to end, and kill it at a `time.monotonic` deadline."""
        try:
            self._process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _start(self) -> None:
        ours = str(Path(__file__).parents[2])
        path = os.pathsep.join(filter(None, [ours, os.environ.get("PYTHONPATH")]))
        self._started = time.monotonic()
        self._restart_at = None
        self._process, self._stop_pipe = stop_pipe.start(
            self._command, os.environ | {"PYTHONPATH": path}
        )

    def _report_death(self, status: int, pause: int) -> None:
        if self._deaths_in_a_row < _DEATHS_BEFORE_ALARM:
            log.warning("The %s process ended (%s). Starting it again.", self.role, status)
            return
        if status < 0:
            cause = f"It was killed by signal {-status}. Check that the machine has memory free."
        else:
            cause = f"It ended with status {status}, and its error is above."
        log.error(
            "The %s process keeps dying (%s times in a row), so %s. %s The next try is in %s s.",
            *(self.role, self._deaths_in_a_row, _WHAT_STOPS[self.role], cause, pause),
        )


def stop(children: Sequence[SupervisedProcess]) -> None:
    """Stop every child: gently, and then by force."""
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + STOP_SECONDS + 2
    for child in children:
        child.wait_or_kill(deadline)
