"""`games/{slug}/variants/`: listing, saving and reading variants."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.scopes import Scope
from games.common.api.serializers import StrictSerializer
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.idempotency.api_retries import RetryableView
from games.matches.rest.games import title_at
from games.matches.rest.outputs import ShownVariant, VariantList
from games.matches.rest.schema import answer
from games.variants import saving, selectors


class NewVariantSerializer(StrictSerializer):
    name = serializers.CharField(max_length=1000)
    options = serializers.JSONField(required=False)
    options_by_seats = serializers.DictField(
        required=False, help_text='Laid over `options` at a number of seats: `{"3": {...}}`.'
    )
    seat_counts = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        max_length=20,
        help_text="The numbers of seats that it is for. Default: all that the title takes.",
    )


class VariantsView(RetryableView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE, "POST": Scope.PLAY | Scope.ORGANISE}

    @extend_schema(
        summary="List the built-in variants and your own",
        responses=answer(VariantList),
    )
    def get(self, request: Request, slug: str) -> Response:
        title = title_at(slug)
        variants = [*title.built_in_variants, *selectors.saved_by(title, request.user.pk)]
        return Response(VariantList([_shown(title, one) for one in variants], None))

    @extend_schema(
        summary="Save a variant", request=NewVariantSerializer, responses=answer(ShownVariant, 201)
    )
    def post(self, request: Request, slug: str) -> Response:
        owner, title = caller(request), title_at(slug)
        variant = saving.save_variant(owner, title, **NewVariantSerializer.read(request.data))
        where = {"Location": f"{request.path}{variant.id}/"}
        return Response(_shown(title, variant), status=201, headers=where)


class VariantView(APIView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE, "DELETE": Scope.PLAY | Scope.ORGANISE}

    @extend_schema(summary="Read a variant", responses=answer(ShownVariant))
    def get(self, request: Request, slug: str, id: str) -> Response:
        title = title_at(slug)
        return Response(_shown(title, selectors.variant_at(title, id)))

    @extend_schema(
        summary="Take a variant off your list",
        description="Its link, its matches and its tournaments go on working.",
        responses={204: None},
    )
    def delete(self, request: Request, slug: str, id: str) -> Response:
        saving.take_off_list(caller(request), selectors.variant_at(title_at(slug), id))
        return Response(status=204)


def _shown(title: AnyTitle, variant: Variant) -> ShownVariant:
    return ShownVariant(
        id=variant.id,
        game=title.slug,
        name=variant.name,
        options=variant.options,
        options_by_seats={str(seats): laid for seats, laid in variant.options_by_seats.items()},
        seat_counts=title.seat_counts_of(variant),
        built_in=variant.is_built_in,
    )
