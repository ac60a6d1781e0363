"""The `--options` and `--variant` flags, which every command that has them reads alike."""

import os
from pathlib import Path

from games.engine.contract.pasted_options import looks_like_json, read_pasted_options
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.engine.refusals import BadInput
from games.engine.words.english import hint, quoted, slug

MAX_OPTIONS_KILOBYTES = 64
OPTIONS_HELP = "a match's options, or a file of them"
VARIANT_HELP = "a built-in variant, in place of --options"


def options_file(given: str | None) -> Path | None:
    """The file that `--options` names, unless it holds the options itself. Raises `BadInput`."""
    if given is None or looks_like_json(given):
        return None
    path = Path(os.path.expanduser(given.strip()))  # noqa: PTH111, since Path raises on "~nobody"
    if not os.path.exists(path):  # noqa: PTH110, since Path raises on a very long name
        why = f"--options is neither a JSON object nor a file: there is no file {quoted(given)}."
        raise BadInput(why)
    return path


def read_options_flag(title: AnyTitle, given: str | None) -> dict[str, object]:
    """The options that `--options` gives, or names the file of. Raises `BadInput`."""
    if (path := options_file(given)) is None:
        return read_pasted_options(title.options, given or "", "--options")
    with path.open("rb") as file:
        content = file.read((limit := MAX_OPTIONS_KILOBYTES * 1024) + 1)
    if len(content) > limit:
        raise BadInput(f"{path} is too large: options take at most {MAX_OPTIONS_KILOBYTES} KB.")
    if not content.strip():
        raise BadInput(f"{path} is empty.")
    return read_pasted_options(title.options, content, str(path))


def read_variant_flag(title: AnyTitle, given: str | None) -> Variant | None:
    """The built-in variant that `--variant` names. Raises `BadInput`."""
    if given is None:
        return None
    if variant := title.built_in_variant(given):
        return variant
    meant = hint(slug(given), (one.id for one in title.built_in_variants))
    raise BadInput(
        f"{title.name} has no built-in variant {quoted(given)}. {meant} "
        "For a saved variant, copy the options from its page into --options."
    )
