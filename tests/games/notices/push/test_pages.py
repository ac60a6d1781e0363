"""The manifest, the count of matches that wait, and the link to the next one."""

import io

import lxml.html
from PIL import Image

from games.notices.waiting import waiting_matches
from tests.games.web.double_submit.forms import Browser
from tests.passing_time import DAY


def test_the_manifest_names_icons_that_exist_at_their_sizes(client, db):
    page = client.get("/")
    [address] = lxml.html.fromstring(page.text).xpath("//link[@rel='manifest']/@href")
    manifest = client.get(address).json()

    assert "manifest-src 'self'" in page["Content-Security-Policy"]
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO(client.get(icon["src"]).getvalue()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]


def test_turns_and_invitations_count_once_each_with_a_running_clock_first(
    new_hunt, days, ana, ben, django_assert_num_queries
):
    oldest = new_hunt(ana.player)
    days.skip(1)
    shared_screen = ana.create(["ana", "ana"])
    timed = new_hunt(ana.player, clock={"turn_seconds": DAY})
    days.skip(1)
    by_name, by_address = ben.create(["ben", "ana"]), ben.create(["ben", ana.player.email])
    ana.move(new_hunt(ana.player), "start f2")

    with django_assert_num_queries(2):
        found = waiting_matches(ana.player.pk)

    others = [match["id"] for match in (shared_screen, by_name, by_address)]
    assert found == [timed.id, oldest.id, *others]


def test_every_page_has_the_count_in_its_title(new_hunt, ana, client):
    browser, match = Browser(ana.player), new_hunt(ana.player)
    new_hunt(ana.player)

    for path in ("/", "/settings/", "/ratings/", f"/matches/{match.id}/", "/no-such-page/"):
        assert "<title>(2) " in browser.get(path).text, path
    assert browser.get("/waiting/").json()["count"] == 2
    assert "<title>(" not in client.get("/").text
    assert client.get("/waiting/").json() == {"count": 0, "first": []}


def test_the_next_match_is_offered_only_after_the_move_and_only_to_its_player(new_hunt, ana, cy):
    first, second = new_hunt(ana.player), new_hunt(ana.player)
    new_hunt(cy.player)

    def next_match(player, match):
        page = lxml.html.fromstring(Browser(player).get(f"/matches/{match.id}/").text)
        return page.xpath("//a[@id='next-link'][not(@hidden)]/@href")

    assert next_match(ana.player, first) == next_match(cy.player, first) == []
    ana.move(first, "start f2")
    assert next_match(ana.player, first) == [f"/matches/{second.id}/"]
    ana.move(second, "start f2")
    assert next_match(ana.player, second) == []
