"""`players/{name}/`: the profile page, for programs."""

from datetime import date

from accounts.players import update
from games.archive import profiles
from games.tournaments.jobs import runner
from games.tournaments.models import Table, Tournament
from games.tournaments.ratings import updating
from games.tournaments.running import entries, lifecycle, rulings
from games.tournaments.running.entries import Candidate
from tests.factories import MatchFactory, PlayerFactory
from tests.games.tournaments.ratings.test_ratings import RATED, beats


def outcomes(api, name):
    results = api.get(f"players/{name}/results/")["results"]
    return [(one["outcome"], one["place"]) for one in results]


def test_a_profile_shows_what_its_page_shows_and_nothing_private(days, ana, ben, visitor):
    update(ana.player, birth_date=date(1961, 7, 23))
    beats(ana, ben, **RATED)
    days.skip(1)
    ana.act(MatchFactory(players=[ana.player, ben.player], visibility="private"), "resign")
    MatchFactory(players=[ana.player, ben.player])
    updating.catch_up()

    profile, page = visitor.get("players/ANA/"), visitor.client.get("/players/ana/").text

    rating = profile["ratings"][0]["rating"]
    assert profile == {
        "name": "ana",
        "is_program": False,
        "is_guest": False,
        "joined": f"{ana.player.date_joined:%Y-%m}",
        "finished": 1,
        "ratings": [
            {"game": "free-willy", "rating": rating, "rank": 1, "played": 1, "history": [rating]}
        ],
    }
    assert rating > 0 and f"Free Willy: {rating}<" in page and "with 1 finished match." in page
    assert outcomes(visitor, "ana") == [("won", 1)]
    assert outcomes(ben, "ana") == [("lost", 2), ("won", 1)]
    visitor.get("players/nobody/", 404)
    visitor.get("players/a%00/results/", 404)


def test_results_are_those_that_stand_after_rulings(ana, ben):
    organiser = PlayerFactory(is_organiser=True)
    cup = Tournament.objects.create(name="Cup", game="free-willy", organiser=organiser)
    entries.enter(cup, [Candidate(player=one.player) for one in (ana, ben)], organiser)
    lifecycle.start(cup, organiser)
    runner.complete(cup)
    table = Table.objects.get()
    ana.act({"id": table.match_id}, "resign")
    assert outcomes(ana, "ana") == [("lost", 2)]

    rulings.rule_result(table, [1] * len(table.seats), "Agreed", organiser)

    assert outcomes(ana, "ana") == outcomes(ana, "ben") == [("drew", 1)]


def test_results_come_in_pages(days, ana, ben, monkeypatch):
    monkeypatch.setattr(profiles, "MATCHES_A_PAGE", 1)
    first = beats(ana, ben)
    days.skip(1)
    beats(ben, ana)

    following = ana.get("players/ana/results/")["next"]
    page = ana.get(following.partition("/api/v1/")[2])

    assert ([one["id"] for one in page["results"]], page["next"]) == ([first["id"]], None)
