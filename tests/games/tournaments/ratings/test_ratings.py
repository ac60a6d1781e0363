"""Which results are rated, and that each counts once."""

import re

import pytest
from openskill.models import PlackettLuce

from games.matches.models import Match
from games.matches.store import event_store
from games.tournaments.models import Rating, Ruling, Table
from games.tournaments.ratings import updating
from games.tournaments.ratings.follower import RATINGS
from games.tournaments.running import entries, rulings
from games.tournaments.running.entries import Candidate
from tests.api import Api
from tests.factories import PlayerFactory

RATED = {"rated": True, "seating": "random", "clock": {"turn_seconds": 3600}}


def beats(winner, loser, **settings):
    match = winner.create([str(winner.player), "open"], **settings)
    loser.act(match, "join")
    return loser.act(match, "resign")


def board(api, game="free-willy"):
    return [(row["player"], row["played"]) for row in api.get(f"games/{game}/ratings/")["results"]]


def test_rated_results_move_ratings_in_the_order_that_they_finished(days, ana, ben, cy):
    model = PlackettLuce()
    skills = {api: model.rating() for api in (ana, ben, cy)}
    beats(ana, cy)
    for winner, loser in ((ana, ben), (ben, cy), (ana, cy)):
        days.skip(1)
        beats(winner, loser, **RATED)
        [skills[winner]], [skills[loser]] = model.rate([[skills[winner]], [skills[loser]]])

    updating.catch_up()

    shown = {
        row["player"]: row["rating"] for row in ana.get("games/free-willy/ratings/")["results"]
    }
    due = {str(api.player): max(0, one.ordinal()) for api, one in skills.items()}
    assert shown == pytest.approx(due)
    assert (board(ana), board(ana, "white-whale")) == ([("ana", 2), ("ben", 2), ("cy", 2)], [])
    assert ana.client.get("/players/ben/").text.count("<polyline") == 1


def test_equal_ratings_share_a_rank_on_every_page_and_none_is_below_zero(ana, ben, cy, monkeypatch):
    dee, ed = (Api(PlayerFactory(username=name)) for name in ("dee", "ed"))
    for winner, loser in ((ana, ben), (cy, dee), (ana, ed)):
        beats(winner, loser, **RATED)
    updating.catch_up()
    # They differ only in a place that no page prints.
    for api, shown in ((ana, 3.44), (cy, 3.36)):
        Rating.objects.filter(player=api.player, is_latest=True).update(shown=shown)
    monkeypatch.setattr("games.tournaments.rest.paging.PAGE", 1)

    rows = [ana.get(f"games/free-willy/ratings/?skip={n}")["results"][0] for n in range(5)]
    page = ana.client.get("/ratings/free-willy/").text

    assert [(row["rank"], row["rating"]) for row in rows] == [(1, 3.44), (1, 3.36), *[(3, 0)] * 3]
    printed = re.findall(r"<tr><td>(\d+)</td>.*?<td>(.*?)</td>", page)
    assert printed == [("1", "3.4")] * 2 + [("3", "0.0")] * 3
    for name, rating, rank in (("cy", "3.4", 1), ("ed", "0.0", 3), ("ben", "0.0", 3)):
        profile = ana.client.get(f"/players/{name}/").text
        assert f"Free Willy: {rating}<" in profile and f">Rank {rank}<" in profile


def test_an_end_that_is_handled_twice_or_late_counts_once_and_rebuild_agrees(days, ana, ben):
    first = beats(ana, ben, **RATED)
    days.skip(1)
    beats(ben, ana, **RATED)
    assert updating.rebuild(check_only=True) == []
    updating.catch_up()
    once = list(Rating.objects.order_by("player", "played").values_list("mu", "sigma", "is_latest"))

    RATINGS.add_news(Match.objects.filter(id=first["id"]))
    updating.catch_up()

    assert updating.rebuild(check_only=True) == []
    Rating.objects.filter(played=1).update(mu=99)
    assert [updating.rebuild(check_only=only) for only in (True, False, True)] == [
        ["Free Willy"]
    ] * 2 + [[]]
    assert (
        list(Rating.objects.order_by("player", "played").values_list("mu", "sigma", "is_latest"))
        == once
    )


def test_a_result_that_fails_holds_up_no_other_and_later_counts_in_its_place(
    days, ana, ben, cy, monkeypatch, caplog
):
    broken = beats(ana, ben, **RATED)
    days.skip(1)
    beats(ben, cy, **RATED)
    read = event_store.read
    with monkeypatch.context() as patch:
        patch.setattr(event_store, "read", lambda one: 1 / 0 if one == broken["id"] else read(one))
        updating.catch_up()
        updating.catch_up()

    assert board(ana) == [("ben", 1), ("cy", 1)]
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    days.skip(60)
    updating.catch_up()
    assert Rating.objects.get(player=ben.player, played=1).match_id == broken["id"]
    assert (list(RATINGS.unhandled()), updating.rebuild(check_only=True)) == ([], [])


def test_a_ruling_moves_ratings_and_its_undoing_moves_them_back(event, visitor):
    cup = event(3).start()
    cup.settle(lambda seat, entrant: 1 if seat == 0 else 2)
    updating.catch_up()
    table = Table.objects.get()
    whale = cup.results.name_of(table.seats[0])
    assert board(visitor, "white-whale")[0] == (whale, 1)

    rulings.rule_result(table, [2, 1, 1], "On appeal", cup.by)
    updating.catch_up()
    assert board(visitor, "white-whale")[-1] == (whale, 1)
    for ruling in Ruling.objects.all():
        rulings.undo(ruling, "Void", cup.by)
    updating.catch_up()

    assert board(visitor, "white-whale") == updating.rebuild(check_only=True) == []


def test_bots_have_no_rating_and_beating_them_alone_earns_none(event, visitor):
    for people in (1, 2):
        cup = event(people, game="free-willy")
        entries.enter(cup.row, [Candidate(bot="random")] * 2, cup.by)
        cup.start().settle()
        updating.catch_up()

        assert len(board(visitor)) == (0 if people == 1 else 2)


@pytest.mark.parametrize(
    ("change", "need"),
    [
        ({"clock": None}, "a clock"),
        ({"seating": "listed"}, "random seating"),
        ({"seats": ["ana", "bot:casual", "open"]}, "a different person in each seat"),
        ({"seats": ["ana", "unproved", "open"]}, "players with verified addresses"),
        ({"options": {"radius": 4}}, "the default options or a built-in variant"),
    ],
)
def test_a_rated_match_has_conditions(ana, change, need):
    PlayerFactory(username="unproved", address__verified=False)
    body = {"game": "white-whale", "seats": ["ana", "open", "open"], **RATED} | change

    assert ana.post("matches/", body, 400)["errors"] == {"rated": [f"A rated match needs {need}."]}


def test_only_a_verified_person_joins_one_and_a_cancelled_one_is_unrated(ana, ben):
    match = ana.create(["ana", "open"], **RATED)
    unproved = Api(PlayerFactory(address__verified=False))
    assert unproved.act(match, "join", 403)["code"] == "not_verified"
    ben.act(match, "join")

    for player in (ana, ben):
        player.act(match, "cancel")
    updating.catch_up()

    assert (board(ana), RATINGS.unhandled().count()) == ([], 0)
