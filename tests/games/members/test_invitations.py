"""Sending invitations to the site in the admin, and accepting them."""

import pytest
from django.test import Client

from accounts.models import Player
from accounts.players import add_guest, owner_of, set_address
from games.common.limits import MAX_SITE_INVITATIONS_A_DAY
from games.mail import suppression
from games.members.models import LIFETIME, SiteInvitation
from games.web import personal_data
from tests.factories import MatchFactory, PlayerFactory
from tests.games.members.conftest import ADMIN_PAGE, browser_of, link_in

ANN = "ann@example.org"


@pytest.fixture
def letter(post, close, desk):
    close()
    desk(invitees=f"Ann Lee <{ANN}>")
    return post.one()


def test_an_invitation_is_accepted_with_one_press_and_works_once(letter, client, desk):
    assert letter.headline == "Olga invites you to join Spyhop."
    assert 'value="Ann Lee"' in client.get(link_in(letter)).text
    assert owner_of(ANN) is None

    lobby = client.post(link_in(letter), {"name": "Ann Lee"}, follow=True)
    again = Client().post(link_in(letter), {"name": "Thief"}, follow=True)

    assert "Welcome, Ann Lee!" in lobby.text
    assert not owner_of(ANN).has_usable_password()
    assert "accepted already" in again.text and "Ann" not in again.text
    assert "Joined as Ann Lee" in desk(invitees=ANN)


def test_a_name_that_is_taken_is_refused_and_a_password_is_kept(letter, client):
    refused = client.post(link_in(letter), {"name": "olga"})
    client.post(link_in(letter), {"name": "Ann", "password": "tall ships at sea"})

    assert "Another player already has this name." in refused.text
    assert owner_of(ANN).check_password("tall ships at sea")


def test_an_invitation_is_accepted_or_declined_by_a_reply(letter, post, desk):
    assert post.answer(letter, "join").headline.startswith("Welcome! You play as Ann Lee.")
    assert "member already" in post.answer(letter, "decline").text
    desk(invitees="bo@example.org")
    bos = post.one()

    assert post.answer(bos, "decline").headline == "You have declined."
    assert "no longer works" in post.answer(bos, "join").text
    assert owner_of("bo@example.org") is None
    desk(invitees="bo@example.org")
    assert post.answer(post.one(), "join").headline.startswith("Welcome! You play as Player ")


@pytest.mark.parametrize("keeps", [True, False])
def test_a_guest_from_the_open_site_may_keep_their_matches(letter, ben, keeps):
    guest = add_guest("Pip")
    match, client = MatchFactory(players=[guest, ben.player]), browser_of(guest)
    assert "no longer has guests" in client.get("/", follow=True).text

    client.post(link_in(letter), {"name": "Ann"} | ({"keeps_guest": "on"} if keeps else {}))

    assert (owner_of(ANN) == guest) == keeps
    assert client.get(f"/matches/{match.id}/").status_code == 200


def test_a_pasted_list_invites_each_address_once_and_says_who_was_left_out(post, desk, ana):
    suppression.refuse_invitations("no@example.org")

    page = desk(
        invitees=f"Ann Lee\tANN@example.org\r\n{ANN}, bo@example.org; no@example.org\r\n"
        f"{ana.player.email}"
    )

    assert sorted(letter.to for letter in post.collect()) == [ANN, "bo@example.org"]
    assert f"Already has an account, so not invited: {ana.player.email}." in page
    assert "no more invitations, so not invited: no@example.org." in page


def test_a_list_with_a_mistake_sends_nothing_and_stays_typed(post, desk):
    page = desk(invitees=f"{ANN}\nbo@example")

    assert "Line 2:" in page and f"{ANN}\nbo@example</textarea>" in page
    assert post.collect() == []


def test_a_list_over_the_days_limit_sends_nothing(desk, olga):
    earlier = (f"m{n}@example.org" for n in range(MAX_SITE_INVITATIONS_A_DAY - 1))
    SiteInvitation.objects.bulk_create(SiteInvitation(address=a, inviter=olga) for a in earlier)

    page = desk(invitees=f"{ANN}\nbo@example.org")

    assert "the limit is 1000 a day" in page
    assert not SiteInvitation.objects.filter(address=ANN).exists()


def test_an_expired_invitation_works_again_once_it_is_sent_again(letter, post, desk, client):
    post.collect(LIFETIME.total_seconds())
    assert client.post(link_in(letter), {"name": "Ann"}).status_code == 404

    desk(resend=SiteInvitation.objects.get().pk)

    assert link_in(post.one()) == link_in(letter)
    assert 'value="Ann Lee"' in client.get(link_in(letter)).text


def test_revoking_stops_the_link_and_any_mail_that_has_not_gone(letter, post, desk, client):
    number = SiteInvitation.objects.get().pk
    desk(resend=number)

    desk(revoke=number)

    assert post.collect() == []
    assert client.post(link_in(letter), {"name": "Ann"}).status_code == 404
    assert "revoked meanwhile" in desk(revoke=number)


def test_an_organiser_has_only_their_own_invitations_and_staff_have_all(letter, ana):
    other, staff = (browser_of(PlayerFactory(**{r: True})) for r in ("is_organiser", "is_staff"))
    number = SiteInvitation.objects.get().pk

    other.post(ADMIN_PAGE, {"revoke": number})
    browser_of(ana.player).post(ADMIN_PAGE, {"invitees": "bo@example.org"})

    assert f"<h3>{ANN}" not in other.get(ADMIN_PAGE).text
    assert "another organiser" in other.post(ADMIN_PAGE, {"invitees": ANN}, follow=True).text
    assert f"<h3>{ANN}" in staff.get(ADMIN_PAGE).text and ADMIN_PAGE in other.get("/admin/").text
    assert SiteInvitation.objects.get().inviter.username == "Olga"


def test_an_invitation_makes_one_account_even_if_its_member_moves(letter, client, post, desk):
    client.post(link_in(letter), {"name": "Ann"})
    set_address(owner_of(ANN), "new@example.org")
    desk(invitees=ANN)

    Client().post(link_in(letter), {"name": "Second"})

    assert not Player.objects.filter(username="Second").exists()
    assert link_in(post.one()) != link_in(letter)


def test_invitations_are_downloaded_and_deleted_with_an_account(letter, client, olga, desk):
    client.post(link_in(letter), {"name": "Ann"})
    desk(invitees="bo@example.org")

    [accepted] = personal_data.export_data(owner_of(ANN))["invitations_accepted"]
    personal_data.delete(owner_of(ANN))
    sent = personal_data.export_data(olga)["invitations_sent"]
    personal_data.delete(olga)

    assert (accepted["address"], accepted["name"]) == (ANN, "Ann Lee")
    assert [one["address"] for one in sent] == ["bo@example.org"]
    assert not SiteInvitation.objects.exists()
