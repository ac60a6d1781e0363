"""Reading a mail address. It needs no database."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.engine.refusals import BadInput
from games.engine.words.english import quoted

MAX_ADDRESS = 254


def read_address(text: str, field: str = "email") -> str:
    """Read `a@b.org` or `Name <a@b.org>`, in any case. Raises `BadInput`."""
    address = text.rpartition("<")[2].strip().removesuffix(">").lower().removeprefix("mailto:")
    try:
        validate_email(address if len(address) <= MAX_ADDRESS and address.isprintable() else "")
    except ValidationError as error:
        raise BadInput(f"{quoted(text)} is not a mail address.", field=field) from error
    return address
