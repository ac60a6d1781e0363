"""What a page of the desk showed, so that a button on a stale page is refused.

Each form sends a `Shown` back. Each action lists the checks of it that it depends on.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec
from django.core import signing

from games.engine.contract.statuses import ENDED
from games.engine.refusals import Conflict
from games.engine.words.english import counted, listed
from games.tournaments.models import Round, Ruling, Table, Tournament
from games.tournaments.reading.setting_words import label_of, settings_in_words
from games.tournaments.running import drafts, tables
from games.tournaments.running.audit_trail import fill_in_names
from games.tournaments.running.rulings import describe

_SALT = "desk"
_MOST_CHANGES_TOLD = 5


class Shown(msgspec.Struct, array_like=True):
    """A tournament as a page showed it. What could be long is kept as a checksum."""

    tournament: int
    is_announced: bool
    is_finished: bool
    latest_in_series: int | None
    published: int
    signed_off: int
    settings: dict[str, int]
    active: int
    withdrawn: list[int]
    # The seating of each draft, by its id.
    drafts: dict[int, int]
    last_ruling: int
    # Most unfinished tables share a deadline, and the others are listed by id.
    usual_deadline: int | None
    other_deadlines: dict[int, int | None]
    # The table that the page offers to rule on, if it was still being played.
    table_in_play: int | None
    # The name that the page offers to correct.
    name: str | None
    # The id of the club's channel.
    channel: int | None

    def signed(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(msgspec.to_builtins(self), compress=True)


class Subject(NamedTuple):
    """What an action is about. With neither id, it is the whole tournament."""

    tournament: Tournament
    table: int | None = None
    entrant: int | None = None


# Yields a sentence for each thing that is no longer as it was shown.
Check = Callable[[Shown, Subject], Iterator[str]]


def as_it_stands(tournament: Tournament, *, table: int = 0, entrant: int = 0) -> Shown:
    """Read what a page is about to show, with any table to rule on or entrant to rename."""
    deadlines = _deadlines(tournament)
    usual = next((due for due, _ in Counter(deadlines.values()).most_common(1)), None)
    published = _published(tournament)
    return Shown(
        tournament=tournament.pk,
        is_announced=tournament.announced_at is not None,
        is_finished=tournament.status == Tournament.Status.FINISHED,
        latest_in_series=tournament.latest_in_series_id,
        published=len(published),
        signed_off=sum(one.status == Round.Status.FINISHED for one in published),
        settings={name: checksum(words) for name, words in settings_in_words(tournament).items()},
        active=checksum(_entrants(tournament, is_withdrawn=False)),
        withdrawn=_entrants(tournament, is_withdrawn=True),
        drafts={one.pk: checksum(one.seating) for one in drafts.drafts_of(tournament)},
        last_ruling=tournament.rulings.values_list("id", flat=True).last() or 0,
        usual_deadline=usual,
        other_deadlines={number: due for number, due in deadlines.items() if due != usual},
        table_in_play=table if table in deadlines else None,
        name=tournament.entrants.filter(pk=entrant).values_list("name", flat=True).first(),
        channel=tournament.webhook_id,
    )


def read_shown(signed: str, tournament: Tournament) -> Shown:
    """Read what a form sent back. Raises `Conflict` unless a page of this tournament made it."""
    try:
        sent = signing.Signer(salt=_SALT).unsign_object(signed)
        if (shown := msgspec.convert(sent, Shown, str_keys=True)).tournament == tournament.pk:
            return shown
    except (signing.BadSignature, msgspec.ValidationError):
        pass
    raise Conflict("stale_page", "Nothing was done, because that page was too old. Try it again.")


def require_unchanged(
    shown: Shown, subject: Subject, checks: Iterable[Check], *, stale: str = "your page"
) -> None:
    """Raise `Conflict`, saying what has changed, if any of these checks finds something."""
    if changes := [change for check in checks for change in check(shown, subject)]:
        told, untold = changes[:_MOST_CHANGES_TOLD], changes[_MOST_CHANGES_TOLD:]
        more = [f"The trail has {counted(len(untold), 'more change')}."] if untold else []
        why = " ".join([f"Nothing was done, because {stale} was out of date.", *told, *more])
        raise Conflict("stale_page", why)


def checksum(value: object) -> int:
    """Return a short number that changes when the value does."""
    return zlib.crc32(msgspec.json.encode(value))


def stage(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check what has been announced, published and signed off."""
    if subject.tournament.announced_at and not shown.is_announced:
        yield "The tournament has been announced."
    published = _published(subject.tournament)
    signed_off = [one for one in published if one.status == Round.Status.FINISHED]
    for rounds, done in (
        (signed_off[shown.signed_off :], "signed off"),
        (published[shown.published :], "published"),
    ):
        if rounds:
            have = "have" if rounds[1:] else "has"
            yield f"{drafts.describe_rounds(rounds).capitalize()} {have} been {done}."
    if subject.tournament.status == Tournament.Status.FINISHED and not shown.is_finished:
        yield "The tournament has been signed off."


def series(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check which event is the latest of the series."""
    if (latest := subject.tournament.latest_in_series) and latest.pk != shown.latest_in_series:
        yield f"{latest} has been announced."


def channel(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check which channel the tournament posts to."""
    if (now := subject.tournament.webhook_id) != shown.channel:
        yield f"The channel has been {'changed' if now else 'removed'}."


def settings(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check every setting."""
    for name, words in changed_settings(shown, subject.tournament).items():
        yield f"“{label_of(name)}” has been changed to {words}."


def changed_settings(shown: Shown, tournament: Tournament) -> dict[str, str]:
    """Return the settings that are not as they were shown, with their values now in words."""
    now = settings_in_words(tournament)
    return {
        name: words for name, words in now.items() if checksum(words) != shown.settings.get(name)
    }


def field(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check who is entered."""
    if checksum(active := _entrants(subject.tournament, is_withdrawn=False)) != shown.active:
        yield f"The field has changed, and now has {counted(len(active), 'entrant')}."


def withdrawal(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check whether the entrant is withdrawn."""
    for entrant in subject.tournament.entrants.filter(pk=subject.entrant or 0):
        if entrant.is_withdrawn != (entrant.pk in shown.withdrawn):
            yield f"{entrant} has {'withdrawn' if entrant.is_withdrawn else 'come back in'}."


def name(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check the entrant's name."""
    for entrant in subject.tournament.entrants.filter(pk=subject.entrant or 0):
        if shown.name not in (None, entrant.name):
            yield f"{shown.name} has been renamed {entrant}."


def draft(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check who sits where in the drafts."""
    waiting = drafts.drafts_of(subject.tournament)
    if drawn := [one for one in waiting if one.pk not in shown.drafts]:
        yield f"There is a new draft of {drafts.describe_rounds(drawn)}."
    elif swapped := [one for one in waiting if checksum(one.seating) != shown.drafts[one.pk]]:
        yield f"Entrants have been swapped in {listed(str(one).lower() for one in swapped)}."


def rulings(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check the rulings on the table or the entrant, or else all of them."""
    new = subject.tournament.rulings.filter(pk__gt=shown.last_ruling)
    if subject.table or subject.entrant:
        new = new.filter(table=subject.table, entrant=subject.entrant)
    made: list[Ruling] = list(new.select_related("by", "table__round", "undoes"))
    entrants = subject.tournament.entrants.in_bulk() if made else {}
    for ruling in made:
        yield f"{ruling.by} has ruled: {fill_in_names(describe(ruling), entrants)}"


def result(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check that a match which was shown in play has not ended since."""
    if subject.table and subject.table == shown.table_in_play:
        for table in Table.objects.filter(pk=subject.table, match__status__in=ENDED):
            yield f"{table} has ended."


def deadlines(shown: Shown, subject: Subject) -> Iterator[str]:
    """Check the deadline of the table, or else of every unfinished one."""
    moved = [
        number
        for number, due in _deadlines(subject.tournament, up_to=shown.published).items()
        if subject.table in (None, number)
        and due != shown.other_deadlines.get(number, shown.usual_deadline)
    ]
    if moved:
        yield f"The deadline of {tables.describe_tables(moved)} has been extended or has passed."


def _published(tournament: Tournament) -> list[Round]:
    return list(tournament.published_rounds.defer("seating"))


def _entrants(tournament: Tournament, *, is_withdrawn: bool) -> list[int]:
    return list(tournament.entrants.filter(is_withdrawn=is_withdrawn).values_list("id", flat=True))


def _deadlines(tournament: Tournament, up_to: int | None = None) -> dict[int, int | None]:
    playing = tables.unfinished().filter(round__tournament=tournament)
    shown = playing if up_to is None else playing.filter(round__number__lte=up_to)
    return dict(shown.values_list("id", "due"))
