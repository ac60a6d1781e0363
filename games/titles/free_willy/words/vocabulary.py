"""Everyday words for the four moves."""

from games.engine.contract.vocabulary import Target, Vocabulary
from games.titles.free_willy.art import figures
from games.titles.free_willy.rules.board import COLOURS
from games.titles.free_willy.rules.movement import MOVES, move_events, route
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import FINISH, Routes, routes_of

_PATH, _CHANNEL = ("path", "path stop"), ("channel", "channel stop")
_STOP, _ONWARD = ("path stop", "channel stop"), ("path", "channel")
_COUNTS = ("none", "one", "two", "three", "four", "five", "six")
_CROSSING = "(the|that|a|) (next|) (crossing|crossroads|junction)"
_PAST = (
    "(go|going|walk|run|swim|sail|) (straight|right|) "
    "(past|over|through|beyond|across|via|skip|skipping|pass|passing|by)"
)

_ACTIONS = {
    "path, gamepath, game path, footpath, pathway, trail, long (way|route|road) (round|around|), "
    "(dry|on) land, by land, overland": _PATH,
    "channel, water (way|route), waterway, short cut, shortcut, short (way|route), canal, "
    "(by|in the|into the) water": _CHANNEL,
    "stop, halt, stop (off|short|early), pull (up|in|over), "
    f"(wait|rest|pause|park|land|stand|put|leave) (me|) (at|on) {_CROSSING}": _STOP,
    "keep (going|on|moving|walking|swimming|rolling|running|on going|on moving), carry on, "
    "carrying on, continue, "
    "(press|push|plough|pressing|pushing) (on|ahead), onward, onwards, all the way, "
    "(full|whole|entire) (count|roll|distance|way|amount|move|number|speed|steam), "
    f"{_PAST} {_CROSSING}, {_PAST} (the|) ({'|'.join(COLOURS)}) (crossing|one|), "
    "(go|walk|run|swim|sail|straight|right) (past|through) (it|), straight on, "
    "as far as (i can|possible), (no|without) (stopping|stop|stops), non stop, nonstop": _ONWARD,
}
_HINTS = {
    "safe, safely, safer, safest, safety, slow, land, road, sand, sandy, walk, stay dry, "
    "on foot, stroll, plod": _PATH,
    "risk, risky (way|route|one|option), gamble, chance it, take (a|my) (chance|chances), water, "
    "river, sea, swim, sail, dive, paddle, blue way, get wet, "
    "(fast|quick|faster|quicker) (way|route|one)": _CHANNEL,
    "stop (now|here|writing|it|that|this), (please|make it|i need to|we need to|time to) stop, "
    "stop for (now|today|tonight), oh stop, next stop, "
    f"{_CROSSING}, (stay|wait) (there|put), pause, park, rest": _STOP,
    "go on, move on, keep at it, forward, forwards, further, far, max, maximum, flat out": _ONWARD,
}


def vocabulary(position: Position, seat: int) -> Vocabulary[Position]:
    """The words for a seat's choice of way."""
    routes, here, roll = routes_of(position.board), position.pawns[seat], position.roll or 0
    actions: dict[str, tuple[str, ...]] = dict(_ACTIONS)
    hints: dict[str, tuple[str, ...]] = dict(_HINTS)
    fillers = "my (pawn|piece) goes, move, moving, stay, staying, remain, hide, hop, jump, run, "
    fillers += "race, zoom, switch, "
    fillers += "pop, nip, trundle, toddle, potter, amble, wander, march, trot, dash, zip, whizz, "
    fillers += "sprint, fly, glide, drift, shoot, sneak, slip, scoot, hurry, speed, wade, "
    fillers += "plunge, splash, turn, cut, charge, "
    fillers += "end, end (my|the|) turn, up (to|the), "
    colour, pawn = figures.COLOURS[seat].lower(), figures.PAWN_NAMES[seat]
    fillers += f"{colour} ({pawn}|pawn|piece), (my|little) {pawn}"
    actions[f"(as far as|until|till) {_CROSSING}, please stop (at|on|me) (the|)"] = _STOP
    count = f"{roll}|{_COUNTS[roll]}"
    actions[f"(full|whole|all) ({count}) (spaces|steps|squares|)"] = _ONWARD
    if here in routes.crossings:
        fillers += f", (from|off|leave) {_CROSSING}, (from|off|leave) (the|) {here} (crossing|)"
    else:
        actions[f"(to|onto) {_CROSSING}"] = _STOP
    for move in _STOP:
        if stops := route(routes, here, roll, move):
            # "Stay on the path at red" does not stop there, though "red" alone does.
            crossing = f"(at|on) (the|) {stops[-1]} (crossing|one|)"
            hints[crossing] = _STOP
            actions[f"(as far as|until|till) (the|) {stops[-1]} (crossing|one|)"] = _STOP
            actions[f"(wait|rest|pause|park|land|stand) {crossing}"] = _STOP

    def details(position: Position, move: str) -> set[str]:
        counted = route(routes, here, roll, move)
        steps = move_events(routes, position.pawns, position.stone, seat, roll, move)
        return {counted[-1], steps[-1].to, str(len(counted)), routes.kind.get(counted[-1], "")}

    return Vocabulary(
        verbs=dict.fromkeys(MOVES, Target.NONE),
        actions=actions,
        hints=hints,
        marked_verbs=_STOP,
        nouns="stone, stones, vessel, boat, ship, willy, pawn, piece, counter, buoy, seaweed, "
        "die, dice, roll, route, whale, orca, space, spaces, square, squares, steps",
        fillers=fillers,
        spaces={"(to|for) (the|) finish (line|)": FINISH}
        | {
            f"(to|onto|land on) (the|) {kind} (space|square|)": kind
            for kind in ("willy", "seaweed")
        }
        | {_names_of(name, routes): name for name in routes.crossings},
        details=details,
    )


def _names_of(crossing: str, routes: Routes) -> str:
    """A crossing lies on both ways, so it has a number on each."""
    numbers = f"p{routes.path_index[crossing]}, c{routes.channel_index[crossing]}"
    return f"{crossing} (crossing|one|), {numbers}"
