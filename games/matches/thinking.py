"""Asking a bot in a child process, which is all that can stop one that hangs.

The child is `games.matches.thinker`. It is told one seat's view and has no database.
"""

import contextlib
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import TypeVar

import msgspec

from games.matches import thinker
from games.matches.thinker import Question, Request

Answer = TypeVar("Answer")

_START_SECONDS = 30
# An expert's child holds NumPy and solved boards, which an idle service should not.
EXPERT_REST_SECONDS = 60


class BotFailed(Exception):
    """The bot gave no answer. The message says how, and holds nothing of its view."""


class _Child:
    def __init__(self, *flags: str) -> None:
        path = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", thinker.__name__, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": path},
        )
        # Starting up must not count against the bot's time.
        self.exchange(b"", _START_SECONDS)

    def exchange(self, line: bytes, seconds: float) -> bytes:
        """Send a line and read one. Raises `BotFailed` if the child is too slow or has died."""
        assert self.process.stdin and self.process.stdout
        timer = threading.Timer(seconds, self.process.kill)
        timer.start()
        answer = b""
        with contextlib.suppress(OSError):
            self.process.stdin.write(line)
            self.process.stdin.flush()
            answer = self.process.stdout.readline()
        timer.cancel()
        if not answer.endswith(b"\n"):
            self.end()
            raise BotFailed("hung or died")
        self.used_at = time.monotonic()
        return answer

    def end(self) -> None:
        self.process.kill()
        self.process.communicate()


class Thinkers:
    """Children that are started when none is free, and kept for the next question."""

    def __init__(self, *flags: str) -> None:
        self._flags, self._lock = flags, threading.Lock()
        self._idle: list[_Child] = []

    def ask(self, request: Request, shape: type[Answer], seconds: float) -> Answer:
        """Raises `BotFailed`."""
        child = self._take() or _Child(*self._flags)
        line = child.exchange(msgspec.json.encode(request) + b"\n", seconds)
        with self._lock:
            self._idle.append(child)
        answer, failure = msgspec.json.decode(line)
        if failure:
            raise BotFailed(failure)
        return msgspec.convert(answer, shape)

    def choose(self, question: Question, seconds: float) -> str:
        """Get a legal move. Raises `BotFailed`."""
        if (move := self.ask(question, str, seconds)) not in question.legal:
            raise BotFailed("chose an illegal move")
        return move

    def dismiss(self, idle_seconds: float) -> None:
        """End the children that have had no question for a while."""
        with self._lock:
            while self._idle and time.monotonic() - self._idle[0].used_at >= idle_seconds:
                self._idle.pop(0).end()

    def _take(self) -> _Child | None:
        with self._lock:
            while self._idle:
                if (child := self._idle.pop()).process.poll() is None:
                    return child
        return None


quick, experts = Thinkers(), Thinkers(thinker.GIVE_WAY)
