"""The process in which bots think: it reads a request a line, and writes `[answer, failure]`."""

import contextlib
import faulthandler
import os
import signal
import sys
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from games.engine.bots import find_bot
from games.titles import TITLES

# The flag that lowers this process's priority, so that it gets only the time that others leave.
GIVE_WAY = "--give-way"
_SELF_DESTRUCT_SECONDS = 120


class Question(Struct, tag=True):
    """All that a bot is told. The answer is a move."""

    game: str
    bot: str
    view: dict[str, Any]
    seat: int
    legal: list[str]
    seed: str


class Review(Struct, tag=True):
    """Asks the title's coach for its `Verdict` on a move."""

    game: str
    view: dict[str, Any]
    seat: int
    legal: list[str]
    move: str


class Preview(Struct, tag=True):
    """Asks the title's coach for a match's `Opening`."""

    game: str
    options: dict[str, Any]
    seats: int


Request = Question | Review | Preview


def _answer(request: Request) -> object:
    title = TITLES[request.game]
    match request:
        case Question(view=view, seat=seat, legal=legal):
            return str(find_bot(title, request.bot)(view, seat, legal, Random(request.seed)))
        case Review(view=view, seat=seat, legal=legal):
            return title.coach.review(view, seat, legal, request.move)
        case Preview():
            return title.coach.opening(request.options, request.seats)


def _answer_until_input_closes() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    answers.write(b"ready\n")
    answers.flush()
    if GIVE_WAY in sys.argv and sys.platform != "win32":
        os.nice(5)
    requests: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
    for line in sys.stdin.buffer:
        # If the worker was killed, nobody is left to stop a bot that hangs.
        faulthandler.dump_traceback_later(_SELF_DESTRUCT_SECONDS, exit=True)
        try:
            reply = _answer(requests.decode(line)), ""
        except Exception as error:
            reply = None, f"raised {type(error).__name__}"
        answers.write(msgspec.json.encode(reply) + b"\n")
        answers.flush()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    with contextlib.suppress(BrokenPipeError):
        _answer_until_input_closes()
