"""Reading words as people type them, and writing short English."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff\ufffc"))
_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_WRAPPING = " .,;!\"'`\u2018\u2019\u201c\u201d"
_LONGEST_QUOTE = 40


def typed_words(text: str) -> list[str]:
    """Split text into lower-case words, whatever its case, spacing, hyphens and closing stop."""
    plain = unicodedata.normalize("NFKC", text).translate(_INVISIBLE).casefold()
    return _SEPARATORS.sub(" ", plain).strip(_WRAPPING).split()


def slug(text: str) -> str:
    """Turn `White Whale` or `white_whale` into `white-whale`."""
    return "-".join(typed_words(text))


def closest(word: str, known: Iterable[str]) -> str | None:
    """Find what a mistyped word probably meant."""
    matches = get_close_matches(word[:_LONGEST_QUOTE], list(known), n=1, cutoff=0.6)
    return matches[0] if matches else None


def hint(word: str, known: Iterable[str]) -> str:
    """Suggest the nearest known word, or else list them all."""
    choices = list(known)
    if meant := closest(word, choices):
        return f'Did you mean "{meant}"?'
    return f"Choose from {listed(choices, 'or')}."


def quoted(value: object) -> str:
    """Repeat a user's value in a message: short, on one line and in quotation marks."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:200]).strip()
    return f'"{text[:_LONGEST_QUOTE]}..."' if len(text) > _LONGEST_QUOTE else f'"{text}"'


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Write `a, b and c`."""
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, noun: str) -> str:
    """Write `1 step` or `2 steps`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def duration(seconds: float) -> str:
    """Write `3 days` or `1 hour 30 minutes`: the greatest unit, and the next unless it is 0."""
    minutes, whole = divmod(max(0, round(seconds)), 60)
    amounts = {"day": minutes // 1440, "hour": minutes // 60 % 24, "minute": minutes % 60}
    parts = [(unit, amount) for unit, amount in (amounts | {"second": whole}).items()]
    first = next((n for n, (_, amount) in enumerate(parts) if amount), None)
    if first is None:
        return "no time"
    return " ".join(counted(amount, unit) for unit, amount in parts[first : first + 2] if amount)
