"""A suspension stops every way in, holds nobody up, and ends by itself."""

import pytest
from django.contrib.auth import SESSION_KEY
from django.core import mail

from accounts.credentials import issue_sign_in_link
from accounts.models import Player, Suspension
from accounts.players import update
from games.engine.contract.events import Clock, Seat
from games.engine.contract.statuses import SeatStatus
from games.engine.match.record import verify
from games.mail.models import Incoming
from games.matches.play import planning, refereeing
from games.matches.reading.for_viewer import show_record
from games.matches.store import event_store
from games.titles import TITLES
from games.web import personal_data
from tests.api import play_out
from tests.factories import MatchFactory, PlayerFactory
from tests.games.notices.push.conftest import phone, push_service  # noqa: F401
from tests.games.tournaments.jobs.transactions import measured
from tests.games.web.double_submit.catalogue import PASSWORD, mailed_code
from tests.games.web.double_submit.forms import Browser
from tests.passing_time import DAY, HOUR

ADD = "/admin/accounts/suspension/add/"


def test_staff_suspend_and_lift_and_the_player_is_told_each_once(days, settings, staff, ben):
    settings.SPYHOP_CONTACT = "club@example.org"
    update(ben.player, notices="none", time_zone="Europe/Berlin")
    bens = Browser(ben.player)

    page = staff.press(ADD, "Suspend", player=" BEN ", reason="Rude <b>talk</b>.", length="24")

    [letter], refusal, shown = mail.outbox, ben.get("me/", 403), bens.get("/settings/")
    assert (refusal["code"], shown.status_code, letter.to) == (
        "account_suspended",
        403,
        [ben.player.email],
    )
    for text in (letter.body, refusal["detail"], shown.text):
        assert "until 5 January 2027 at 13:00 Berlin time" in text and "club@example.org" in text
        assert ("Rude &lt;b&gt;talk" if text is shown.text else "Rude <b>talk</b>.") in text
    assert bens.get("/settings/data.json").json()["suspensions"][0]["reason"].startswith("Rude")

    staff.press(page, "Lift it now")

    assert ben.get("me/") and bens.get("/settings/").status_code == 200
    assert [one.subject[9:] for one in mail.outbox[1:]] == ["Your account is no longer suspended"]


def test_it_ends_with_no_job_and_one_with_no_end_does_not(days, staff, suspend, ana, ben):
    bens = Browser(ben.player)
    suspend(ben.player)
    staff.press(ADD, "Suspend", player=ana.player.email, reason="Spam", length="no-end")

    days.sleep(DAY - 1)
    assert ben.get("me/", 403)
    days.sleep(1)

    assert ben.get("me/") and bens.get("/settings/").status_code == 200
    days.sleep(5000 * DAY)
    assert "with no end date" in ana.get("me/", 403)["detail"]


def test_a_new_suspension_replaces_the_old_which_can_no_longer_be_lifted(days, staff, suspend, ben):
    old = staff.fill(f"/admin/accounts/suspension/{suspend(ben.player).pk}/change/", "Lift it now")
    staff.press(
        ADD, "Suspend", player="ben", reason="Worse", length="chosen", until="2027-02-01T09:00"
    )

    assert "already ended, or been replaced" in old.send(follow=True).text
    assert "1 February 2027 at 09:00 UTC" in ben.get("me/", 403)["detail"]


ROLES = {
    "player": {},
    "organiser": {"is_organiser": True},
    "staff": {"is_staff": True},
    "admin": {"is_staff": True, "is_superuser": True},
}


@pytest.mark.parametrize(
    ("role", "reaches"),
    [
        ("organiser", []),
        ("staff", ["player", "organiser"]),
        ("admin", ["player", "organiser", "staff"]),
    ],
)
def test_who_may_suspend_whom(db, client, role, reaches):
    client.force_login(PlayerFactory(username="self", **ROLES[role]))
    for name, flags in ROLES.items():
        PlayerFactory(username=f"the {name}", **flags)

    for player in Player.objects.all():
        client.post(ADD, {"player": player.username, "reason": "Why", "length": "1"})

    names = Suspension.objects.order_by("pk").values_list("player__username", flat=True)
    assert sorted(names) == sorted(f"the {name}" for name in reaches)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"player": "nobody"}, "There is no player"),
        ({"length": "chosen"}, "Give a time in the next ten years"),
        ({"length": "chosen", "until": "2020-01-01T00:00"}, "Give a time in the next ten years"),
        ({"until": "2028-01-01T00:00"}, "Clear this time"),
    ],
)
def test_a_refused_form_says_why_and_keeps_the_reason(days, staff, ben, fields, why):
    page = staff.press(
        ADD, "Suspend", **{"player": "ben", "reason": "Typed", "length": "1"} | fields
    )

    assert why in page.text and "Typed" in page.text and not Suspension.objects.exists()


def test_no_route_signs_a_suspended_player_in(days, suspend, ben):
    ben.player.set_password(PASSWORD)
    ben.player.save()
    link = issue_sign_in_link(ben.player)
    by_link = Browser().fill(link, "Sign in as")
    suspend(ben.player)

    def by_code(address):
        browser = Browser()
        page = browser.press(address, "", email=ben.player.email)
        return browser.fill(page, "", code=mailed_code()).send()

    answers = [
        by_link.send(),
        Browser().fill("/accounts/login/", "Sign in", login="ben", password=PASSWORD).send(),
        by_code("/accounts/login/code/"),
        by_code("/accounts/password/reset/"),
    ]

    for answer in answers:
        assert "Rude" in answer.text and SESSION_KEY not in answer.wsgi_request.session
    days.sleep(DAY)
    assert Browser().press(link, "Sign in as").wsgi_request.user == ben.player


def test_a_guest_gets_their_seat_back(days, suspend):
    guest = Browser()
    page = guest.press("/", "Play a bot now").wsgi_request
    days.run()
    version = event_store.read(match_id := page.path.split("/")[2]).state.version

    suspend(Player.objects.get(is_guest=True))

    assert guest.get(page.path).status_code == 403
    days.wait(DAY)
    # Nobody waits on a match against bots with no clock, so it waited.
    assert event_store.read(match_id).state.version == version
    assert guest.get(page.path).wsgi_request.user.is_guest


def test_stand_ins_play_until_the_end_and_no_turn_counts_as_missed(days, suspend, ana, ben):
    match = MatchFactory(players=[ben.player, ana.player], clock=Clock(30 * DAY))
    suspend(ben.player)

    for _ in range(2):
        days.run()
        assert ana.read(match)["waiting_on"] == [1]
        play_out(match, ana)
    days.wait(DAY)
    play_out(match, ana)

    now = ben.read(match)
    assert (now["waiting_on"], now["clocks"][0]["misses"]) == ([0], 0)
    ben.move(match, now["you"]["legal_moves"][0]["move"])
    covered = [e["text"] for e in ana.events(match) if e["type"] == "turn.covered"]
    assert len(covered) >= 3 and "ben" in covered[0] and "suspen" not in covered[0]
    ben.act(match, "resign")
    assert verify(match.title, show_record(event_store.read(match.id)))


def test_a_tournament_match_that_starts_meanwhile_is_played_by_stand_ins(days, suspend, ana, ben):
    suspend(ben.player)
    suspend(ana.player)
    seats = [Seat(SeatStatus.SEATED, one.player.pk) for one in (ana, ben)]

    match = refereeing.start_match(
        TITLES["free-willy"], seats, tournament=1, clock=None, holiday_left=[0, 0], round_ends=None
    )
    days.run()

    ended = event_store.read(match.id)
    assert (ended.state.status, ended.state.resigned) == ("finished", ())
    assert verify(ended.title, show_record(ended))


def test_a_turn_sent_ahead_is_dropped(hunt, suspend, ben, cy):
    planning.send_ahead(hunt.match.id, cy.player, ["move i9", "end"])

    suspend(cy.player)
    ben.move(hunt.match, "end")

    assert hunt.played(seat=2) == [] and event_store.read(hunt.match.id).plans == {}


def test_their_seats_in_open_matches_are_freed_and_none_is_offered(post, suspend, ana, ben, cy):
    own, invited = ben.create(["ben", "open"]), ana.create(["ana", "ben"])
    by_address, joined = ana.create(["ana", ben.player.email]), ana.create(["ana", "open", "open"])
    ben.act(joined, "join")

    suspend(ben.player)

    assert ana.read(own)["status"] == "cancelled"
    for match in (invited, by_address, joined):
        assert cy.act(match, "join")["you"]["seat"] == 1
    refusal = ana.create(["ana", "ben"], status=400)
    assert refusal["detail"] == "ben cannot be invited at the moment."
    ana.create(["ana", ben.player.email])
    assert [one for one in post.collect(HOUR) if one.to == ben.player.email] == []
    post.days.sleep(DAY)
    assert ben.get("inbox/")["invitations"] == []


def test_their_mail_does_nothing_until_the_end(post, hunt, suspend, ben):
    fresh = f"From: {ben.player.email}\r\nTo: turn@localhost\r\nSubject: matches\r\n\r\nmatches"
    suspend(ben.player)

    sent = post.send(hunt.notice.reply("say hello")) + post.send(fresh.encode())

    assert [one for one in sent if one.to == ben.player.email] == []
    assert list(Incoming.objects.values_list("outcome", flat=True)) == ["suspended"] * 2
    assert hunt.ana.read(hunt.match, "talk/")["results"] == []
    post.collect(DAY)
    post.send(hunt.notice.reply("say hello again"))
    assert len(hunt.ana.read(hunt.match, "talk/")["results"]) == 1


def test_they_get_no_push_or_notice(phone, suspend, ana, ben):  # noqa: F811
    match = MatchFactory(players=[ben.player, ana.player])
    suspend(ana.player)

    ben.act(match, "resign")

    assert phone.told(HOUR) == ([], 0)
    phone.days.wait(DAY)
    ben.create(["ben", "ana"])
    assert phone.titles(HOUR)


def test_deleting_an_account_deletes_its_suspensions(days, suspend, ben):
    suspend(ben.player)
    days.sleep(DAY)

    personal_data.delete(ben.player)

    assert not Suspension.objects.exists()


def test_no_transaction_grows_with_the_players_matches(real_commits, suspend, ana):
    largest = []
    for count in (1, 3):
        player = PlayerFactory()
        for _ in range(count):
            MatchFactory(players=[player, ana.player])
            MatchFactory(players=[player, "open"])
        with measured() as transactions:
            suspend(player)
        largest.append(max(one.statements for one in transactions))

    assert largest[0] == largest[1]
