"""Free Willy's Lua, against the engine."""

from itertools import product

import msgspec
import pytest
from hypothesis import given, settings

from exports.subjects import boxed_with_options
from games.engine.match.visibility import view_of
from games.titles.free_willy.rules.movement import sail
from games.titles.free_willy.rules.position import Stone
from games.titles.free_willy.rules.routes import routes_of
from tests.exports.tts.checker.check_save import faults
from tests.exports.tts.fake_game import Game, Undocumented
from tests.exports.tts.saves import (
    FREE_WILLY,
    boxed_save,
    drag,
    facing,
    position_of,
    save_of,
    space_of,
)
from tests.games.titles.free_willy.test_rules import boards
from tests.games.titles.samples import OPTIONS
from tests.playing import at_random, started

VESSEL = "Stone's vessel"
PAWNS = ("Red star", "White shell", "Blue fish", "Green anchor")
BOARD = boxed_with_options(FREE_WILLY, 4, None).kit.mats[0]
LABELS = {"path": "Path", "path stop": "Path, stop", "channel": "Channel"}
LABELS["channel stop"] = "Channel, stop"


def spin(game, sector, colour="Red"):
    game.script.math.random = lambda _: sector + 1
    return game.press("Spin", colour)


def pawns(game, board=BOARD, seats=4):
    return tuple(space_of(game.saved(), name, board) for name in PAWNS[:seats])


def stone(game, board=BOARD):
    at, rotation = space_of(game.saved(), VESSEL, board), game.named(VESSEL).get("rot")[1]
    (found,) = (s for s in (Stone(at, "up"), Stone(at, "down")) if facing(board, s) == rotation)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("size", ["least", "default", "most"])
def test_the_vessel_agrees_with_the_engine_for_every_position_and_spin(size):
    position = boxed_with_options(FREE_WILLY, 2, OPTIONS[FREE_WILLY.slug].get(size))
    game, board, chart = (
        Game(save_of(position)),
        position.kit.mats[0],
        routes_of(position.options.board),
    )
    sectors = position.options.board.spinner
    places = [Stone(at, way) for at in chart.channel[: chart.top + 1] for way in ("up", "down")]
    # A vessel on an arrow has already turned.
    places = [place for place in places if place not in (places[1], places[-2])]

    for before, (sector, value) in product(places, enumerate(sectors)):
        drag(game, VESSEL, board, before.at)
        game.named(VESSEL).set("rot", [0, facing(board, before), 0])
        assert spin(game, sector) is None

        assert stone(game, board) == sail(chart, before, value)[1]
        assert game.named("Spinner").get("rot")[1] == pytest.approx(
            (180 + (sector + 0.5) * 360 / len(sectors)) % 360
        )


@pytest.mark.parametrize(
    ("seats", "size", "seed"), [(2, "least", 0), (3, "most", 0), *((4, "", n) for n in range(4))]
)
def test_the_buttons_play_a_whole_race_as_the_engine_does(seats, size, seed):
    draft = started(FREE_WILLY, seats, OPTIONS[FREE_WILLY.slug].get(size), seed)
    list(at_random(draft, seed))
    position = boxed_with_options(FREE_WILLY, seats, OPTIONS[FREE_WILLY.slug].get(size))
    game, board = Game(save_of(position)), position.kit.mats[0]
    table = FREE_WILLY.rules.initial_position(seats, position.options)
    game.press("Set up", "Red")

    for event in draft.events:
        kind = type(event).__name__
        if kind == "SpinnerSpun":
            assert pawns(game, board, seats) == table.pawns
            assert spin(game, table.board.spinner.index(event.value)) is None
        elif kind == "DieRolled":
            game.rolls.append(event.value)
            assert game.press("Roll", "Red") is None
        elif kind == "MovePlayed":
            offered = [line.partition(":")[0] for line in game.said[-1].splitlines()[1:]]
            assert offered == [LABELS[move] for move in FREE_WILLY.rules.legal(table, event.seat)]
            assert (pawns(game, board, seats), stone(game, board)) == (table.pawns, table.stone)
            assert game.press(LABELS[event.move], "Red") is None
        if isinstance(event, FREE_WILLY.rules.event_types):
            table = FREE_WILLY.rules.evolve(table, event)

    winner = position.scene.colours[draft.state.result.winners[0]]
    assert game.said[-1] == f"{winner} wins the race!"
    assert game.press("Spin", "Red") == f"{winner} has won. Set up starts a new race."


@settings(max_examples=12)
@given(boards())
def test_on_any_board_the_script_finds_a_pawn_on_the_space_that_it_snapped_to(board):
    position = boxed_with_options(
        FREE_WILLY, 4, {"board": msgspec.json.decode(msgspec.json.encode(board))}
    )
    save, spaces = save_of(position), position.scene.spaces
    game, points = Game(save), [point["Position"] for point in save["SnapPoints"]]

    assert list(faults(save)) == []
    for seat, pawn in enumerate(PAWNS):
        for space, point in list(zip(spaces, points, strict=True))[seat::4]:
            game.named(pawn).set("pos", list(point.values()))
            assert game.script.space_under(pawn, "Board", 100) == space.name


def test_the_arrow_goes_right_round_even_to_the_sector_that_it_is_on():
    game = Game(boxed_save(FREE_WILLY))
    spin(game, 0)
    game.click("Spin", "White")
    aims = []

    while game.script.is_busy():
        game.wait(0.25)
        aims.append(game.script.angle_of("Spinner"))

    assert aims[:5] == [30, 120, 210, 300, 30]


def test_a_position_goes_on_with_the_move_that_was_waited_for():
    draft = started(FREE_WILLY, 3)
    game = Game(save_of(position_of(FREE_WILLY, draft.state, None))).settle()
    seat, before = draft.state.position.turn, view_of(FREE_WILLY, draft.state, None).pawns

    assert game.press("Path", "Red") is None

    moved = FREE_WILLY.rules.decide(draft.state.position, seat, "path", draft.chance())
    end = [event.to for event in moved[:3] if type(event).__name__.startswith("Pawn")][-1]
    assert pawns(game, seats=3) == (*before[:seat], end, *before[seat + 1 :])


def test_only_those_seated_race_and_whoever_spins_first_begins():
    game = Game(boxed_save(FREE_WILLY), seated=["White", "Green"])

    game.press("Set up", "White")
    spin(game, 0, "Green")
    spin(game, 0, "Green")

    assert pawns(game) == (None, "start", None, "start")
    assert [text.split()[0] for text in game.said if " spun " in text] == ["Green", "White"]


def test_one_player_is_told_how_to_set_up_for_every_seat():
    game = Game(boxed_save(FREE_WILLY), seated=["Red"])

    assert "two players" in game.press("Set up", "Red")
    assert game.press("Set up", "Red", right=True) is None
    assert pawns(game) == ("start",) * 4


def test_a_press_out_of_order_says_what_to_do_and_a_double_click_is_one_spin():
    game = Game(boxed_save(FREE_WILLY))

    assert game.press("Roll", "Red") == "Spin first."
    assert game.click("Spin", "Red") is None
    assert "busy" in game.click("Roll", "Red")
    assert "busy" in game.press("Spin", "Red")
    assert game.press("Path", "Red") == "Spin and roll first."
    game.rolls.append(2)
    game.press("Roll", "Red")
    assert game.press("Channel", "Red") == "That way is not open. Red rolled 2.\nPath: to p2."
    assert game.note.endswith("Notebook.\n\nRed rolled 2.\nPath: to p2.")


def test_ending_a_race_takes_two_presses_close_together():
    game = Game(boxed_save(FREE_WILLY))
    spin(game, 2)
    drag(game, "Red star", BOARD, "p9")

    assert "Press again" in game.press("Reset", "Red")
    game.wait(6)
    assert "Press again" in game.press("Reset", "Red")
    assert pawns(game)[0] == "p9"
    assert game.press("Reset", "Red") is None
    assert (pawns(game), stone(game)) == (("start",) * 4, Stone("c20", "down"))


def test_a_save_made_while_things_move_loses_nothing():
    game = Game(boxed_save(FREE_WILLY))
    drag(game, "White shell", BOARD, "c18")
    game.script.math.random = lambda _: 4
    game.click("Spin", "Red")

    game = game.reloaded().settle()
    assert (stone(game), pawns(game)[1]) == (Stone("c16", "down"), "p32")

    game.rolls.append(4)
    game.click("Roll", "Red")
    game = game.reloaded().settle()
    game.click("Path", "Red")
    game = game.reloaded().settle()
    assert (pawns(game)[0], game.state["turn"]) == ("p4", "White")


def test_a_missing_piece_is_named():
    game = Game(boxed_save(FREE_WILLY))
    game.destroy(game.named("Die"))

    assert game.press("Spin", "Red") == "Die is gone from the table. Rewind to bring it back."


@pytest.mark.parametrize(
    "call", ["thing('Die').explode()", "Wait.forever()", "Player.Mauve.seated"]
)
def test_the_fake_refuses_what_the_game_does_not_document(call):
    with pytest.raises(Undocumented):
        Game(boxed_save(FREE_WILLY)).lua.execute(f"return {call}")
