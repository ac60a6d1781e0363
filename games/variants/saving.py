"""Saving a variant, and taking it off its owner's list."""

import secrets
from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import Player
from games.common.limits import MAX_VARIANTS, MAX_VARIANTS_A_DAY, check_quota
from games.engine.contract.option_values import BadOption
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.engine.refusals import BadInput, Forbidden
from games.engine.words.english import listed, quoted
from games.variants.models import MAX_NAME, SavedVariant

_NAME_AFTER_DELETION = "House rules"


def save_variant(
    owner: Player,
    title: AnyTitle,
    *,
    name: str,
    options: object = None,
    options_by_seats: Mapping[Any, object] | None = None,
    seat_counts: Collection[int] = (),
) -> Variant:
    """Check a set of options at each number of seats, and save it. Raises a `Refusal`.

    With no `seat_counts`, the variant is for all that the title takes.
    """
    counts = sorted({_read_seats(n, title.seat_counts, "seat_counts") for n in seat_counts})
    allowed = counts or title.seat_counts
    saved = SavedVariant(
        id=secrets.token_hex(8),
        game=title.slug,
        name=_read_name(title, name),
        options=title.options.chosen({} if options is None else options),
        options_by_seats={},
        seat_counts=counts,
        owner=owner,
    )
    for seats in allowed:
        title.options.read(saved.options, seats)
    for key, laid_over in (options_by_seats or {}).items():
        seats = _read_seats(key, allowed, "options_by_seats")
        saved.options_by_seats[str(seats)] = _read_overlay(title, saved.options, laid_over, seats)
    own = owner.variants
    check_quota(own.filter(is_listed=True), MAX_VARIANTS, "variants. Take some off your list")
    today = own.filter(created_at__gt=timezone.now() - timedelta(days=1))
    check_quota(today, MAX_VARIANTS_A_DAY, "variants from the last day. Try again tomorrow")
    saved.save(force_insert=True)
    return saved.as_variant()


def take_off_list(owner: Player, variant: Variant) -> None:
    """Stop listing a variant for its owner. Its link, matches and tournaments go on working."""
    if not owner.variants.filter(pk=variant.id).update(is_listed=False):
        raise Forbidden("not_yours", "Only whoever saved a variant can take it off their list.")


def forget(owner: Player) -> None:
    """Erase the names that a deleted account chose. Others may still be playing the options."""
    owner.variants.update(name=_NAME_AFTER_DELETION, is_listed=False)


def _read_name(title: AnyTitle, given: str) -> str:
    name = " ".join(given.split())
    if not 1 <= len(name) <= MAX_NAME:
        raise BadInput(f"A variant's name has 1 to {MAX_NAME} characters.", field="name")
    # Emoji and some scripts need the two joiners.
    if not name.replace("\u200c", "").replace("\u200d", "").isprintable():
        raise BadInput("A variant's name cannot hold invisible characters.", field="name")
    if title.built_in_variant(name):
        raise BadInput(f"{quoted(name)} is a built-in variant. Choose another name.", field="name")
    return name


def _read_seats(given: object, allowed: Collection[int], field: str) -> int:
    if (text := str(given).strip()) not in map(str, allowed):
        why = f"{field} can name {listed(allowed, 'or')} seats, not {quoted(given)}."
        raise BadInput(why, field=field)
    return int(text)


def _read_overlay(
    title: AnyTitle, options: Mapping[str, object], given: object, seats: int
) -> dict[str, object]:
    try:
        laid_over = title.options.chosen(given)
        title.options.read({**options, **laid_over}, seats)
    except BadOption as refusal:
        raise BadInput(f"With {seats} seats, {refusal}", field="options_by_seats") from refusal
    return laid_over
