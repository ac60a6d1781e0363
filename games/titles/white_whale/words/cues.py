"""How a page acts out each event of a hunt."""

from games.engine.contract.cues import (
    Cue,
    Gait,
    Hit,
    Ripple,
    SeenEvent,
    ShowCard,
    Slide,
    Sound,
    Throw,
    Travel,
)
from games.engine.scenes.scene import Art
from games.engine.scenes.svg import INK, circle, line, shape
from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.hexes import distance, towed
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView

Seen = SeenEvent[WhiteWhaleOptions, WhiteWhaleView]

_HARPOON = Art(
    140,
    60,
    line("M8 30H104", INK, 15)
    + line("M8 30H104", "#e9c27f", 7)
    + shape("M136 30L90 8L100 30L90 52Z", "#fff", stroke=INK, stroke_width=5),
)
_FIRST_AID = Art(
    80,
    80,
    circle((40, 40), 36, "#fff", stroke=INK, stroke_width=5)
    + line("M40 22V58M22 40H58", "#1d8a3c", 13),
)


def cues(seen: Seen) -> list[Cue]:
    """Return the cues for an event. Draws, shuffles and the start of a turn have none."""
    match seen.event:
        case events.CardPlayed(seat=seat, card=card):
            return [Sound("card"), ShowCard(card, _piece(seat))]
        case events.CardDiscarded():
            return [Sound("card"), Slide()]
    return _of_boat(seen) or _of_whale(seen)


def _of_boat(seen: Seen) -> list[Cue]:
    match seen.event:
        case (
            events.BoatMoved(seat=seat, to=to)
            | events.BoatSprinted(seat=seat, to=to)
            | events.BoatTowed(seat=seat, to=to)
        ):
            return _travel(seen, seat, to, "sail")
        case events.BoatPushed(seat=seat, to=to):
            return _travel(seen, seat, to, "fling")
        case events.BoatDodged(seat=seat):
            return [Sound("chime"), Ripple(_piece(seat))]
        case events.BoatBraced(seat=seat) | events.BoatEmptied(seat=seat):
            return [Ripple(_piece(seat))]
        case events.RopeCut(seat=seat):
            return [Sound("splash"), Ripple(_piece(seat))]
        case events.BoatHit(seat=seat):
            return [Sound("thud"), Hit(_piece(seat), -1)]
        case events.CrewRevived(seat=seat) if seen.move:
            aid = Throw(_FIRST_AID, _piece(seen.move.seat), _piece(seat))
            return [aid, Sound("chime"), Hit(_piece(seat), 1)]
    return []


def _of_whale(seen: Seen) -> list[Cue]:
    whale = _piece(WHALE)
    match seen.event:
        case events.WhaleSwam(to=None):
            return [Ripple(whale)]
        case events.WhaleSwam(to=str(to)) | events.WhaleLunged(to=to):
            return _travel(seen, WHALE, to, "sail")
        case events.WhalePlaced() | events.WhaleSubmerged():
            return [Sound("splash"), Ripple(whale)]
        case events.WhaleSurfaced(at=at):
            return [*_travel(seen, WHALE, at, "sail"), Sound("splash"), Ripple(whale)]
        case events.WhaleSpotted(at=at):
            return [*_travel(seen, WHALE, at, "sail"), Sound("chime"), Ripple(whale)]
        case events.AttackDeclared():
            return [Sound("alarm"), Ripple(whale)]
        case events.WhaleHit(cause="toll", damage=damage):
            return [Sound("thud"), Hit(whale, -damage)]
        case events.WhaleHit(damage=damage) if seen.move:
            throw = Throw(_HARPOON, _piece(seen.move.seat), whale)
            return [Sound("whoosh"), throw, Sound("thud"), Hit(whale, -damage)]
    return []


def _travel(seen: Seen, seat: int, to: str, gait: Gait) -> list[Cue]:
    """Go the straightest way from where the viewer last saw the piece, if that is elsewhere."""
    whale = seen.before.whale
    origin = whale.at or whale.last_seen if seat == WHALE else seen.before.boats[seat - 1].at
    if origin in (None, to):
        return []
    gaps = range(distance(origin, to), -1, -1)
    spaces = tuple(towed(seen.options.radius, origin, to, gap) for gap in gaps)
    return [Travel(_piece(seat), spaces, gait, seat)]


def _piece(seat: int) -> str:
    return "Whale" if seat == WHALE else f"Boat {seat}"
