"""Finds where a signature begins, when no "-- " line marks it."""

import re
from collections.abc import Sequence

from games.engine.words.english import typed_words

_SIGN_OFF = re.compile(
    r"((lots of|much|with|all my) )?love|((kind|best|warm|warmest|with) )*(regards|wishes)|best"
    r"|all the best|(yours )?(sincerely|truly|faithfully)|yours|(many )?thanks|thank you|cheers"
    r"|fondly|warmly|hugs|take care|bye|br|rgds"
    r"|mit freundlichen grüssen|(viele|liebe) grüsse|cordialement|saludos"
)
_FOOTER = re.compile(
    r"sent (from|with|via|using) |get outlook |confidential|disclaimer|important notice|notice:"
    r"|(this|the information in this) (e ?mail|message|communication)\b.*"
    r"\b(confidential|intended|privileged|scanned|checked|attachments)"
    r"|if you (have received|received|are not the intended)|please consider the environment"
)
_DASHED_NAME = re.compile(r"(--+|[\u2013\u2014~]) ?[^\W\d]|-[^\W\d]")
_POSTSCRIPT = re.compile(r"\W*(p\.? ?)+s\b", re.IGNORECASE)


def is_postscript(line: str) -> bool:
    return bool(_POSTSCRIPT.match(line[:20]))


def without_postscript_mark(line: str) -> str:
    return _POSTSCRIPT.sub("", line, count=1).lstrip(".:,- ")


def is_dashed_name(line: str) -> bool:
    """Say whether a line is like "--Ana". The caller rules out "-harpoon", a list's item."""
    return bool(_DASHED_NAME.match(line))


def is_footer(line: str) -> bool:
    """Say whether a line is an app's or an employer's, such as "Sent from my phone"."""
    return bool(_FOOTER.match(" ".join(typed_words(line[:200])).lstrip("*[( ")))


def is_sign_off(line: str) -> bool:
    """Say whether a line is like "Kind regards," or "Love, Gran"."""
    words = re.findall(r"\w+", line[:60].casefold())
    return any(_SIGN_OFF.fullmatch(" ".join(words[: len(words) - names])) for names in (0, 1, 2))


def is_own_name(line: str, own_names: Sequence[str]) -> bool:
    """Say whether a line is the writer's name, perhaps with a surname or kisses."""
    words = re.findall(r"\w+", line[:60].casefold())
    return 0 < len(words) <= 3 and words[0] in own_names and not line.endswith(":")
