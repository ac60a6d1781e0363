"""A knockout sends nobody on by accident, and its bracket never contradicts itself."""

from decimal import Decimal

import pytest

from games.engine.refusals import Conflict
from games.matches.play import refereeing
from games.tournaments.models import Ruling, Table
from games.tournaments.running import entries, lifecycle, rulings
from games.tournaments.tasks import sweep
from tests.games.tournaments.conftest import work
from tests.games.tournaments.test_outlets import desk, signed_in


@pytest.fixture
def knockout(event):
    """Two tables of four, at each of which seat 0 has won and seat 1 is second."""

    def new(**settings):
        cup = event(8, format="knockout", game="free-willy", **settings).start()
        cup.settle()
        return cup, Table.objects.first()

    return new


def void(cup, table):
    rulings.undo(table.rulings.get(), "Wrong table", cup.by)


def going_on(cup):
    first = cup.get("rounds")[0]["bracket"][0]
    return [row["entrant"] for row in first if row["goes_on"]]


def test_a_table_with_no_result_goes_on_only_when_the_organiser_chooses_it(knockout, client):
    cup, table = knockout()
    void(cup, table)
    organiser = signed_in(cup.by)

    for page in ("steps", "tables"):
        text = organiser.get(desk(cup, page)).text
        assert "Round 1, table 1 has no result" in text and f'value="{table.match_id}"' in text
        assert "Every match is over" not in text
    assert [row["lot"] for row in cup.get("rounds")[0]["bracket"][0]] == [None] * 4
    assert going_on(cup) == []
    assert "that table waits for the organiser" in client.get(cup.row.get_absolute_url()).text
    for body in (None, {"without_result": [Table.objects.last().match_id]}):
        assert cup.org.post(cup.route + "advance/", body, 409)["code"] == "no_result"
    with pytest.raises(Conflict, match="table 1 has no result"):
        lifecycle.finish(cup.row, cup.by)

    cup.org.post(cup.route + "advance/", {"without_result": [table.match_id.upper()]})

    first, second = cup.get("rounds")
    assert [row["lot"] for row in first["bracket"][0]] == [1, 2, 3, 4]
    assert set(going_on(cup)) == set(second["tables"][0]["entrants"]) & set(table.seats)
    assert first["notes"] == [
        "Round 1, table 1 has no result, and the round was signed off without it."
    ]
    assert cup.row.acts.filter(by=cup.by, text__startswith="Chose to go on").count() == 1


def test_an_undoing_after_the_sign_off_opens_the_round_again(knockout):
    cup, table = knockout()
    lifecycle.sign_off(cup.row, cup.by)

    void(cup, table)

    assert (cup.get("rounds")[0]["status"], going_on(cup)) == ("running", [])
    assert cup.org.post(cup.route + "advance/", status=409)["code"] == "no_result"


def test_automatic_advancing_stops_tells_the_organiser_once_and_resumes(post, event, ana):
    cup = event(8, format="knockout", game="free-willy", auto_advance=True).start()
    table = cup.unfinished()[0]
    refereeing.call_off(table.match_id, ana.player.pk)
    cup.settle()

    for _ in range(2):
        sweep()
        post.days.skip(60)

    [letter] = [one for one in post.collect() if one.to == cup.by.email]
    assert "Round 1, table 1 has no result" in letter.text and desk(cup, "steps") in letter.text
    assert len(cup.get("rounds")) == 1
    rulings.rule_result(table, [4, 3, 2, 1], "Played at the club", cup.by)
    work()
    assert (len(cup.get("rounds")), going_on(cup)) == (2, [table.seats[3], table.seats[2]])


def test_once_the_next_round_is_out_no_ruling_changes_who_went_on(knockout):
    cup, table = knockout()
    rulings.penalise(cup.results.entrants[table.seats[0]], Decimal(6), "Slow", cup.by)
    penalty = Ruling.objects.last()
    cup.advance()
    before = cup.get("rounds"), Ruling.objects.count(), cup.org.read({"id": table.match_id})

    for attempt, why in (
        (lambda: rulings.rule_result(table, [4, 3, 2, 1], "Appeal", cup.by), "would rank above"),
        (lambda: rulings.undo(penalty, "Not slow", cup.by), "would rank above"),
        (lambda: void(cup, table), "table 1 would have no result"),
    ):
        with pytest.raises(Conflict, match=f"{why}.* round 2 is already published"):
            attempt()

    assert (cup.get("rounds"), Ruling.objects.count()) == before[:2]
    assert cup.org.read({"id": table.match_id}) == before[2]
    rulings.rule_result(table, [3, 2, 1, 4], "The same two go on", cup.by)
    assert (going_on(cup), cup.get("rounds")[0]["notes"]) == ([table.seats[2], table.seats[1]], [])


def test_the_bracket_says_why_a_better_placed_entrant_does_not_go_on(knockout):
    cup, table = knockout()
    first, second = (cup.results.entrants[one] for one in table.seats[:2])
    entries.withdraw(first, cup.by)
    rulings.disqualify(second, "Two accounts", cup.by)
    cup.advance()
    assert cup.get("rounds")[0]["notes"] == [
        f"Round 1, table 1: {first} has withdrawn, and so does not go on.",
        f"Round 1, table 1: {second} is disqualified, and so does not go on.",
    ]

    rulings.undo(Ruling.objects.last(), "They are twins", cup.by)

    assert f"{second} was out of the tournament" in cup.get("rounds")[0]["notes"][1]
    assert going_on(cup) == table.seats[2:]


def test_a_swiss_desk_names_a_match_with_no_result_but_can_sign_off(event):
    cup = event(4, game="free-willy").start()
    cup.settle()
    void(cup, Table.objects.get())

    text = signed_in(cup.by).get(desk(cup, "steps")).text
    cup.advance()

    assert "table 1 has no result" in text and "without_result" not in text
    assert len(cup.get("rounds")) == 2
