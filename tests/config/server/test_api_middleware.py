"""The API goes through `API_MIDDLEWARE` alone, in tests as in production."""

from unittest.mock import ANY

import httpx
import pytest
from django.http import JsonResponse
from django.test import Client
from django.utils.deprecation import MiddlewareMixin
from rest_framework.test import APIClient

pytestmark = pytest.mark.any_database

_ADDED_BY_THE_SERVER = {"date", "server", "content-length", "transfer-encoding"}
_COUNTING_DOWN = {"ratelimit-remaining": ANY, "ratelimit-reset": ANY}


class Closed(MiddlewareMixin):
    def process_view(self, request, view, arguments, named):
        return JsonResponse({"code": "closed"}, status=503)


@pytest.mark.parametrize("kind", [Client, APIClient])
def test_a_test_client_gets_the_headers_that_the_real_server_sends(db, service, kind):
    asking = {"Accept-Encoding": "gzip"}

    real = httpx.get(f"{service.url}/api/v1/games/", headers=asking, trust_env=False)
    tested = kind().get("/api/v1/games/", headers=asking)

    sent = {name: value for name, value in real.headers.items() if name not in _ADDED_BY_THE_SERVER}
    assert {name.lower(): value for name, value in tested.items()} == sent | _COUNTING_DOWN
    assert sent["x-content-type-options"] == "nosniff" and "content-encoding" not in sent
    assert not hasattr(tested.wsgi_request, "session")


def test_a_middleware_in_the_setting_acts_on_the_api_and_on_no_page(db, settings, client):
    settings.API_MIDDLEWARE = [*settings.API_MIDDLEWARE, f"{__name__}.Closed"]

    assert client.get("/api/v1/games/").json() == {"code": "closed"}
    assert client.get("/").status_code == 200
