"""Seats offered to a mail address."""

import re

import pytest
from django.test import Client

from accounts.models import Player
from games.mail.models import Incoming, Thread
from games.web import personal_data
from tests.api import Api
from tests.factories import PlayerFactory
from tests.passing_time import DAY, HOUR

GRAN = "gran@example.org"


def test_replying_join_makes_an_account_and_takes_the_seat(post, ana, visitor):
    match = ana.create(["ana", " Gran@Example.org "], names=["Buy my pills", None])
    invitation = post.one()
    assert (invitation.to, invitation.headline) == (GRAN, "ana invites you to play Free Willy.")
    assert "pills" not in invitation.text + invitation.html
    links = re.findall(r"http://\S+", invitation.text)
    assert [Client().get(link).status_code for link in links] == [200] * 3
    assert match["seats"][1]["player"] == "invited"
    assert GRAN not in str([ana.read(match), ana.events(match)])
    assert not Player.objects.filter(email=GRAN).exists()

    answer = post.answer(invitation, "I would like to join", From=f'"Mrs. Edith Smith" <{GRAN}>')

    assert answer.headline.startswith("You have joined.") and "HOW TO PLAY" in answer.text
    assert visitor.read(match)["status"] == "active"
    assert visitor.read(match)["seats"][1]["player"] == "Edith"
    assert Player.objects.get(email=GRAN).emailaddress_set.get().verified


def test_an_invitation_names_each_changed_option(post, ana):
    ana.create(["ana", GRAN, "bot:random"], "white-whale", options={"hit_points": 16})

    text = " ".join(post.one().text.split())

    assert 'The option "Hit points" is changed: 16 (usually 10).' in text
    assert text.count("is changed") == 1


@pytest.mark.parametrize(
    ("typed", "name"), [("join as Nana Jo", "Nana Jo"), ("Join as ANA", "ANA 2")]
)
def test_a_name_can_be_chosen(post, ana, typed, name):
    match = ana.create(["ana", GRAN])

    post.answer(post.one(), typed)

    assert ana.read(match)["seats"][1]["player"] == name


def test_an_address_with_an_account_is_not_given_away_and_can_join_either_way(post, ana, ben, cy):
    match = ana.create(["ana", ben.player.email, cy.player.email])
    assert [seat["player"] for seat in match["seats"]] == ["ana", "invited", "invited"]
    to_ben, _ = sorted(post.collect(), key=lambda letter: letter.to != ben.player.email)

    post.answer(to_ben, "yes please")

    assert [one["id"] for one in cy.get("inbox/")["invitations"]] == [match["id"]]
    assert [seat["player"] for seat in cy.act(match, "join")["seats"]] == ["ana", "ben", "cy"]


def test_a_player_invited_by_name_can_answer_by_mail(post, ana, ben):
    match = ana.create(["ana", "ben"])

    post.answer(post.one(), "join")

    assert ben.read(match)["status"] == "active"


def test_declining_calls_the_match_off_and_tells_its_creator(post, ana):
    match = ana.create(["ana", GRAN])
    invitation = post.one()

    for doubt in ("Join? No thank you", "No, wait a week"):
        assert post.answer(invitation, doubt) and ana.read(match)["status"] == "open"

    told = {letter.to: letter for letter in post.send(invitation.reply("No thanks"))}

    assert ana.read(match)["status"] == "cancelled"
    assert told[ana.player.email].headline == "The match was called off."
    assert "no longer open" in post.answer(invitation, "join").text
    assert not Player.objects.filter(email=GRAN).exists()


def test_a_forwarded_invitation_seats_nobody_and_the_invited_address_is_told(post, ana):
    match = ana.create(["ana", GRAN])

    [warning] = post.send(post.one().reply("join", From="other@example.org"))

    assert warning.to == GRAN and f"Only mail from {GRAN} counts." in warning.text
    assert ana.read(match)["status"] == "open"


@pytest.mark.parametrize("way", ["reply", "link"])
def test_a_stranger_can_refuse_all_further_invitations(post, ana, ben, way):
    ana.create(["ana", GRAN])
    invitation = post.one()
    if way == "reply":
        assert "invites you" not in post.answer(invitation, "unsubscribe").text
    else:
        Client().post(invitation["List-Unsubscribe"].strip("<>"))

    ben.create(["ben", GRAN.upper()])

    assert post.collect(DAY) == []


def test_only_a_verified_player_invites_by_address(post):
    unproved = Api(PlayerFactory(address__verified=False))

    assert unproved.create(["open", GRAN], status=403)["code"] == "not_verified"


def test_invitations_are_capped_for_the_sender_and_for_the_address(post, days, settings, ana):
    settings.SPYHOP_RATE_LIMIT = True
    for number in range(10):
        ana.act(ana.create([f"{name}{number}@example.org" for name in "ab"]), "cancel")
    assert "the limit is 20 a day" in ana.create(["ana", GRAN], status=429)["detail"]
    days.wait(DAY)

    for _ in range(7):
        ana.create(["ana", GRAN])

    assert [len(post.collect(wait)) for wait in (0, HOUR, DAY)] == [5, 0, 2]


def test_deleting_an_account_removes_its_mail(post, ana):
    ana.create(["ana", GRAN])
    post.answer(post.one(), "join")

    personal_data.delete(Player.objects.get(email=GRAN))

    assert GRAN not in str([*Incoming.objects.values(), *Thread.objects.values()])
    assert bytes(Incoming.objects.get().raw) == b""
