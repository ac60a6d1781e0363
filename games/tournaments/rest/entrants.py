"""A tournament's entrants as its organiser sees them, with their addresses."""

from collections.abc import Container

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.scopes import Scope
from games.engine.refusals import Missing
from games.engine.words.english import counted
from games.mail.suppression import stopped_among
from games.matches.rest.schema import answer
from games.tournaments.models import Entrant, Tournament
from games.tournaments.reading.results import Results
from games.tournaments.rest.organising import (
    OrganiserView,
    Seen,
    SeenQuery,
    SeenSerializer,
    as_button,
    own_tournament,
    seen_now,
)
from games.tournaments.rest.settings import entrants_field
from games.tournaments.roster.entrants import read_roster
from games.tournaments.running import entrant_names, entries, removing
from games.tournaments.running.candidates import candidates_by_address, read_candidates


class EntrantDetail(Struct):
    """An entrant, for the organiser. `address` is null unless they were entered by one."""

    id: int
    name: str
    player: str | None
    address: str | None
    status: Entrant.Status
    is_invited: bool
    is_confirmed: bool
    has_bounced: bool


class EntrantList(Struct):
    """Every entrant, in the order in which they were entered."""

    results: list[EntrantDetail]
    seen: Seen
    next: str | None = None


class AddedEntrants(Struct):
    """Those who were added. The status is 200 if all of them were entered already."""

    results: list[EntrantDetail]
    notes: list[str]


class NewEntrantsSerializer(SeenSerializer):
    entrants = entrants_field()


class RosterSerializer(SeenSerializer):
    roster = serializers.CharField(
        trim_whitespace=False, help_text="The text of a CSV file, or a list of names and addresses."
    )
    skip_unreadable = serializers.BooleanField(
        default=False, help_text="Otherwise, one line that cannot be read refuses them all."
    )


class EntrantNameSerializer(SeenSerializer):
    name = serializers.CharField(max_length=400)


class EntrantsView(OrganiserView):
    scopes = {"GET": Scope.ORGANISE, "POST": Scope.ORGANISE}

    @extend_schema(summary="Its entrants, with their addresses", responses=answer(EntrantList))
    def get(self, request: Request, id: str) -> Response:
        seen = seen_now(tournament := own_tournament(request, id))
        return Response(EntrantList(_show(tournament), seen))

    @extend_schema(
        summary="Add entrants",
        description="If the tournament has been announced, they are invited.",
        request=NewEntrantsSerializer,
        responses=answer(AddedEntrants, 201) | answer(AddedEntrants),
    )
    def post(self, request: Request, id: str) -> Response:
        tournament, body = own_tournament(request, id), NewEntrantsSerializer.read(request.data)
        candidates = read_candidates(body["entrants"])
        with as_button("enter", tournament, body):
            added = {one.pk for one in entries.enter(tournament, candidates, caller(request))}
        return _added(tournament, added, len(candidates), [])


class ImportView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Add the entrants in a roster",
        request=RosterSerializer,
        responses=answer(AddedEntrants, 201) | answer(AddedEntrants),
    )
    def post(self, request: Request, id: str) -> Response:
        tournament, body = own_tournament(request, id), RosterSerializer.read(request.data)
        roster = read_roster(body["roster"].encode())
        skipped = sorted(roster.unreadable + roster.repeated)
        if roster.unreadable and not body["skip_unreadable"]:
            why = [f"Line {line}: {why}" for line, why in roster.unreadable]
            raise serializers.ValidationError({"roster": why})
        notes = [*roster.layout, *roster.notes, *(f"Line {line}: {why}" for line, why in skipped)]
        candidates = candidates_by_address([(one.name, one.email) for one in roster.entries])
        with as_button("import", tournament, body):
            added = {one.pk for one in entries.enter(tournament, candidates, caller(request))}
        return _added(tournament, added, len(candidates), notes)


class EntrantView(OrganiserView):
    scopes = {"PATCH": Scope.ORGANISE, "DELETE": Scope.ORGANISE}

    @extend_schema(
        summary="Correct an entrant's name",
        request=EntrantNameSerializer,
        responses=answer(EntrantDetail),
    )
    def patch(self, request: Request, id: str, entrant: int) -> Response:
        tournament, body = own_tournament(request, id), EntrantNameSerializer.read(request.data)
        with as_button("rename", tournament, body, entrant=entrant):
            entrant_names.rename(_find(tournament, entrant), body["name"], caller(request))
        return _one(tournament, entrant)

    @extend_schema(
        summary="Remove an entrant before the start",
        description="It discards any draft that they are in.",
        parameters=[SeenQuery],
        responses={204: None},
    )
    def delete(self, request: Request, id: str, entrant: int) -> Response:
        tournament = own_tournament(request, id)
        with as_button("remove", tournament, SeenQuery.read(request.query_params)):
            removing.remove(_find(tournament, entrant), caller(request))
        return Response(status=204)


class ConfirmView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Confirm an entrant, or bring one back",
        request=SeenSerializer,
        responses=answer(EntrantDetail),
    )
    def post(self, request: Request, id: str, entrant: int) -> Response:
        tournament, body = own_tournament(request, id), SeenSerializer.read(request.data)
        with as_button("confirm", tournament, body, entrant=entrant):
            entries.confirm(_find(tournament, entrant), caller(request))
        return _one(tournament, entrant)


class WithdrawEntrantView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Withdraw an entrant, which resigns their running matches",
        request=SeenSerializer,
        responses=answer(EntrantDetail),
    )
    def post(self, request: Request, id: str, entrant: int) -> Response:
        tournament, body = own_tournament(request, id), SeenSerializer.read(request.data)
        with as_button("withdraw", tournament, body, entrant=entrant):
            entries.withdraw(_find(tournament, entrant), caller(request))
        return _one(tournament, entrant)


def _find(tournament: Tournament, number: int) -> Entrant:
    if (entrant := tournament.entrants.filter(pk=number).first()) is None:
        raise Missing("This tournament has no such entrant.")
    return entrant


def _show(tournament: Tournament, only: Container[int] | None = None) -> list[EntrantDetail]:
    results = Results(tournament)
    chosen = [one for one in results.entrants.values() if only is None or one.pk in only]
    bounced = stopped_among(one.address for one in chosen)
    return [
        EntrantDetail(
            one.pk,
            one.name,
            f"bot:{one.bot}" if one.bot else results.player_names.get(one.pk),
            one.address or None,
            results.status_of(one.pk),
            one.is_invited,
            one.is_confirmed,
            one.address in bounced,
        )
        for one in chosen
    ]


def _one(tournament: Tournament, number: int) -> Response:
    return Response(_show(tournament, [_find(tournament, number).pk])[0])


def _added(tournament: Tournament, added: set[int], offered: int, notes: list[str]) -> Response:
    if known := offered - len(added):
        notes = [*notes, f"Left out {counted(known, 'entrant')} who had been entered already."]
    return Response(AddedEntrants(_show(tournament, added), notes), status=201 if added else 200)
