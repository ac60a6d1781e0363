"""An event from its entries to its sign-off."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from threading import Barrier

import pytest
from django.db import DatabaseError, connection, transaction

from games.engine.match.record import read_record, verify
from games.engine.refusals import Conflict, Refusal
from games.matches.models import Match
from games.matches.play import refereeing
from games.matches.store import event_store
from games.notices.models import TournamentNotice
from games.titles import TITLES
from games.tournaments.jobs import runner
from games.tournaments.models import Round, Ruling, Table, Tournament
from games.tournaments.running import drafts, entries, lifecycle, rulings, tables
from games.tournaments.running.entries import Candidate
from games.tournaments.tasks import sweep
from games.web import personal_data
from tests.api import Api
from tests.factories import PlayerFactory
from tests.games.tournaments.conftest import work
from tests.passing_time import DAY, HOUR


def test_a_draft_is_unseen_and_can_be_swapped_and_only_publishing_starts_matches(event, visitor):
    cup = event(7)
    visitor.get(cup.route, 404)
    lifecycle.announce(cup.row, cup.by)
    drafts.draw(cup.row, cup.by)
    [draft] = drafts.drafts_of(cup.row)
    (one, *four), (other, *three) = draft.seating
    drafts.swap(draft, one, other, cup.by)
    assert (visitor.get(cup.route + "rounds/")["results"], Match.objects.count()) == ([], 0)

    lifecycle.publish(draft, cup.by)
    work()

    [shown] = visitor.get(cup.route + "rounds/")["results"]
    assert [table["entrants"] for table in shown["tables"]] == [[other, *four], [one, *three]]
    for table in shown["tables"]:
        match = visitor.read({"id": table["match"]})
        assert (match["status"], match["tournament"], match["rated"]) == (
            "active",
            cup.row.pk,
            True,
        )
        assert [seat["player"] for seat in match["seats"]] == table["names"]
    with pytest.raises(Conflict, match="published"):
        drafts.swap(draft, one, other, cup.by)


def at_once(*acts):
    gun = Barrier(len(acts))

    def run(act):
        gun.wait()
        try:
            act()
        except Refusal:
            pass
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        list(pool.map(run, acts))


def test_publishing_or_advancing_twice_at_once_doubles_nothing(real_commits, event):
    cup = event(8, round_count=3)
    lifecycle.announce(cup.row, cup.by)
    drafts.draw(cup.row, cup.by)

    at_once(*[lambda: lifecycle.publish(Round.objects.get(), cup.by)] * 3)
    at_once(*[lambda: runner.complete(Tournament.objects.get())] * 3)
    for _ in range(2):

        def end(table):
            rulings.rule_result(table, [1, 2, 2, 2], "For the test", cup.by)
            lifecycle.advance(row := Tournament.objects.get())
            runner.complete(row)

        at_once(*(lambda table=table: end(table) for table in cup.unfinished()))
        assert len(cup.unfinished()) == 2

    assert [len(one["tables"]) for one in cup.get("rounds")] == [2, 2, 2]
    assert Match.objects.count() == 6
    assert TournamentNotice.objects.filter(content__contains="has begun").count() == 3 * 8


def test_a_late_entry_outdates_the_draft_and_plays_from_the_next_round(event):
    cup = event(6).start()
    cup.settle()
    lifecycle.sign_off(cup.row, cup.by)
    drafts.draw(cup.row, cup.by)
    [stale] = drafts.drafts_of(cup.row)

    [late] = entries.enter(cup.row, [Candidate(bot="casual")], cup.by)

    with pytest.raises(Conflict, match="out of date"):
        lifecycle.publish(stale, cup.by)
    cup.advance()
    assert [late.pk in seated_in(one) for one in cup.get("rounds")] == [False, True]
    assert (cup.standing(late)["points"], cup.standing(late)["played"]) == (0, 0)


def seated_in(shown_round):
    return [entrant for table in shown_round["tables"] for entrant in table["entrants"]]


def test_leaving_resigns_and_coming_back_earns_nothing(event):
    cup = event(7, game="free-willy").start()
    cup.settle()
    cup.advance()
    leaver = cup.results.entrants[cup.get("rounds")[0]["tables"][0]["entrants"][0]]
    api = Api(leaver.player)

    api.post(cup.route + "withdraw/")

    [table] = [one for one in cup.unfinished() if leaver.pk in one.seats]
    assert (
        api.read({"id": table.match_id})["seats"][table.seats.index(leaver.pk)]["status"]
        == "resigned"
    )
    assert cup.standing(leaver)["status"] == "withdrawn"
    # Round 1's table of four scored 6, 4, 2 and 0.
    second = cup.results.entrants[cup.get("rounds")[0]["tables"][0]["entrants"][1]]
    assert cup.standing(second)["opponents"] == pytest.approx((6 + 2 + 0) / 3)
    cup.settle()
    cup.advance()
    before = cup.standing(leaver)
    api.post(cup.route + "join/")
    assert cup.standing(leaver) == before | {"status": "active"}
    cup.settle()
    cup.advance()
    assert [leaver.pk in seated_in(one) for one in cup.get("rounds")] == [True, True, False, True]


def test_a_league_starts_all_at_once_or_is_drawn_again_round_a_withdrawal(event):
    whole = event(8, format="league", round_count=3).start()
    assert len(whole.unfinished()) == 6
    stepped = event(8, format="league", round_count=3, all_at_once=False).start()
    assert len(stepped.unfinished()) == 2
    stepped.settle()

    entries.withdraw(stepped.entrants[0], stepped.by)
    stepped.advance()

    assert [len(seated_in(one)) for one in stepped.get("rounds")] == [8, 7]
    assert stepped.entrants[0].pk not in seated_in(stepped.get("rounds")[1])
    assert [sum(map(len, one.seating)) for one in drafts.drafts_of(stepped.row)] == [7]


@pytest.mark.parametrize(
    ("game", "count", "matches"),
    [
        ("free-willy", 2, [1]),
        ("free-willy", 5, [2, 1]),
        ("free-willy", 13, [4, 2, 1]),
        ("white-whale", 5, [5, 4]),
        ("white-whale", 9, [9, 6, 4]),
    ],
)
def test_a_knockout_goes_on_until_one_table_is_left(event, game, count, matches):
    cup = event(count, game=game, format="knockout").start()
    assert cup.org.get(cup.route)["rounds"] == len(matches)
    order = [entrant.pk for entrant in cup.entrants]
    while cup.results.tournament.status == "running":
        for table in cup.unfinished():
            ahead = sorted(filter(None, table.seats))
            places = [ahead.index(one) + 1 if one else len(table.seats) for one in table.seats]
            rulings.rule_result(table, places, "For the test", cup.by)
        cup.advance()

    rounds, final = cup.get("rounds"), cup.get("standings")
    assert [len(one["tables"]) for one in rounds] == matches
    assert (final[0]["entrant"], final[0]["rank"], final[1]["rank"]) == (order[0], 1, 2)
    keys = [(-row["round"], row["place"], -row["points"]) for row in final]
    assert keys == sorted(keys)
    for one in rounds if game == "white-whale" else ():
        assert sorted(table["entrants"][0] for table in one["tables"]) == sorted(
            set(filter(None, seated_in(one)))
        )


def test_a_level_table_is_decided_by_a_lot_that_is_shown_and_a_leavers_place_passes_on(event):
    cup = event(8, game="free-willy", format="knockout").start()
    cup.settle(lambda seat, entrant: 1)
    table = cup.get("rounds")[0]["bracket"][0]
    assert [(row["lot"], row["goes_on"]) for row in table] == [
        (1, True),
        (2, True),
        (3, False),
        (4, False),
    ]

    entries.withdraw(cup.results.entrants[table[0]["entrant"]], cup.by)
    cup.advance()

    assert [row["entrant"] in seated_in(cup.get("rounds")[1]) for row in table] == [
        False,
        True,
        True,
        False,
    ]
    with pytest.raises(Conflict, match="no late entries"):
        entries.enter(cup.row, [Candidate(bot="casual")], cup.by)


def test_at_the_deadline_stand_ins_finish_and_the_event_goes_on_by_itself(days, event):
    cup = event(4, round_count=1, round_seconds=DAY, auto_advance=True).start()
    [table] = cup.unfinished()
    whale = cup.api_of(table.seats[0])
    days.skip(DAY - 1)
    # A week switched off counts for nothing.
    days.sleep(7 * DAY)
    days.run()
    sweep()
    assert not event_store.read(table.match_id).state.is_adjudicated

    days.skip(1)
    sweep()

    assert whale.move({"id": table.match_id}, "start a1", status=409)["code"] == "timed_out"
    days.run()
    work()
    assert cup.org.get(cup.route)["status"] == "finished"
    assert sum(row["points"] for row in cup.get("standings")) == 12
    assert verify(TITLES["white-whale"], read_record(whale.read({"id": table.match_id}, "record/")))


def test_an_extension_adds_to_the_deadline_and_to_the_clock_that_runs(days, event):
    cup = event(3, turn_seconds=2 * HOUR, round_seconds=2 * HOUR).start()
    days.wait(HOUR)

    tables.extend(cup.row, cup.unfinished_ids(), DAY, cup.by)

    [table] = cup.get("rounds")[0]["tables"]
    assert (
        table["deadline"]
        == cup.org.read({"id": table["match"]})["deadline"]
        == "2027-01-05T14:00:00.000Z"
    )
    days.wait(DAY)
    sweep()
    assert cup.org.events({"id": table["match"]})[-1]["type"] == "cards.drawn"


def test_holidays_stop_a_clock_only_for_the_events_allowance(days, event):
    cup = event(3, turn_seconds=DAY, holiday_days=3).start()
    [table] = cup.unfinished()
    whale, away = cup.api_of(table.seats[0]), table.seats[0]
    whale.put("me/holiday/", {"days": 20})
    assert whale.read({"id": table.match_id})["deadline"] == "2027-01-08T12:00:00.000Z"
    days.wait(2 * DAY)

    cup.settle()
    cup.advance()

    [table] = cup.unfinished()
    assert (
        event_store.read(table.match_id).timing.tally.holiday_left[table.seats.index(away)]
        == DAY * 1000
    )


def test_players_cannot_call_a_match_off_and_one_that_staff_cancel_scores_nothing(event):
    cup = event(3).start()
    [table] = cup.unfinished()
    refused = cup.api_of(table.seats[0]).act({"id": table.match_id}, "cancel", 409)
    assert refused["code"] == "in_tournament"

    refereeing.call_off(table.match_id, PlayerFactory(is_staff=True).pk)

    assert {(row["points"], row["played"]) for row in cup.get("standings")} == {(0, 0)}
    rulings.rule_result(table, [1, 2, 2], "Played at the club", cup.by)
    assert [row["points"] for row in cup.get("standings")] == [6, 1.5, 1.5]


def points(cup):
    return [cup.standing(cup.results.entrants[one])["points"] for one in Table.objects.get().seats]


def test_a_ruling_ends_a_match_by_an_event_and_later_ones_leave_its_stream_alone(event):
    cup = event(3).start()
    [table] = cup.unfinished()
    rulings.rule_result(table, [3, 1, 1], "The Whale cheated", cup.by)
    record = cup.org.read({"id": table.match_id}, "record/")
    assert record["result"] == {"reason": "ruled", "winners": [1, 2], "places": [3, 1, 1]}
    assert verify(TITLES["white-whale"], read_record(record))

    rulings.rule_result(table, [2, 2, 2], "On appeal", cup.by)
    assert (points(cup), cup.get("standings")[0]["wins"]) == ([3, 3, 3], 0)
    first, second = Ruling.objects.all()
    rulings.undo(second, "The appeal was late", cup.by)
    assert points(cup) == [0, 4.5, 4.5]
    rulings.undo(first, "No evidence", cup.by)

    assert points(cup) == [0, 0, 0]
    assert cup.org.read({"id": table.match_id}, "record/") == record
    for change in (
        lambda: Ruling.objects.update(reason="x"),
        Ruling.objects.filter(kind="undoing").delete,
    ):
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
            change()


def test_penalties_and_disqualification_show_in_the_standings_until_undone(event):
    cup = event(4, game="free-willy").start()
    cup.settle()
    winner, second = (cup.results.entrants[one] for one in Table.objects.get().seats[:2])

    rulings.penalise(second, Decimal("2.5"), "Slow play", cup.by)
    rulings.disqualify(winner, "Two accounts", cup.by)

    shown = [(row["points"], row["penalty"], row["status"]) for row in cup.get("standings")]
    assert shown == [
        (2, 0, "active"),
        (1.5, 2.5, "active"),
        (0, 0, "active"),
        (6, 0, "disqualified"),
    ]
    assert winner.pk not in drafts.next_field(cup.results)
    rulings.undo(Ruling.objects.last(), "They are twins", cup.by)
    assert cup.standing(winner)["rank"] == 1


def test_a_round_is_not_signed_off_while_it_runs_and_nothing_follows_the_events_sign_off(event):
    cup = event(4).start()
    with pytest.raises(Conflict, match="1 table must finish first"):
        lifecycle.finish(cup.row, cup.by)
    with pytest.raises(Refusal, match="needs a reason"):
        rulings.penalise(cup.entrants[0], Decimal(1), " ", cup.by)
    cup.settle()

    lifecycle.finish(cup.row, cup.by)

    with pytest.raises(Conflict, match="standings are fixed"):
        rulings.penalise(cup.entrants[0], Decimal(1), "Too late", cup.by)


def test_deleting_an_account_withdraws_it_and_takes_its_name_out(event):
    cup = event(4).start()
    name = cup.players[0].username

    personal_data.delete(cup.players[0])

    shown = cup.standing(cup.entrants[0])
    assert (shown["status"], shown["name"].startswith("Former player")) == ("withdrawn", True)
    assert name not in str([*cup.row.acts.values(), *cup.row.entrants.values()])


def test_a_knockouts_last_survivor_ranks_first_and_nobody_else_comes_back_in(event):
    cup = event(9, game="free-willy", format="knockout")
    entries.withdraw(absent := cup.entrants[0], cup.by)
    cup.start().settle()
    last = Table.objects.last().seats[-1]
    for entrant in cup.entrants:
        if entrant.pk != last:
            entries.withdraw(entrant, cup.by)
    with pytest.raises(Conflict, match="gone on without"):
        entries.confirm(absent, cup.by)

    cup.advance()

    assert [row["entrant"] for row in cup.get("standings") if row["rank"] == 1] == [last]
