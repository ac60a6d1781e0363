from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.credentials import issue_sign_in_link
from accounts.models import Player, SignInLink, Token
from accounts.players import add_player, find_player
from games.engine.refusals import Refusal
from tests.factories import PlayerFactory


def test_an_added_player_has_a_verified_address_and_no_password(db):
    player = add_player(" Zoe\u0308  O\u2019Hara ", " <Zoe@Example.ORG> ")

    assert player.username == "Zoë O'Hara"
    assert find_player("ZOË o'hara") == player
    assert EmailAddress.objects.get(user=player, verified=True).email == "zoe@example.org"
    assert not player.has_usable_password()


@pytest.mark.parametrize(
    ("name", "email", "why"),
    [
        ("ANA", "new@example.org", "There is already a player called ana."),
        ("ben", "ANA@example.org", "Another player has the address ana@example.org."),
        ("ben", "ben", '"ben" is not a mail address.'),
        ("ben", "a@\udcff.org", "is not a mail address"),
        ("Former player 3", "new@example.org", "deleted account"),
        ("Open", "new@example.org", "means a kind of seat"),
        ("bot:casual", "new@example.org", "holds only letters"),
        ("a@b.org", "new@example.org", "holds only letters"),
        ("<b>", "new@example.org", "holds only letters"),
        ("x" * 41, "new@example.org", "1 to 40 characters"),
        (" ", "new@example.org", "1 to 40 characters"),
    ],
)
def test_a_bad_name_or_address_adds_nobody(db, name, email, why):
    add_player("ana", "ana@example.org")

    with pytest.raises(Refusal, match=why):
        add_player(name, email)

    assert Player.objects.count() == EmailAddress.objects.count() == 1


def test_a_token_is_shown_once_stored_as_a_hash_and_can_be_revoked(ana, ben, client):
    made = ana.post("me/tokens/", {"label": "laptop"}, 201)

    def whoami():
        return client.get("/api/v1/me/", headers={"Authorization": f"bearer  {made['token']}"})

    assert whoami().json()["name"] == "ana"
    assert made["token"][4:] not in str([*Token.objects.values(), ana.get("me/tokens/")])
    assert ben.send("DELETE", f"me/tokens/{made['id']}/").status_code == 404
    assert ana.send("DELETE", f"me/tokens/{made['id']}/").status_code == 204
    assert (whoami().status_code, whoami()["WWW-Authenticate"]) == (401, "Bearer")


def test_the_tokens_of_a_player_who_is_not_active_stop_working(ana):
    Player.objects.update(is_active=False)

    assert ana.get("me/", 401)["code"] == "authentication_failed"


def test_a_birth_date_can_be_set_and_cleared_but_not_be_in_the_future(ana):
    def patch(born):
        return ana.send("PATCH", "me/", {"birth_date": born}).json()

    assert patch("2015-06-01")["birth_date"] == "2015-06-01"
    assert "future" in patch("2999-01-01")["detail"]
    assert patch(None)["birth_date"] is None


def test_a_sign_in_link_works_once_and_only_by_its_button(db, client):
    link = issue_sign_in_link(PlayerFactory(username="ana"))

    assert "Sign in as ana" in client.get(link).text
    assert client.post(link, headers={"Origin": "https://elsewhere.example"}).status_code == 403
    assert "_auth_user_id" not in client.session
    assert client.post(link, headers={"Origin": "http://testserver"}).status_code == 302
    assert "_auth_user_id" in client.session
    assert client.post(link).status_code == 404


def test_a_sign_in_link_expires(db, client):
    link = issue_sign_in_link(PlayerFactory())
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))

    assert client.post(link).status_code == 404


def test_the_admin_shows_a_player_but_no_birth_date_or_token(ana, client):
    Player.objects.update(birth_date="2015-06-01")
    client.force_login(PlayerFactory(is_staff=True, is_superuser=True))

    page = client.get(f"/admin/accounts/player/{ana.player.pk}/change/").text

    assert "delete one to revoke it" in page
    assert "2015" not in page
    assert Token.objects.get().digest not in page
