from datetime import timedelta

import pytest
from django.utils import timezone

from games.moderation import suspensions
from tests.factories import PlayerFactory
from tests.games.mail.conftest import hunt, new_hunt, post  # noqa: F401
from tests.games.web.double_submit.forms import Browser


@pytest.fixture
def staff(db):
    return Browser(PlayerFactory(username="mo", is_staff=True))


@pytest.fixture
def suspend(staff):
    def for_a_day(player):
        until = timezone.now() + timedelta(days=1)
        return suspensions.suspend(player, staff.player, reason="Rude <b>talk</b>.", until=until)

    return for_a_day
