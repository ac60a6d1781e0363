"""Finding variants, built in or saved."""

import contextlib
import re
from collections import Counter
from collections.abc import Sequence

from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import STANDARD, Variant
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


def variant_unless_standard(title: AnyTitle, id: str | None) -> Variant | None:
    """The variant of a match or tournament, unless it has none or plays the standard rules."""
    return find_variant(title, id) if id and id != STANDARD else None


def variant_names(played: Sequence[tuple[AnyTitle, str | None]]) -> list[str]:
    """Name many matches' variants in one query. The standard rules get an empty name."""
    ids = {id for _, id in played if id and id != STANDARD}
    saved = dict(SavedVariant.objects.filter(pk__in=ids).values_list("id", "name"))
    built_in = [title.built_in_variant(id) if id and id in ids else None for title, id in played]
    return [
        variant.name if variant else saved.get(id or "", "")
        for variant, (_, id) in zip(built_in, played, strict=True)
    ]


def is_on_list(variant: Variant, player_id: int | None) -> bool:
    return SavedVariant.objects.filter(pk=variant.id, owner=player_id, is_listed=True).exists()


def choices_for(title: AnyTitle, player_id: int | None, *given: str | None) -> list[Variant]:
    """A player's variants for a form, and then any others of this title that are `given` by id."""
    variants = variants_for(title, player_id)
    for id in filter(None, given):
        with contextlib.suppress(BadInput):
            if (linked := find_variant(title, id)) not in variants:
                variants.append(linked)
    return variants


def labels_of(variants: Sequence[Variant]) -> list[tuple[str, str]]:
    """Each variant's id and its label in a menu. Two of one name show how their ids begin."""
    names = Counter(one.name.casefold() for one in variants)
    return [
        (one.id, one.name + f" [{one.id[:4]}]" * (names[one.name.casefold()] > 1))
        for one in variants
    ]


def variants_for(title: AnyTitle, player_id: int | None) -> list[Variant]:
    """The built-in variants, and then those on a player's list, newest first."""
    own = SavedVariant.objects.filter(game=title.slug, owner=player_id, is_listed=True)
    return [*title.built_in_variants, *(one.as_variant() for one in own.order_by("-created_at"))]
