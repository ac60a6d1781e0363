"""Deadlines, banks, stand-ins, holidays and time that counts against nobody."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from threading import Barrier

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from games.engine.contract.events import Clock
from games.engine.match.record import read_record, verify
from games.engine.refusals import Conflict
from games.matches.clocks import deadlines
from games.matches.play import moving
from games.matches.store import event_store
from games.matches.store.rebuild import rebuild_all
from games.titles import TITLES
from tests.factories import PlayerFactory
from tests.games.matches.scripted import dealt, smashed_at
from tests.passing_time import DAY, HOUR, MINUTE, START, Days

WHALE, IDLE, SPRINTER = "smash smash dive dive", "harpoon harpoon rope", "sprint sprint harpoon"


@pytest.fixture
def people(days, ana, ben, cy):
    return [ana.player, ben.player, cy.player]


@pytest.fixture
def hunt(people, ana):
    """Makes a hunt that waits for boat 1, who is Ben."""

    def make(turn, bank=0):
        match = dealt(people, WHALE, IDLE, IDLE, clock=Clock(turn, bank) if turn else None)
        return ana.move(match, "start a1")

    return make


def left(api, match, seat):
    """The seconds to a seat's deadline, or None if its clock is stopped."""
    [deadline] = [c["deadline"] for c in api.read(match)["clocks"] if c["seat"] == seat]
    return deadline and (datetime.fromisoformat(deadline) - timezone.now()).total_seconds()


def timed_out(api, match):
    found = (e for e in api.events(match) if e["type"] == "turn.timed-out")
    return [(event["seat"], event["data"]["missed"]) for event in found]


def test_one_clock_covers_all_of_a_turns_moves_and_a_refused_one_changes_nothing(hunt, days, ben):
    match = hunt(HOUR)
    days.wait(10 * MINUTE)
    ben.move(match, "move f7")
    days.wait(10 * MINUTE)
    ben.move(match, "move a2", status=409)

    assert left(ben, match, 1) == 40 * MINUTE
    assert ben.read(match)["deadline"] == "2027-01-04T13:00:00.000Z"
    assert left(ben, match, 2) is None


def test_only_time_beyond_the_turn_comes_out_of_the_bank(hunt, days, ana, ben, cy):
    match = hunt(HOUR, 2 * HOUR)
    assert left(ben, match, 1) == 3 * HOUR
    days.wait(90 * MINUTE)
    ben.move(match, "end")
    days.wait(59 * MINUTE)
    cy.move(match, "end")
    ana.move(match, "move a1", "end")

    banks = [clock["bank_seconds"] for clock in ana.read(match)["clocks"]]
    assert banks == [2 * HOUR, 90 * MINUTE, 2 * HOUR]
    assert left(ben, match, 1) == 150 * MINUTE


def test_at_the_deadline_a_stand_in_finishes_that_turn_and_no_other(hunt, days, ana, ben, cy):
    match = hunt(HOUR)
    days.wait(HOUR - 1)
    assert timed_out(ana, match) == []

    days.wait(1)

    assert timed_out(ana, match) == [(1, True)]
    assert ana.read(match)["waiting_on"] == [2]
    cy.move(match, "end")
    assert ana.move(match, "move a1", "end")["waiting_on"] == [1]
    assert left(ben, match, 1) == HOUR
    assert ben.move(match, "end")["clocks"][1]["misses"] == 0


def test_a_move_that_comes_after_the_time_out_is_told_so(hunt, days, ben):
    match = hunt(HOUR)
    days.skip(HOUR)
    deadlines.sweep()

    assert ben.move(match, "end", status=409)["code"] == "timed_out"


def let_ben_miss(days, match, ana, cy):
    days.wait(HOUR)
    cy.move(match, "end")
    return ana.move(match, "move a1", "end")


@pytest.fixture
def idle_stand_in(settings):
    settings.BOT_OVERRIDES = {"casual": "tests.games.matches.bots.misbehaving:idles"}


def test_the_third_wholly_missed_turn_in_a_row_resigns_the_seat(
    hunt, days, idle_stand_in, ana, ben, cy
):
    match = hunt(HOUR)
    let_ben_miss(days, match, ana, cy)
    let_ben_miss(days, match, ana, cy)
    ben.move(match, "move f7")
    seats = [let_ben_miss(days, match, ana, cy)["seats"][1]["status"] for _ in range(4)]

    assert [missed for _, missed in timed_out(ana, match)] == [True] * 2 + [False] + [True] * 3
    assert seats == ["seated"] * 3 + ["resigned"]


def test_the_whales_clock_stops_while_boats_dodge_and_each_dodge_has_its_own(
    people, days, ana, ben, cy
):
    match = smashed_at(people, SPRINTER, SPRINTER, clock=Clock(HOUR, 0))
    days.wait(20 * MINUTE)
    assert ana.read(match)["waiting_on"] == [1, 2]
    assert [left(ana, match, seat) for seat in range(3)] == [None, 40 * MINUTE, 40 * MINUTE]
    ben.move(match, "sprint g7")
    assert left(ana, match, 1) == 40 * MINUTE
    ben.move(match, "brace")
    days.wait(5 * MINUTE)
    cy.move(match, "brace")
    days.wait(15 * MINUTE)

    ana.move(match, "smash")

    assert [left(ana, match, seat) for seat in range(3)] == [None, HOUR, HOUR]
    for boat in (ben, cy):
        boat.move(match, "brace")
    assert left(ana, match, 0) == 45 * MINUTE


def test_an_unanswered_dodge_is_played_by_a_stand_in_and_is_no_miss(people, days, ana):
    match = smashed_at(people, SPRINTER, SPRINTER, clock=Clock(HOUR, 0))

    days.wait(HOUR)

    assert timed_out(ana, match) == [(1, False), (2, False)]
    assert [clock["misses"] for clock in ana.read(match)["clocks"]] == [0, 0, 0]
    assert ana.read(match)["waiting_on"] == [0]


def test_a_holiday_stops_a_slow_clock_and_what_was_spent_stays_spent(hunt, days, ben):
    match = hunt(DAY)
    days.wait(6 * HOUR)
    assert ben.put("me/holiday/", {"days": 7}) == {
        "until": "2027-01-11T18:00:00.000Z",
        "days_left": 30,
    }
    assert left(ben, match, 1) == 7 * DAY + 18 * HOUR
    days.wait(3 * DAY)

    assert ben.put("me/holiday/", {"days": 0}) == {"until": None, "days_left": 27}

    assert left(ben, match, 1) == 18 * HOUR
    assert timed_out(ben, match) == []


def test_a_turn_that_comes_during_a_holiday_runs_from_its_end(hunt, days, ben, cy):
    match = hunt(DAY)
    cy.put("me/holiday/", {"days": 2})
    ben.move(match, "end")

    days.wait(3 * DAY - 1)
    assert timed_out(cy, match) == []
    days.wait(1)
    assert timed_out(cy, match) == [(2, True)]


def test_a_holiday_does_not_stop_a_clock_of_under_a_day(hunt, ben):
    match = hunt(DAY - 1)
    ben.put("me/holiday/", {"days": 7})

    assert left(ben, match, 1) == DAY - 1


def test_holidays_come_to_thirty_days_in_any_year(days, ben):
    ben.put("me/holiday/", {"days": 25})
    days.skip(100 * DAY)

    assert "5 days of holiday left" in ben.put("me/holiday/", {"days": 6}, 400)["detail"]
    assert "0 to 5, not -1" in ben.put("me/holiday/", {"days": -1}, 400)["detail"]
    days.skip(290 * DAY)
    assert ben.get("me/holiday/")["days_left"] == 30


def test_a_week_switched_off_leaves_every_deadline_as_far_off_as_it_was(hunt, days, ana, ben):
    match, unfilled = hunt(HOUR), ana.create(["ana", "open"])
    days.wait(10 * MINUTE)

    days.sleep(7 * DAY)
    assert left(ben, match, 1) == 50 * MINUTE
    days.run()

    assert left(ben, match, 1) == 50 * MINUTE
    assert timed_out(ben, match) == []
    assert ana.read(unfilled)["lapses_at"] == "2027-01-25T12:00:00.000Z"
    days.wait(50 * MINUTE)
    assert timed_out(ben, match) == [(1, True)]


def test_a_wall_clock_that_is_set_back_gives_nobody_time(hunt, days, ben):
    match = hunt(HOUR)
    days.wait(10 * MINUTE)

    days.sleep(-DAY)
    days.run()

    assert left(ben, match, 1) == 50 * MINUTE


def test_an_unfilled_match_lapses_and_one_with_no_clock_never_times_out(hunt, days, ana):
    unfilled, running = ana.create(["ana", "ben"]), hunt(None)
    days.wait(14 * DAY - 1)
    assert ana.read(unfilled)["status"] == "open"

    days.wait(1)

    assert ana.events(unfilled)[-1]["data"] == {"reason": "lapsed"}
    days.wait(400 * DAY)
    assert (ana.read(running)["waiting_on"], deadlines.sweep()) == ([1], 0)


def test_a_sweep_that_picked_a_match_before_the_move_does_nothing(hunt, days, ben):
    match = hunt(HOUR)
    days.skip(HOUR)
    ben.move(match, "end")

    deadlines.check_clocks(match["id"])

    assert timed_out(ben, match) == []
    assert left(ben, match, 2) == HOUR


def test_a_move_and_its_time_out_racing_give_exactly_one_of_the_two(real_commits):
    people = PlayerFactory.create_batch(3)

    def race(match):
        gun = Barrier(2)

        def run(act):
            gun.wait()
            try:
                act()
            except Conflict as refusal:
                assert refusal.code in ("timed_out", "stale_decision")
            finally:
                connection.close()

        def move():
            moving.play_moves(match.id, people[1], moves=["end"], decision=match.state.decision(1))

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(run, [move, lambda: deadlines.check_clocks(match.id)]))
        return event_store.entries(match.id, after=match.state.version)

    with time_machine.travel(START, tick=False) as traveller:
        days = Days(traveller)
        for _ in range(12):
            match = dealt(people, WHALE, IDLE, IDLE, clock=Clock(HOUR, 0))
            match, _ = moving.play_moves(match.id, people[0], moves=["start a1"])
            days.skip(HOUR)
            types = [entry.type for entry in race(match) if entry.seat == 1]
            assert types.count("turn.timed-out") + types.count("move.played") == 1


def test_a_match_that_ended_on_time_outs_verifies_and_rebuilds(days, ana):
    match = ana.create(["ana", "bot:random"], clock={"turn_seconds": 5})
    days.run()
    while ana.read(match)["status"] == "active":
        assert [finding for _, finding in rebuild_all(check_only=True) if finding] == []
        days.wait(5)

    record = read_record(ana.read(match, "record/"))
    assert verify(TITLES["free-willy"], record)
    assert "turn.timed-out" in [event.type for event in record.events]
