"""What a player may be called."""

import re
import unicodedata

from django.core.exceptions import ValidationError

MAX_NAME = 40
FORMER_PLAYER = "Former player"
# These stand for something else where a seat is written.
_RESERVED = ("open", "invited")
_MARKS = " ._-'"
# No name may hold a bracket, so no name can pass for one with this label.
PROGRAM_LABEL = "[program]"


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
    if not all(map(_is_allowed, name)) or not name[0].isalnum():
        raise ValidationError(
            "A name begins with a letter or digit, and holds only letters, digits, spaces "
            "and . _ - '"
        )
    if name_key(name).startswith(name_key(FORMER_PLAYER)):
        raise ValidationError(f'"{FORMER_PLAYER}" is what a deleted account is called.')
    if name_key(name) in _RESERVED:
        raise ValidationError(f'"{name}" means a kind of seat, so it cannot be a name.')


def labelled(name: str, *, is_program: bool) -> str:
    """Return a name as people are shown it, which for a program is with a label."""
    return f"{name} {PROGRAM_LABEL}" if is_program else name


def closest_name(text: str) -> str:
    """Return the player's name that is most like a text, or "" if it has nothing to make one of.

    "Reed, Tom" gives "Reed Tom", "Ann (captain)" gives "Ann - captain", and "Bo & Cy" "Bo and Cy".
    """
    spelt = re.sub(r"[(\[/|\u2013\u2014]", " - ", normalise_name(text).replace("&", " and "))
    name = normalise_name("".join(c if _is_allowed(c) else " " for c in spelt))
    name = re.sub(r"^[\W_]+", "", name)[:MAX_NAME].rstrip(" -")
    if name_key(name) in _RESERVED or name_key(name).startswith(name_key(FORMER_PLAYER)):
        return f"Player {name}"[:MAX_NAME].rstrip()
    return name


def _is_allowed(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in _MARKS
