from concurrent.futures import wait
from ipaddress import ip_network

import pytest
from django.core import mail

from games.matches.play import seating
from games.notices.push.sending import PUSHES
from tests.games.notices.push.mock_service import LOOPBACK, PushService, post_as_script
from tests.games.web.double_submit.forms import Browser


@pytest.fixture
def push_service(settings, monkeypatch):
    settings.SPYHOP_WEBHOOK_NETWORKS = [ip_network(LOOPBACK)]
    monkeypatch.setattr(PUSHES, "attempts", [])
    with PushService() as running:
        yield running


class Phone:
    """A player's browser, with notifications on."""

    def __init__(self, player, service, days):
        self.service, self.days, self.browser = service, days, Browser(player)
        self.subscription = service.subscribe()
        self.subscription.register(self.browser)

    def pushes(self, seconds=0):
        """What the service has been sent once some time has passed and every request has ended."""
        self.days.wait(seconds)
        while PUSHES.attempts:
            wait([request.answer for request in PUSHES.attempts])
            self.days.run()
        return self.service.take()

    def titles(self, seconds=0):
        return [push.message["title"] for push in self.pushes(seconds)]

    def told(self, seconds=0):
        """The titles of the pushes, and how many mails went to this player."""
        titles, address = self.titles(seconds), self.browser.player.email
        sent, mail.outbox[:] = list(mail.outbox), []
        return titles, sum(one.to == [address] for one in sent)

    def report(self, match, *what):
        """Report as a match's page does: that it was `used`, that it was `left`, or both."""
        self.days.skip(0.01)
        post_as_script(self.browser, "/push/visit/", {"match": match.id, **dict.fromkeys(what, "")})
        self.days.skip(0.01)


@pytest.fixture
def phone(push_service, days, ana):
    return Phone(ana.player, push_service, days)


@pytest.fixture
def new_hunt(ben):
    """Makes a match that Ben set up, and that waits for the Whale."""

    def new(whale, **settings):
        match = ben.create([str(whale), "ben", "bot:random"], "white-whale", **settings)
        return seating.join(match["id"], whale)

    return new
