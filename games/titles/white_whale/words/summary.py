"""The chief thing that happened in a turn of a hunt, in a few words."""

from collections.abc import Iterator, Sequence

from games.engine.contract.events import Event, MovePlayed
from games.engine.words.english import counted, listed
from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView


def summarise_turn(
    seen: Sequence[Event], before: WhiteWhaleView, names: Sequence[str], you: int | None
) -> str:
    """Say what the turn did to the score, or else the last thing of note that its holder did."""
    holder = before.turn or WHALE
    if seen and isinstance(seen[0], events.TurnBegan):
        holder = seen[0].seat
    deeds = list(_scoring(seen, you)) or list(_other_deeds(seen, before, holder, you))[-1:]
    if not deeds and any(isinstance(event, MovePlayed) and event.move == "end" for event in seen):
        deeds = ["stayed put"]
    subject = _piece(holder, you)
    return f"{subject[0].upper()}{subject[1:]} {listed(deeds)}." if deeds else ""


def _scoring(seen: Sequence[Event], you: int | None) -> Iterator[str]:
    hits = [event for event in seen if isinstance(event, events.WhaleHit)]
    if damage := sum(hit.damage for hit in hits if hit.cause != "toll"):
        whale, causes = _piece(WHALE, you), {hit.cause for hit in hits}
        if "harpoon" in causes:
            yield f"hit {whale} for {damage} damage"
        if "rope" in causes:
            yield f"roped {whale}"
    if struck := [event.seat for event in seen if isinstance(event, events.BoatHit)]:
        yield f"took {len(struck)} crew from {_pieces(struck, you)}"
    elif dodged := [event.seat for event in seen if isinstance(event, events.BoatDodged)]:
        yield f"missed {_pieces(dodged, you)}"
    if toll := sum(hit.damage for hit in hits if hit.cause == "toll"):
        yield f"lost {counted(toll, 'hit point')}"
    if aided := [event.seat for event in seen if isinstance(event, events.CrewRevived)]:
        yield f"gave First Aid to {_pieces(aided, you)}"


def _other_deeds(
    seen: Sequence[Event], before: WhiteWhaleView, holder: int, you: int | None
) -> Iterator[str]:
    """Yield what the holder did, the least notable first."""
    if discards := sum(isinstance(event, events.CardDiscarded) for event in seen):
        yield f"discarded {counted(discards, 'card')}"
    for event in seen:
        match event:
            case events.BoatMoved(to=to) | events.BoatSprinted(to=to) if event.seat == holder:
                yield f"rowed to {to}"
            case events.WhalePlaced(at=at):
                yield f"started on {at}"
            case events.WhaleSwam(drift=drift) if drift:
                yield "swam unseen"
            case events.WhaleSwam(to=to) if to != before.whale.at:
                yield f"swam to {to}"
            case events.WhaleSubmerged():
                yield "went under water"
            case events.WhaleSurfaced(at=at):
                yield f"surfaced on {at}"
            case events.WhaleSpotted():
                yield f"spotted {_piece(WHALE, you)}"
            case events.AttackDeclared(card=card, boats=boats):
                yield f"began a {card.title()} at {_pieces(boats, you)}"


def _piece(seat: int, you: int | None) -> str:
    return "you" if seat == you else "the Whale" if seat == WHALE else f"boat {seat}"


def _pieces(seats: Sequence[int], you: int | None) -> str:
    return listed(_piece(seat, you) for seat in sorted(set(seats)))
