"""The picture of a half-built board, with its spinner."""

from games.engine.contract.board_editor import BoardDrawing, Tracks
from games.engine.scenes.scene import Art
from games.engine.scenes.spinner_and_die import spinner_face
from games.engine.scenes.svg import backdrop, circle, placed, point_at_angle
from games.titles.free_willy.art.board_art import SAND, SEA, board_art, space_art
from games.titles.free_willy.art.layout import SPACE_RADIUS, layout_of
from games.titles.free_willy.editor.mistakes import colour_of, shared_crossings
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.routes import routes_of

# As a share of the board's height.
_SPINNER_RADIUS = 0.13


def draw(tracks: Tracks) -> BoardDrawing:
    """Draw the board as far as it fits together, and then each space that does not fit."""
    board = _fitting_board(tracks)
    routes, layout, sea = routes_of(board), layout_of(board), board_art(board)
    centres = {
        "path": [layout.centres[name] for name in routes.path],
        "channel": [layout.centres[name] for name in routes.channel[:-1]],
    }
    parts = [
        placed(at, circle((0, 0), 42, SAND), space_art(str(wanted)))
        for way, drawn in (("path", board.path), ("channel", board.channel))
        for at, wanted, stand_in in zip(centres[way], tracks[way], drawn, strict=True)
        if wanted != stand_in
    ]
    radius = sea.height * _SPINNER_RADIUS
    hub, sectors = (sea.width + radius, sea.height - 1.3 * radius), board.spinner
    if sectors:
        parts.append(spinner_face(sectors, hub, radius))
    centres["spinner"] = [
        point_at_angle(hub, 0.76 * radius, (index + 0.5) * 360 / len(sectors))
        for index in range(len(sectors))
    ]
    width = round(sea.width + 2.3 * radius)
    art = Art(width, sea.height, backdrop(width, sea.height, SEA) + sea.body + "".join(parts))
    return BoardDrawing(art, centres, SPACE_RADIUS)


def _fitting_board(tracks: Tracks) -> Board:
    """The board with an ordinary space in place of each that could not be laid out."""
    joined = [one for one, other in zip(*shared_crossings(tracks), strict=True) if one == other]

    def fitting(way: str, ordinary: str) -> tuple[str, ...]:
        first, *inner, last = map(str, tracks[way])
        for index, space in enumerate(inner):
            if colour := colour_of(space, "buoy"):
                fits = f"crossing {colour}" in joined
            elif colour_of(space, "crossing"):
                fits = space in joined and space not in inner[:index]
            else:
                fits = space not in (first, last)
            inner[index] = space if fits else ordinary
        return (first, *inner, last)

    spinner = tuple(map(int, tracks["spinner"]))
    return Board(fitting("path", "plain"), fitting("channel", "open"), spinner)
