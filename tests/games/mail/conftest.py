import pytest
from django.core import mail

from games.mail.inbound.receiving import receive
from tests.games.mail.letters import Received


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
