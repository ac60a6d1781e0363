"""Each other way to an account, on a members' site."""

import re

import pytest
from django.core import mail
from django.test import Client

from accounts.credentials import issue_sign_in_link
from accounts.models import Player
from accounts.players import add_guest, owner_of
from games.mail.composing.sample import sample_notice
from games.matches.store import event_store
from games.members.models import SiteInvitation
from games.notices.recipient import Recipient
from games.tournaments.jobs import runner
from games.tournaments.models import Tournament
from games.tournaments.running import entries, lifecycle
from games.tournaments.running.candidates import read_candidates
from tests.factories import MatchFactory
from tests.games.mail.letters import fresh

GRAN = "gran@example.org"
SIGN_UP = {"username": "Gran", "email": GRAN, "password1": "tall ships at sea"}


def mailed_code():
    found = re.search(r"(?m)^[A-Z0-9-]{6,}$", mail.outbox.pop().body)
    return found and found[0]


def sign_in_by_code(client, address):
    client.post("/accounts/login/code/", {"email": address})
    code = mailed_code() or "none"
    return client.post("/accounts/login/code/confirm/", {"code": code}, follow=True)


def test_nobody_signs_up_or_finishes_a_sign_up_that_began_on_the_open_site(db, client, close):
    client.post("/accounts/signup/", SIGN_UP)
    code = mailed_code()
    close()

    client.post("/accounts/confirm-email/", {"code": code})
    client.post("/accounts/login/", {"login": GRAN, "password": SIGN_UP["password1"]})
    page = client.post("/accounts/signup/", SIGN_UP, follow=True).text
    assert mail.outbox == []
    sign_in_by_code(client, GRAN)

    assert "is for members only" in page and "Sign up" not in page
    assert not Player.objects.exists()


def test_the_first_admin_can_still_add_an_address(db, client, close):
    close()
    client.post(issue_sign_in_link(None))

    client.post("/accounts/signup/", {"name": "Gran", "email": GRAN, "password": "tall ships at"})
    client.post("/accounts/confirm-email/", {"code": mailed_code()})

    assert owner_of(GRAN).is_staff


@pytest.mark.parametrize(
    ("page", "field"),
    [("login/", "login"), ("login/code/", "email"), ("password/reset/", "email")],
)
def test_the_sign_in_forms_answer_members_and_strangers_alike(close, ana, desk, page, field):
    close()
    desk(invitees="invited@example.org")

    def answer(address):
        got = Client().post(f"/accounts/{page}", {field: address, "password": "x"}, follow=True)
        return got.status_code, re.sub(r"\w{64}", "", got.text.replace(address, ""))

    assert answer(ana.player.email) == answer("invited@example.org") == answer(GRAN)


def test_a_stranger_who_asks_for_a_code_is_told_whom_to_write_to(db, client, close, settings):
    close()
    settings.SPYHOP_CONTACT = "secretary@club.example"

    client.post("/accounts/login/code/", {"email": GRAN})

    assert "To ask for an invitation, write to secretary@club.example." in mail.outbox[0].body


def test_an_invited_address_gets_in_with_a_code_unless_it_is_revoked_first(close, desk, client):
    close()
    desk(invitees=f"Lee, Gran <{GRAN}>\nbo@example.org")
    late = Client()
    late.post("/accounts/login/code/", {"email": "bo@example.org"})
    desk(revoke=SiteInvitation.objects.get(address="bo@example.org").pk)

    late.post("/accounts/login/code/confirm/", {"code": mailed_code()})
    lobby = sign_in_by_code(client, GRAN)

    assert owner_of("bo@example.org") is None
    assert lobby.request["PATH_INFO"] == "/" and "Welcome! You play as Lee Gran" in lobby.text


def test_a_roster_is_an_invitation_once_its_tournament_is_announced(post, close, olga, client):
    close()
    cup = Tournament.objects.create(name="Cup", game="free-willy", organiser=olga)
    entries.enter(cup, read_candidates([f"Gran <{GRAN}>", "bo@example.org"]), olga)
    sign_in_by_code(client, GRAN)
    assert owner_of(GRAN) is None

    lifecycle.announce(cup, olga)
    runner.complete(cup)
    post.answer(next(one for one in post.collect() if one.to == "bo@example.org"), "join")
    sign_in_by_code(client, GRAN)

    assert owner_of("bo@example.org") and owner_of(GRAN).username == "Gran"
    assert client.get(cup.get_absolute_url()).status_code == 200


def test_a_members_match_invitation_reaches_only_members(post, close, ana, ben, client):
    close()

    ana.create(["ana", GRAN])
    ana.create(["ana", ben.player.email])
    [proposal] = [
        one
        for one in post.send(fresh(ana.player.email, f"new Free Willy with {GRAN}"))
        if one.to != ben.player.email
    ]
    sent = post.send(proposal.reply("yes"))
    sign_in_by_code(client, GRAN)

    assert "only members can play" in proposal.text
    assert [one.to for one in sent] == [ana.player.email]
    assert owner_of(GRAN) is None
    assert len(ben.client.get("/api/v1/inbox/").json()["invitations"]) == 1


@pytest.mark.parametrize("sender", [GRAN, "other@example.org"])
@pytest.mark.parametrize("typed", ["join", "board"])
def test_a_reply_address_from_the_open_site_opens_nothing(post, close, ana, ben, typed, sender):
    ana.create(["ben", GRAN])
    invitation = next(one for one in post.collect() if one.to == GRAN)
    close()

    answer = post.answer(invitation, typed, From=sender)

    assert answer.headline == "Nothing was done."
    assert not re.search(r"\b(ana|ben|Free Willy)\b", answer.text)
    assert owner_of(GRAN) is None


def test_a_guest_is_told_nothing_more_and_can_still_leave(close, ben, client):
    guest = add_guest("Pip")
    stored = event_store.read(MatchFactory(players=[guest, ben.player]).id)
    assert Recipient(stored, "", guest).kind == "turn"
    close()
    client.force_login(guest)

    assert Recipient(stored, "", guest).kind is None
    client.post("/settings/delete/", {"name": "Pip"})
    assert not Player.objects.filter(username="Pip").exists()


def test_the_test_mail_is_still_a_turn_notice(db, close):
    close()

    assert "It is your turn." in sample_notice(GRAN).body
