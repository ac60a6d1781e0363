import json
from concurrent.futures import wait
from ipaddress import ip_network

import pytest
from standardwebhooks import Webhook as Verifier

from games.notices.webhooks import outcomes
from games.notices.webhooks.sending import DELIVERIES
from tests.games.notices.push.conftest import new_hunt  # noqa: F401
from tests.games.notices.push.mock_service import LOOPBACK, PushService

PATH = "/hooks/a-path-that-is-secret"


class Receiver(PushService):
    """A server on loopback that keeps what is posted to it."""

    def __init__(self, days):
        super().__init__()
        self.days, self.url = days, self.origin + PATH

    def register(self, api, format="json"):
        added = api.post("me/webhooks/", {"url": self.url, "format": format}, 201)
        self.secret, self.route = added["secret"], f"me/webhooks/{added['id']}/"
        return self

    def requests(self, seconds=0):
        """What has come once some time has passed and every request has ended."""
        self.days.wait(seconds)
        while DELIVERIES.attempts:
            wait([attempt.answer for attempt in DELIVERIES.attempts])
            self.days.run()
        return self.take()

    def bodies(self, seconds=0):
        return [json.loads(one.body) for one in self.requests(seconds)]

    def events(self, seconds=0):
        """The bodies, as the Standard Webhooks project's own package verifies them."""
        verifier = Verifier(self.secret)
        return [verifier.verify(one.body, one.headers) for one in self.requests(seconds)]

    def types(self, seconds=0):
        return [event["type"] for event in self.events(seconds)]


@pytest.fixture
def receiver(settings, monkeypatch, days):
    settings.SPYHOP_WEBHOOK_NETWORKS = [ip_network(LOOPBACK)]
    monkeypatch.setattr(DELIVERIES, "attempts", [])
    monkeypatch.setattr(outcomes, "JITTER", 0)
    with Receiver(days) as running:
        yield running


@pytest.fixture
def program(receiver, ana):
    """The receiver of Ana's `json` webhook."""
    return receiver.register(ana)
