"""Finding what was newly typed in a reply, by where it stands and in any language."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from itertools import groupby

# All our mail opens with its marker, which is the site's name in square brackets. Nothing from
# there on was typed by the player.
DEFAULT_SITE_NAME = "Spyhop"

_MOST_LETTERS, _MOST_LINES, _LONGEST_LINE = 40_000, 600, 4000
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\ufffc"))
_RULE = re.compile(r"--$|[-_=*\u2014\u2500]{4,}")
_FIELD = re.compile(r"\*?[^\W\d][\w .-]{0,20}\*? ?:\*?( |$|(?=[^\x00-\x7f]))")
# A day and then a year, or a date and a time. "4. 1. 2027" is no list of choices.
_STAMP = re.compile(r"^\d.*\b20\d\d\b|\d\D+\d.*\b\d\d?[:.]\d\d\b|^\d\d?\. ?\d\d?\. ?\d\d\b")
_YEAR = re.compile(r"\b20\d\d(?!\d)")
_ADDRESS_OR_YEAR = re.compile(rf"\w@\w|{_YEAR.pattern}")
# In a reply's subject. A mail server's own tag, such as "[External]", comes before ours.
_MARKER_IN_SUBJECT = re.compile(r"[:\uff1a].*?\[([^\[\]]{1,40})\](?! ?(?:\w+ ?: ?)*\[)")
# Clients that wrap do so at about 72 to 78 letters.
_WRAP_FROM, _WRAP_AT, _WRAP_BY = 55, 70, 80

IsCommand = Callable[[str], bool]
# Given the line above too.
StandsAlone = Callable[[str, str], bool]


def site_names(current: str, subject: str) -> set[str]:
    """The names that a quoted mail of ours may bear. A reply's subject tells a former name."""
    former = _MARKER_IN_SUBJECT.search(subject[:200])
    names = (DEFAULT_SITE_NAME, current, former[1] if former else "")
    return {name for name in names if any(map(str.isalpha, name))}


def passages(
    body: str, names: Collection[str], is_command: IsCommand, stands_alone: StandsAlone
) -> Iterator[list[str]]:
    """The stretches that a player may have typed: above the quote, then within and below it."""
    lines = [_tidy(line) for line in body[:_MOST_LETTERS].splitlines()[:_MOST_LINES]]
    lines = _under_default_name(lines, names)
    top = _until_old_text(lines, is_command)
    yield _unwrapped(top, stands_alone)
    rest = lines[len(top) :]
    opening = next((n for n, line in enumerate(rest) if _is_quoted(line)), None)
    # Below a quote that has no ">", there is no telling where the old text ends.
    if opening is None or any(
        _has_marker(rest[n]) or _opens_fields(rest, n) for n in range(opening)
    ):
        return
    runs = [list(run) for _, run in groupby(rest[opening:], _is_quoted)]
    for quote, run in zip(runs[::2], runs[1::2], strict=False):
        # A careless client wraps a long quoted line and leaves the ">" off its tail.
        tail = next((n for n, line in enumerate(run) if not line), len(run))
        own = run[tail:] if _runs_on(quote[-1], run[0]) else run
        yield _unwrapped(_until_old_text(own, is_command), stands_alone)


def _tidy(line: str) -> str:
    plain = unicodedata.normalize("NFKC", line[:_LONGEST_LINE])[:_LONGEST_LINE]
    return " ".join(plain.translate(_INVISIBLE).split())


def _under_default_name(lines: list[str], names: Collection[str]) -> list[str]:
    """Put the default name in each marker, attribution and greeting that has another.

    A name such as "Whale Club" would otherwise be read as words of the game.
    """
    for name in {re.escape(_tidy(name)) for name in names if name != DEFAULT_SITE_NAME}:
        named = re.compile(
            rf"(\[){name}(?=\])|{name}(?= wrote:$)|^((?:hi|hello|hey|dear) ){name}(?!\w)",
            re.IGNORECASE,
        )
        lines = [named.sub(rf"\1\2{DEFAULT_SITE_NAME}", line) for line in lines]
    return lines


def _until_old_text(lines: list[str], is_command: IsCommand) -> list[str]:
    for number, line in enumerate(lines):
        if _is_quoted(line) or _has_marker(line) or _RULE.match(line):
            return lines[:number]
        if (_is_attribution(line) or _opens_fields(lines, number)) and not is_command(line):
            return lines[:number]
    return lines


def _is_quoted(line: str) -> bool:
    return line.startswith((">", "|"))


def _has_marker(line: str) -> bool:
    return f"[{DEFAULT_SITE_NAME}]".lower() in line.lower()


def _is_attribution(line: str) -> bool:
    """Say whether a line tells who wrote and when, and is no sentence with an address in it."""
    has_date = sum(letter.isdigit() for letter in line[:200]) >= 4
    if re.search(r"\w@\w", line):
        return has_date or "<" in line or line.endswith((":", ">")) or len(line.split()) < 3
    is_stamped = line.endswith((":", "<")) or _STAMP.search(line[:200])
    return bool(has_date and is_stamped) or line.endswith(f"{DEFAULT_SITE_NAME} wrote:")


def _opens_fields(lines: list[str], number: int) -> bool:
    """Say whether two lines are like `From: ...` and `Sent: ...`, with an address or a date."""
    pair = lines[number : number + 2]
    if len(pair) < 2 or not all(_FIELD.match(line) for line in pair):
        return False
    return bool(_ADDRESS_OR_YEAR.search(pair[0]) or _YEAR.search(pair[1]) or _has_marker(pair[1]))


def _unwrapped(lines: list[str], stands_alone: StandsAlone) -> list[str]:
    joined: list[str] = []
    for before, line in zip(["", *lines], lines, strict=False):
        is_wrapped = _runs_on(before, line) and not before.endswith((".", "!", "?"))
        if is_wrapped and not stands_alone(before, line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _runs_on(before: str, line: str) -> bool:
    """Say whether a line's first word was put there for want of room on the one before."""
    needed = len(before) + 1 + len(line.partition(" ")[0])
    return bool(line) and _WRAP_FROM <= len(before) <= _WRAP_BY and needed > _WRAP_AT
