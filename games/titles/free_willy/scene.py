"""The components of a race and where they lie."""

from games.engine.scene import Colour, Die, Disc, Pawn, Scene, Space
from games.engine.svg import around
from games.titles.free_willy.artwork import ARROW, SPINNER_RADIUS, VESSEL, board_art, spinner_centre
from games.titles.free_willy.board import FreeWillyOptions
from games.titles.free_willy.layout import layout_of
from games.titles.free_willy.table import FreeWillyView

_COLOURS: tuple[Colour, ...] = ("Red", "White", "Blue", "Green")
_PAWN_SIZE, _VESSEL_SIZE = 34, 52


def scene(view: FreeWillyView, options: FreeWillyOptions) -> Scene:
    """Each pawn has its own corner of a space, and the vessel makes room for any."""
    board, layout = options.board, layout_of(options.board)
    spaces = {
        name: Space(
            name,
            centre,
            (*(around(centre, 26, 315 + 90 * n) for n in range(4)), around(centre, 70, 135)),
        )
        for name, centre in layout.centres.items()
    }
    pawns = tuple(
        Pawn(seat, f"{_COLOURS[seat]} pawn", space, spaces[space].spots[seat], _PAWN_SIZE)
        for seat, space in enumerate(view.pawns)
    )
    berth = spaces[view.stone.at]
    vessel = Disc(
        "Stone's vessel",
        VESSEL,
        _VESSEL_SIZE,
        space=view.stone.at,
        at=berth.spots[-1] if view.stone.at in view.pawns else berth.centre,
        turned=90 if view.stone.heading == "up" else 270,
        note=f"The claw points the way it sails, now {view.stone.heading} the channel.",
    )
    sector = board.spinner.index(view.spin) if view.spin else 0
    arrow = Disc(
        "Spinner",
        ARROW,
        SPINNER_RADIUS * 1.15,
        at=spinner_centre(layout),
        turned=(sector + 0.5) * 360 / len(board.spinner),
    )
    return Scene(
        board=board_art(board),
        spaces=tuple(spaces.values()),
        colours=_COLOURS[: len(pawns)],
        pawns=pawns,
        discs=(vessel, arrow),
        dice=(Die(view.roll or 1),),
        notes=_notes(view),
    )


def _notes(view: FreeWillyView) -> tuple[str, ...]:
    if view.turn is None:
        return ()
    who = _COLOURS[view.turn]
    return (f"{who} spun {view.spin}, the vessel has sailed, and {who} has {view.roll} to move.",)
