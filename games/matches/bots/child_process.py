"""What a bot's child process is asked, and how it answers."""

import traceback
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from games.engine.contract.bots import find_bot
from games.titles import TITLES


class Question(Struct, tag=True):
    """Asks a bot for a move. It holds all that the bot is told."""

    game: str
    bot: str
    view: dict[str, Any]
    seat: int
    legal: list[str]
    seed: str
    # What its team has asked of it, if anything.
    team_request: str = ""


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


def answer(request: bytes) -> bytes:
    """Answer a `Request` in JSON with `[answer, failure]`. A failure holds nothing of the view."""
    try:
        reply = _answer(msgspec.json.decode(request, type=Request)), ""
    except Exception as error:
        place = "".join(traceback.format_tb(error.__traceback__))
        reply = None, f"raised {type(error).__name__} at:\n{place}"
    return msgspec.json.encode(reply)


def _answer(request: Request) -> object:
    title = TITLES[request.game]
    match request:
        case Question(view=view, seat=seat, legal=legal):
            bot = find_bot(title, request.bot)
            if request.team_request and title.bots.team_talk:
                bot = title.bots.team_talk.heeding(request.team_request, bot)
            return str(bot(view, seat, legal, Random(request.seed)))
        case Review(view=view, seat=seat, legal=legal):
            return title.bots.coach.review(view, seat, legal, request.move)
        case Preview():
            return title.bots.coach.opening(request.options, request.seats)
