"""The one write path: read, decide, append if nothing has changed, and wake whoever cares."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from django.db import transaction
from django.db.models import Q

from games.engine import ahead
from games.engine.draft import Draft
from games.engine.refusals import Conflict
from games.engine.timekeeping import Timing
from games.matches import store, wakeups
from games.matches.models import Match
from games.matches.stored import Stored
from games.matches.topics import table_topic

# A try is lost only to another write, so this is reached only by a match that never rests.
_MOST_TRIES = 50

# Changes the draft, or raises a `Refusal`. It may return a receipt to keep with its events.
Act = Callable[[Stored, Draft], str | None]


def create(
    draft: Draft,
    seat_names: Sequence[str | None] = (),
    addresses: Mapping[int, str] | None = None,
    timing: Timing | None = None,
) -> Stored:
    """Store a new match."""
    return _announced(store.insert(draft, seat_names, addresses, timing), nudge_bots=True)


def change(match_id: str, act: Act, *, nudge_bots: bool = True) -> Stored:
    """Apply an act to a match. The act runs again whenever another write got in first."""
    for _ in range(_MOST_TRIES):
        stored = store.read(match_id)
        draft = stored.draft()
        receipt = act(stored, draft)
        if draft.plans:
            ahead.play_due(draft)
        if draft.events:
            changed = store.append(stored, draft, receipt or "")
        elif draft.plans != stored.plans:
            changed = store.set_plans(stored, draft.plans)
        else:
            return stored
        if changed:
            return _announced(changed, nudge_bots)
    raise Conflict("busy", "The match kept changing while we tried. Send the request again.")


def touch(match_id: str, *, only_if: Q | None = None, **columns: object) -> bool:
    """Change something beside a match's stream, and wake the pages that show it."""
    changed = store.touch(Match.objects.filter(only_if or Q(), id=match_id), **columns)
    transaction.on_commit(partial(wakeups.publish, [table_topic(match_id)]))
    return bool(changed)


def _announced(stored: Stored, nudge_bots: bool) -> Stored:
    transaction.on_commit(partial(wakeups.announce, stored, nudge_bots=nudge_bots))
    return stored
