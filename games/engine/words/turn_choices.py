"""The numbered choices for a seat, and a summary of all its legal moves."""

import re
from itertools import groupby

from games.engine.contract.title import AnyTitle
from games.engine.contract.whole_turns import MOST_CHOICES, TurnChoice


def turn_choices(title: AnyTitle, position: object, options: object, seat: int) -> list[TurnChoice]:
    """Return the title's whole turns, or else its legal moves, evenly thinned if they are many."""
    words = title.words
    if words.offer_turns:
        return words.offer_turns(title.secrets.view(position, seat), options, seat)
    legal = title.rules.legal(position, seat)
    count = min(MOST_CHOICES, len(legal))
    return [
        TurnChoice(
            (move,),
            words.describe_move(position, seat, move),
            space=words.guide.gesture(position, seat, move).space,
        )
        for move in (legal[n * (len(legal) - 1) // max(1, count - 1)] for n in range(count))
    ]


def summarize_moves(moves: list[str]) -> list[str]:
    """Return a phrase for each verb, such as `"move" and one of a1 to a3, b2`."""
    phrases = []
    for verb, run in groupby(moves, lambda move: move.split()[0]):
        alike = list(run)
        targets = [move.partition(" ")[2] for move in alike]
        if len(alike) > 2 and all(targets):
            phrases.append(f'"{verb}" and one of {_in_ranges(targets)}')
        else:
            phrases += [f'"{move}"' for move in alike]
    return phrases


def _in_ranges(targets: list[str]) -> str:
    """Write `a1, a2, a3, b2` as `a1 to a3, b2`."""

    def run_of(item: tuple[int, str]) -> object:
        named = re.fullmatch(r"(\D+)(\d+)", item[1])
        return (named[1], int(named[2]) - item[0]) if named else item

    runs = ([target for _, target in run] for _, run in groupby(enumerate(targets), run_of))
    return ", ".join(f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(run) for run in runs)
