"""A playtest's length and balance in plain sentences, beside those of the standard game."""

import math

from games.engine.contract.title import AnyTitle
from games.engine.match.simulation import SimulationTotals
from games.engine.words.english import counted, listed
from games.lab import measures
from games.lab.measures import Fairness, Rate, rate


def describe(
    title: AnyTitle, totals: SimulationTotals, standard: SimulationTotals | None
) -> list[str]:
    """Write a short paragraph on each finding. Without `standard`, nothing is compared."""
    findings = [_running_out(totals, standard), _length(totals, standard)]
    findings += [_wins(title, totals, standard), _balance(title, totals, standard)]
    return [finding for finding in findings if finding]


def _running_out(totals: SimulationTotals, standard: SimulationTotals | None) -> str:
    if not totals.ran_out:
        return ""
    some = f"{totals.ran_out:,} of the {totals.matches:,} matches did not end"
    text = "No match ended" if totals.ran_out == totals.matches else some
    text += " before play was stopped at the limit."
    if standard:
        text += f" In the standard game, {standard.ran_out:,} of {standard.matches:,} did not end."
    return text


def _length(totals: SimulationTotals, standard: SimulationTotals | None) -> str:
    short, usual, long = (measures.percentile(totals.rounds, n) for n in (10, 50, 90))
    text = f"A typical match lasts {counted(usual, 'round')}"
    text += f", and four in five last {short} to {long}." if short < long else "."
    if standard:
        usual = measures.percentile(standard.rounds, 50)
        text += f" In the standard game it lasts {counted(usual, 'round')}."
    return text


def _wins(title: AnyTitle, totals: SimulationTotals, standard: SimulationTotals | None) -> str:
    sides = title.sides(len(totals.wins))

    def shares(of: SimulationTotals) -> list[Rate]:
        return [rate(of.wins[side[0]], of.matches) for side in sides]

    own = shares(totals)
    named = zip(own, _side_names(title, totals), strict=True)
    text = f"The wins go {listed(f'{one.share:.0%} to {name}' for one, name in named)}, "
    text += f"{_give_or_take(own)}."
    if totals.draws:
        text += f" {totals.draws:,} of the {totals.matches:,} matches had no winner."
    if standard:
        usual = shares(standard)
        text += f" In the standard game they go {listed(f'{one.share:.0%}' for one in usual)}, "
        text += f"{_give_or_take(usual)}."
    return text


def _balance(title: AnyTitle, totals: SimulationTotals, standard: SimulationTotals | None) -> str:
    if 2 * totals.ran_out > totals.matches:
        return "Most matches do not end, so this says little about the balance."
    sides = title.sides(len(totals.wins))
    scores = measures.scores(totals, sides)
    ahead = max(zip(scores, _side_names(title, totals), strict=True))[1]
    text = {
        Fairness.FAIR: "That is fair.",
        Fairness.UNFAIR: f"That is not fair: it favours {ahead}.",
        Fairness.UNSURE: "Whether that is fair is too close to call.",
    }[measures.fairness(scores)]
    if not standard:
        return text
    usual = measures.scores(standard, sides)
    if all(a.low <= b.high and b.low <= a.high for a, b in zip(scores, usual, strict=True)):
        return f"{text} The difference from the standard game could be chance."
    gain = measures.unevenness(usual) - measures.unevenness(scores)
    if abs(gain) <= _margin(scores) + _margin(usual):
        return f"{text} The wins go differently from the standard game's, but about as evenly."
    return f"{text} It is {'more' if gain > 0 else 'less'} even than the standard game."


def _side_names(title: AnyTitle, totals: SimulationTotals) -> list[str]:
    named = title.words.guide.sides
    return [named.get(side[0], f"player {side[0] + 1}") for side in title.sides(len(totals.wins))]


def _margin(rates: list[Rate]) -> float:
    return max(max(one.high - one.share, one.share - one.low) for one in rates)


def _give_or_take(rates: list[Rate]) -> str:
    return f"give or take {counted(math.ceil(100 * _margin(rates)), 'point')}"
