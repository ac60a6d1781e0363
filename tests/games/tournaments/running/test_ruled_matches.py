"""What a match says of a ruling on it, to whom, and that its stream is left alone."""

from importlib import import_module

import pytest
from django.apps import apps

from games.analysis.analyses import analyse_due
from games.engine.match.record import read_record, verify
from games.matches.models import Match
from games.matches.play import refereeing
from games.tournaments.caches import rebuild_rulings
from games.tournaments.models import Ruling
from games.tournaments.running import rulings
from games.web.personal_data import export_data
from tests.games.notices.push.conftest import Phone, push_service  # noqa: F401
from tests.games.tournaments.test_outlets import signed_in


class Duel:
    """A tournament's one match, which is running."""

    def __init__(self, cup):
        self.cup, [self.table] = cup, cup.unfinished()
        self.id, self.page = self.table.match_id, f"/matches/{self.table.match_id}/"
        self.first, self.second = (cup.results.entrants[one].player for one in self.table.seats)

    def play(self):
        refereeing.resign_seat(self.id, 1)

    def rule(self, *places):
        rulings.rule_result(self.table, places, "Outside <help>", self.cup.by)

    def undo(self):
        rulings.undo(Ruling.objects.last(), "No evidence", self.cup.by)


@pytest.fixture
def duel(post, event, settings):
    settings.SPYHOP_NOTICE_DELAY = 120
    made = Duel(event(2, game="free-willy").start())
    post.collect()
    return made


def test_an_overruled_match_shows_the_ruling_beside_what_was_played(duel, visitor, client):
    duel.play()
    record = visitor.read(duel, "record/")

    duel.rule(2, 1)

    match = visitor.read(duel)
    assert match["result"] == {"reason": "ruled", "winners": [1], "places": [2, 1]}
    assert (match["played_result"], match["ruling"]["places"]) == (record["result"], [2, 1])
    assert visitor.get("matches/")["results"][0]["result"] == match["result"]
    assert export_data(duel.first)["matches"][0].result.winners == (1,)
    assert [visitor.read(duel, f"?at={match['version'] - n}")["ruling"] for n in (0, 1)] == [
        match["ruling"],
        None,
    ]
    said = f"The organiser has ruled on the result. As played, {duel.first} won."
    own = signed_in(duel.first).get(duel.page).text
    assert f"{said} The reason: Outside &lt;help&gt;" in own and "You won" not in own
    replay = client.get(f"{duel.page}replay/?at={match['version']}").text
    assert f'aria-live="polite">{duel.second} won. {said}' in replay
    analyse_due()
    assert f"{said} The rest is about" in client.get(f"{duel.page}replay/").text
    assert "Outside" not in replay + client.get(duel.page).text + str(match)
    assert f"{duel.second} won (by a ruling)" in client.get("/").text
    assert visitor.read(duel, "record/") == record
    assert verify(duel.cup.row.title, read_record(record))


def test_a_ruling_that_is_undone_is_never_mailed_afterwards(duel, post):
    duel.rule(1, 2)
    assert len(ruled := post.collect()) == 2
    assert ruled[0].headline.startswith("The organiser has made a ruling.")
    assert "The reason: Outside <help>" in ruled[0].text

    duel.undo()

    told = post.collect()
    assert [one.headline for one in told] == [
        "The organiser has undone a ruling. The match has no result."
    ] * 2
    assert " won" not in told[0].text and post.collect(600) == []
    assert "has no result" in post.answer(ruled[0], "board").headline
    page = signed_in(duel.first).get(duel.page).text
    assert 'id="headline">No result<' in page and " won" not in page


def test_a_push_tells_each_change_once_and_no_result_that_is_outdated(duel, days, push_service):  # noqa: F811
    phone = Phone(duel.first, push_service, days)
    duel.play()
    duel.rule(2, 1)
    [push] = phone.pushes(120)
    assert push.message["title"] == f"Free Willy: {duel.second} won"
    assert push.message["body"].startswith("The organiser has ruled on the result.")

    duel.undo()

    assert (phone.titles(120), phone.titles(600)) == (["Free Willy: You won!"], [])


def test_a_rebuild_and_an_upgrade_both_make_the_matchs_copy_again(duel, post):
    duel.rule(1, 2)
    duel.rule(2, 1)
    duel.undo()
    post.collect()
    copy = Match.objects.get().ruling

    Match.objects.update(ruling="")
    found = [list(rebuild_rulings(only)) for only in (True, False, True)]
    assert found == [[f"Rulings on match {duel.id}"]] * 2 + [[]]
    assert (Match.objects.get().ruling, post.collect(600)) == (copy, [])

    Match.objects.update(ruling="")
    migration = import_module("games.tournaments.migrations.0004_copy_rulings_to_matches")
    migration.copy_rulings(apps, None)
    assert Match.objects.get().ruling == copy
