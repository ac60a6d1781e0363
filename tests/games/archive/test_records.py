"""`records/`: which records come, in what order, and how a reader resumes."""

import json

import pytest

from games.archive import records
from games.engine.match.record import read_record, verify
from games.matches.store import event_store
from games.titles import find_title
from games.tournaments.jobs import runner
from games.tournaments.models import Table, Tournament
from games.tournaments.running import entries, lifecycle
from games.tournaments.running.entries import Candidate
from tests.factories import MatchFactory, PlayerFactory


def finish(loser, *others, **settings):
    match = MatchFactory(players=[loser.player, *others], **settings)
    return loser.act(match, "resign")["id"]


def lines(api, query=""):
    answer = api.send("GET", f"records/?{query}")
    assert (answer.status_code, answer["Content-Type"]) == (200, "application/x-ndjson")
    found = [json.loads(line) for line in answer.getvalue().splitlines()]
    assert int(answer["Record-Count"]) == len(found)
    return found


def ids(api, query=""):
    return [record["id"] for record in lines(api, query)]


def test_each_line_is_the_true_record_of_a_finished_match_that_the_caller_may_see(days, ana, cy):
    public = finish(ana, "bot:casual", "bot:casual", game="white-whale")
    days.skip(1)
    private = finish(ana, "bot:casual", visibility="private")
    MatchFactory()
    ana.act(ana.create(["ana", "open"]), "cancel")

    assert (ids(ana), ids(cy)) == ([public, private], [public])
    for line in lines(ana):
        assert line == ana.read(line, "record/")
        assert verify(find_title(line["game"]), read_record(line))
    assert cy.get(f"records/?after={private}", 400) == cy.get("records/?after=nosuchid", 400)


def test_records_come_as_they_finished_and_resume_after_any_one(days, ana, ben, monkeypatch):
    monkeypatch.setattr(records, "IDS_AT_ONCE", 2)
    slow = MatchFactory(players=[ana.player, ben.player])
    days.skip(1)
    at_one_moment = {finish(ana, ben.player) for _ in range(4)}
    days.skip(1)
    ben.act(slow, "resign")

    order = ids(ana)

    assert (set(order[:4]), order[4:]) == (at_one_moment, [slow.id])
    for number, last in enumerate(order, start=1):
        assert ids(ana, f"after={last.upper()}") == order[number:]


def test_a_match_that_finishes_meanwhile_is_left_for_the_next_request(days, ana):
    first = finish(ana, "bot:casual")
    answer = ana.send("GET", "records/")
    days.skip(1)
    second = finish(ana, "bot:casual")

    assert [json.loads(line)["id"] for line in answer.getvalue().splitlines()] == [first]
    assert ids(ana, f"after={first}") == [second]


def test_filters_narrow_the_records(days, ana, ben, cy):
    hunt = finish(ana, "bot:casual", "bot:casual", game="white-whale")
    days.skip(2 * 86_400)
    cup = Tournament.objects.create(
        name="Cup", game="free-willy", organiser=PlayerFactory(is_organiser=True)
    )
    entries.enter(cup, [Candidate(player=one.player) for one in (ben, cy)], cup.organiser)
    lifecycle.start(cup, cup.organiser)
    runner.complete(cup)
    race = ben.act({"id": Table.objects.get().match_id}, "resign")["id"]
    ended = event_store.read(race).updated_at

    for query, due in {
        "game=White+Whale": [hunt],
        "player=BEN": [race],
        "player=nobody": [],
        f"tournament={cup.pk}": [race],
        f"tournament={cup.pk + 1}": [],
        f"since={ended:%F}": [race],
        f"since={ended:%FT%T}z&game=&player=": [race],
        f"since={ended:%FT%T}+01:00": [race],
        f"since={ended:%FT%T}-01:00": [],
    }.items():
        assert ids(ana, query) == due, query


@pytest.mark.parametrize("query", ["since=soon", "since=0001-01-01T00:00%2B14:00", "game=chess"])
def test_a_bad_filter_is_named(visitor, query):
    assert list(visitor.get(f"records/?{query}", 400)["errors"]) == [query.partition("=")[0]]
