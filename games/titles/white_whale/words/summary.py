"""Turns of a hunt in a few words: a sentence for each piece that did or suffered something."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from games.engine.contract.events import Event, MovePlayed
from games.engine.contract.summaries import Importance, SeenTurn, SummaryLine
from games.engine.words.english import counted, listed
from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView

_SCORING = (events.WhaleHit, events.BoatHit, events.CrewRevived)


def summarise_turns(
    turns: Sequence[SeenTurn[WhiteWhaleView]], names: Sequence[str], you: int | None
) -> list[SummaryLine]:
    """Tell each turn."""
    return [
        line
        for turn in turns
        for line in _summarise_turn(turn.events, turn.before, you, is_latest=turn is turns[-1])
    ]


def _summarise_turn(
    seen: Sequence[Event], before: WhiteWhaleView, you: int | None, *, is_latest: bool
) -> list[SummaryLine]:
    """Tell every change of score or state. If the turn's holder made none, say how it moved."""
    holder = before.turn or WHALE
    if seen and isinstance(seen[0], events.TurnBegan):
        holder = seen[0].seat
    deeds: dict[int, list[str]] = defaultdict(list, {holder: []})
    for seat, deed in _changes(seen, before, holder, you):
        # A repeated deed is told once, in its last place, so the sentence ends as things are.
        deeds[seat] = [*(other for other in deeds[seat] if other != deed), deed]
    has_scored = any(isinstance(event, _SCORING) for event in seen)
    is_being_played = is_latest and holder == you

    def importance(seat: int) -> Importance:
        # Only the turn's holder can change a score, and it must see what came of its last move.
        is_vital = is_being_played or (seat == holder and has_scored)
        return Importance.VITAL if is_vital else Importance.NOTABLE

    lines = [
        SummaryLine(seat, _sentence(seat, done, you), importance(seat))
        for seat, done in deeds.items()
        if done
    ]
    # The viewer knows how their own piece moved in a turn that is over.
    is_known = holder == you and not is_latest
    if not deeds[holder] and not is_known and (routine := _routine(seen, before, holder)):
        lines.insert(0, SummaryLine(holder, _sentence(holder, [routine], you), Importance.ROUTINE))
    return lines


def _changes(
    seen: Sequence[Event], before: WhiteWhaleView, holder: int, you: int | None
) -> Iterator[tuple[int, str]]:
    """Yield each seat with what it did or suffered. Hits and lost crew are told as totals."""
    whale, card = _piece(WHALE, you), before.attack.card if before.attack else None
    is_under = before.whale.submerged
    for number, event in enumerate(seen):
        was = "were" if getattr(event, "seat", WHALE) == you else "was"
        match event:
            case events.WhaleHit(cause="toll"):
                yield WHALE, f"lost {counted(_damage(seen, 'toll'), 'hit point')} to the rope"
            case events.WhaleHit():
                has_roped = any(isinstance(other, events.RopeAttached) for other in seen)
                verb = "roped and hit" if has_roped else "hit"
                yield holder, f"{verb} {whale} for {_damage(seen, 'harpoon', 'rope')} damage"
            case events.CrewRevived(seat=seat):
                yield holder, f"gave {_crew_given(seen, seat)} crew back to {_piece(seat, you)}"
            case events.WhaleSpotted(seat=seat):
                yield seat, f"spotted {whale}"
            case events.WhaleSubmerged():
                yield WHALE, "stayed under water" if is_under else "went under water"
                is_under = True
            case events.WhaleSurfaced():
                yield WHALE, "surfaced"
                is_under = False
            case events.AttackDeclared(card=card, boats=boats):
                if not any(isinstance(later, events.AttackResolved) for later in seen[number:]):
                    yield WHALE, f"began a {card.title()} at {_pieces(boats, you)}"
            case events.AttackResolved(card=card) if not _has_struck(seen[number:]):
                yield WHALE, f"missed with a {card.title()}"
            case events.BoatHit():
                yield WHALE, _crew_taken(seen, you)
            case events.BoatDodged(seat=seat) if card:
                yield seat, f"dodged a {card.title()}"
            case events.BoatPushed(seat=seat):
                yield seat, f"{was} pushed away"
            case events.BoatTowed(seat=seat):
                yield seat, f"{was} towed"
            case events.RopeCut(seat=seat):
                yield seat, "lost a rope"
            case events.BoatEmptied(seat=seat):
                yield seat, "capsized"


def _has_struck(from_an_attack_on: Sequence[Event]) -> bool:
    caused = takewhile(lambda event: not isinstance(event, MovePlayed), from_an_attack_on)
    return any(isinstance(event, events.BoatHit) for event in caused)


def _damage(seen: Sequence[Event], *causes: str) -> int:
    return sum(
        hit.damage for hit in seen if isinstance(hit, events.WhaleHit) and hit.cause in causes
    )


def _crew_given(seen: Sequence[Event], seat: int) -> int:
    return sum(isinstance(event, events.CrewRevived) and event.seat == seat for event in seen)


def _crew_taken(seen: Sequence[Event], you: int | None) -> str:
    losses = Counter(event.seat for event in seen if isinstance(event, events.BoatHit))
    shares = []
    for loss in sorted(set(losses.values())):
        boats = [seat for seat in losses if losses[seat] == loss]
        shares.append(f"{loss} crew {'each ' if boats[1:] else ''}from {_pieces(boats, you)}")
    return f"took {listed(shares)}"


def _routine(seen: Sequence[Event], before: WhiteWhaleView, holder: int) -> str:
    """Say how the holder moved, or else how it passed the turn."""
    for event in seen:
        match event:
            case events.BoatMoved() | events.BoatSprinted() if event.seat == holder:
                return "rowed"
            case events.WhalePlaced():
                return "chose where to start"
            case events.WhaleSwam(drift=drift) if drift:
                return "swam unseen"
            case events.WhaleSwam(to=to) if to != before.whale.at:
                return "swam"
            case events.WhaleLunged():
                return "charged"
    if discards := sum(isinstance(event, events.CardDiscarded) for event in seen):
        return f"discarded {counted(discards, 'card')}"
    is_ended = any(isinstance(event, MovePlayed) and event.move == "end" for event in seen)
    return "stayed put" if is_ended else ""


def _sentence(seat: int, deeds: Sequence[str], you: int | None) -> str:
    subject = _piece(seat, you)
    return f"{subject[0].upper()}{subject[1:]} {listed(deeds)}."


def _piece(seat: int, you: int | None) -> str:
    return "you" if seat == you else "the Whale" if seat == WHALE else f"boat {seat}"


def _pieces(seats: Sequence[int], you: int | None) -> str:
    return listed(_piece(seat, you) for seat in sorted(set(seats)))
