from fractions import Fraction

import pytest
from hypothesis import strategies as st
from msgspec.structs import replace

from games.engine.match.simulation import simulate
from games.engine.refusals import BadInput
from games.titles.free_willy import TITLE
from games.titles.free_willy.rules.board import COLOURS, STANDARD_BOARD
from games.titles.free_willy.rules.position import Position, Stone
from games.titles.free_willy.rules.routes import routes_of
from tests.games.titles.samples import SMALL_BOARD
from tests.playing import Sandbox, finished


def to_move(pawns, roll, stone="c20", heading="down"):
    return Sandbox(TITLE, Position(STANDARD_BOARD, Stone(stone, heading), pawns, 1, 0, 1, roll))


def board_with(**parts):
    return TITLE.options.read({"board": SMALL_BOARD | parts}, 2).board


def test_channel_spaces_take_their_progress_in_proportion():
    progress = routes_of(STANDARD_BOARD).progress

    assert [progress[space] for space in ("c2", "c3", "c18")] == [5, 7, 37]
    assert routes_of(board_with()).progress["c2"] == Fraction(4)


def test_a_channel_move_into_the_vessel_is_detected_even_with_the_count_to_finish():
    sandbox = to_move(("c18", "start"), roll=6, stone="c19")

    assert sandbox.play(0, "channel").pawns[0] == "p32"


def test_a_path_move_onto_the_vessels_crossing_is_safe_but_stopping_there_is_not():
    assert to_move(("p9", "start"), 2, stone="orange").play(0, "path").pawns[0] == "orange"
    assert to_move(("p9", "start"), 3, stone="orange").play(0, "path stop").pawns[0] == "p8"


def test_willy_takes_a_pawn_to_the_leader_and_a_path_pawn_wins_a_tie():
    assert to_move(("p12", "c7"), roll=1).play(0, "path").pawns[0] == "c7"
    assert to_move(("p12", "c6"), roll=1).play(0, "path").pawns[0] == "p13"


def test_the_vessel_turns_round_the_moment_it_reaches_an_arrow():
    sandbox = to_move(("start", "start"), roll=1, stone="c2")

    assert sandbox.play(0, "path", chance=[2, 1]).stone == Stone("c0", "up")


def test_after_the_thousandth_turn_whoever_leads_wins_and_a_tie_is_shared():
    sandbox = to_move(("p4", "c2", "p2"), roll=1)
    sandbox.position = replace(sandbox.position, turns_begun=1000)

    outcome = TITLE.rules.outcome(sandbox.play(0, "path"))

    assert (outcome.winners, outcome.places) == ((0, 1), (1, 1, 3))


def test_a_board_that_cannot_be_finished_still_ends():
    path = ["start", "seaweed", "crossing red", *["buoy red"] * 6, "finish"]
    board = {"path": path, "channel": ["arrow", "crossing red", "arrow"], "spinner": [12]}

    assert finished(TITLE, 2, {"board": board}).state.position.turns_begun == 1000


@pytest.mark.parametrize(
    ("space", "move", "why"),
    [
        ("p4", "channel", "Your pawn is on p4, and can take the channel only from a crossing."),
        ("c2", "path", "Your pawn is in the channel on c2, and can leave it only from a crossing."),
        ("p4", "path stop", "The orange crossing is 7 steps ahead and you rolled 3"),
        ("c18", "channel stop", "No crossing lies ahead of you on the channel."),
        ("p4", "chanel stop", 'Did you mean "channel stop"?'),
        ("p4", "fly", "Choose from path, path stop, channel or channel stop."),
    ],
)
def test_a_refusal_says_why(space, move, why):
    assert why in to_move((space, "start"), roll=3).refusal(0, move)


@pytest.mark.parametrize(
    ("space", "roll", "move", "text"),
    [
        ("start", 5, "path stop", "Stop on the red crossing"),
        (
            "red",
            4,
            "path",
            "Go 4 along the path to p7, where a buoy sends you back to the red crossing",
        ),
        ("p41", 6, "path", "Go 2 along the path to FINISH and win"),
        (
            "c18",
            3,
            "channel",
            "Make for FINISH up the channel, meet Stone on c20, and go back to the seaweed on p32",
        ),
    ],
)
def test_a_move_says_what_it_would_do(space, roll, move, text):
    assert TITLE.words.describe_move(to_move((space, "start"), roll).position, 0, move) == text


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        ({"path": ["seaweed", "crossing red", "finish"]}, "from one start to one finish"),
        ({"path": ["start", "seaweed", "finish", "crossing red", "finish"]}, "one finish"),
        ({"channel": ["arrow", "crossing red", "arrow", "arrow"]}, "arrow at each end"),
        ({"channel": ["arrow"]}, "arrow at each end"),
        ({"channel": ["arrow", "crossing blue", "arrow"]}, "path has red and the channel has blue"),
        ({"path": ["start", "seaweed", "finish"]}, "at least one crossing"),
        ({"path": ["start", "seaweed", *["crossing red"] * 2, "finish"]}, "more than one red"),
        ({"path": ["start", "crossing red", "seaweed", "finish"]}, "before the first crossing"),
        (
            {"path": ["start", "seaweed", "buoy red", "crossing red", "finish"]},
            "board.path[2] is a buoy",
        ),
        (
            {"path": ["start", "seeweed", "crossing red", "finish"]},
            'board.path[1] cannot be "seeweed". Did you mean "seaweed"?',
        ),
        ({"path": ["start", *["plain"] * 199, "finish"]}, "1 to 200 items, not 201"),
        ({"channel": ["open"] * 61}, "1 to 60 items, not 61"),
        ({"spinner": []}, "1 to 12 items, not 0"),
        ({"spinner": [13]}, 'board.spinner[0] must be a whole number from 1 to 12, not "13"'),
        ({"spinner": [True]}, "whole number"),
        ({"spinner": None}, "lacks its spinner"),
    ],
)
def test_a_bad_board_is_refused_with_the_reason(parts, why):
    with pytest.raises(BadInput) as refused:
        board_with(**parts)

    assert why in refused.value.detail


def test_a_board_reads_the_same_however_it_is_typed():
    path = [" START", "Seaweed", "plain ", "Red Crossing", "willy", "buoy_red", "Finish"]

    assert board_with(path=path, spinner=["1", 2.0, 3]) == board_with()


@st.composite
def boards(draw):
    path, channel = ["start", "seaweed"], ["arrow"]
    colours = COLOURS[: draw(st.integers(1, 8))]
    for colour in (*colours, None):
        path += ["plain"] * draw(st.integers(0, 189 // (len(colours) + 1)))
        channel += ["open"] * draw(st.integers(0, 50 // (len(colours) + 1)))
        path.append(f"crossing {colour}" if colour else "finish")
        channel.append(f"crossing {colour}" if colour else "arrow")
    return board_with(path=path, channel=channel)


@pytest.mark.parametrize("seat", [0, 1])
def test_casual_beats_random_in_65_percent_of_two_seat_matches(seat):
    seats = ["casual", "random"] if seat == 0 else ["random", "casual"]

    assert simulate(TITLE, seats, 300, seed=1, options={}).wins[seat] >= 0.65 * 300
