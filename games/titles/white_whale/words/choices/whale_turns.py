"""The Whale's whole turns: smash, charge, dive, hide, close in, flee and stay."""

from collections.abc import Iterator
from itertools import groupby

from games.engine.contract.whole_turns import TurnChoice
from games.engine.words.english import counted, listed
from games.titles.white_whale.rules.attacks import threatened_by_smash
from games.titles.white_whale.rules.hexes import centre, distance, in_line, spaces, within
from games.titles.white_whale.words.choices.trial import Trial, surplus

# The most cards of each kind that are worth keeping for the next turn.
_WORTH_KEEPING = {"dive": 1, "submerge": 1, "charge": 1}


def starts(now: Trial) -> Iterator[TurnChoice]:
    """Yield a start at the edge, one halfway there, and one next to the boats."""
    radius = now.position.radius
    boats = centre(radius)
    for kind, gap in (("Far", radius), ("Halfway", (radius + 1) // 2), ("Near", 1)):
        ring = [space for space in spaces(radius) if distance(space, boats) == gap]
        space = min(ring, key=lambda space: in_line(space, boats))
        text = f"Start on {space}, {counted(gap, 'space')} from the boats"
        yield TurnChoice((f"start {space}",), text, kind, space)


def whale_turns(now: Trial) -> Iterator[TurnChoice]:
    """Yield the attacks, the one that takes most crew first, and then the quiet turns."""
    swims = _swims(now)
    attacks = [
        (max(found, key=_worth), card)
        for card in ("smash", "charge", "dive")
        if (found := [attack for swim in swims if (attack := _attack(swim, card))])
    ]
    for attack, card in sorted(attacks, key=lambda pair: _worth(pair[0]), reverse=True):
        yield attack.whole_turn(card.title())
    here = next(swim for swim in swims if swim.at == now.at)
    far, near = (pick([here, *swims], key=_gap) for pick in (max, min))
    closing = [] if near is here else [_swap_cards(_submerge(near)).whole_turn("Close in")]
    # With nothing in reach, an armed Whale closes in, and an unarmed one gets away.
    if not attacks and {"smash", "charge"} & set(now.hand):
        yield from closing
    if far.allows("submerge"):
        yield _swap_cards(_submerge(far)).whole_turn("Hide")
    elif far is not here:
        yield _swap_cards(far).whole_turn("Flee")
    if not attacks:
        yield from closing
        yield _swap_cards(here).whole_turn("Stay")
    yield here.whole_turn("Stay" if attacks else "Keep your cards")


def _swims(now: Trial) -> list[Trial]:
    position = now.position
    if position.phase != "swim":
        return [now]
    unseen = " unseen" * position.whale.submerged
    return [
        now.play(f"move {space}").say(
            f"stay on {space}" if space == now.at else f"swim{unseen} to {space}"
        )
        for space in within(position.radius, now.at, position.steps_left)
    ]


def _attack(swim: Trial, lead: str) -> Trial | None:
    """Strike with one kind of card, then with any other that reaches, and then submerge."""
    if not _strike(swim, lead):
        return None
    trial, strikes = swim, []
    # Dives come first, since no boat answers one.
    order = ("dive",) if lead == "dive" else ("dive", lead, "smash", "charge")
    while move := next(filter(None, (_strike(trial, card) for card in order)), None):
        strikes.append(move)
        trial = trial.play(move)
    if not any(move.startswith(lead) for move in strikes):
        return None
    if trial.is_decided:
        return _describe(swim, strikes)
    # Discards come before the strikes, which may have to wait for the boats' answers.
    last = _submerge(trial)
    spare = _spare_cards(last)
    answered = [move for move in strikes if not move.startswith("dive")]
    if answered == [last.moves[-1]] and "smash" not in last.hand:
        # With no card left, the turn ends itself after the answers and needs no second reply.
        spare = list(last.hand)
    return _submerge(_describe(swim.discard(spare), strikes))


def _strike(trial: Trial, card: str) -> str | None:
    """Return the card's move at the weakest boat, unless the rope's toll would kill the Whale."""
    position = trial.position
    if position.ropes and position.whale.hit_points == 1:
        return None
    boats = sorted(position.crewed, key=lambda boat: boat.crew)
    moves = ["smash"] if card == "smash" else [f"{card} {boat.seat}" for boat in boats]
    return next(filter(trial.allows, moves), None)


def _describe(trial: Trial, strikes: list[str]) -> Trial:
    for move, run in groupby(strikes):
        verb, _, target = move.partition(" ")
        boats = threatened_by_smash(trial.position) if verb == "smash" else (int(target),)
        count, hit_points = len(list(run)), trial.position.whale.hit_points
        trial = trial.play(*[move] * count)
        toll = hit_points - trial.position.whale.hit_points
        trial = trial.say(
            f"{'dive at' if verb == 'dive' else verb} boat{'s' * (len(boats) > 1)} {listed(boats)}"
            + {1: "", 2: " twice"}.get(count, f" {count} times")
            + (f" (costs {counted(toll, 'hit point')})" if toll else "")
        )
    return trial


def _worth(attack: Trial) -> tuple[int, int, int]:
    position = attack.position
    return -sum(boat.crew for boat in position.boats), position.whale.hit_points, _gap(attack)


def _gap(trial: Trial) -> int:
    """Return the steps from the Whale to the nearest boat that has a crew."""
    return min((distance(trial.at, boat.at) for boat in trial.position.crewed), default=0)


def _submerge(trial: Trial) -> Trial:
    if not trial.allows("submerge"):
        return trial
    return trial.play("submerge").say(
        "stay under" if trial.position.whale.submerged else "submerge"
    )


def _swap_cards(trial: Trial) -> Trial:
    return trial.discard(_spare_cards(trial))


def _spare_cards(trial: Trial) -> list[str]:
    return surplus(trial.hand, _WORTH_KEEPING)[: trial.position.plays_left]
