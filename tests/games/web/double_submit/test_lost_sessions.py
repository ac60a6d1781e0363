"""A browser gets back a session whose cookie never reached it, or has a former name."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from tests.games.web.double_submit import catalogue
from tests.games.web.double_submit.forms import Browser


@pytest.fixture
def site():
    return catalogue.Site()


@pytest.mark.parametrize("name", ["take_a_seat", "play_a_bot", "create_a_match_as_a_visitor"])
@pytest.mark.parametrize("had_a_session", [False, True])
def test_a_browser_that_loses_the_answer_and_reloads_gets_its_guest(
    site, time_machine, name, had_a_session
):
    if had_a_session:
        catalogue.ask_for_a_sign_in_code(site).send()
    form = getattr(catalogue, name)(site)
    table = form.send(form.browser.copy())["Location"]
    time_machine.move_to(timezone.now() + timedelta(minutes=4))

    page = form.browser.get(form.action if name == "take_a_seat" else table, follow=True)

    assert (page.status_code, page.wsgi_request.path) == (200, table)
    time_machine.move_to(timezone.now() + timedelta(days=1))
    assert form.browser.player == Player.objects.get(is_guest=True)


def test_a_lost_guest_goes_to_no_other_browser_and_not_after_five_minutes(site, time_machine):
    form, another = catalogue.take_a_seat(site), Browser()
    another.get(form.action)
    form.send(form.browser.copy())

    assert another.player is None
    time_machine.move_to(timezone.now() + timedelta(minutes=5))
    assert form.browser.player is None


def test_a_lost_guest_does_not_undo_a_signing_out(site):
    first, second = catalogue.play_a_bot(site), catalogue.take_a_seat(site)
    other_tab = site.visitor.copy()
    first.send()
    second.send(other_tab.copy())

    site.visitor.press("/accounts/logout/", "Sign out")

    assert (site.visitor.player, other_tab.player) == (None, None)


def test_a_picture_never_carries_a_lost_guests_cookie(site):
    form = catalogue.play_a_bot(site)
    form.send(form.browser.copy())

    picture = form.browser.get("/games/free-willy/thumbnail.png")

    assert (picture["Content-Type"], list(picture.cookies)) == ("image/png", [])
