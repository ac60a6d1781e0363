"""Every mistake in a half-built board, each on the space that has to change."""

from collections.abc import Iterator, Sequence

from games.engine.contract.board_editor import Mistake, SpaceValue, Tracks
from games.engine.words.english import listed

_ONLY_AT_AN_END = {
    "start": "Only the first space of the path can be START.",
    "finish": "Only the last space of the path can be FINISH.",
    "arrow": "Only the two ends of the channel can be arrows.",
}


def mistakes(tracks: Tracks) -> list[Mistake]:
    """List the mistakes in the order of their spaces. The path and channel have their ends."""
    found = [
        *_on_way(tracks, "path", "channel"),
        *_on_way(tracks, "channel", "path"),
        *_on_path(tracks["path"]),
        *_out_of_order(tracks),
    ]
    found.sort(key=lambda mistake: (mistake.track != "path", mistake.index))
    if not tracks["spinner"]:
        found.append(Mistake("spinner", None, "The spinner needs at least one sector."))
    return found


def colour_of(space: SpaceValue, what: str) -> str | None:
    """The colour of a space that is a `crossing` or a `buoy`, whichever is asked for."""
    kind, _, colour = str(space).partition(" ")
    return colour if kind == what else None


def shared_crossings(tracks: Tracks) -> tuple[list[SpaceValue], list[SpaceValue]]:
    """The crossings that are on both ways: in the path's order, and in the channel's."""
    path, channel = tracks["path"], tracks["channel"]
    shared = {space for space in path if colour_of(space, "crossing") and space in channel}
    return sorted(shared, key=path.index), sorted(shared, key=channel.index)


def _on_way(tracks: Tracks, way: str, other: str) -> Iterator[Mistake]:
    spaces = tracks[way]
    for index, space in enumerate(spaces[1:-1], 1):
        colour = colour_of(space, "crossing")
        if text := _ONLY_AT_AN_END.get(str(space)):
            yield Mistake(way, index, text)
        elif colour and space in spaces[:index]:
            text = f"The {way} already has the {colour} crossing. Give this one another colour."
            yield Mistake(way, index, text)
        elif colour and space not in tracks[other]:
            yield Mistake(way, index, f"Add the {colour} crossing to the {other} too.")


def _on_path(path: Sequence[SpaceValue]) -> Iterator[Mistake]:
    first = next((n for n, space in enumerate(path) if colour_of(space, "crossing")), None)
    if first is None:
        yield Mistake("path", len(path) - 1, "The path needs at least one crossing before FINISH.")
    elif "seaweed" not in path[:first]:
        text = "Put a seaweed before this first crossing, for detected pawns to hide in."
        yield Mistake("path", first, text)
    for index, space in enumerate(path):
        if (colour := colour_of(space, "buoy")) and f"crossing {colour}" not in path[:index]:
            text = f"This buoy sends pawns back, so the {colour} crossing must come before it."
            yield Mistake("path", index, text)


def _out_of_order(tracks: Tracks) -> Iterator[Mistake]:
    on_path, on_channel = shared_crossings(tracks)
    order = listed(colour_of(space, "crossing") for space in on_path)
    for wanted, space in zip(on_path, on_channel, strict=True):
        if space != wanted:
            text = f"This crossing is out of order. The path meets them as {order}."
            yield Mistake("channel", tracks["channel"].index(space), text)
