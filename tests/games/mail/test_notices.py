"""What our mail says, and when it goes."""

import re
from datetime import UTC, datetime
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from accounts.players import update
from games.engine.contract.events import Clock
from games.mail.channel import MAIL
from games.mail.composing import match_text
from games.mail.models import Letter
from games.mail.monitoring import oldest_due_mail
from games.notices.announcements import announce
from games.notices.channels import Person
from games.notices.kinds import NoticeKind
from games.notices.models import Announcement
from games.notices.sweeping import sweep
from tests.api import Api, play_out
from tests.factories import MatchFactory, PlayerFactory
from tests.games.matches.scripted import smashed_at
from tests.passing_time import DAY, HOUR, MINUTE

SPRINTER = "sprint sprint harpoon"
# Read before `tests/conftest.py` lowers it.
REAL_PIXEL_RATIO = match_text._PIXEL_RATIO


def test_a_turn_notice_holds_all_that_is_needed_to_play(post, new_hunt, settings, ana, ben, cy):
    settings.SPYHOP_NOTICE_DELAY = 120
    update(ben.player, time_zone="America/New_York")
    hunt = new_hunt(clock=Clock(3 * DAY, 0))
    cy.post(f"matches/{hunt.match.id}/talk/", {"text": "<b>Rope</b> it", "channel": "team"}, 201)

    notice = post.one(120)

    assert (notice.to, notice.headline) == (ben.player.email, "It is your turn.")
    for passage in (
        "Thursday 7 January at 07:00 New York time",
        "- The Whale (ana) started on f2.",
        "- cy, to your side: <b>Rope</b> it",
        "the Whale is 4 away in a straight line",
        "- One Rope Harpoon: ",
        '[2] Attack: Row to f4, throw a Harpoon (2 damage), row to e4, and end: "move f4, ',
        'any of these: "move" and one of c3 to c6, d3 to d7',
        f"See the match: http://127.0.0.1:8000/matches/{hunt.match.id}/",
    ):
        assert passage in notice.text
    assert "&lt;b&gt;Rope&lt;/b&gt; it" in notice.html
    assert len(notice.choices) == 5
    assert "You played: " + notice.example in post.answer(notice, notice.example).text


def test_the_board_is_an_inline_png(new_hunt, monkeypatch):
    monkeypatch.setattr(match_text, "_PIXEL_RATIO", REAL_PIXEL_RATIO)
    monkeypatch.setattr(match_text, "_drawn", match_text._drawn.__wrapped__)
    hunt = new_hunt()
    [image] = [
        part for part in hunt.notice.message.walk() if part.get_content_maintype() == "image"
    ]

    assert hunt.notice.message.get_content_type() == "multipart/related"
    assert f'src="cid:{image["Content-ID"].strip("<>")}"' in hunt.notice.html
    assert image.get_content_disposition() == "inline"
    assert Image.open(BytesIO(image.get_content())).width == 716


def test_a_match_is_one_thread_under_one_subject(post, hunt):
    first = hunt.notice
    reply = first.reply("move f5")
    [second] = post.send(reply)
    third = post.answer(second, "board")

    assert {letter["Subject"] for letter in (first, second, third)} == {
        f"[Spyhop] White Whale, match {hunt.match.id}, set up by ana"
    }
    assert second["In-Reply-To"] == reply["Message-ID"]
    assert third["References"].split()[:2] == [first["Message-ID"], second["Message-ID"]]
    assert (first["Auto-Submitted"], second["Auto-Submitted"]) == ("auto-generated", "auto-replied")
    assert first["X-Auto-Response-Suppress"] == "OOF, AutoReply, DR, RN, NRN"


@pytest.mark.parametrize("name", ["a\nBcc: x@example.org", "a\x0bb\x0cc", "Åsa " * 7])
def test_no_name_breaks_a_header(post, ana, name):
    type(ana.player).objects.filter(pk=ana.player.pk).update(username=name)
    ana.create(["gran@example.org", "open"])

    invitation = post.one()

    assert (invitation.to, invitation["Bcc"]) == ("gran@example.org", None)
    assert invitation["Subject"].endswith(" ".join(name.replace(".", " ").split()))


def test_a_notice_waits_for_the_delay_and_then_goes_once(post, new_hunt, settings, ben):
    settings.SPYHOP_NOTICE_DELAY = 120
    hunt = new_hunt()
    assert hunt.notices == post.collect(110) == []
    # A visit is no reason to drop it.
    ben.read(hunt.match)

    assert post.one(10).to == ben.player.email
    assert post.collect(HOUR) == []


def test_live_play_sends_no_mail_not_even_the_result(post, settings, ana, ben):
    settings.SPYHOP_NOTICE_DELAY = 120
    match = MatchFactory(players=[ana.player, ben.player])
    while play_out(match, ana, ben, limit=1)["status"] == "active":
        assert post.collect(2) == []

    assert post.collect(HOUR) == []


def test_someone_who_moved_by_mail_is_not_kept_waiting(post, new_hunt, settings, ana, ben, cy):
    hunt = new_hunt()
    settings.SPYHOP_NOTICE_DELAY = 120
    assert post.answer(hunt.notice, "end").headline == "Waiting for Boat 2 (cy)."
    cy.move(hunt.match, "end")
    ana.move(hunt.match, "move f2", "end")

    assert post.one().to == ben.player.email

    ben.move(hunt.match, "end")
    cy.move(hunt.match, "end")
    ana.move(hunt.match, "move f2", "end")
    assert post.collect(119) == []


def test_no_delay_holds_a_notice_past_half_of_its_turn(post, new_hunt, settings):
    settings.SPYHOP_NOTICE_DELAY = 120
    assert new_hunt(clock=Clock(100, 100)).notices == post.collect(49) == []

    assert post.one(1).headline == "It is your turn."


def test_each_boat_that_must_dodge_is_told_and_again_if_the_table_changes(post, ana, ben, cy):
    match = smashed_at([ana.player, ben.player, cy.player], SPRINTER, SPRINTER)

    to_ben, to_cy = post.collect()

    assert (to_ben.to, to_cy.to) == (ben.player.email, cy.player.email)
    assert to_cy.headline.startswith("A Smash is coming! ") and to_cy.choices[-1] == "brace"
    assert "The wait tells the Whale that I do." in to_cy.text
    post.answer(to_ben, "brace")
    assert "You played: brace" in post.answer(to_cy, "brace").text
    assert ana.read(match)["waiting_on"] == [0]


def test_everyone_is_sent_the_result(post, hunt, ana, ben, cy):
    ana.act(hunt.match, "resign")

    results = {letter.to: letter for letter in post.collect()}

    assert results[ben.player.email].headline.startswith("The match is over. You won")
    assert "- Place 1: Boat 2 (cy)" in results[cy.player.email].text


def headlines(post, seconds):
    return [letter.headline for letter in post.collect(seconds)]


REMINDER = ["Reminder: it is still your turn."]


def test_reminders_go_at_half_time_and_with_a_tenth_left(post, new_hunt):
    new_hunt(clock=Clock(8 * HOUR, 2 * HOUR))

    steps = [5 * HOUR - 1, 1, 4 * HOUR - 1, 1, HOUR - 1]

    assert [headlines(post, step) for step in steps] == [[], REMINDER, [], REMINDER, []]


def test_with_no_clock_they_go_after_three_and_seven_days(post, hunt):
    steps = [3 * DAY - 1, 1, 4 * DAY - 1, 1, 60 * DAY]

    assert [headlines(post, step) for step in steps] == [[], REMINDER, [], REMINDER, []]


@pytest.mark.parametrize(
    ("zone", "eve", "deadline"),
    [
        ("America/New_York", (3, 13), "Sunday 14 March at 08:00"),
        ("America/New_York", (11, 6), "Sunday 7 November at 07:00"),
        ("Europe/Berlin", (3, 27), "Sunday 28 March at 14:00"),
        ("Europe/Berlin", (10, 30), "Sunday 31 October at 13:00"),
    ],
)
def test_a_change_of_the_clocks_moves_nothing(post, days, new_hunt, ben, zone, eve, deadline):
    days.traveller.move_to(datetime(2027, *eve, 12, tzinfo=UTC))
    days.run()
    update(ben.player, time_zone=zone)
    hunt = new_hunt(clock=Clock(DAY, 0))

    hours = [hour for hour in range(1, 24) for _ in post.collect(HOUR)]

    assert deadline in hunt.notice.text
    assert (hours, post.collect(HOUR - 1), hunt.played()) == ([12, 22], [], [])
    days.wait(1)
    assert hunt.played()


def test_waking_reads_waiting_mail_first_and_sends_no_backlog(post, days, new_hunt):
    hunt, other = new_hunt(clock=Clock(HOUR, 0)), new_hunt()
    post.collect(55 * MINUTE)
    post.deliver(hunt.notice.reply("end"))
    days.skip(5 * MINUTE)

    days.sleep(7 * DAY)

    assert not any(headline.startswith("Reminder") for headline in headlines(post, 0))
    assert (hunt.played(), other.played()) == (["end"], [])
    assert "turn.timed-out" not in str(hunt.ana.events(hunt.match))


def test_someone_whose_seat_was_given_up_for_misses_is_told(post, new_hunt, settings, ana, ben, cy):
    settings.BOT_OVERRIDES = {"casual": "tests.games.matches.bots.misbehaving:idles"}
    hunt, told = new_hunt(clock=Clock(HOUR, 0)), []
    for _ in range(3):
        told += post.collect(HOUR)
        cy.move(hunt.match, "end")
        ana.move(hunt.match, "move f2", "end")
        told += post.collect()

    *_, warned, last = [letter for letter in told if letter.to == ben.player.email]
    assert "You have missed 2 turns in a row." in warned.text
    assert last.headline == "You missed 3 turns in a row, so a stand-in has your seat."


def test_misses_that_end_the_match_are_named_in_its_result(post, settings, ana):
    settings.BOT_OVERRIDES = {"casual": "tests.games.matches.bots.misbehaving:idles"}
    ana.create(["ana", "bot:casual", "bot:casual"], "white-whale", clock={"turn_seconds": 60})

    *_, last = [letter for _ in range(4) for letter in post.collect(60)]

    assert last.headline.endswith("You missed 3 turns in a row, which gave up your seat.")


def test_quiet_hours_postpone_a_notice_but_not_past_half_its_turn(post, new_hunt, ben):
    update(ben.player, time_zone="Asia/Tokyo")
    ben.patch("me/mail/", {"quiet_from": "20:30", "quiet_until": "07:00"})
    slow, quick = new_hunt(), new_hunt(clock=Clock(4 * HOUR, DAY))
    assert slow.notices == quick.notices == post.collect(2 * HOUR - 1) == []

    assert quick.match.id in post.one(1)["Subject"]
    assert post.collect(8 * HOUR - 1) == []
    assert slow.match.id in post.one(1)["Subject"]


def test_a_digest_gives_each_match_its_own_reply_address(post, new_hunt, ben):
    ben.patch("me/mail/", {"notices": "Digest"})
    hunts = new_hunt(), new_hunt()
    assert post.collect(20 * HOUR - 1) == []

    digest = post.one(1)

    addresses = re.findall(r"Write to (\S+)", digest.text)
    assert len({*addresses, digest.reply_to}) == 3
    post.send(digest.reply("move f5", To=addresses[1]))
    assert [hunt.played() for hunt in hunts] == [[], ["move f5"]]


def test_a_move_in_reply_to_the_digest_itself_brings_each_matchs_own_mail(post, new_hunt, ben):
    ben.patch("me/mail/", {"notices": "digest"})
    hunts = new_hunt(), new_hunt()

    first, second = post.send(post.one(20 * HOUR).reply("move f5"))

    assert "could not tell which you meant" in first.text
    assert [hunt.played() for hunt in hunts] == [[], []]
    post.answer(second, "move f5")
    assert sorted(hunt.played() for hunt in hunts) == [[], ["move f5"]]


def test_a_digest_does_not_wait_past_half_of_a_turn(post, new_hunt, ben):
    ben.patch("me/mail/", {"notices": "digest"})
    new_hunt(clock=Clock(6 * HOUR, DAY))

    assert (post.collect(3 * HOUR - 1), post.one(1).headline) == ([], "It is your turn.")


def test_with_notices_off_none_goes_until_they_are_on_again(post, new_hunt, ben):
    ben.patch("me/mail/", {"notices": "none"})
    assert new_hunt().notices == post.collect(DAY) == []

    ben.patch("me/mail/", {"notices": "each"})

    assert post.one().headline == "It is your turn."


def test_only_a_post_unsubscribes_and_no_link_does_anything_when_opened(post, hunt, ben):
    scanner = Client(enforce_csrf_checks=True)
    links = set(re.findall(r"http://[^\s\"<]+", hunt.notice.text + hunt.notice.html))
    unsubscribe = hunt.notice["List-Unsubscribe"].strip("<>")
    assert unsubscribe in links and hunt.notice.token not in str(links)
    for link in links:
        assert {scanner.get(link).status_code, scanner.head(link).status_code} == {200}
    assert (ben.get("me/mail/")["notices"], hunt.played()) == ("each", [])

    clicked = Client(enforce_csrf_checks=True).post(unsubscribe, {"List-Unsubscribe": "One-Click"})

    assert hunt.notice["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert (clicked.status_code, ben.get("me/mail/")["notices"]) == (200, "none")
    assert scanner.post(unsubscribe.replace("/n", "/n1")).status_code == 404


def test_a_long_unsubscribe_link_is_sent_unbroken(new_hunt, settings):
    settings.PUBLIC_URL = "https://" + "long." * 20 + "example.org"

    header = re.search(rb"\r\nList-Unsubscribe: <(https://[!-~]+)>\r\n", new_hunt().notice.raw)

    assert len(header[1]) > 150


def test_a_guest_or_an_unverified_address_gets_no_mail(post, ana):
    unproved = Api(PlayerFactory(address__verified=False))
    match = MatchFactory(game="white-whale", players=[unproved.player, ana.player, "bot:random"])

    assert (unproved.read(match)["waiting_on"], post.collect(8 * DAY)) == ([0], [])
    assert not Letter.objects.exists()


def test_under_a_daily_cap_turn_notices_go_first_and_the_rest_wait(post, settings, ana, ben):
    settings.SPYHOP_MAIL_A_DAY = 5
    for number in range(5):
        ana.create(["ana", f"gran{number}@example.org"])
    MatchFactory(players=[ana.player, ben.player])

    def kinds(seconds):
        return ["invites" in headline for headline in headlines(post, seconds)]

    assert kinds(0) == [False, True, True, True]
    MatchFactory.create_batch(2, players=[ana.player, ben.player])
    assert (kinds(HOUR), kinds(HOUR), kinds(DAY)) == ([False], [], [False, True, True])


@pytest.mark.parametrize(
    "preference", [{"notices": "digest"}, {"quiet_from": "11:00", "quiet_until": "08:00"}]
)
def test_mail_that_a_preference_held_back_does_not_count_as_late(post, new_hunt, ben, preference):
    ben.patch("me/mail/", preference)
    new_hunt()
    announce("tournament 1", {Person(ben.player): Announcement(NoticeKind.ROUND, "Cup", "Go.")})
    post.collect()

    post.days.skip(20 * HOUR + 5)
    sweep(MAIL)

    assert Letter.objects.filter(due_at__isnull=False).count() == 2
    assert oldest_due_mail() == 5
    assert len(post.collect()) == 2
