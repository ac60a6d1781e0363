import pytest
from django.core.cache import cache


@pytest.fixture(autouse=True)
def _rate_limits_on(db, settings):
    settings.SPYHOP_RATE_LIMIT = True
    cache.clear()
