"""The board as data, and the checks that a custom one must pass."""

from msgspec import Struct

from games.engine.contract.options import BadOption, named_values, whole_number
from games.engine.words.english import hint, listed, quoted, typed_words

COLOURS = ("red", "orange", "yellow", "green", "blue", "violet", "pink", "brown")
MAX_PATH, MAX_CHANNEL = 200, 60
MAX_SECTORS = MAX_SPIN = 12

_CROSSINGS = tuple(f"crossing {colour}" for colour in COLOURS)
_BUOYS = tuple(f"buoy {colour}" for colour in COLOURS)
_PATH_SPACES = ("start", "plain", "seaweed", "willy", "finish", *_CROSSINGS, *_BUOYS)
_CHANNEL_SPACES = ("arrow", "open", *_CROSSINGS)


class Board(Struct, frozen=True, cache_hash=True):
    """The gamepath from START, the channel from its bottom arrow, and the spinner's sectors."""

    path: tuple[str, ...]
    channel: tuple[str, ...]
    spinner: tuple[int, ...]


class FreeWillyOptions(Struct, frozen=True):
    """The options of a Free Willy match."""

    board: Board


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


def read_options(given: object, seats: int) -> FreeWillyOptions:
    """Fill in the defaults and check the rest. Raises `BadOption`."""
    values = named_values(given, ["board"], "options")
    return FreeWillyOptions(_read_board(values["board"]) if values else STANDARD_BOARD)


def _read_board(given: object) -> Board:
    parts = named_values(given, Board.__struct_fields__, "board")
    if missing := [part for part in Board.__struct_fields__ if part not in parts]:
        raise BadOption(f"board lacks its {listed(missing)}.")
    path = _read_spaces(parts["path"], "path", _PATH_SPACES, MAX_PATH)
    channel = _read_spaces(parts["channel"], "channel", _CHANNEL_SPACES, MAX_CHANNEL)
    _check_ends(path, channel)
    _check_crossings(path, channel)
    sectors = _read_list(parts["spinner"], "spinner", MAX_SECTORS, "sectors")
    spinner = (whole_number(sector, 1, MAX_SPIN, "Each spinner sector") for sector in sectors)
    return Board(path, channel, tuple(spinner))


def _read_list(given: object, part: str, most: int, items: str) -> list[object]:
    if not isinstance(given, list | tuple):
        raise BadOption(f"The {part} must be a list of {items}.")
    if not 1 <= len(given) <= most:
        raise BadOption(f"The {part} must have 1 to {most} {items}, not {len(given)}.")
    return list(given)


def _read_spaces(given: object, part: str, known: tuple[str, ...], most: int) -> tuple[str, ...]:
    spaces = []
    for index, entry in enumerate(_read_list(given, part, most, "spaces")):
        words = typed_words(str(entry)[:100])
        if words[:1] and words[0] in COLOURS:
            words.reverse()
        if (space := " ".join(words)) not in known:
            where = f"Space {index} of the {part}"
            raise BadOption(f"{where} cannot be {quoted(entry)}. {hint(space, known)}")
        spaces.append(space)
    return tuple(spaces)


def _check_ends(path: tuple[str, ...], channel: tuple[str, ...]) -> None:
    if (path[0], path[-1]) != ("start", "finish") or {"start", "finish"} & set(path[1:-1]):
        raise BadOption("The path must run from one start to one finish.")
    if (channel[0], channel[-1]) != ("arrow", "arrow") or channel.count("arrow") != 2:
        raise BadOption("The channel must have an arrow at each end, and nowhere else.")


def _check_crossings(path: tuple[str, ...], channel: tuple[str, ...]) -> None:
    on_path, on_channel = (
        [space.split()[1] for space in spaces if space in _CROSSINGS] for spaces in (path, channel)
    )
    if not on_path:
        raise BadOption("The path must have at least one crossing.")
    if repeated := [colour for colour in COLOURS if on_path.count(colour) > 1]:
        raise BadOption(f"The path has more than one {repeated[0]} crossing.")
    if on_path != on_channel:
        raise BadOption(
            "The path and the channel must list the same crossings in the same order, but the "
            f"path has {listed(on_path)} and the channel has {listed(on_channel) or 'none'}."
        )
    if "seaweed" not in path[: path.index(f"crossing {on_path[0]}")]:
        raise BadOption("A seaweed must lie on the path before the first crossing.")
    for index, space in enumerate(path):
        if space in _BUOYS and (crossing := space.replace("buoy", "crossing")) not in path[:index]:
            raise BadOption(f'The buoy on space {index} needs a "{crossing}" behind it.')
