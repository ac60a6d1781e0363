"""Describing a route's answer by the same struct that is sent."""

from drf_spectacular.utils import OpenApiResponse

from games.common.api.openapi import describe_answers, reference


def answer(shape: type, status: int = 200) -> dict[int, OpenApiResponse]:
    """Describe a route's answer as one of our structs."""
    describe_answers([shape])
    summary = (shape.__doc__ or "").splitlines()[0]
    return {status: OpenApiResponse(reference(shape.__name__), summary)}
