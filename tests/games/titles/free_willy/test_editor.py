from random import Random

import msgspec
import pytest

from games.engine.contract.option_values import BadOption
from games.engine.scenes.svg import document
from games.titles.free_willy import TITLE
from games.titles.free_willy.art.board_art import board_art
from games.titles.free_willy.rules.board import STANDARD_BOARD
from tests.games.titles.samples import SMALL_BOARD

EDITOR = TITLE.board_editor


def board(path="", channel="", spinner=(1,)):
    path, channel = (
        [space.replace("-", " ") for space in spaces.split()] for spaces in (path, channel)
    )
    return {
        "path": ["start", *path, "finish"],
        "channel": ["arrow", *channel, "arrow"],
        "spinner": list(spinner),
    }


def meddled_with(random):
    """A sound board, with up to five spaces added, changed or removed."""
    tracks = board(
        "seaweed crossing-red buoy-red crossing-blue", "crossing-red open crossing-blue", (1, 2)
    )
    for _ in range(random.randrange(6)):
        track = random.choice(EDITOR.tracks)
        kinds = [*track.kinds, *(track.ends or ())]
        spaces, fixed = tracks[track.name], int(bool(track.ends))
        index = random.randint(fixed, len(spaces) - fixed)
        end = min(index + random.randrange(2), len(spaces) - fixed)
        spaces[index:end] = [random.choice(kinds).value] * random.randrange(2)
    return tracks


def test_every_mistake_is_found_at_once_and_on_its_own_space():
    tracks = board(
        "buoy-red crossing-red crossing-blue finish crossing-red crossing-pink",
        "crossing-blue arrow crossing-red crossing-green",
        spinner=(),
    )

    assert [(one.track, one.index, one.text) for one in EDITOR.mistakes(tracks)] == [
        ("path", 1, "This buoy sends pawns back, so the red crossing must come before it."),
        ("path", 2, "Put a seaweed before this first crossing, for detected pawns to hide in."),
        ("path", 4, "Only the last space of the path can be FINISH."),
        ("path", 5, "The path already has the red crossing. Give this one another colour."),
        ("path", 6, "Add the pink crossing to the channel too."),
        ("channel", 1, "This crossing is out of order. The path meets them as red and blue."),
        ("channel", 2, "Only the two ends of the channel can be arrows."),
        ("channel", 3, "This crossing is out of order. The path meets them as red and blue."),
        ("channel", 4, "Add the green crossing to the path too."),
        ("spinner", None, "The spinner needs at least one sector."),
    ]


def test_a_board_has_no_mistake_exactly_when_the_options_accept_it():
    random, verdicts = Random(1), []
    for _ in range(1000):
        tracks = meddled_with(random)
        try:
            verdicts.append(bool(TITLE.options.read({"board": tracks}, 2)))
        except BadOption:
            verdicts.append(False)

        assert verdicts[-1] == (not EDITOR.mistakes(tracks)), tracks
    assert 200 < sum(verdicts) < 800


@pytest.mark.parametrize(
    "tracks",
    [
        board(spinner=()),
        board("plain " * 198),
        board(channel="open " * 58),
        board("crossing-red", "crossing-red"),
        *(meddled_with(Random(seed)) for seed in range(25)),
    ],
)
def test_a_half_built_board_is_drawn_with_a_place_for_every_space(tracks):
    drawing = EDITOR.draw(tracks)

    for name, spaces in tracks.items():
        centres = drawing.centres[name]
        assert len(set(centres)) == len(spaces)
        assert all(0 < x < drawing.art.width and 0 < y < drawing.art.height for x, y in centres)


def test_a_sound_board_is_drawn_as_a_match_draws_it():
    drawing = EDITOR.draw(msgspec.to_builtins(STANDARD_BOARD))

    assert board_art(STANDARD_BOARD).body in drawing.art.body


def test_a_space_that_does_not_fit_is_still_drawn_in_its_own_colour():
    pink = "#ffb0d4"
    stray = SMALL_BOARD | {"path": ["start", "buoy pink", *SMALL_BOARD["path"][1:]]}

    assert pink in document(EDITOR.draw(stray).art)
    assert pink not in document(EDITOR.draw(SMALL_BOARD).art)


def test_the_palettes_offer_every_space_that_the_options_take():
    schema = TITLE.options.schema["properties"]["board"]["properties"]
    for track in EDITOR.tracks:
        items = schema[track.name]["items"]
        allowed = items.get("enum") or range(items["minimum"], items["maximum"] + 1)

        assert {track.kind_of(value).value for value in allowed} == set(allowed)
        assert track.most == schema[track.name]["maxItems"]
