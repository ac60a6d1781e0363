"""A tournament fixes its variant, states it, and plays it at every table."""

import pytest

from games.matches.store import event_store
from games.tournaments.models import Table, Tournament
from tests.games.mail.conftest import post  # noqa: F401
from tests.games.tournaments.conftest import Event, org  # noqa: F401
from tests.games.variants.conftest import ROUTE
from tests.games.web.double_submit.forms import Browser

ADMIN = "/admin/tournaments/tournament/"
CUP = {"name": "Cup", "game": "white-whale"}


@pytest.fixture
def organiser(org):  # noqa: F811
    return org


def tables():
    states = (event_store.read(table.match_id).state for table in Table.objects.all())
    return sorted((len(one.seats), one.options.hit_points, one.rated) for one in states)


def test_each_table_plays_a_saved_variant_at_its_own_size_and_is_not_rated(organiser, short):
    Event(organiser, 7, variant=short).start()

    assert tables() == [(3, 7, False), (4, 20, False)]


def test_a_built_in_variant_is_rated(organiser, tough):
    Event(organiser, 7, variant=tough).start()

    assert tables() == [(3, 13, True), (4, 27, True)]


def test_the_api_the_page_and_the_invitation_state_it(post, organiser, visitor, short):  # noqa: F811
    body = CUP | {"variant": short.upper(), "entrants": ["ana", "bot:casual", "bot:casual"]}

    cup = organiser.post("tournaments/", body, 201)

    page = visitor.client.get(f"/tournaments/{cup['id']}/").text
    assert cup["variant"] == short and f"/{ROUTE}{short}/" in page
    for text in (page, " ".join(post.one().text.split())):
        assert "Short hunt" in text and "not rated" in text
        assert "Radius: 4 (usually 5). Hit points with 3 seats: 7 (usually 10)." in text


def test_a_variant_that_cannot_seat_every_table_is_refused(organiser):
    for_four = organiser.post(ROUTE, {"name": "Four", "seat_counts": [4]}, 201)["id"]

    refusal = organiser.post("tournaments/", CUP | {"variant": for_four}, 400)

    assert "tables may have 3 or 4" in refusal["detail"] and not Tournament.objects.exists()


def test_an_organiser_takes_someone_elses_variant_from_its_page_to_the_form(organiser, short):
    browser, form = Browser(organiser.player), f"{ADMIN}add/?game=white-whale&variant={short}"
    assert form.replace("&", "&amp;") in browser.get(f"/{ROUTE}{short}/").text

    refused = browser.press(form, "Save", name="Cup", game="free-willy")
    browser.press(form, "Save", name="Cup")

    assert "is for White Whale, not Free Willy" in refused.text
    assert Tournament.objects.get().variant == short


def test_changing_the_game_of_a_draft_does_not_keep_another_games_variant(organiser, short):
    draft = Event(organiser, 0, variant=short).row

    page = Browser(organiser.player).press(f"{ADMIN}{draft.pk}/change/", "Save", game="free-willy")

    assert "is for White Whale, not Free Willy" in page.text


def test_the_announcement_fixes_it(organiser, short):
    cup = organiser.post("tournaments/", CUP | {"variant": short}, 201)
    form = Browser(organiser.player).fill(f"{ADMIN}{cup['id']}/change/", "Save", name="Plate")
    form.data["variant"] = "standard"

    form.send()

    assert Tournament.objects.values_list("name", "variant").get() == ("Plate", short)
