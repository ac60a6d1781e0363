"""Programs are rated on a list of their own, and no mark changes an earlier rating."""

import pytest

from games.tournaments.models import Rating
from games.tournaments.ratings import updating
from games.web import personal_data
from tests.games.tournaments.ratings.test_ratings import RATED, beats, board

PROGRAM, PERSON = {"is_program": True}, {"is_program": False}


@pytest.fixture(autouse=True)
def _rebuild_agrees(days):
    yield
    assert updating.rebuild(check_only=True) == []


def programs(api):
    listed = api.get("games/free-willy/ratings/?among=Programs")["results"]
    return [(row["player"], row["played"]) for row in listed]


def skills(api):
    updating.catch_up()
    return list(Rating.objects.filter(player=api.player).order_by("played").values_list("mu"))


def test_a_match_with_a_program_moves_only_the_programs_rating(ana, ben, cy):
    ben.put("me/program/", PROGRAM)
    cy.put("me/program/", PROGRAM)
    beats(ben, ana, **RATED)
    beats(ben, cy, **RATED)
    updating.catch_up()

    assert (board(ana), programs(ana)) == ([], [("ben", 2), ("cy", 1)])
    assert "ben [program]" in ana.client.get("/ratings/free-willy/?programs").text
    assert "/players/ben/" not in ana.client.get("/ratings/free-willy/").text
    assert "Rank 2 among programs" in ana.client.get("/players/cy/").text


def test_people_at_a_programs_table_are_rated_as_if_it_were_not_there(days, ana, ben, cy):
    beats(ana, ben, **RATED)
    alone = skills(ana), skills(ben)
    cy.put("me/program/", PROGRAM)
    race = cy.create(["cy", "ana", "ben"], **RATED)
    for api in (ana, ben):
        api.act(race, "join")
    days.skip(1)
    ben.act(race, "resign")
    ana.act(race, "resign")

    assert skills(ana)[1] > alone[0][0] and skills(ben)[1] < alone[1][0]
    assert programs(ana) == [("cy", 1)]


def test_marking_keeps_earlier_results_and_those_of_matches_in_play(days, ana, ben):
    beats(ben, ana, **RATED)
    before = skills(ana), skills(ben)
    losing = ana.create(["ana", "ben"], **RATED)
    ben.act(losing, "join")
    days.skip(1)

    ben.put("me/program/", PROGRAM)
    assert (skills(ana), skills(ben)) == before
    ana.act(losing, "resign")

    assert skills(ana)[1] < before[0][0]
    assert (board(ana), programs(ana)) == ([("ana", 2)], [("ben", 2)])
    ben.put("me/program/", PERSON)
    assert (board(ana), programs(ana)) == ([("ben", 2), ("ana", 2)], [])


def test_the_mark_is_permanent_once_a_rated_match_starts_and_outlasts_the_account(days, ana, ben):
    match = ana.create(["ana", "open"], **RATED)
    days.skip(1)
    assert not ben.put("me/program/", PROGRAM)["is_permanent"]
    ben.act(match, "join")
    days.skip(1)

    assert ben.put("me/program/", PROGRAM)["is_permanent"]
    assert ben.put("me/program/", PERSON, 409)["code"] == "rated_as_program"
    ben.player.refresh_from_db()
    personal_data.delete(ben.player)
    assert (skills(ana), len(skills(ben))) == ([], 1)
