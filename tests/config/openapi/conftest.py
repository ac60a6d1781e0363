import json

import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.games.notices.webhooks.conftest import receiver

__all__ = ["receiver"]


@pytest.fixture(scope="package")
def description():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True)))
