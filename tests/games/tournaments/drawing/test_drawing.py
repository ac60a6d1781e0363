"""Draws, checked by counting here and not with the code that makes them."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from config.cli import main
from games.tournaments.drawing.draws import draw_round, draw_schedule

RACE, HUNT = (2, 3, 4), (3, 4)


def repeats(rounds):
    tables = (sorted(filter(None, seats)) for seating in rounds for seats in seating)
    met = Counter(pair for table in tables for pair in combinations(table, 2))
    return sum(met.values()) - len(met)


def spread(field, counted):
    counts = Counter(counted)
    return max(counts[one] for one in field) - min(counts[one] for one in field)


def first_seats(rounds):
    return [seats[0] for seating in rounds for seats in seating]


def at_small_tables(rounds):
    people = [[list(filter(None, seats)) for seats in seating] for seating in rounds]
    return [one for tables in people for t in tables if len(t) < len(tables[0]) for one in t]


def check_round(seating, field, seat_counts):
    assert sorted(one for seats in seating for one in seats if one) == list(field)
    assert len(seating) == -(-len(field) // 4)
    assert {len(seats) for seats in seating} <= set(seat_counts)
    assert max(map(len, seating)) - min(map(len, seating)) <= 1
    assert sum(seats.count(None) for seats in seating) == (len(field) == 5 and seat_counts == HUNT)
    assert None not in first_seats([seating])


def swiss(field, seat_counts, rounds, seed):
    random, points, drawn = Random(seed), dict.fromkeys(field, Fraction(0)), []
    for number in range(rounds):
        drawn.append(draw_round(field, seat_counts, drawn, (seed, number), points))
        for one in field:
            points[one] += random.choice((0, 2, 4, 6))
    return drawn


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "rounds"), [(16, 4), (16, 5), (23, 4), (28, 5), (200, 7), (9, 4), (20, 5), (32, 8)]
)
def test_a_schedule_has_no_repeat_where_none_is_needed(size, rounds):
    field = range(1, size + 1)
    for seed in range(1 if size > 30 else 4):
        schedule = draw_schedule(field, HUNT, rounds, seed)

        assert (len(schedule), repeats(schedule)) == (rounds, 0)
        assert spread(field, first_seats(schedule)) <= 1


@pytest.mark.slow
@settings(max_examples=45)
@given(st.integers(3, 45), st.integers(1, 7), st.sampled_from([RACE, HUNT]), st.integers(0, 99))
@example(2, 3, RACE, 0)
@example(5, 5, HUNT, 0)
def test_any_field_is_seated_once_a_round_with_the_first_seat_shared(
    size, rounds, seat_counts, seed
):
    field = range(1, size + 1)
    schedule = draw_schedule(field, seat_counts, rounds, seed, effort=8000)
    for drawn in (schedule, swiss(field, seat_counts, rounds, seed)):
        assert len(drawn) == rounds
        for seating in drawn:
            check_round(seating, field, seat_counts)
        assert spread(field, first_seats(drawn)) <= 1


@pytest.mark.parametrize("size", range(30, 46))
def test_a_field_of_thirty_or_more_has_no_repeat_in_four_rounds_and_shares_small_tables(size):
    field = range(1, size + 1)
    schedule = draw_schedule(field, HUNT, 4, size, effort=8000)

    assert (repeats(schedule), repeats(swiss(field, HUNT, 4, size))) == (0, 0)
    assert spread(field, at_small_tables(schedule)) <= 2


@pytest.mark.parametrize("seed", range(5))
def test_swiss_for_23_has_no_repeat_and_everyone_is_the_whale(seed):
    drawn = swiss(range(1, 24), HUNT, 4, seed)

    assert (repeats(drawn), set(Counter(first_seats(drawn)).values())) == (0, {1, 2})
    assert len(set(first_seats(drawn))) == 23


def test_swiss_seats_like_points_together():
    points = {one: Fraction(6 * (one % 4)) for one in range(1, 65)}

    seating = draw_round(list(points), HUNT, [], 0, points)

    assert {len({points[one] for one in seats}) for seats in seating} == {1}


@pytest.mark.parametrize("seed", range(5))
def test_a_filler_sits_with_other_entrants_each_round(seed):
    for drawn in (draw_schedule(range(1, 6), HUNT, 5, seed), swiss(range(1, 6), HUNT, 5, seed)):
        company = [{*seats} for seating in drawn for seats in seating if None in seats]

        assert len(company) == 5
        assert all(one != other for one, other in pairwise(company))
        assert spread(range(1, 6), at_small_tables(drawn)) <= 2


def test_a_latecomer_has_no_turns_as_the_whale_to_catch_up():
    drawn = swiss(range(1, 16), HUNT, 8, 0)
    for number in range(4):
        drawn.append(draw_round(range(1, 17), HUNT, drawn, number))

    assert first_seats(drawn).count(16) == 1
    assert spread(range(1, 16), first_seats(drawn)) <= 1


def test_the_rest_of_a_league_is_drawn_round_its_past():
    played = draw_schedule(range(1, 25), HUNT, 2, 0)

    whole = played + draw_schedule(range(2, 26), HUNT, 2, 0, played)

    assert (repeats(whole), spread(range(2, 25), first_seats(whole)) <= 1) == (0, True)


def draw(capsys, *words):
    return main(["draw", *words]), *capsys.readouterr()


def test_the_command_prints_a_schedule_that_its_seed_repeats(capsys):
    words = ["White Whale", "--players", "5", "--rounds", "3", "--seed", "7", "--json"]
    code, out, _ = draw(capsys, *words)

    assert (code, out) == draw(capsys, *words)[:2] != draw(capsys, *words[:-2], "8", "--json")[:2]
    assert [[len(seats) for seats in seating] for seating in json.loads(out)] == [[3, 3]] * 3
    assert out.count("null") == 3


def test_the_command_names_a_rosters_people_for_real_tables(capsys, tmp_path):
    (path := tmp_path / "club.csv").write_text("Ann,a@x.org\nBo,b@x.org\nCy,c@x.org\n")

    _, out, _ = draw(capsys, "free-willy", "--roster", str(path), "--rounds", "3")

    assert sorted(line.split()[2] for line in out.splitlines() if "Table 1" in line) == [
        "Ann",
        "Bo",
        "Cy",
    ]


@pytest.mark.parametrize(
    ("players", "rounds", "why"),
    [
        ("2", "1", "takes 3 to 1,000 entrants"),
        ("1001", "1", "not 1,001"),
        ("8", "0", "from 1 to 20"),
    ],
)
def test_the_command_says_what_is_out_of_range(capsys, players, rounds, why):
    code, out, error = draw(capsys, "white-whale", "--players", players, "--rounds", rounds)

    assert (code, out, why in error) == (1, "", True)
