import re
from email import message_from_bytes

import pytest
from django.apps import apps
from django.core import mail
from django.test import Client

from accounts.credentials import issue_sign_in_link
from accounts.models import Player
from games.engine.contract.events import Clock
from games.engine.match import leaving
from games.engine.match.record import read_record, verify
from games.matches.store import write_path
from games.matches.store.rebuild import rebuild_all
from games.titles import find_title
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory
from tests.passing_time import DAY

PASSWORD = "tall ships at sea"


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
    settings.EMAIL_BACKEND, settings.SPYHOP_HOME = (
        "games.mail.outbound.outbox_backend.OutboxBackend",
        tmp_path,
    )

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
    statuses = [match["status"] for match in ben.get("matches/")["results"]]
    assert sorted(statuses) == ["cancelled", "finished", "open"]
    assert not any(finding for _, finding in rebuild_all(check_only=True))


@pytest.mark.parametrize("invited_as", ["name", "address", "seated"])
def test_deleting_an_account_opens_its_seat_in_a_match_that_has_not_started(
    ana, ben, cy, browser_of, invited_as
):
    seat = ana.player.email if invited_as == "address" else "ana"
    match = ben.create(["ben", seat, "open"])["id"]
    if invited_as == "seated":
        ana.post(f"matches/{match}/join/", {})

    browser_of(ana).post("/settings/delete/", {"name": "ana"})

    left = ben.get(f"matches/{match}/")
    assert [seat["player"] for seat in left["seats"]] == ["ben", "open", "open"]
    assert "so the seat is open" in ben.get(f"matches/{match}/events/")["results"][-1]["text"]
    # The seat is no longer reserved, so giving it back calls nothing off.
    cy.post(f"matches/{match}/join/", {})
    assert cy.post(f"matches/{match}/decline/", {})["status"] == "open"
    assert not any(finding for _, finding in rebuild_all(check_only=True))


def test_a_match_outlives_its_creator_if_others_have_joined_and_its_record_is_true(
    ana, ben, cy, browser_of
):
    match = ana.create(["ana", "ben", "ana"], names=[None, None, "Little Zelda"])["id"]
    other = ana.create(["ana", "ben", "open"], names=["Little Zelda", None, None])["id"]
    ben.post(f"matches/{other}/join/", {})

    browser_of(ana).post("/settings/delete/", {"name": "ana"})

    assert ben.get(f"matches/{match}/")["status"] == "cancelled"
    assert "Zelda" not in str(ben.get("matches/"))
    for player in (cy, Api(PlayerFactory())):
        player.post(f"matches/{other}/join/", {})
    for player in (ben, cy):
        player.post(f"matches/{other}/resign/", {})
    assert verify(find_title("free-willy"), read_record(ben.get(f"matches/{other}/record/")))


def test_the_holiday_form_says_what_is_booked_and_that_a_request_replaces_it(ana, browser_of, days):
    browser = browser_of(ana)
    assert "You have 30 days left" in browser.get("/settings/").text

    page = browser.post("/settings/", {"days": 10}, follow=True).text
    assert "After that you have 20 days left" in page

    page = browser.post("/settings/", {"days": 30}, follow=True).text
    assert "After that you have no days left" in page and "replaces this booking" in page
    assert re.search(r"away until \d+ \w+, \d\d:\d\d UTC", page)

    days.skip(31 * DAY)
    page = browser_of(ana).get("/settings/").text
    assert "You have no days left" in page and "Days away" not in page


@pytest.mark.parametrize(
    ("game", "kinds", "empty"),
    [
        ("white-whale", ["", "me", "bot:casual", "bot:casual"], "the Whale"),
        ("white-whale", ["bot:casual", "", "me", "bot:casual"], "Boat 1"),
        ("white-whale", ["me", "bot:casual"], "Boat 2"),
        ("free-willy", ["bot:casual", "", "me"], "White shell"),
    ],
)
def test_a_gap_among_the_seats_is_refused_and_gives_nobody_another_role(
    db, client, game, kinds, empty
):
    form = {"name": "Dot", "seating": "listed", "visibility": "public"}
    form |= {f"seat{number}": kind for number, kind in enumerate(kinds)}

    page = client.post(f"/games/{game}/new/", form).text

    assert f"choose a player or a bot for {empty}.".lower() in page.lower()
    assert not Player.objects.exists()


def test_a_players_own_the_keeps_its_capital_and_a_titles_does_not(ana, ben, client):
    kraken = PlayerFactory(username="The Kraken")
    race = MatchFactory(players=[kraken, PlayerFactory(username="The Kraken Too")])
    hunt = MatchFactory(game="white-whale", players=[kraken, ana.player, ben.player])

    assert "Waiting for The Kraken" in client.get(f"/matches/{race.id}/").text
    assert "for the Whale (The Kraken)" in client.get(f"/matches/{hunt.id}/").text


def test_the_inbox_leaves_out_a_turn_that_a_stand_in_has_taken_over(ana, ben, days):
    match = MatchFactory(players=[ana.player, ben.player], clock=Clock(60))
    (seat,) = ana.read(match)["waiting_on"]
    late = (ana, ben)[seat]
    assert [one["id"] for one in late.get("inbox/")["results"]] == [match.id]

    write_path.change(match.id, lambda stored, draft: leaving.time_out(draft, seat))

    assert late.read(match)["waiting_on"] == [seat]
    assert late.get("inbox/")["results"] == []
