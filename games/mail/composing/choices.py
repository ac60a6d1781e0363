"""A seat's legal moves as a short numbered list, with long runs summed up."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from games.engine.contract.chance import KeyedChance
from games.engine.contract.title import AnyTitle
from games.mail.composing.parts import Choice

# A verb with more moves than this is summed up, and only this many are spelled out.
_MOST_OF_A_KIND = 6


@dataclass(frozen=True)
class Menu:
    choices: list[Choice]
    summaries: list[str]
    example: str


def menu(title: AnyTitle, table: Any, seat: int) -> Menu:
    numbered, summaries = [], []
    for verb, run in groupby(title.rules.legal(table, seat), lambda move: move.split()[0]):
        moves = list(run)
        if len(moves) > _MOST_OF_A_KIND:
            summaries.append(f'"{verb}" and any of: {_in_ranges([m.split()[1] for m in moves])}')
            best = [move for move in moves if title.words.guide.stands_out(table, seat, move)]
            by_gap = sorted(moves, key=lambda move: title.words.guide.gap_after(table, seat, move))
            moves = _spread(best, _MOST_OF_A_KIND) or [by_gap[0], by_gap[-1]]
        numbered += moves
    choices = [
        Choice(number, move, title.words.describe_move(table, seat, move))
        for number, move in enumerate(numbered, start=1)
    ]
    return Menu(choices, summaries, ", ".join(_example(title, table, seat, numbered)))


def _spread(moves: list[str], most: int) -> list[str]:
    count = min(most, len(moves))
    return [moves[n * (len(moves) - 1) // max(1, count - 1)] for n in range(count)]


def _in_ranges(spaces: list[str]) -> str:
    """Write `a1, a2, a3, b2` as `a1 to a3, b2`."""

    def run_of(item: tuple[int, str]) -> object:
        named = re.fullmatch(r"(\D+)(\d+)", item[1])
        return (named[1], int(named[2]) - item[0]) if named else item

    runs = ([space for _, space in run] for _, run in groupby(enumerate(spaces), run_of))
    return ", ".join(f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(run) for run in runs)


def _example(title: AnyTitle, table: Any, seat: int, numbered: list[str]) -> list[str]:
    """A list that could be played as it stands, and that rests on nothing hidden."""
    guide, turn = title.words.guide, title.rules.turn_of(table)
    # The last answer to an attack is the one that spends nothing.
    offered = numbered if title.rules.turn_holder(table) == seat else numbered[::-1]
    moves = [max(offered, key=lambda move: guide.stands_out(table, seat, move))]
    while guide.closing_move not in (None, moves[-1]):
        if title.rules.send_ahead and title.rules.send_ahead.reveals(moves[-1]):
            break
        for event in title.rules.decide(table, seat, moves[-1], KeyedChance(b"", "", 0)):
            table = title.rules.evolve(table, event)
        if title.rules.turn_of(table) != turn or seat not in title.rules.waiting_on(table):
            break
        verbs, legal = {move.split()[0] for move in moves}, title.rules.legal(table, seat)
        strikes = [
            m for m in legal if m.split()[0] not in verbs and guide.stands_out(table, seat, m)
        ]
        following = (strikes if len(moves) == 1 else []) or [
            m for m in legal if m == guide.closing_move
        ]
        if not following:
            break
        # A card played where the piece stands, rather than a further step.
        moves.append(min(following, key=lambda move: len(move.split())))
    return moves
