"""How one result moves ratings. No Django."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def shown(self) -> float:
        """What we are nearly sure that the player is worth."""
        return self.mu - 3 * self.sigma


def after_match(
    skills: Sequence[Skill], sides: Sequence[int], places: Sequence[int]
) -> list[Skill]:
    """The players' new ratings. One who resigned has another place, and so leaves their team.

    A team is rated as its average player: the library would add them up, and so take two boats to
    be twice as strong as the Whale.
    """
    from openskill.models import PlackettLuce

    model, teams = PlackettLuce(), list(zip(sides, places, strict=True))
    before = {
        team: _average([skill for skill, own in zip(skills, teams, strict=True) if own == team])
        for team in teams
    }
    rated = model.rate(
        [[model.rating(*skill)] for skill in before.values()], ranks=[place for _, place in before]
    )
    after = {team: rating for team, [rating] in zip(before, rated, strict=True)}
    return [
        Skill(mu + after[team].mu - before[team].mu, sigma * after[team].sigma / before[team].sigma)
        for (mu, sigma), team in zip(skills, teams, strict=True)
    ]


def _average(skills: Sequence[Skill]) -> Skill:
    return Skill(fmean(one.mu for one in skills), fmean(one.sigma**2 for one in skills) ** 0.5)
