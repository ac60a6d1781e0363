"""What counts as a repeat, what a repeat may be given, and what is kept for it."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from accounts.credentials import issue_sign_in_link
from accounts.models import Player
from games.common import limits
from games.common.housekeeping import run_housekeeping
from games.idempotency.models import SavedAnswer
from games.idempotency.store import CLAIM_LIFETIME, Slot, StillRunning
from games.matches.models import Match, Message
from games.web.middleware.double_submit import ANSWER_LIFETIME
from tests.games.web.double_submit import catalogue
from tests.games.web.double_submit.forms import Browser, everything


@pytest.fixture
def site():
    return catalogue.Site()


def twice(form):
    """Press a form, lose its answer, and press it again. Returns the browser and its answer."""
    browser = form.browser.copy()
    form.send(form.browser.copy())
    return browser, form.send(browser)


def test_a_guest_who_keeps_their_account_twice_is_still_signed_in_to_it(site):
    guest = site.guest.player

    browser, answer = twice(catalogue.keep_a_guests_account(site))
    browser.press(answer["Location"], "Confirm", code=catalogue.mailed_code())

    assert browser.player == guest
    assert not browser.player.is_guest


def test_the_browser_that_takes_a_seat_twice_holds_it_whatever_entropy_it_sends(site):
    form = catalogue.take_a_seat(site)
    form.send(form.browser.copy())
    form.data["entropy"] = "1-2-3-4"

    form.send()

    assert form.browser.player.seats.get().match.status == "active"
    assert Player.objects.filter(is_guest=True).count() == 1


def test_another_tabs_request_with_the_old_session_does_not_delete_the_new_one(site):
    other_tab = site.guest.copy()
    catalogue.keep_a_guests_account(site).send()

    assert "sessionid" not in other_tab.get("/").cookies


def test_a_sign_in_link_is_not_reusable_from_another_browser_or_later(site, time_machine):
    form = catalogue.use_a_sign_in_link(site)
    same_browser, another = form.browser.copy(), Browser()
    another.get(form.action)
    form.send()

    assert form.send(another).status_code == form.send(Browser()).status_code == 404
    time_machine.move_to(timezone.now() + ANSWER_LIFETIME)
    assert form.send(same_browser).status_code == 404
    assert (form.browser.player, another.player, same_browser.player) == (site.ana, None, None)


@pytest.mark.parametrize("name", ["use_a_sign_in_link", "sign_in", "play_a_bot", "make_a_token"])
def test_a_repeat_does_not_undo_a_signing_out(site, name):
    form = getattr(catalogue, name)(site)
    with_old_cookies = form.browser.copy()
    form.send()
    form.browser.press("/accounts/logout/", "Sign out")
    before = everything()

    for browser in (with_old_cookies, form.browser):
        assert "spy_" not in form.send(browser).text
        assert browser.player is None
    assert everything() == before


def test_a_repeat_of_signing_out_does_not_sign_the_next_person_out(site):
    form = catalogue.sign_out(site)
    form.send()
    form.browser.press(issue_sign_in_link(site.ben), "Sign in as")

    form.send()

    assert form.browser.player == site.ben


def test_the_same_press_on_a_freshly_loaded_page_acts_again(site):
    for _ in range(2):
        catalogue.say_something(site).send()
        catalogue.create_a_match(site).send()
    for notices in ("digest", "none", "digest"):
        site.in_settings("Save mail settings", notices=notices).send()

    assert (Message.objects.count(), Match.objects.filter(status="open").count()) == (2, 2)
    assert site.anas.player.notices == "digest"


def test_another_file_in_the_same_form_is_a_new_press(site):
    form = catalogue.preview_a_roster(site)
    assert "Ann Lee" in form.send().text

    form.data["file"].seek(0)
    form.data["file"].write(b"Bob")

    assert "Bob Lee" in form.send().text


def test_what_is_saved_holds_no_secret_and_is_removed(site, time_machine):
    catalogue.sign_in(site).send()
    token = re.search(r"spy_\w+", catalogue.make_a_token(site).send().text)[0]
    cookies = [site.visitor.cookies[name].value for name in ("sessionid", "spyhop_browser")]

    rows = SavedAnswer.objects.all()
    stored = b"".join(row.digest.encode() + bytes(row.encrypted) for row in rows).decode()
    assert len(rows) == 2
    assert [one for one in (token, catalogue.PASSWORD, *cookies) if one in stored] == []

    time_machine.move_to(timezone.now() + ANSWER_LIFETIME)
    run_housekeeping()
    assert not SavedAnswer.objects.exists()


def test_a_move_saves_no_answer(site):
    catalogue.move_at_a_shared_screen(site).send()

    assert not SavedAnswer.objects.exists()


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        *(("play_a_bot", "guests"), ("play_a_bot", "new matches"), ("take_a_seat", "guests")),
        *(("ask_for_a_rematch", "new matches"), ("say_something", "messages")),
        *(("ask_for_a_hint", "hints"), ("move_at_a_shared_screen", "moves")),
    ],
)
def test_a_press_that_a_limit_refuses_changes_nothing_and_can_be_made_again(
    site, monkeypatch, name, limit
):
    form = getattr(catalogue, name)(site)
    before = everything()

    with monkeypatch.context() as patch:
        patch.setitem(limits.PER_MINUTE, limit, 0)
        assert form.send().status_code == 429
    assert everything() == before

    assert form.send().status_code == 302
    assert everything() != before


def test_a_refused_match_or_seat_leaves_no_guest_behind(site):
    create = site.visitor.fill("/games/free-willy/new/", "Create", seat1="named", name1="nobody")
    join = catalogue.take_a_seat(site)
    Browser().press(join.action, "Take a seat")
    before = everything()

    assert "There is no player" in create.send().text
    assert join.send().status_code == 409
    assert everything() == before


def test_an_answer_that_cannot_be_saved_still_reaches_its_browser(site, monkeypatch):
    def fail(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(Slot, "save", fail)

    catalogue.play_a_bot(site).send()

    assert site.visitor.player.is_guest
    assert Session.objects.count() == 1


def test_a_repeat_that_cannot_wait_for_the_first_press_is_told_to_reload(site, monkeypatch):
    form = catalogue.create_a_match(site)
    # As if the first were still running.
    monkeypatch.setattr(Slot, "save", lambda *_: None)
    form.send()

    answer = form.send()

    assert (answer.status_code, Match.objects.count()) == (409, 1)
    assert "Your first press is still being worked on" in answer.text


def test_a_claim_holds_until_its_request_ends_or_must_have_died(time_machine):
    assert Slot(b"request").claim(timezone.now()) is None

    with pytest.raises(StillRunning):
        Slot(b"request").claim(timezone.now())
    time_machine.move_to(timezone.now() + CLAIM_LIFETIME)
    assert Slot(b"request").claim(timezone.now()) is None


def test_a_repeat_that_came_in_time_gets_the_answer_however_long_it_was_queued(time_machine):
    slot, arrived_at = Slot(b"request"), timezone.now()
    slot.claim(arrived_at)
    slot.save(b"answer", timedelta(seconds=1))

    time_machine.move_to(arrived_at + timedelta(minutes=1))

    assert slot.claim(arrived_at) == b"answer"
    assert slot.claim(timezone.now()) is None
