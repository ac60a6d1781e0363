"""What a bot boat says to its team: as it takes a request on, and as each turn begins."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from games.engine.contract.team_talk import Answer, TeamTalk
from games.engine.words.english import listed
from games.titles.white_whale.bots.heeding import Turn, heeding
from games.titles.white_whale.rules.cards import NAMES
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView
from games.titles.white_whale.words.team_requests import Aim, Request, read_request

_TURNS = 2
_PROMISES: dict[Aim, str] = {
    "rope": "try to rope the Whale",
    "harpoon": "try to harpoon the Whale",
    "attack": "attack the Whale",
    "stay-back": "stay back",
    "close-in": "close in on the Whale",
    "heal": "try to heal {boat}",
    "help": "help {boat}",
    "follow": "follow {boat}",
}


def answer(
    text: str, writer: int, names: Sequence[str], view: dict[str, Any], seat: int
) -> Answer | None:
    """Take on what a line asks of a boat, and say for how long."""
    if (request := read_request(text, writer, seat, names)) is None:
        return None
    seen = msgspec.convert(view, WhiteWhaleView)
    if not seen.boats[seat - 1].crew:
        return _answer(Request(), "I have no crew, so I can do nothing until I get First Aid.")
    if request.boat == seat:
        return _answer(Request(), f"I am boat {seat}, so another boat must do that.")
    promises = []
    if request.aim:
        boat = f"boat {request.boat}" if request.boat else "whoever is worst hurt"
        promises.append(_PROMISES[request.aim].format(boat=boat))
    if request.keeps:
        promises.append(f"play no {listed((NAMES[card] for card in request.keeps), 'or')}")
    if not promises:
        return _answer(request, "Aye. I will play my own way.")
    # In each round the boats go in order, and the Whale goes last.
    is_still_to_play = seen.phase == "start" or WHALE < (seen.turn or WHALE) < seat
    request = replace(request, last_round=seen.round + _TURNS - is_still_to_play)
    return _answer(request, f"Aye. For my next {_TURNS} turns I will {listed(promises)}.")


def announce(stored_request: str, view: dict[str, Any], seat: int, legal: list[str]) -> str | None:
    """Say what a boat is about to do about a request, or why it cannot."""
    request = msgspec.json.decode(stored_request, type=Request)
    if view["round"] > request.last_round:
        return None
    return Turn(request, view, seat, legal).next_step().text or None


def _answer(request: Request, text: str) -> Answer:
    return Answer(msgspec.json.encode(request).decode(), text)


TEAM_TALK = TeamTalk(
    examples=("rope it", "stay back", "help me"), answer=answer, announce=announce, heeding=heeding
)
