import re
from email import message_from_bytes

import pytest
from django.apps import apps
from django.core import mail
from django.core.cache import cache
from django.test import Client

from accounts.credentials import issue_sign_in_link
from accounts.models import Player
from games.matches.rebuilding import rebuild_all
from tests.factories import MatchFactory

PASSWORD = "tall ships at sea"


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


def type_the_code(client, asked):
    body = mail.outbox[-1].body
    assert "http" not in body
    return client.post(asked.url, {"code": body.split("\n\n")[1].lower()}, follow=True)


def signed_in(client):
    return Player.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_signing_up_needs_the_mailed_code_and_then_the_password_signs_in(db, client):
    form = {"username": "Zoë", "email": "zoe@example.org", "password1": PASSWORD}
    asked = client.post("/accounts/signup/", form)
    assert signed_in(client) is None

    type_the_code(client, asked)

    assert signed_in(client).emailaddress_set.get().verified
    for login in ("ZOË", "Zoe@Example.org"):
        elsewhere = Client()
        elsewhere.post("/accounts/login/", {"login": login, "password": PASSWORD})
        assert signed_in(elsewhere) == signed_in(client)
    assert (
        "already has this name"
        in Client().post("/accounts/signup/", form | {"username": "ZOË"}).text
    )


def test_a_mailed_code_signs_in_and_resets_a_password(ana):
    by_code, by_reset, form = Client(), Client(), {"email": ana.player.email}

    type_the_code(by_code, by_code.post("/accounts/login/code/", form))
    assert signed_in(by_code) == ana.player

    choosing = type_the_code(by_reset, by_reset.post("/accounts/password/reset/", form))
    by_reset.post(choosing.request["PATH_INFO"], {"password1": PASSWORD, "password2": PASSWORD})
    assert signed_in(by_reset).check_password(PASSWORD)


def test_a_guest_keeps_their_account_and_its_matches(db, client):
    table = client.post("/games/free-willy/play/").url
    guest = signed_in(client)

    form = {"name": "Dot", "email": "dot@example.org", "password": PASSWORD}
    type_the_code(client, client.post("/accounts/signup/", form))

    kept = signed_in(client)
    assert (kept.pk, kept.username, kept.email, kept.is_guest) == (
        guest.pk,
        "Dot",
        form["email"],
        False,
    )
    elsewhere = Client()
    elsewhere.post("/accounts/login/", {"login": "dot", "password": PASSWORD})
    assert table in elsewhere.get("/players/Dot/").text
    assert signed_in(elsewhere) == kept


def test_the_first_admins_link_works_only_while_there_is_no_admin(db, client):
    old, link = issue_sign_in_link(None), issue_sign_in_link(None)
    assert client.get(old).status_code == 404
    assert (client.get(link).status_code, Player.objects.count()) == (200, 0)

    client.post(link)

    assert client.get("/admin/").status_code == 200
    assert Client().post(issue_sign_in_link(None)).status_code == 404


def test_with_no_mail_server_each_mail_is_a_file_and_the_terminal_says_where(
    settings, tmp_path, capsys
):
    settings.EMAIL_BACKEND, settings.SPYHOP_HOME = "accounts.outbox.OutboxBackend", tmp_path

    mail.send_mail("Hello", "Body", None, ["ana@example.org"])

    (written,) = (tmp_path / "outbox").iterdir()
    assert message_from_bytes(written.read_bytes())["Subject"] == "Hello"
    assert f"Mail to ana@example.org was written to {written}" in capsys.readouterr().err


def test_settings_change_the_time_zone_and_birth_date_and_make_and_revoke_tokens(ana, browser_of):
    browser = browser_of(ana)
    form = {"save": "", "username": "ana", "time_zone": "Asia/Kolkata", "birth_date": "2015-06-01"}
    browser.post("/settings/", form)

    token = re.search(r"spy_\w+", browser.post("/settings/", {"label": "phone"}).text)[0]

    def me():
        return Client().get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).json()

    assert (me()["time_zone"], me()["birth_date"]) == ("Asia/Kolkata", "2015-06-01")
    assert token not in browser.get("/settings/").text
    browser.post("/settings/", {"revoke": ana.player.tokens.get(label="phone").pk})
    assert me()["code"] == "authentication_failed"


def test_my_data_can_be_downloaded_and_deleted_and_the_matches_remain(ana, ben, browser_of):
    Player.objects.filter(username="ana").update(username="Zelda", name_key="zelda")
    ana.player.refresh_from_db()
    running, browser = MatchFactory(players=[ana.player, ben.player]), browser_of(ana)
    ana.create(["Zelda", "Zelda", "open"], names=[None, "Little Zelda", None])
    ben.create(["ben", "Zelda"])
    ana.act(running, "talk", 201, text="Zelda was here")

    data = browser.get("/settings/data.json").json()
    assert (data["profile"]["email"], len(data["matches"])) == (ana.player.email, 3)
    assert data["messages"][0]["message"]["text"] == "Zelda was here"
    assert "nothing was deleted" in browser.post("/settings/delete/", {"name": "ben"}).text
    browser.post("/settings/delete/", {"name": "zelda"})

    everything = str([list(model.objects.values()) for model in apps.get_models()]).lower()
    assert "zelda" not in everything and ana.player.email not in everything
    assert ana.get("me/", 401) and signed_in(browser) is None
    left = ben.read(running)
    assert (left["result"]["winners"], left["seats"][0]["player"]) == (
        [1],
        f"Former player {ana.player.pk}",
    )
    assert {match["status"] for match in ben.get("matches/")["results"]} == {
        "finished",
        "cancelled",
    }
    assert not any(finding for _, finding in rebuild_all(check_only=True))
