import pytest
from django.test import Client


@pytest.fixture
def browser_of(db):
    """A test client that is signed in as an `Api`'s player."""

    def sign_in(api):
        client = Client()
        client.force_login(api.player)
        return client

    return sign_in
