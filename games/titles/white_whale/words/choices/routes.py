"""Where a boat can get to, by rowing and then by Sprints."""

from games.titles.white_whale.rules.cards import ROPE_LENGTH
from games.titles.white_whale.rules.hexes import distance, within
from games.titles.white_whale.words.choices.trial import Trial

Route = tuple[str, ...]


def routes(trial: Trial, *, with_sprints: bool) -> dict[str, Route]:
    """Return the moves to each space in reach, with as few Sprints as will do."""
    position, here = trial.position, trial.at
    is_roped = position.boat(trial.seat).ropes > 0

    def around(origin: str, steps: int) -> list[str]:
        near = within(position.radius, origin, steps)
        return [s for s in near if not is_roped or distance(s, position.whale.at) <= ROPE_LENGTH]

    found: dict[str, Route] = {here: ()}
    for space in around(here, position.steps_left if position.turn == trial.seat else 0):
        found.setdefault(space, (f"move {space}",))
    for _ in range(trial.hand.count("sprint") if with_sprints else 0):
        for origin, route in list(found.items()):
            for space in around(origin, 1):
                found.setdefault(space, (*route, f"sprint {space}"))
    return found


def sprints_in(route: Route) -> int:
    return sum(move.startswith("sprint") for move in route)


def follow(trial: Trial, route: Route) -> Trial:
    """Play a route and describe it."""
    sprints = sprints_in(route)
    if len(route) > sprints:
        trial = trial.play(route[0])
        trial = trial.say(f"row to {trial.at}")
    if sprints:
        trial = trial.play(*route[-sprints:])
        times = {1: "", 2: " twice"}.get(sprints, f" {sprints} times")
        trial = trial.say(f"sprint{times} to {trial.at}")
    return trial
