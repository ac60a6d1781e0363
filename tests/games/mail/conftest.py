import contextlib
from functools import partial

import pytest
from django.core import mail

from config.environment.mail import anymail, mail_server
from games.mail.inbound.receiving import receive
from tests.games.mail.letters import Received
from tests.games.mail.servers import Relay
from tests.games.matches.scripted import dealt


class Post:
    """Mail in and out of a service that runs in this process."""

    def __init__(self, days):
        self.days = days

    def collect(self, seconds=0):
        """The mail that goes out once some time has passed."""
        self.days.wait(seconds)
        sent, mail.outbox[:] = list(mail.outbox), []
        return [Received(message.message().as_bytes(linesep="\r\n")) for message in sent]

    def one(self, seconds=0):
        [only] = self.collect(seconds)
        return only

    def deliver(self, message, **envelope):
        receive(message if isinstance(message, bytes) else message.as_bytes(), "smtp", **envelope)

    def send(self, message, **envelope):
        self.deliver(message, **envelope)
        return self.collect()

    def answer(self, letter, typed, **headers):
        """Reply to a mail, and get the one answer to its reader."""
        [only] = [got for got in self.send(letter.reply(typed, **headers)) if got.to == letter.to]
        return only


@pytest.fixture
def post(days, settings):
    settings.SPYHOP_NOTICE_DELAY = 0
    return Post(days)


class Hunt:
    """Ana is the Whale, on f2. It is the turn of Ben, whose `notice` is here; Cy is boat 2."""

    def __init__(self, post, ana, ben, cy, **settings):
        hands = "smash smash dive dive", "harpoon rope sprint", "harpoon keen-eye first-aid"
        self.match = dealt([ana.player, ben.player, cy.player], *hands, **settings)
        self.ana = ana
        ana.move(self.match, "start f2")
        self.notices = post.collect()

    @property
    def notice(self):
        [only] = self.notices
        return only

    def played(self, seat=1):
        events = self.ana.events(self.match)
        return [
            e["data"]["move"] for e in events if (e["type"], e["seat"]) == ("move.played", seat)
        ]


@pytest.fixture
def new_hunt(post, ana, ben, cy):
    return partial(Hunt, post, ana, ben, cy)


@pytest.fixture
def hunt(new_hunt):
    return new_hunt()


@pytest.fixture
def configure(settings, monkeypatch):
    """Set mail up from environment variables, as a host does."""

    def apply(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        settings.ANYMAIL = anymail()
        for name, value in mail_server().items():
            setattr(settings, name, value)

    return apply


@pytest.fixture
def relay(configure):
    with contextlib.closing(Relay().start()) as running:
        configure(EMAIL_URL=running.url)
        yield running


@pytest.fixture
def brief_ticks(monkeypatch):
    """In a test, bots move only between ticks, so a tick must not linger for them."""
    monkeypatch.setattr("games.mail.periodic._LONGEST_RUN_SECONDS", 0)
