"""What the organiser's routes share: who may call them, and refusing a request that is stale."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from msgspec import Meta
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from games.common.api.serializers import StrictSerializer
from games.engine.refusals import BadInput, Conflict, Forbidden
from games.engine.words.english import quoted
from games.idempotency.api_retries import RetryableView
from games.matches.rest.inputs import Query
from games.tournaments.desk import shown
from games.tournaments.desk.actions import ACTIONS
from games.tournaments.drawing.seatings import MAX_ROUNDS
from games.tournaments.models import Round, Table, Tournament
from games.tournaments.reading import selectors
from games.tournaments.reading.for_viewer import show_tournament
from games.tournaments.reading.results import Results
from games.tournaments.running.locking import locked

Seen = Annotated[str, Meta(description="Send it with a change, to act only on what you saw.")]


class SeenSerializer(StrictSerializer):
    seen = serializers.CharField(
        required=False,
        max_length=50_000,
        help_text="From an earlier answer. If what matters has changed since, nothing is done.",
    )


class SeenRoundSerializer(SeenSerializer):
    round = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_ROUNDS,
        help_text="The round that you mean. If the tournament is past it, nothing is done.",
    )


class SeenQuery(Query, SeenSerializer):
    """For a `DELETE`, which has no body."""


class OrganiserView(RetryableView):
    permission_classes = (IsAuthenticated,)


def own_tournament(request: Request, id: str) -> Tournament:
    """Return a tournament that the caller runs. Raises `Missing` or `Forbidden`."""
    tournament = selectors.find(id, caller(request))
    if not selectors.run_by(caller(request)).filter(pk=tournament.pk).exists():
        raise Forbidden("not_organiser", "Only its own organiser can run a tournament.")
    return tournament


def table_playing(tournament: Tournament, match: str) -> Table:
    """Return the table of one of a tournament's matches. Raises `BadInput`."""
    tables = Table.objects.filter(round__tournament=tournament, match=match.lower())
    if (table := tables.first()) is None:
        raise BadInput(f"This tournament has no match {quoted(match)}.", field="match")
    return table


def seen_now(tournament: Tournament, *, table: int = 0, entrant: int = 0) -> str:
    """Call it before reading the rest of an answer, so that a change meanwhile makes it stale."""
    return shown.as_it_stands(tournament, table=table, entrant=entrant).signed()


@contextmanager
def as_button(
    name: str,
    tournament: Tournament,
    body: Mapping[str, Any],
    *,
    table: int | None = None,
    entrant: int | None = None,
) -> Iterator[None]:
    """Take the lock, and make the checks, of the desk's button with this name."""
    action = ACTIONS[name]
    with locked(tournament, even_if_finished=action.even_if_finished):
        require_as_seen(body, shown.Subject(tournament, table, entrant), *action.checks)
        yield


def require_as_seen(body: Mapping[str, Any], subject: shown.Subject, *checks: shown.Check) -> None:
    """Raise a `Refusal` if a request's `seen` or `round` is out of date. Call it under the lock."""
    if "seen" in body:
        try:
            seen = shown.read_shown(body["seen"], subject.tournament)
        except Conflict as error:
            why = "seen must come from an answer about this tournament. Read it again."
            raise BadInput(why, field="seen") from error
        shown.require_unchanged(seen, subject, checks, stale="what you saw")
    if "round" in body:
        _require_current(subject.tournament, body["round"])


def _require_current(tournament: Tournament, number: int) -> None:
    published = tournament.published_rounds
    latest = published.count()
    is_running = published.filter(number=number, status=Round.Status.RUNNING).exists()
    if number != latest and not is_running:
        state = "is not published" if number > latest else "has been signed off, and is over"
        raise Conflict("stale_round", f"Nothing was done, because round {number} {state}.")


def whole(tournament: Tournament) -> Response:
    """Answer with a tournament as it now stands."""
    tournament.refresh_from_db()
    return Response(show_tournament(Results(tournament)))
