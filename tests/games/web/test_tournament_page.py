"""A tournament's public page: an entrant's own matches, and rounds or pages that do not exist."""

import re

import pytest
from django.test import Client, RequestFactory

from games.common.paging import requested_page
from games.tournaments.running import drafts
from games.tournaments.running.rulings import rule_result
from tests.games.tournaments.conftest import event, org, work  # noqa: F401

# ruff: noqa: F811


def buttons(browser, cup):
    page = browser.get(cup.row.get_absolute_url()).text
    return re.findall(r'class="button( primary)?" href="/matches/\w+/">(.+?) <small>(.+?)<', page)


def test_a_knockouts_buttons_say_which_match_the_side_and_how_it_stands(event, browser_of):
    cup = event(3, format="knockout").start()
    first, second, third = cup.unfinished()
    own = cup.api_of(first.seats[0])
    browser = browser_of(own)
    rule_result(second, [1, 2, 2], "The boats never came", cup.by)
    whale = cup.api_of(third.seats[0]).player.username

    assert buttons(browser, cup) == [
        (" primary", "Your match in round 1 (1 of 3)", "As the Whale · Your turn"),
        ("", "Your match in round 1 (2 of 3)", "As one of the boats · You lost, by a ruling"),
        (
            "",
            "Your match in round 1 (3 of 3)",
            f"As one of the boats · Waiting for the Whale ({whale})",
        ),
    ]


def test_a_race_has_no_sides_and_ends_with_a_place(event, browser_of):
    cup = event(3, game="free-willy").start()
    [table] = cup.unfinished()
    cup.settle()

    shown = [buttons(browser_of(cup.api_of(entrant)), cup) for entrant in table.seats[::2]]

    assert shown == [
        [("", "Your match in round 1", "You won, by a ruling")],
        [("", "Your match in round 1", "You took place 3, by a ruling")],
    ]


def test_a_round_that_is_not_published_gets_the_current_one(event, org, browser_of):
    cup = event(3, round_count=3).start()
    cup.settle()
    cup.advance()
    public, desk = cup.row.get_absolute_url(), f"/admin/tournaments/tournament/{cup.row.pk}/"
    cup.settle()
    cup.row.rounds.update(status="finished")
    cup.row.rounds.create(number=3, seating=cup.results.seatings[0])
    assert [one.number for one in drafts.drafts_of(cup.row)] == [3]
    organiser = browser_of(org)

    for asked in ("9", "0", "-1", "two", "1.5", "²", "9" * 5000, "3"):
        page = Client().get(public, {"round": asked}).text
        assert '<h2 id="round">Round 2</h2>' in page and "has no such round so far" in page
        assert "Draft of round 3" in organiser.get(f"{desk}draw/", {"round": asked}).text
    assert [one["number"] for one in org.get(f"{cup.route}rounds/?round=9")["results"]] == [1, 2]
    for asked, number in {"1": 1, " 01 ": 1, "": 2}.items():
        page = Client().get(public, {"round": asked}).text
        assert f'<h2 id="round">Round {number}</h2>' in page and "no such round" not in page


@pytest.mark.parametrize(
    ("asked", "number"), [("2", 2), (" 2 ", 2), ("9", 3), ("0", 1), ("-1", 1), ("x", 1), ("", 1)]
)
def test_a_page_that_does_not_exist_gets_the_nearest(asked, number):
    assert requested_page(RequestFactory().get("/", {"page": asked}), range(5), 2).number == number


def test_a_rest_list_is_empty_past_its_end_and_refuses_what_is_no_place(event, org):
    event(3)

    assert org.get("tournaments/?skip=100") == {"results": [], "next": None}
    for asked in ("-1", "x"):
        assert "skip" in org.get(f"tournaments/?skip={asked}", status=400)["errors"]
