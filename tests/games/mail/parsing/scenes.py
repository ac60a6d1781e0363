"""Named positions, and a way to read a text in one with no database.

>>> outcome("race-fork", "Let's risk the channel!")
('played', ['channel'])
"""

import dataclasses
import json
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from games.engine.contract.chance import KeyedChance
from games.mail.inbound.commands import command_words
from games.mail.parsing.context import ReplyContext, SeatContext
from games.mail.parsing.reply import read_text
from games.titles import TITLES

RACE, HUNT = TITLES["free-willy"], TITLES["white-whale"]


def described(game, position, seat, names, choices, options=None, **_):
    """A decision from JSON data: a whole position, and the moves of each numbered choice."""
    title = TITLES[game]
    position = msgspec.convert(position, title.rules.position_type)
    options = title.options.read(options or {}, len(names))
    return SeatContext(title, position, seat, names, list(map(tuple, choices)), options=options)


def race(pawn, roll):
    """Ana is to move in Free Willy, from a space and with a roll."""
    start = RACE.rules.initial_position(2, RACE.options.read({}, 2))
    position = replace(start, pawns=(pawn, "start"), turns_begun=1, turn=0, spin=1, roll=roll)
    return _as_in_a_notice(RACE, position, 0, ["Ana", "Bo"], {})


def hunt(seat, hand, moves="", numbers=None):
    """Ana has a seat and a hand in White Whale, after moves by whoever was waited on.

    The other boats hold a Rope Harpoon, and another's Whale holds one card of each kind.
    """
    start = HUNT.rules.initial_position(3, HUNT.options.read({}, 3))
    hands = ["charge dive smash submerge", "rope", "rope"]
    hands[seat] = hand
    position = replace(start, hands=tuple(tuple(sorted(hand.split())) for hand in hands))
    for move in filter(None, moves.split(", ")):
        mover = HUNT.rules.waiting_on(position)[0]
        for event in HUNT.rules.decide(position, mover, move, KeyedChance(b"", "", 0)):
            position = HUNT.rules.evolve(position, event)
    names = ["Bo", "Cy"]
    return _as_in_a_notice(
        HUNT, position, seat, [*names[:seat], "Ana", *names[seat:]], numbers or {}
    )


def _as_in_a_notice(title, position, seat, names, numbers):
    """Number the legal moves in order, but for the `numbers` that are given."""
    moves = title.rules.legal(position, seat)
    choices = [(numbers.get(n, move),) for n, move in enumerate(moves[:14], start=1)]
    return SeatContext(title, position, seat, names, choices)


_HARPOONS, _CHARGES, _MIXED = "harpoon " * 3, "charge " * 4, "charge dive smash submerge"
_AIDED = "start f4, move f7, end, end, move f4, smash, brace, end"
# The positions of samples.json and of most of replies.txt.
SAMPLE_SCENES = {
    "race-stop": lambda: race("start", 4),
    "race-fork": lambda: race("red", 3),
    "race-three": lambda: race("orange", 5),
    "whale-start": lambda: hunt(0, _CHARGES),
    "boat-turn": lambda: hunt(1, _HARPOONS, "start c3", {1: "move e5", 2: "move d4", 3: "end"}),
    "boat-rope": lambda: hunt(1, "rope " * 3, "start c3"),
    "boat-mixed": lambda: hunt(1, "harpoon rope sprint", "start c3"),
    "boat-aid": lambda: hunt(1, "harpoon rope first-aid", _AIDED),
    "boat-under": lambda: hunt(
        1, "keen-eye harpoon sprint", "start f4, end, end, move f4, submerge, end"
    ),
    "dodge": lambda: hunt(1, "sprint " * 3, "start f4, end, move i9, end, move f5, charge 1"),
    "whale-turn": lambda: hunt(0, _CHARGES, "start c3, end, move i9, end"),
    "whale-mixed": lambda: hunt(0, _MIXED, "start c3, end, end"),
}


@cache
def voices(name):
    """The decisions that real notices put, and the replies that were written to them."""
    data = json.loads((Path(__file__).parent / "voices" / f"{name}.json").read_text("utf-8"))
    return {where: described(**one) for where, one in data["scenes"].items()}, data["replies"]


@cache
def scene(name):
    """A sample scene, or one from a real notice: "labelled boat-near" or "later boat-rope"."""
    source, _, where = name.rpartition(" ")
    files = {"labelled": "whole_turns", "later": "later_positions"}
    return voices(files[source])[0][where] if source else SAMPLE_SCENES[name]()


def read(where, text, **changes):
    """Read the body of a reply. `where` is a scene's name or a `SeatContext`."""
    asked = scene(where) if isinstance(where, str) else where
    asked = dataclasses.replace(asked, **changes)
    return read_text(text, ReplyContext(command_words(asked.title), asked, ["ana"]))


def outcome(where, text):
    """("played", moves), ("proposed", what a "yes" then plays), ("numbered", lists) or nothing."""
    reply = read(where, text)
    if reply.moves:
        return "played", reply.moves
    if len(reply.readings) == 1:
        return "proposed", read(where, "yes", proposal=reply.readings[0]).moves
    return ("numbered", list(map(list, reply.readings))) if reply.readings else ("nothing", [])


def is_meant(moves, means):
    """Compare moves with a label, in which `*` stands for any space."""
    return len(moves) == len(means or ()) and all(
        move == meant or (meant.endswith("*") and move.startswith(meant[:-1]))
        for move, meant in zip(moves, means or (), strict=True)
    )
