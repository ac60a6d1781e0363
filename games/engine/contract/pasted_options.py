"""Reading options that were pasted into a page, or saved in a file. Every outlet uses this."""

import contextlib
import json
import re
from typing import Any

from games.engine.contract.option_values import BadOption, by_name, property_named, without_null
from games.engine.contract.options import OptionSpec
from games.engine.json_input import read_json
from games.engine.json_schema import Schema
from games.engine.refusals import BadInput
from games.engine.words.english import slug

# What word processors, phones and mail programs put in place of JSON's own characters.
_PLAIN = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000\u200b\u2060\ufeff", " ")
)
# A Markdown fence, or the quotation marks that a shell would have taken off.
_WRAPPED = re.compile(r"(?:```(?:json)?|[`'\u2018])(.*?)(?:```|[`'\u2019])", re.DOTALL | re.I)


def read_pasted_options(
    spec: OptionSpec[Any], source: str | bytes, what: str = "options"
) -> dict[str, object]:
    """Return the options in a text by their own names, for `spec.read` to check.

    The text may hold the options, a document that has them under `options` (a request, a match
    or a variant), or the parts of one option, such as a bare board. An empty text sets nothing.
    Raises `BadInput`, in which the text is called `what`.
    """
    given = _parse(_decoded(source, what), what)
    if not isinstance(given, dict):
        raise BadOption("", "must be a JSON object.")
    return _by_option(given, spec.schema)


def read_pasted_option(name: str, schema: Schema, text: str) -> object:
    """Return what was pasted into the box of one option, which has this schema."""
    given = _parse(text, schema["title"])
    if isinstance(given, dict) and "properties" in schema:
        return _by_option(given, {"properties": {name: schema}}).get(name)
    return given


def looks_like_json(text: str) -> bool:
    """Tell pasted options from the name of a file."""
    return _unwrapped(text).translate(_PLAIN).lstrip()[:1] in ("", "{", "[", '"')


def _decoded(source: str | bytes, what: str) -> str:
    try:
        return source if isinstance(source, str) else source.decode(json.detect_encoding(source))
    except UnicodeError as error:
        why = f"{what} holds bytes that are not Unicode text; save it as UTF-8."
        raise BadInput(why, code="malformed_json") from error


def _unwrapped(text: str) -> str:
    wrapped = _WRAPPED.fullmatch(text.removeprefix("\ufeff").strip())
    return wrapped[1] if wrapped else text


def _parse(text: str, what: str) -> object:
    text = _unwrapped(text)
    # As it stands first, since a variant's name may hold curly quotation marks of its own.
    with contextlib.suppress(BadInput):
        return read_json(text, what)
    text = text.translate(_PLAIN)
    lacks_braces = text.lstrip()[:1] in ("", '"')
    return read_json(f"{{{text}}}" if lacks_braces else text, what)


def _by_option(given: dict[str, object], schema: Schema) -> dict[str, object]:
    return by_name(_under_its_option(_without_wrapper(given, schema), schema), schema, place="")


def _without_wrapper(given: dict[str, object], schema: Schema) -> dict[str, object]:
    parts = {slug(key): value for key, value in given.items()}
    if "options" not in parts or any(property_named(key, schema) for key in given):
        return given
    if parts.get("options-by-seats"):
        raise BadOption("", "cannot differ by the number of seats here. Choose the variant itself.")
    if not isinstance(inner := parts["options"], dict):
        raise BadOption("", "must be a JSON object.")
    return inner


def _under_its_option(given: dict[str, object], schema: Schema) -> dict[str, object]:
    """Put the parts of one option, given bare, under that option's name."""
    if any(property_named(key, schema) for key in given):
        return given
    owners = [
        name
        for name, option in schema["properties"].items()
        if any(property_named(key, without_null(option)) for key in given)
    ]
    return {owners[0]: given} if len(owners) == 1 else given
