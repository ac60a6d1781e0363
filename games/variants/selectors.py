"""Finding variants, built in or saved."""

import contextlib
import re
from collections import Counter
from collections.abc import Sequence

from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import STANDARD, Variant
from games.engine.match.state import AnyState, variant_played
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


def is_worth_naming(title: AnyTitle, id: str | None) -> bool:
    """The standard rules go without saying, unless the title has another built-in variant."""
    return bool(id and (id != STANDARD or title.variants))


def variant_to_name(title: AnyTitle, state: AnyState) -> Variant | None:
    """The variant that a match's pages and mail say that it plays, if any."""
    id = variant_played(title, state)
    return find_variant(title, id) if id and is_worth_naming(title, id) else None


def variant_names(matches: Sequence[tuple[AnyTitle, AnyState]]) -> list[str]:
    """Name many matches' variants in one query. A match with none to name gets an empty name."""
    played = [(title, variant_played(title, state) or "") for title, state in matches]
    built_in = {
        (title, id): variant.name if is_worth_naming(title, id) else ""
        for title, id in played
        if (variant := title.built_in_variant(id))
    }
    others = {id for title, id in played if id and (title, id) not in built_in}
    saved = dict(SavedVariant.objects.filter(pk__in=others).values_list("id", "name"))
    return [built_in.get((title, id), saved.get(id, "")) for title, id in played]


def is_on_list(variant: Variant, player_id: int | None) -> bool:
    return SavedVariant.objects.filter(pk=variant.id, owner=player_id, is_listed=True).exists()


def choices_for(title: AnyTitle, player_id: int | None, *given: str | None) -> list[Variant]:
    """The built-in variants and a player's own, and then any others that are `given` by id."""
    variants = [*title.offered_variants, *saved_by(title, player_id)]
    for id in filter(None, given):
        with contextlib.suppress(BadInput):
            if (linked := find_variant(title, id)) not in variants:
                variants.append(linked)
    return variants


def labels_of(variants: Sequence[Variant]) -> list[tuple[str, str]]:
    """Each variant's id and its label in a menu. A saved namesake shows how its id begins."""
    names = Counter(one.name.casefold() for one in variants)

    def label(variant: Variant) -> str:
        is_namesake = names[variant.name.casefold()] > 1 and not variant.is_built_in
        return f"{variant.name} [{variant.id[:4]}]" if is_namesake else variant.name

    return [(one.id, label(one)) for one in variants]


def saved_by(title: AnyTitle, player_id: int | None) -> list[Variant]:
    """The variants on a player's list, newest first."""
    own = SavedVariant.objects.filter(game=title.slug, owner=player_id, is_listed=True)
    return [one.as_variant() for one in own.order_by("-created_at")]
