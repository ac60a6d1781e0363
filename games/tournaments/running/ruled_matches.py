"""Copying the rulings on a result to its match's row, from which every outlet reads them."""

from collections.abc import Iterator

from django.db import transaction

from games.common.pacing import paced
from games.matches.models import Match
from games.matches.store import event_store, write_path
from games.matches.store.standing_result import ResultRuling, write_ruling
from games.tournaments.models import Ruling


def copy_to_match(match_id: str) -> None:
    """Bring a match up to date with its rulings. Its pages and its players hear at once."""
    write_path.touch(match_id, ruling=_column(match_id), undispatched_since=event_store.AT_ONCE)


def rebuild(*, check_only: bool) -> Iterator[str]:
    """Yield the id of each match whose row disagreed with its rulings. Nobody is told again."""
    ruled = Ruling.objects.exclude(table=None).values_list("table__match", flat=True)
    copied = Match.objects.exclude(ruling="").values_list("id", flat=True)
    for match_id in paced(sorted({*ruled, *copied})):
        with transaction.atomic():
            # A ruling changes this row before it commits, so none can come between the readings.
            match = Match.objects.select_for_update(no_key=True).only("ruling").get(id=match_id)
            is_wrong = match.ruling != (column := _column(match_id))
            if is_wrong and not check_only:
                write_path.touch(match_id, ruling=column)
        if is_wrong:
            yield match_id


def _column(match_id: str) -> str:
    if not (made := list(Ruling.objects.filter(table__match=match_id))):
        return ""
    undone = {one.undoes_id for one in made}
    in_force = [one for one in made if one.kind == Ruling.Kind.RESULT and one.pk not in undone]
    ruling = ResultRuling(
        count=len(made),
        places=tuple(in_force[-1].places) if in_force else None,
        is_undoing=made[-1].kind == Ruling.Kind.UNDOING,
        reason=made[-1].reason,
        at=made[-1].at,
    )
    return write_ruling(ruling)
