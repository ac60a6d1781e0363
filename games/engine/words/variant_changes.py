"""How a variant differs from the standard rules, in words."""

from typing import NamedTuple

from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.engine.words.changed_options import ChangedOption, changed_options
from games.engine.words.english import listed


class Differences(NamedTuple):
    """What is changed at some numbers of seats."""

    seat_counts: list[int]
    changes: list[ChangedOption]


def differences(title: AnyTitle, variant: Variant) -> list[Differences]:
    """What is changed at each number of seats. Numbers at which it is the same go together."""
    found: list[Differences] = []
    for seats in title.seat_counts_of(variant):
        options = title.options.read(variant.options_for(seats), seats)
        changes = changed_options(title.options, options, seats)
        if found and found[-1].changes == changes:
            found[-1].seat_counts.append(seats)
        else:
            found.append(Differences([seats], changes))
    return found


def describe_differences(title: AnyTitle, variant: Variant) -> str:
    """Say the same in a sentence for each group of seats."""
    found, sentences = differences(title, variant), []
    for counts, changes in found:
        what = "; ".join(f"{label}: {listed(lines)}" for label, lines in changes)
        opening = f"With {listed(counts, 'or')} seats, it" if found[1:] else "It"
        sentences.append(f"{opening} changes {what or 'nothing'}.")
    return " ".join(sentences)
