"""Finding variants, built in or saved."""

import re

from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.engine.refusals import BadInput, Missing
from games.engine.words.english import listed, quoted, slug
from games.titles import TITLES
from games.variants.models import SavedVariant

_LINK = re.compile(r"/variants/([^/?#\s]+)|[?&]variant=([^&#\s]+)")


def find_variant(title: AnyTitle, given: str) -> Variant:
    """Find a variant by its id or its link. Raises `BadInput`."""
    link = _LINK.search(given)
    id = slug((link[1] or link[2]) if link else given)
    if built_in := title.built_in_variant(id):
        return built_in
    saved = SavedVariant.objects.filter(pk=id).first() if id.isalnum() else None
    if saved and saved.game == title.slug:
        return saved.as_variant()
    if saved:
        why = f'The variant "{saved.name}" is for {TITLES[saved.game].name}, not {title.name}.'
    else:
        known = [variant.id for variant in title.built_in_variants]
        why = (
            f"{title.name} has no variant {quoted(id)}. "
            f"Choose {listed([*known, 'the id of a saved one'], 'or')}."
        )
    raise BadInput(why, field="variant")


def variant_at(title: AnyTitle, id: str) -> Variant:
    """Find the variant that a URL names. Raises `Missing`."""
    try:
        return find_variant(title, id)
    except BadInput as refusal:
        raise Missing(refusal.detail) from refusal


def variants_for(title: AnyTitle, player_id: int | None) -> list[Variant]:
    """The built-in variants, and then those on a player's list, newest first."""
    own = SavedVariant.objects.filter(game=title.slug, owner=player_id, is_listed=True)
    return [*title.built_in_variants, *(one.as_variant() for one in own.order_by("-created_at"))]
