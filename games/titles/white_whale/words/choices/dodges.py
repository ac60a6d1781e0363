"""A boat's answers to an attack: whole escapes, and bracing."""

from collections.abc import Iterator

from games.engine.contract.whole_turns import TurnChoice
from games.titles.white_whale.rules.attacks import in_reach
from games.titles.white_whale.rules.hexes import distance
from games.titles.white_whale.rules.position import Attack
from games.titles.white_whale.words.choices.routes import follow, routes
from games.titles.white_whale.words.choices.trial import Trial


def dodges(now: Trial, attack: Attack) -> Iterator[TurnChoice]:
    """Yield the shortest escapes, away from the other boats and toward them, and then "brace"."""
    position, whale = now.position, now.position.whale.at
    reached = routes(now, with_sprints=True)
    safe = {s: route for s, route in reached.items() if not in_reach(attack, whale, s)}
    # The answer is over at the first safe space, so no longer route could be played out.
    fewest = min(map(len, safe.values()), default=0)
    exits = [space for space, route in safe.items() if len(route) == fewest]
    others = [boat.at for boat in position.crewed if boat.seat != now.seat]

    def gap_to_others(space: str) -> int:
        return min((distance(space, other) for other in others), default=0)

    if exits:
        apart = max(exits, key=lambda space: (distance(space, whale), gap_to_others(space)))
        yield follow(now, safe[apart]).say("get out of reach").choice("Dodge")
        together = min(exits, key=lambda space: (gap_to_others(space), -distance(space, whale)))
        if gap_to_others(together) < gap_to_others(apart):
            escape = follow(now, safe[together]).say("get out of reach")
            yield escape.choice("Dodge toward another boat")
    loss = "your last crew" if position.boat(now.seat).crew == 1 else "1 crew"
    why = "" if exits else ", since you cannot get out of reach"
    yield TurnChoice(("brace",), f"Stay on {now.at} and lose {loss}{why}", "Brace", now.at)
