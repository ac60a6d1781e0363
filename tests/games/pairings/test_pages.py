"""Entering a table's code on the match's page, and the address that the table shows."""

from django.test import Client

from accounts.players import add_guest
from games.matches.play import seating
from tests.factories import MatchFactory
from tests.games.members.conftest import browser_of
from tests.games.pairings.tables import bearing, collect
from tests.games.web.double_submit.forms import Browser

APPROVE = "Let this table play my seat"


def test_a_guest_is_warned_pairs_and_revokes_on_the_match_page(visitor):
    guest = add_guest("Pip")
    match, codes = MatchFactory(players=[guest, "bot:random"]), visitor.post("pairings/")
    page, browser = f"/matches/{match.id}/", Browser(guest)
    assert "host will be able to see your hand and move for you" in browser_of(guest).get(page).text
    assert APPROVE not in Client().get(page).text

    browser.press(page, APPROVE, code=codes["user_code"].lower())
    table = bearing(collect(codes)["token"])
    assert table.read(match)["you"]["seat"] == 0

    browser.press(page, "Revoke")
    table.read(match, status=401)
    assert "Revoke<" not in browser_of(guest).get(page).text


def test_a_wrong_code_is_kept_in_its_box_with_the_reason(ana):
    match = MatchFactory(players=[ana.player, "bot:random"])

    page = browser_of(ana.player).post(f"/matches/{match.id}/pairings/", {"code": "bbbb cccc"})

    assert page.status_code == 400
    assert 'value="bbbb cccc"' in page.text and "No table is showing that code" in page.text


def test_the_tables_address_leads_to_the_form_and_approves_nothing(ana, ben, visitor):
    codes, browser = visitor.post("pairings/"), browser_of(ana.player)
    address = codes["verification_uri_complete"]
    assert f"?next=/pair/%3Fcode%3D{codes['user_code']}" in Client().get(address).text
    assert "You have no seat" in browser.get("/pair").text

    first = MatchFactory(players=[ana.player, ben.player])
    assert f'value="{codes["user_code"]}"' in browser.get(address, follow=True).text

    second, ended = (MatchFactory(players=[ana.player, ben.player]) for _ in "ab")
    seating.resign(ended.id, ben.player)
    listed = browser.get(address).text
    links = [f"/matches/{m.id}/pairings/?code={codes['user_code']}" for m in (first, second, ended)]
    assert [link in listed for link in links] == [True, True, False]
    assert "This match is over" in browser.get(links[2]).text
    assert collect(codes, 400)["code"] == "authorization_pending"
