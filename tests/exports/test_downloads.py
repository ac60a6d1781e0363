"""The files, from the API, the pages and the admin."""

import io
import json
import re
import zipfile
from datetime import timedelta
from urllib.parse import quote, urlencode, urljoin

import pytest
from django.test import Client
from django.utils import timezone
from lxml import html

from exports import hosted_pictures
from exports.formats import FORMATS
from exports.models import Picture
from exports.picture_stores import digest, is_public
from exports.rasterize import MAX_SIDE
from exports.subjects import boxed_with_options
from games.common import limits
from games.engine.scenes.scene import Art
from games.engine.scenes.solids import Solid
from games.matches.store import event_store
from games.titles import TITLES
from games.titles.free_willy.art import kit as race_kit
from tests.api import Api, play_out
from tests.exports.tts.checker.check_save import faults
from tests.exports.tts.saves import CARDS, WHITE_WHALE, cached_as, hand, named, of_kind, picture
from tests.factories import MatchFactory, PlayerFactory
from tests.games.matches.reading.test_secrets import twins
from tests.games.titles.samples import OPTIONS

SITE = "https://games.example.org"
SMALL = quote(json.dumps({"radius": 3}))


@pytest.fixture
def hunt(ana, ben, cy):
    players = [ana.player, ben.player, cy.player]
    return MatchFactory(game="white-whale", players=players, options={"radius": 3})


def unzipped(response):
    assert response.status_code == 200, response.content
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def urls_in(content):
    """Every address with a path, in the script too. The site's own address has none."""
    return set(re.findall(r'"(https?://[^"/]+/[^"\\]+)', content.decode()))


def held(save, colour):
    return [CARDS[card["Nickname"]] for card in hand(save, colour)]


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


@pytest.mark.parametrize("slug", TITLES)
def test_a_mod_holds_the_save_a_thumbnail_and_each_picture_as_anyone_can_fetch_it(
    visitor, settings, slug
):
    settings.SPYHOP_URL = SITE
    response = visitor.send("GET", f"games/{slug}/exports/ttsmod/?seats=3")
    entries = unzipped(response)
    save = entries.pop(f"Mods/Workshop/{slug}-3-seats.json")
    thumbnail = entries.pop(f"Mods/Workshop/{slug}-3-seats.png")

    assert response["Content-Disposition"] == f'attachment; filename="{slug}-3-seats.ttsmod"'
    assert save == visitor.send("GET", f"games/{slug}/exports/tts/?seats=3").content
    assert thumbnail == visitor.send("GET", f"games/{slug}/exports/thumbnail/?seats=3").content
    assert picture(thumbnail).size == (256, 256)
    assert list(faults(json.loads(save))) == []
    assert len(urls_in(save)) > 10
    for url in urls_in(save):
        content = Client().get(url.removeprefix(SITE)).content
        assert url == f"{SITE}/pictures/{digest(content)}{url[-4:]}"
        assert entries.pop(f"Mods/{cached_as(url)}") == content
        assert url.endswith(".obj") or 100 < max(picture(content).size) <= MAX_SIDE
    assert entries == {}
    assert b"cannot fetch" not in save


def test_an_old_saves_pictures_and_meshes_outlive_a_change_of_artwork(visitor, monkeypatch):
    old = unzipped(visitor.send("GET", "games/free-willy/exports/ttsmod/"))
    monkeypatch.setattr(race_kit, "ARROW", Art(200, 200, '<circle r="99"/>'))
    without_claw = Solid(race_kit.solids.vessel().parts[:-1])
    monkeypatch.setattr(race_kit.solids, "vessel", lambda: without_claw)

    new = unzipped(visitor.send("GET", "games/free-willy/exports/ttsmod/"))

    assert len(old.keys() - new.keys()) == len(new.keys() - old.keys()) == 2
    for entries in (old, new):
        for url in urls_in(entries["Mods/Workshop/free-willy-4-seats.json"]):
            name = f"Mods/{cached_as(url)}"
            assert Client().get(url).content == entries[name]


def test_where_friends_cannot_reach_the_pictures_everything_says_so(visitor, settings):
    settings.SPYHOP_URL = "http://192.168.1.20:8000"

    entries = unzipped(visitor.send("GET", "games/free-willy/exports/ttsmod/"))

    save = json.loads(entries["Mods/Workshop/free-willy-4-seats.json"])
    page = Client().get("/games/free-willy/exports/").text
    for text in (entries["README.txt"].decode(), save["TabStates"]["2"]["body"], page):
        assert "192.168.1.20 is not a public address" in text
        assert "Upload All" in text and "--images-url" in text
    assert "See Sharing" in save["Note"]


def test_which_addresses_count_as_public():
    private = "localhost 127.0.0.1 [::1] 10.1.2.3 100.64.0.1 nas a.local a.lan. spyhop.invalid"
    public = "games.example.org 8.8.8.8 [2606:4700::1] ana.github.io local.org"

    assert not any(is_public(f"http://{host}:8000/x") for host in private.split())
    assert all(is_public(f"https://{host}/x") for host in public.split())


def test_a_position_holds_the_callers_hand_and_names_the_players(hunt, ben):
    save = ben.read(hunt, "exports/tts/")

    assert held(save, "Red") == ben.read(hunt)["view"]["boats"][0]["hand"]
    assert "Red: Boat 1 (ben)" in save["Note"]
    assert "stand-ins" in save["TabStates"]["2"]["body"]
    for text in (str(save), signed_in(ben.player).get(f"/matches/{hunt.id}/exports/").text):
        assert "holds all that Red knows" in text
    assert "holds all that" not in str(Api().read(hunt, "exports/tts/"))


def test_a_finished_match_exports_at_every_event_with_nothing_hidden(hunt, ana, ben, cy, visitor):
    play_out(hunt, ana, ben, cy, limit=4)
    ana.act(hunt, "resign")
    last, part_way = visitor.read(hunt)["version"], 0

    for event in range(1, last + 1):
        save, view = (
            visitor.read(hunt, f"exports/tts/?at={event}"),
            visitor.read(hunt, f"?at={event}")["view"],
        )
        assert list(faults(save)) == []
        assert held(save, "White") == (view["whale"]["hand"] if view else [])
        part_way += "part-way" in save["Note"]

    assert 0 < part_way < last
    assert "The match is over." in save["Note"]
    assert visitor.read(hunt, f"exports/tts/?at={last + 1}", 400)["detail"].startswith("at must")


def test_a_match_exports_at_every_event_of_a_race(ana, ben):
    race = MatchFactory(players=[ana.player, ben.player])
    last = play_out(race, ana, ben, limit=2)["version"]

    saves = [ana.read(race, f"exports/tts/?at={event}") for event in range(1, min(last, 20) + 1)]

    assert not any(list(faults(save)) for save in saves)
    assert {json.loads(s["LuaScriptState"])["step"] for s in saves} == {"spin", "roll", "move"}


@pytest.mark.parametrize(("viewer", "secret"), [(0, "card"), (1, "swim"), (None, "card")])
@pytest.mark.any_database
def test_twin_matches_give_the_same_files(db, viewer, secret):
    players = PlayerFactory.create_batch(3)
    staff = PlayerFactory(is_staff=True, is_superuser=True)
    api = Api(staff if viewer is None else players[viewer])
    pair = next(pair for seed in range(9) if (pair := twins(players, viewer, secret, seed)))

    def files(stored):
        here, browser = f"matches/{stored.id}", signed_in(api.player)
        earlier = f"?at={stored.state.version - 1}"
        mods = [
            api.send("GET", f"{here}/exports/ttsmod/"),
            browser.get(f"/{here}/mod.ttsmod{earlier}&eyes=0"),
            signed_in(staff).get(f"/admin/matches/match/{stored.id}/mod.ttsmod"),
        ]
        page = browser.get(f"/{here}/exports/?eyes=all").content
        contents = [content for mod in mods for content in unzipped(mod).values()]
        contents += [page, api.send("GET", f"{here}/exports/preview/").content]
        return [digest(content.replace(stored.id.encode(), b"")) for content in contents]

    one, other = (event_store.insert(draft) for draft in pair)
    assert one.state.position != other.state.position
    assert files(one) == files(other)


def press(browser, page, label, **typed):
    """Fill in the exports page's form and press a button, as a browser with no scripts would."""
    document = html.fromstring(page.text)
    [button] = document.xpath("//button[@form='choices'][.=$label]", label=label)
    fields = dict(document.get_element_by_id("choices").form_values()) | typed
    if button.get("name"):
        fields[button.get("name")] = button.get("value")
    return browser.get(urljoin(page.request["PATH_INFO"], button.get("formaction")), fields)


def test_the_page_downloads_the_position_that_its_form_shows(hunt, ana, ben, cy):
    browser, at = signed_in(ben.player), hunt.state.version
    assert f"/matches/{hunt.id}/exports/" in browser.get(f"/matches/{hunt.id}/").text
    page = browser.get(f"/matches/{hunt.id}/exports/")
    play_out(hunt, ana, ben, cy, limit=2)

    save = press(browser, page, "the bare save")
    earlier = press(browser, page, "Download the mod", at=at - 1)

    assert save["Content-Disposition"].endswith(f'"white-whale-{hunt.id}-event-{at}.json"')
    assert "chooses where to start" in save.json()["Note"]
    assert (
        earlier.content == ben.send("GET", f"matches/{hunt.id}/exports/ttsmod/?at={at - 1}").content
    )
    assert f'src="../preview.png?at={at}&amp;view=seat"' in page.text


@pytest.mark.parametrize(
    ("label", "route", "typed"),
    [
        ("Download the mod", "ttsmod/?", {"seats": 3, "options": '{"hit_points": 7}'}),
        ("the bare save", "tts/?", {"seats": 3, "options": '{"radius": 3}'}),
        ("its thumbnail", "thumbnail/?", {"seats": 3}),
    ],
)
def test_the_page_downloads_the_game_that_its_form_shows(visitor, client, label, route, typed):
    page = client.get("/games/white-whale/exports/")

    file = press(client, page, label, **typed)

    asked = visitor.send("GET", f"games/white-whale/exports/{route}{urlencode(typed)}")
    assert file.status_code == 200 and file.content == asked.content
    assert "white-whale-3-seats" in file["Content-Disposition"]


def test_the_page_downloads_the_variant_that_its_form_shows(ana):
    options = {"radius": 3, "hit_points": 9}
    variant = ana.send(
        "POST", "games/white-whale/variants/", {"name": "Club", "options": options}
    ).json()
    browser = signed_in(ana.player)
    page = browser.get("/games/white-whale/exports/")
    assert f'<option value="{variant["id"]}"' in page.text

    save = press(browser, page, "the bare save", seats=3, variant=variant["id"]).json()

    assert save["SaveName"] == "White Whale for 3: Club"
    assert named(save, "Whale's hit points")["Counter"]["value"] == 9


def test_a_download_with_bad_options_brings_the_form_back_to_be_mended(db, client):
    page = client.get("/games/free-willy/exports/")

    refused = press(client, page, "Letter PDF", seats=2, options="{oops")
    mended = press(client, refused, "Letter PDF", options="")

    assert refused.status_code == 400 and "not valid JSON" in refused.text
    assert "{oops</textarea>" in refused.text
    assert mended["Content-Disposition"].endswith('"free-willy-2-seats-kit.pdf"')
    assert b"612" in re.search(rb"/MediaBox \[.*?\]", mended.content)[0]


def test_a_preview_can_look_from_a_seat(visitor):
    drawn = visitor.send("GET", "games/free-willy/exports/preview/?view=Seat")

    assert picture(drawn.content).size == (1620, 1000)


def test_a_finished_match_can_be_exported_through_one_seats_eyes(hunt, ana):
    ana.act(hunt, "resign")

    def notebook(query):
        return Client().get(f"/matches/{hunt.id}/save.json{query}").json()["TabStates"]["2"]["body"]

    assert "stand-ins" in notebook("?eyes=1") and "stand-ins" not in notebook("")
    assert "eyes=1" in Client().get(f"/matches/{hunt.id}/exports/?eyes=1").text


def test_a_private_match_has_no_files_for_outsiders(ana, ben, cy):
    match = MatchFactory(players=[ana.player, ben.player], visibility="private")

    for kind in FORMATS:
        cy.read(match, f"exports/{kind.route}/", 404)
        assert signed_in(cy.player).get(f"/matches/{match.id}/{kind.page_name}").status_code == 404


def test_staff_who_play_still_download_as_spectators(hunt, ana, ben):
    address = f"/admin/matches/match/{hunt.id}/save.json"
    ana.player.is_staff = ana.player.is_superuser = True
    ana.player.save()
    browser = signed_in(ana.player)

    pages = [browser.get(f"/admin/matches/match/{rest}") for rest in ("", f"{hunt.id}/change/")]

    assert all(hunt.id in page.text and hunt.secret.hex() not in page.text for page in pages)
    assert address in pages[1].text
    assert browser.get(address).json() == Api().read(hunt, "exports/tts/")
    assert browser.get(address).json() != ana.read(hunt, "exports/tts/")
    assert browser.get(address.replace(hunt.id, "nothing")).status_code == 404
    assert [other.get(address).status_code for other in (signed_in(ben.player), Client())] == [
        302
    ] * 2


def test_a_boxed_game_takes_options(visitor):
    options = quote('{"Radius": "3", "hit points": 33, "whale_deck": {"Dive": 9}}')

    save = visitor.get(f"games/White-Whale/exports/tts/?seats=3&options={options}")

    assert named(save, "Whale's hit points")["Counter"]["value"] == 33
    assert len(of_kind(save, "Deck")[0]["DeckIDs"]) == 9


def test_other_options_give_a_mod_another_name():
    asked = [None, {"radius": 5}, {"radius": 4}, {"Radius": "4"}, {"radius": 3}]

    usual, same, small, small_again, smaller = (
        boxed_with_options(WHITE_WHALE, 4, o).stem for o in asked
    )

    assert usual == same == "white-whale-4-seats" and small == small_again
    assert len({usual, small, smaller}) == 3 and re.fullmatch("[a-z0-9-]+", small)


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("seats=2", "White Whale takes 3 or 4 seats, not 2."),
        ("seats=0", "not 0."),
        ("seats=many", "seats: A valid integer is required."),
        ("view=below", "view: It cannot be"),
        ("paper=a3", "paper: It cannot be"),
        ("options=%7B", "options is not valid JSON"),
        ("options=" + quote('{"radius": 9}'), "radius must be a whole number from 3 to 8"),
        ("options=" + "1" * 8001, "no more than 8000 characters"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_query_is_refused_with_its_cause(visitor, query, problem):
    assert problem in visitor.get(f"games/white-whale/exports/ttsmod/?{query}", 400)["detail"]
    for name in ("exports/", "kit.pdf"):
        page = Client().get(f"/games/white-whale/{name}?{query}")
        assert page.status_code == 400 and problem in page.text


def test_bad_options_come_back_in_the_form_as_text(db):
    page = Client().get("/games/free-willy/exports/", {"options": "</textarea><b>"}).text

    assert "&lt;/textarea&gt;&lt;b&gt;</textarea>" in page


def test_new_boards_are_limited_but_those_already_drawn_are_not(visitor, settings, monkeypatch):
    settings.SPYHOP_RATE_LIMIT = True
    monkeypatch.setattr(limits, "_minute", limits._Minute())
    monkeypatch.setattr(limits.time, "time", lambda: 0)
    monkeypatch.setitem(limits.PER_MINUTE, "kits and new boards", 1)
    visitor.get("games/free-willy/exports/tts/")
    kept = Picture.objects.count()

    refused = visitor.get(f"games/white-whale/exports/tts/?options={SMALL}", 429)

    assert "kits and new boards" in refused["detail"] and Picture.objects.count() == kept
    visitor.get("games/free-willy/exports/pdf/", 429)
    visitor.get("games/free-willy/exports/tts/?seats=2")


def test_the_whole_service_draws_only_so_many_pictures_a_day(visitor, settings, monkeypatch):
    visitor.get("games/free-willy/exports/tts/")
    settings.SPYHOP_RATE_LIMIT = True
    monkeypatch.setattr(hosted_pictures, "MOST_PICTURES_A_DAY", Picture.objects.count())
    own_board = quote(json.dumps(OPTIONS["free-willy"]["least"]))

    refused = visitor.get(f"games/free-willy/exports/tts/?options={own_board}", 429)

    assert "spyhop export" in refused["detail"]
    visitor.get("games/free-willy/exports/tts/")
    Picture.objects.update(drawn_at=timezone.now() - timedelta(hours=25))
    visitor.get(f"games/free-willy/exports/tts/?options={own_board}")
