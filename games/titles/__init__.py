"""The registry. A new title is a folder here and an entry in `TITLES`."""

from games.engine.contract.title import AnyTitle
from games.engine.refusals import BadInput
from games.engine.words.english import hint, quoted, slug
from games.titles import free_willy, white_whale

_ALL: tuple[AnyTitle, ...] = (free_willy.TITLE, white_whale.TITLE)
TITLES = {title.slug: title for title in _ALL}


def find_title(name: str) -> AnyTitle:
    """Find a title by its slug or printed name, in any letter case. Raises `BadInput`."""
    if title := TITLES.get(slug(name)):
        return title
    raise BadInput(f"There is no game {quoted(name)}. {hint(slug(name), TITLES)}", field="game")
