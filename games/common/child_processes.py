"""Calling a pure function in a child process, where it holds no thread's share of the GIL.

The standard library's pools cannot end one call that hangs, and never give their memory back.
"""

import contextlib
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

Result = TypeVar("Result")

_START_SECONDS = 60
_LONGEST_CALL_SECONDS = 120


class ChildFailed(Exception):
    """The child process hung or died."""


class ChildProcesses:
    """A pool of processes, each started when none is free and ended after it has been idle."""

    def __init__(self, *, niceness: int = 0, idle_seconds: float | None = None) -> None:
        self._niceness, self.idle_seconds = niceness, idle_seconds
        self._lock = threading.Lock()
        self._idle: list[_Child] = []
        self._timer: threading.Timer | None = None

    def call(
        self,
        function: Callable[..., Result],
        *arguments: object,
        seconds: float = _LONGEST_CALL_SECONDS,
    ) -> Result:
        """Return what a module-level function returns, or raise what it raises or `ChildFailed`.

        Its arguments and result are pickled. The child has no Django, and so no database.
        """
        request = pickle.dumps((function, arguments))
        child = self._take() or _Child(self._niceness)
        result, error = child.exchange(request, seconds)
        with self._lock:
            self._idle.append(child)
            self._watch_idle()
        if error:
            kind, error_arguments, attributes = error
            # Not through its constructor, whose parameters need not be its `args`.
            rebuilt = kind.__new__(kind, *error_arguments)
            vars(rebuilt).update(attributes)
            raise rebuilt
        return result  # type: ignore[no-any-return]

    def end_idle(self) -> None:
        """End the children that have had nothing to do for `idle_seconds`."""
        with self._lock:
            while self._idle and self._seconds_left() == 0:
                self._idle.pop(0).end()
            self._timer = None
            self._watch_idle()

    def _seconds_left(self) -> float | None:
        if self.idle_seconds is None:
            return None
        return max(0, self._idle[0].used_at + self.idle_seconds - time.monotonic())

    def _watch_idle(self) -> None:
        if self._idle and not self._timer and (seconds := self._seconds_left()) is not None:
            self._timer = _timer(seconds, self.end_idle)

    def _take(self) -> "_Child | None":
        with self._lock:
            while self._idle:
                if (child := self._idle.pop()).process.poll() is None:
                    return child
        return None


class _Child:
    def __init__(self, niceness: int) -> None:
        path = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": path},
        )

    def exchange(self, request: bytes, seconds: float) -> Any:
        assert self.process.stdin
        with contextlib.suppress(OSError):
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
        # Starting up and importing the function's module do not count against its time.
        answer = self._read(_START_SECONDS) or self._read(seconds)
        self.used_at = time.monotonic()
        return answer

    def end(self) -> None:
        self.process.kill()
        self.process.communicate()

    def _read(self, seconds: float) -> Any:
        assert self.process.stdout
        timer = _timer(seconds, self.process.kill)
        try:
            return pickle.load(self.process.stdout)
        except (EOFError, pickle.UnpicklingError) as error:
            self.end()
            raise ChildFailed from error
        finally:
            timer.cancel()


def _timer(seconds: float, then: Callable[[], object]) -> threading.Timer:
    timer = threading.Timer(seconds, then)
    timer.daemon = True
    timer.start()
    return timer


def _answer_until_input_closes(niceness: int) -> None:
    # Ctrl-C reaches every process in the terminal, and is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(answer: object) -> None:
        answers.write(pickle.dumps(answer))
        answers.flush()

    while True:
        request = pickle.load(sys.stdin.buffer)
        # If the parent was killed, nobody is left to stop a call that hangs.
        faulthandler.dump_traceback_later(_LONGEST_CALL_SECONDS, exit=True)
        try:
            function, arguments = pickle.loads(request)
            send(None)
            send((function(*arguments), None))
        except Exception as error:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
            send((None, (type(error), error.args, vars(error))))
        faulthandler.cancel_dump_traceback_later()


# For slow work that someone has asked for, such as a picture or a tournament's draw.
background = ChildProcesses(niceness=5, idle_seconds=30)

if __name__ == "__main__":
    with contextlib.suppress(EOFError, BrokenPipeError):
        _answer_until_input_closes(int(sys.argv[1]))
