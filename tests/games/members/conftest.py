import re

import pytest
from django.test import Client

from tests.factories import PlayerFactory
from tests.games.mail.conftest import post  # noqa: F401

ADMIN_PAGE = "/admin/members/siteinvitation/"


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def link_in(letter):
    return re.search(r"/invitations/\w+/", letter.text)[0]


@pytest.fixture
def close(settings):
    return lambda: setattr(settings, "SPYHOP_ACCESS", "members")


@pytest.fixture
def olga(db):
    return PlayerFactory(username="Olga", is_organiser=True)


@pytest.fixture
def desk(olga):
    """Send the admin's form as Olga, and return the page that follows."""
    client = browser_of(olga)
    return lambda **fields: client.post(ADMIN_PAGE, fields, follow=True).text
