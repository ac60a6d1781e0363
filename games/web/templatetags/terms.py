"""Template filters that say who set a match up, on what terms, and who talks in it."""

from django import template

from games.engine.contract.variants import Variant
from games.engine.words.changed_options import changed_options
from games.engine.words.event_sentences import describe_clock
from games.matches.play.talk import writer_name
from games.matches.reading.headlines import Listing
from games.matches.reading.seat_names import creator_name
from games.matches.store.stored_match import StoredMatch
from games.variants.selectors import variant_names, variant_to_name

register = template.Library()
register.filter(creator_name)
register.filter(writer_name)


@register.filter
def variant_of(stored: StoredMatch) -> Variant | None:
    return variant_to_name(stored.title, stored.state)


@register.filter
def with_variant_names(matches: list[Listing]) -> list[tuple[Listing, str]]:
    names = variant_names([(one.stored.title, one.stored.state) for one in matches])
    return list(zip(matches, names, strict=True))


@register.filter
def terms(stored: StoredMatch) -> list[tuple[str, list[str]]]:
    """Return a label and its lines for the clock, the rating and each changed option."""
    state = stored.state
    changed = changed_options(stored.title.options, state.options, len(state.seats))
    rating = ["The match is rated." if state.rated else "The match is not rated."]
    if state.rated and stored.programs:
        rating.append("A result against a program moves only the program's rating.")
    always = [("Clock", [describe_clock(state.clock)]), ("Rating", rating)]
    # A built-in variant's summary and its page say how it differs.
    variant = stored.title.built_in_variant(state.variant or "")
    if variant and variant.summary:
        return always
    return [*always, *changed] if changed else [*always, ("Options", ["All are as usual."])]
