"""Asking a bot for a move in a child process, which is all that can stop one that hangs.

The child is this module, run as a program. It is told one seat's view and has no database.
"""

import contextlib
import faulthandler
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from queue import Empty, LifoQueue
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from games.engine.bots import find_bot
from games.titles import TITLES

_START_SECONDS = 30
_SELF_DESTRUCT_SECONDS = 60


class Question(Struct):
    """All that a bot is told."""

    game: str
    bot: str
    view: dict[str, Any]
    seat: int
    legal: list[str]
    seed: str


class BotFailed(Exception):
    """The bot gave no legal move. The message says how, and holds nothing of its view."""


class _Child:
    def __init__(self) -> None:
        path = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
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
            self.process.kill()
            self.process.communicate()
            raise BotFailed("hung or died")
        return answer


_idle: LifoQueue[_Child] = LifoQueue()


def ask(question: Question, seconds: float) -> str:
    """Get a legal move from a bot. Raises `BotFailed`."""
    child = _idle_child()
    answer = child.exchange(msgspec.json.encode(question) + b"\n", seconds)
    _idle.put(child)
    move, failure = msgspec.json.decode(answer, type=tuple[str, str])
    if move not in question.legal:
        raise BotFailed(failure or "chose an illegal move")
    return move


def _idle_child() -> _Child:
    with contextlib.suppress(Empty):
        while (child := _idle.get_nowait()).process.poll() is not None:
            pass
        return child
    return _Child()


def _answer(question: Question) -> tuple[str, str]:
    try:
        bot = find_bot(TITLES[question.game], question.bot)
        return str(bot(question.view, question.seat, question.legal, Random(question.seed))), ""
    except Exception as error:
        return "", f"raised {type(error).__name__}"


def _answer_until_input_closes() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    answers.write(b"ready\n")
    answers.flush()
    for line in sys.stdin.buffer:
        # If the worker was killed, nobody is left to stop a bot that hangs.
        faulthandler.dump_traceback_later(_SELF_DESTRUCT_SECONDS, exit=True)
        answers.write(
            msgspec.json.encode(_answer(msgspec.json.decode(line, type=Question))) + b"\n"
        )
        answers.flush()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    with contextlib.suppress(BrokenPipeError):
        _answer_until_input_closes()
