"""What a player may be called."""

import unicodedata

from django.core.exceptions import ValidationError

MAX_NAME = 40
FORMER_PLAYER = "Former player"
# These stand for something else where a seat is written.
_RESERVED = ("open", "invited")
_MARKS = " ._-'"


def normalise_name(name: str) -> str:
    """A name in one Unicode form, with single spaces and plain apostrophes."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("\u2019", "'").split())


def name_key(name: str) -> str:
    """Return a name in the form in which names are compared: normalised and case-folded."""
    return normalise_name(normalise_name(name).casefold())


def validate_name(name: str) -> None:
    """Raise `ValidationError` unless this can be a player's name."""
    name = normalise_name(name)
    if not 1 <= len(name) <= MAX_NAME:
        raise ValidationError(f"A name has 1 to {MAX_NAME} characters.")
    is_plain = all(unicodedata.category(c)[0] in "LMN" or c in _MARKS for c in name)
    if not is_plain or not name[0].isalnum():
        raise ValidationError(
            "A name begins with a letter or digit, and holds only letters, digits, spaces "
            "and . _ - '"
        )
    if name_key(name).startswith(name_key(FORMER_PLAYER)):
        raise ValidationError(f'"{FORMER_PLAYER}" is what a deleted account is called.')
    if name_key(name) in _RESERVED:
        raise ValidationError(f'"{name}" means a kind of seat, so it cannot be a name.')
