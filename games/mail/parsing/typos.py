"""Telling a slip of the finger from another word."""

from collections.abc import Iterable

_LONG_WORD = 7


def meant(word: str, known: Iterable[str]) -> list[str]:
    """The known words that lie one slip away, or two for a long one."""
    return [
        other
        for other in known
        if other != word and _within(word, other, 2 if len(other) >= _LONG_WORD else 1)
    ]


def _within(one: str, other: str, slips: int) -> bool:
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if one == other or slips == 0 or abs(len(one) - len(other)) > slips:
        return one == other
    mended = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        mended.append((one[2:], other[2:]))
    return any(_within(*pair, slips - 1) for pair in mended)
