"""Finds the known words that a misspelt word is close to."""

from collections.abc import Iterable

_LONG_WORD = 7


def close_matches(word: str, known: Iterable[str]) -> list[str]:
    """The known words that are one edit away, or two for a long one."""
    return [
        other
        for other in known
        if other != word
        and len(set(word) ^ set(other)) <= 4
        and _within(word, other, 2 if len(other) >= _LONG_WORD else 1)
    ]


def likely_meant(word: str, known: Iterable[str]) -> list[str]:
    """Those of the close matches that are near enough to guess at."""
    if not 2 < len(word) < 16:
        return []
    # A short word has many neighbours, so only one with the same first letter or letters counts.
    return [
        other
        for other in close_matches(word, known)
        if sorted(other) == sorted(word)
        or (other[0] == word[0] and len(other) > 3)
        or len(other) >= _LONG_WORD
    ]


def _within(one: str, other: str, edits: int) -> bool:
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if one == other or edits == 0 or abs(len(one) - len(other)) > edits:
        return one == other
    edited = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        edited.append((one[2:], other[2:]))
    return any(_within(*pair, edits - 1) for pair in edited)
