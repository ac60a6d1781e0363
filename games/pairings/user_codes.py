"""The short code that a table shows and a player types."""

import secrets
import unicodedata

from django.utils.crypto import salted_hmac

from games.engine.refusals import BadInput

# RFC 8628's alphabet. With no vowel or digit, a code spells no word and has no O to take for 0.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_LENGTH = 8


def new_code() -> str:
    letters = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
    return f"{letters[:4]}-{letters[4:]}"


def digest_of_code(typed: str) -> str:
    """Hash a code that is typed in any case and spacing. Raises `BadInput` if it is no code."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    if len(letters) != _LENGTH or not set(letters) <= set(_LETTERS):
        raise BadInput(
            f"A code has {_LENGTH} letters and no vowels or digits, such as BCDF-GHJK.",
            field="user_code",
        )
    # Keyed, because there are few enough codes to try them all against a plain hash.
    return salted_hmac("pairings", letters, algorithm="sha256").hexdigest()
