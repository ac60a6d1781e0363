"""Finishing the OpenAPI description, after the apps have added their components."""

from drf_spectacular.plumbing import get_lib_doc_excludes

from config.openapi.errors import add_errors
from config.openapi.examples import add_examples
from config.openapi.for_generators import suit_generators
from config.openapi.names import add_names
from config.openapi.webhooks import add_webhooks
from games.common.api.serializers import StrictSerializer
from games.engine.json_schema import Schema


def finish(result: Schema, **_: object) -> Schema:
    """drf-spectacular's postprocessing hook."""
    add_names(result)
    add_errors(result)
    add_webhooks(result)
    add_examples(result)
    suit_generators(result)
    return result


def base_classes() -> list[type]:
    """The classes whose docstrings are for us, and must not describe a subclass in the API."""
    return [*get_lib_doc_excludes(), StrictSerializer]  # type: ignore[no-untyped-call]
