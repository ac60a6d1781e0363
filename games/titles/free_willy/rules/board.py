"""The board as data, and the checks that a custom one must pass."""

from typing import Annotated

from msgspec import Meta, Struct

from games.engine.contract.option_values import BadOption
from games.engine.words.english import listed

COLOURS = ("red", "orange", "yellow", "green", "blue", "violet", "pink", "brown")
MAX_PATH, MAX_CHANNEL = 200, 60
MAX_SECTORS = MAX_SPIN = 12

_CROSSINGS = tuple(f"crossing {colour}" for colour in COLOURS)
_BUOYS = tuple(f"buoy {colour}" for colour in COLOURS)
_PATH_SPACES = ("start", "plain", "seaweed", "willy", "finish", *_CROSSINGS, *_BUOYS)
_CHANNEL_SPACES = ("arrow", "open", *_CROSSINGS)

PathSpace = Annotated[str, Meta(extra_json_schema={"enum": list(_PATH_SPACES)})]
ChannelSpace = Annotated[str, Meta(extra_json_schema={"enum": list(_CHANNEL_SPACES)})]
Sector = Annotated[int, Meta(ge=1, le=MAX_SPIN)]


class Board(Struct, frozen=True, cache_hash=True):
    """The gamepath from START, the channel from its bottom arrow, and the spinner's sectors."""

    path: Annotated[tuple[PathSpace, ...], Meta(title="Path", min_length=1, max_length=MAX_PATH)]
    channel: Annotated[
        tuple[ChannelSpace, ...], Meta(title="Channel", min_length=1, max_length=MAX_CHANNEL)
    ]
    spinner: Annotated[
        tuple[Sector, ...], Meta(title="Spinner", min_length=1, max_length=MAX_SECTORS)
    ]


def _standard_board() -> Board:
    # Ruling (The standard board): the rulebook shows no board, so this layout is ours.
    path = ["start", *["plain"] * 42, "finish"]
    channel = ["arrow", *["open"] * 19, "arrow"]
    crossings = {"red": 1, "orange": 8, "yellow": 16, "green": 24, "violet": 32}
    for number, (colour, seaweed) in enumerate(crossings.items()):
        path[3 + 8 * number] = channel[1 + 4 * number] = f"crossing {colour}"
        path[7 + 8 * number] = f"buoy {colour}"
        path[seaweed] = "seaweed"
    for index in (13, 21, 29):
        path[index] = "willy"
    return Board(tuple(path), tuple(channel), (1, 2, 3, 4, 5, 6))


STANDARD_BOARD = _standard_board()


def check_board(board: Board) -> None:
    """Raise `BadOption` unless the board's spaces fit together."""
    _check_ends(board.path, board.channel)
    _check_crossings(board.path, board.channel)


def _check_ends(path: tuple[str, ...], channel: tuple[str, ...]) -> None:
    if (path[0], path[-1]) != ("start", "finish") or {"start", "finish"} & set(path[1:-1]):
        raise BadOption("board.path", "must run from one start to one finish.")
    if (channel[0], channel[-1]) != ("arrow", "arrow") or channel.count("arrow") != 2:
        raise BadOption("board.channel", "must have an arrow at each end, and nowhere else.")


def _check_crossings(path: tuple[str, ...], channel: tuple[str, ...]) -> None:
    on_path, on_channel = (
        [space.split()[1] for space in spaces if space in _CROSSINGS] for spaces in (path, channel)
    )
    if not on_path:
        raise BadOption("board.path", "must have at least one crossing.")
    if repeated := [colour for colour in COLOURS if on_path.count(colour) > 1]:
        raise BadOption("board.path", f"has more than one {repeated[0]} crossing.")
    if on_path != on_channel:
        raise BadOption(
            "board.channel",
            "must list the path's crossings in the same order, but the "
            f"path has {listed(on_path)} and the channel has {listed(on_channel) or 'none'}.",
        )
    if "seaweed" not in path[: path.index(f"crossing {on_path[0]}")]:
        raise BadOption("board.path", "must have a seaweed before the first crossing.")
    for index, space in enumerate(path):
        if space in _BUOYS and (crossing := space.replace("buoy", "crossing")) not in path[:index]:
            raise BadOption(
                f"board.path[{index}]", f'is a buoy, so it needs a "{crossing}" behind it.'
            )
