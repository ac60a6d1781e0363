"""Which variants a tournament can play."""

from games.engine.contract.title import AnyTitle
from games.engine.refusals import BadInput
from games.engine.words.english import listed
from games.variants.selectors import find_variant


def read_variant(title: AnyTitle, given: str) -> str:
    """Return the id of a variant that can seat every table. Raises `BadInput`."""
    variant = find_variant(title, given)
    # Whatever the field is now, a withdrawal can change the size of a table.
    if (counts := title.seat_counts_of(variant)) != title.seat_counts:
        why = (
            f'The variant "{variant.name}" is for {listed(counts, "or")} seats, but a '
            f"tournament's tables may have {listed(title.seat_counts, 'or')}."
        )
        raise BadInput(why, field="variant")
    return variant.id
