import re
from datetime import time
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.test import Client

from accounts.models import Player
from accounts.players import add_invited_player, update
from accounts.time_zones import place_of
from tests.factories import MatchFactory

ROOT = Path(__file__).parents[2]


def browser_in(zone, player=None):
    browser = Client()
    browser.cookies["spyhop_time_zone"] = zone
    if player:
        browser.force_login(player)
    return browser


def test_a_visitor_sees_the_browsers_zone_and_a_new_guest_gets_it(db):
    MatchFactory()
    browser = browser_in("Asia/Tokyo")

    assert re.search(r"\d\d:\d\d JST", browser.get("/").text)
    browser.post("/games/free-willy/play/")

    assert Player.objects.get(is_guest=True).time_zone == "Asia/Tokyo"


@pytest.mark.parametrize("chosen", ["UTC", "Europe/Paris"])
def test_a_zone_that_the_player_chose_is_never_replaced(ana, ben, chosen):
    ana.send("PATCH", "me/", {"time_zone": chosen})
    form = {"save": "", "username": "ben", "time_zone": chosen}
    browser_in("UTC", ben.player).post("/settings/", form)

    for api in (ana, ben):
        browser_in("Asia/Tokyo", api.player).get("/")

        assert api.get("me/")["time_zone"] == chosen


def test_only_a_real_zone_replaces_the_guess_made_for_someone_invited(ana):
    update(ana.player, time_zone="Europe/Paris")
    gran = add_invited_player("gran@example.org", "Gran", name_on_mail="", inviter=ana.player.pk)

    def zone_after(said):
        assert browser_in(said, gran).get("/").status_code == 200
        return Player.objects.get(pk=gran.pk).time_zone

    assert {*map(zone_after, ["UTC", "undefined", "../x", "", "asia/tokyo"])} == {"Europe/Paris"}
    assert zone_after("Asia/Calcutta") == zone_after("Asia/Tokyo") == "Asia/Calcutta"


@pytest.mark.parametrize(
    ("typed", "zone", "place"),
    [
        ("Etc/UTC", "Etc/UTC", "UTC"),
        ("cet", "CET", "CET"),
        ("EST5EDT", "EST5EDT", "EST5EDT"),
        ("Etc/GMT+5", "Etc/GMT+5", "UTC-5"),
        ("Etc/GMT-5", "Etc/GMT-5", "UTC+5"),
        ("UTC+2", "Etc/GMT-2", "UTC+2"),
        ("Singapore", "Asia/Singapore", "Singapore"),
    ],
)
def test_any_zones_name_is_taken_by_the_api_and_the_form(ana, typed, zone, place):
    assert ana.send("PATCH", "me/", {"time_zone": typed}).json()["time_zone"] == zone
    assert place_of(zone) == place

    browser = browser_in("UTC", ana.player)
    assert f'value="{zone}" selected' in browser.get("/settings/").text
    saved = browser.post("/settings/", {"save": "", "username": "ana", "time_zone": zone})
    assert saved.status_code == 302


def test_every_time_of_day_in_a_template_names_its_zone():
    templates = [*ROOT.glob("games/*/templates/**/*.html"), *ROOT.glob("accounts/**/*.html")]
    formats = [
        (template.name, found)
        for template in templates
        for found in re.findall(r"\|(?:date|time):[\"'](.*?)[\"']", template.read_text("utf-8"))
        if "H" in found
    ]

    assert len(formats) > 5
    assert [(name, found) for name, found in formats if not found.endswith(" T")] == []


def test_a_zone_chosen_before_browsers_were_asked_counts_as_the_players_own(ana, ben):
    Player.objects.filter(username="ana").update(time_zone="Europe/Paris")
    migration = import_module("accounts.migrations.0004_keep_chosen_time_zones")

    migration.keep_chosen_time_zones(apps, None)

    for api in (ana, ben):
        browser_in("Asia/Tokyo", api.player).get("/")
    assert [api.get("me/")["time_zone"] for api in (ana, ben)] == ["Europe/Paris", "Asia/Tokyo"]


def test_quiet_hours_that_were_set_in_utc_before_browsers_were_asked_do_not_move(ana):
    Player.objects.update(quiet_from=time(3), quiet_until=time(12))
    migration = import_module("accounts.migrations.0004_keep_chosen_time_zones")

    migration.keep_chosen_time_zones(apps, None)

    browser_in("America/New_York", ana.player).get("/")
    assert ana.get("me/")["time_zone"] == "UTC"
