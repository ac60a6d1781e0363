"""Where the vessel sails and where a move takes a pawn."""

from collections.abc import Sequence

from games.titles.free_willy.chart import Chart
from games.titles.free_willy.events import PawnDetected, PawnDrifted, PawnLeapt, PawnMoved
from games.titles.free_willy.table import Stone

MOVES = ("path", "path stop", "channel", "channel stop")

Journey = list[PawnMoved | PawnDetected | PawnDrifted | PawnLeapt]


def sail(chart: Chart, stone: Stone, spin: int) -> tuple[list[str], Stone]:
    """The spaces that the vessel enters, and how it then lies."""
    index, step = chart.channel_index[stone.at], 1 if stone.heading == "up" else -1
    entered = []
    for _ in range(spin):
        index += step
        entered.append(chart.channel[index])
        if index in (0, chart.top):
            step = -step
    return entered, Stone(entered[-1], "up" if step == 1 else "down")


def route(chart: Chart, space: str, roll: int, move: str) -> list[str]:
    """The spaces that a move counts along; none if it is not offered."""
    way, _, stop = move.partition(" ")
    if not stop:
        return chart.ahead(space, way, roll)
    nearer = chart.ahead(space, way, roll - 1)
    for steps, name in enumerate(nearer, start=1):
        if name in chart.crossings:
            return nearer[:steps]
    return []


def journey(
    chart: Chart, pawns: Sequence[str], stone: Stone, seat: int, roll: int, move: str
) -> Journey:
    """Everything that an offered move does to the pawn."""
    spaces = route(chart, pawns[seat], roll, move)
    # Ruling (A turn): `path stop` is entering the channel; `path` is never detected.
    exposed = {"path": [], "path stop": spaces[-1:]}.get(move, spaces)
    if stone.at in exposed:
        hidden = PawnDetected(stone.at, chart.hideout[stone.at], seat=seat)
        return [PawnMoved(stone.at, seat=seat), hidden]
    end = spaces[-1]
    steps: Journey = [PawnMoved(end, seat=seat)]
    kind, _, colour = chart.kind.get(end, "open").partition(" ")
    if kind == "buoy":
        steps.append(PawnDrifted(colour, seat=seat))
    elif kind == "willy" and (lead := chart.lead([*pawns, end])) != end:
        steps.append(PawnLeapt(lead, seat=seat))
    return steps
