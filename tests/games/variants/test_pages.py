"""A variant's page, the list, and choosing one on a form."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.matches.models import Match
from games.matches.store import event_store
from tests.games.mail.conftest import post  # noqa: F401
from tests.games.variants.conftest import ROUTE
from tests.games.web.double_submit.forms import Browser

NEW = "/games/white-whale/new/"


def only_match():
    return event_store.read(Match.objects.get().id)


def test_the_page_says_what_differs_at_each_number_of_seats(short):
    page = Client().get(f"/{ROUTE}{short}/").text

    three, four = page.split("What differs with ")[1:]
    assert "7 (usually 10)" in three and "Hit points" not in four
    assert "4 (usually 5)" in three and "4 (usually 5)" in four
    assert "not rated" in page and "Take it off my list" not in page


def test_a_link_to_no_variant_is_not_found(short):
    for path in (f"/{ROUTE}nope/", f"/games/free-willy/variants/{short}/", f"{NEW}?variant=nope"):
        assert Client().get(path).status_code == 404


def test_a_stranger_plays_a_bot_from_the_page(short):
    Browser().press(f"/{ROUTE}{short}/", "Play a bot now")

    assert (only_match().state.variant, only_match().state.options.hit_points) == (short, 7)


def test_the_owner_takes_it_off_their_list(ana, short):
    client = Client()
    client.force_login(ana.player)
    assert short in client.get(f"/{ROUTE}").text and short not in Client().get(f"/{ROUTE}").text

    assert Client().post(f"/{ROUTE}{short}/unlist/").status_code == 403
    client.post(f"/{ROUTE}{short}/unlist/")

    assert short not in client.get(f"/{ROUTE}").text
    assert client.get(f"/{ROUTE}{short}/").status_code == 200


def test_the_form_plays_the_variant_of_a_link_and_says_that_it_is_not_rated(ben, short):
    assert "Short hunt (not rated)" in Client().get(f"{NEW}?variant={short}").text

    Browser(ben.player).press(f"{NEW}?variant={short}", "Create the match")

    assert (only_match().state.variant, only_match().state.options.radius) == (short, 4)


def test_the_form_does_not_drop_changed_rules_for_a_variant(ana, short):
    answer = Browser(ana.player).press(NEW, "Create the match", variant=short, radius="3")

    assert "You chose a variant and also changed the rules" in answer.text
    assert not Match.objects.exists()


@pytest.mark.parametrize("page", ["/", "/matches/{}/", "/matches/{}/join/"])
def test_a_match_shows_its_variants_name_as_text(ana, page):
    id = ana.post(ROUTE, {"name": "<i>Ours"}, 201)["id"]
    match = ana.create(["ana", "open", "open"], "white-whale", variant=id)

    text = Client().get(page.format(match["id"])).text

    assert "&lt;i&gt;Ours" in text and "<i>Ours" not in text


def test_an_invitation_names_the_variant(post, ana, ben, short):  # noqa: F811
    ana.create(["ana", "ben", "open"], "white-whale", variant=short)

    [invitation] = post.collect()

    assert 'It uses the variant "Short hunt".' in " ".join(invitation.text.split())


def test_the_export_page_keeps_the_variant_in_its_menu_and_its_links(short):
    page = Client().get(f"/games/white-whale/exports/?variant={short}").text

    assert f'<option value="{short}" selected>Short hunt' in page
    assert f"preview.png?variant={short}" in page


def test_a_list_of_matches_names_all_its_variants_in_one_query(ana, short, tough):
    other = ana.post(ROUTE, {"name": "Wide sea", "options": {"radius": 6}}, 201)["id"]
    for variant in (short, short, other, tough, "standard"):
        body = {"game": "white-whale", "seats": ["ana", "open", "open"], "variant": variant}
        ana.post("matches/", body, 201)

    with CaptureQueriesContext(connection) as queries:
        page = Client().get("/").text

    names = ("Short hunt", "Wide sea", "Tough Whale", "Standard")
    assert [page.count(f"(<bdi>{name}</bdi>)") for name in names] == [2, 1, 1, 1]
    assert sum("savedvariant" in query["sql"] for query in queries) == 1
