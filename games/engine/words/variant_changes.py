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
    """Say the same in a paragraph, with what holds at every number of seats said once.

    A variant that has a summary gives that instead.
    """
    if variant.summary:
        return variant.summary
    found = differences(title, variant)
    everywhere = [one for one in found[0].changes if all(one in group.changes for group in found)]
    sentences = [_sentence(label, lines) for label, lines in everywhere] + [
        _sentence(f"{change.label} with {listed(counts, 'or')} seats", change.lines)
        for counts, changes in found
        for change in changes
        if change not in everywhere
    ]
    return " ".join(sentences) or "It has the usual rules."


def _sentence(label: str, lines: list[str]) -> str:
    # A line about one part of an option begins with that part's label and a colon.
    return f"{label}: {'; '.join(line.replace(': ', ' ', 1) for line in lines)}."
