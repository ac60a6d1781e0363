"""One mail for a receipt and a notice, `receipts off`, and the reminder of an unfinished turn."""

from datetime import time

import pytest
from django.core import mail

from accounts.models import Player
from accounts.players import update
from games.engine.contract.events import Clock
from games.mail.inbound.handling import handle_waiting
from games.mail.outbound.sending import send_due
from games.matches.bots import turns
from games.matches.play import moving
from games.titles import TITLES
from tests.factories import MatchFactory
from tests.games.mail.by_numbers import play_by_numbers
from tests.games.matches.scripted import dealt, smashed_at
from tests.passing_time import DAY, HOUR, MINUTE

pytestmark = [pytest.mark.usefixtures("brief_ticks"), pytest.mark.any_database]

END_BUTTON = 'Reply "end"'


def to(api, letters):
    return [letter for letter in letters if letter.to == api.player.email]


@pytest.fixture
def quiet_hunt(hunt, ben):
    ben.patch("me/mail/", {"receipts": False})
    return hunt


@pytest.mark.parametrize("receipts", [True, False])
def test_a_receipt_and_the_turn_after_the_bots_are_one_mail(post, ana, receipts):
    update(ana.player, receipts=receipts)
    MatchFactory(players=[ana.player, "bot:casual", "bot:random"])

    answer = post.answer(post.one(), "1")

    assert "You played:" in answer.text and answer.choices
    assert post.collect(DAY) == []


def test_a_receipt_waits_for_as_long_as_bots_keep_moving(post, days, ana, monkeypatch):
    match = dealt([ana.player, "bot:casual", "bot:casual"])
    post.deliver(post.one().reply("1"))
    handle_waiting()
    # So that each call plays one move.
    monkeypatch.setattr(turns, "_TIME_SLICE_SECONDS", -1)
    days.skip(4)
    assert turns.play_due(match.id)
    days.skip(4)
    send_due()
    assert mail.outbox == []

    days.skip(2)
    send_due()

    assert len(mail.outbox) == 1


@pytest.mark.parametrize(
    "typed",
    ["receipts off", "Receipts: OFF please", "Please turn off receipts.", "No more receipts"],
)
def test_receipts_are_turned_off_and_on_by_reply(post, hunt, ben, typed):
    assert "We will not answer a move" in post.answer(hunt.notice, typed).text
    assert ben.get("me/mail/")["receipts"] is False

    post.answer(hunt.notice, "Turn receipts on")

    assert ben.get("me/mail/")["receipts"] is True
    assert 'with "on" or "off"' in post.answer(hunt.notice, "receipts maybe").text


def test_receipts_are_set_on_the_settings_page(ben):
    ben.client.force_login(ben.player)
    assert 'name="receipts"' in ben.client.get("/settings/").text

    ben.client.post("/settings/", {"mail": "", "notices": "each"})

    assert not Player.objects.get(pk=ben.player.pk).receipts


def test_with_no_receipt_the_next_notice_tells_what_the_move_did(post, quiet_hunt, ana, ben, cy):
    sent = post.send(quiet_hunt.notice.reply("Row to f4, harpoon, end\nsay Got him"))
    assert [letter.to for letter in sent] == [cy.player.email]
    cy.move(quiet_hunt.match, "end")
    ana.move(quiet_hunt.match, "move f2", "end")

    [notice] = to(ben, post.collect())

    assert "- You rowed to f4" in notice.text
    assert "- You rowed to f4" not in post.answer(notice, "board").text


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("move f5", "Your turn is not over yet."),
        ("move a1, end", "Nothing was played."),
        ("Scuttle on to f4 and harpon him", "Did you mean"),
        ("end\nboard", "THE BOARD"),
        ("end\naway 99", "was not done"),
    ],
)
def test_receipts_off_stops_no_other_answer(post, quiet_hunt, typed, told):
    assert told in post.answer(quiet_hunt.notice, typed).text


def test_receipts_off_still_tells_of_moves_that_were_left(post, ana, ben, cy):
    update(ana.player, receipts=False)
    match = dealt([ana.player, ben.player, cy.player], "smash smash dive dive", *["sprint"] * 2)
    for api, move in [(ana, "start e5"), (ben, "end"), (cy, "end")]:
        moving.play_moves(match.id, api.player, moves=[move])

    assert "your turn pauses" in post.answer(post.one(), "move e5, smash, move e6").text


def test_with_receipts_off_a_numbered_attack_that_must_be_answered_gets_no_receipt(
    post, ana, ben, cy
):
    update(ana.player, receipts=False)
    match = dealt([ana.player, ben.player, cy.player], "smash smash dive dive", *["sprint"] * 2)
    for api, move in [(ana, "start e5"), (ben, "end"), (cy, "end")]:
        moving.play_moves(match.id, api.player, moves=[move])
    notice = post.one()
    assert notice.choices[0].endswith("smash, end")

    asked = post.send(notice.reply("1"))

    assert asked and to(ana, asked) == []


def test_with_receipts_off_a_whole_match_takes_about_one_mail_a_reply(post, monkeypatch):
    # Drawing takes most of the time, and changes no count.
    monkeypatch.setattr("games.mail.composing.match_text._drawn", lambda art: b"")
    counts = play_by_numbers(post, TITLES["free-willy"], 2, lambda count: 1, "receipts off")

    # A notice for each reply, and the two results.
    assert counts["mails"] == counts["replies"] + 2


@pytest.mark.parametrize("clock", [None, Clock(3 * DAY, 0)])
def test_a_turn_left_by_mail_is_reminded_of_once(post, new_hunt, clock):
    hunt = new_hunt(clock=clock)
    receipt = post.answer(hunt.notice, "move f4")
    assert END_BUTTON in receipt.html.replace("&quot;", '"')
    assert post.collect(29 * MINUTE) == []

    reminder = post.one(MINUTE)

    assert reminder.headline == "Reminder: your turn is not over yet."
    assert "body=end" in reminder.html and END_BUTTON in reminder.html
    post.answer(reminder, "harpoon")
    assert post.collect(HOUR) == post.collect(DAY) == []


def test_each_unfinished_turn_has_its_own_reminder_and_a_finished_one_none(post, hunt, ana, cy):
    post.answer(hunt.notice, "move f5")
    post.answer(post.one(HOUR), "end")
    cy.move(hunt.match, "end")
    ana.move(hunt.match, "move f2", "end")
    post.answer(post.one(), "move f6")
    reminder = post.one(HOUR)
    post.answer(reminder, "end")

    assert reminder.headline.startswith("Reminder")
    assert post.collect(DAY) == []


def test_a_turn_left_in_the_browser_gets_one_mail(post, hunt, ben, settings):
    settings.SPYHOP_NOTICE_DELAY = 120
    ben.move(hunt.match, "move f5")
    assert post.collect(MINUTE) == []

    notice = post.one(MINUTE)

    assert notice.headline == "Your turn is not over yet." and END_BUTTON in notice.html
    post.answer(notice, "board")
    assert post.collect(DAY) == []


def test_a_short_clock_brings_the_reminder_forward(post, new_hunt):
    hunt = new_hunt(clock=Clock(20 * MINUTE, 0))
    post.answer(hunt.notice, "move f5")

    assert END_BUTTON in post.one(10 * MINUTE).html


@pytest.mark.parametrize(
    ("preferences", "hours"),
    [({"quiet_from": time(12), "quiet_until": time(17)}, 5), ({"notices": "digest"}, 20)],
)
def test_the_reminder_keeps_to_preferences(post, hunt, ben, preferences, hours):
    update(ben.player, **preferences)
    post.answer(hunt.notice, "move f5")

    assert post.collect(hours * HOUR - 1) == []
    assert post.one(1).headline.startswith("Reminder")


def test_someone_who_wants_no_notices_is_not_reminded(post, hunt):
    post.answer(hunt.notice, "notices none\nmove f5")

    assert post.collect(DAY) == []


def test_a_turn_that_cannot_end_yet_says_what_comes_first(post, ana, ben, cy):
    match = smashed_at([ana.player, ben.player, cy.player], *["harpoon harpoon harpoon"] * 2)
    if ana.read(match)["you"]["legal_moves"]:
        ana.move(match, "end")
    [notice] = to(ben, post.collect())
    post.answer(notice, "move f7")

    reminder = post.one(HOUR)

    assert "You cannot finish your turn just yet. A crew of 2 cannot keep" in reminder.text
    assert END_BUTTON not in reminder.html
