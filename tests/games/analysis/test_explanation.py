"""The sentences of an analysis, for each way in which a match can end."""

import json

import pytest
from msgspec.structs import replace

from games.analysis import models, tasks
from games.analysis.explanation import Explanation
from games.analysis.figures import percent
from games.analysis.report import Analysis, SideAccount, luck_share
from games.engine.contract.events import Clock, FinishReason, MatchFinished, MovePlayed, TurnCovered
from games.engine.match import leaving
from games.titles import TITLES
from tests.factories import MatchFactory
from tests.games.analysis.test_analysis import analysis_of
from tests.playing import at_random, finished, started

RACE, HUNT = TITLES["free-willy"], TITLES["white-whale"]
NAMES = ["Ana", "Ben", "Cy", "Di"]


def explained(draft, analysis=None):
    names = NAMES[: len(draft.state.seats)]
    return Explanation(draft.title, draft.events, analysis or analysis_of(draft), names)


def said(draft, analysis=None):
    return " ".join(explained(draft, analysis).what_decided())


def move(draft):
    seat = draft.waiting_on[0]
    draft.play(seat, draft.legal(seat)[-1])
    draft.play_forced()


@pytest.mark.parametrize(
    ("luck", "choices", "share", "words"),
    [
        (0.4, 0.1, 0.8, "Luck added 40 points to the winner's chance, and the players' choices"),
        (0.7, -0.2, 1, "Luck decided it, by adding 70 points"),
        (0.5, 0, 1, "choices made no difference overall"),
        (-0.3, 0.8, 0, "Luck was against the winner, and took away 30 points."),
        (0, 0.5, 0, "Choices decided it, by adding 50 points to the winner's chance. Luck evened"),
    ],
)
def test_luck_is_credited_only_when_it_favoured_the_winner(luck, choices, share, words):
    draft = finished(RACE)
    [winner] = draft.state.result.winners
    sides = [
        SideAccount((1 - winner,), 0.5, -luck, -choices, 0, 0, 0),
        SideAccount((winner,), 0.5, luck, 0, choices, 0, 1),
    ]

    text = said(draft, Analysis(True, 0, sides, [], [])).replace("\u2019", "'")

    assert text.startswith(f"{NAMES[winner]} won.") and words in text
    assert luck_share(sides) == share


def test_a_resignation_is_not_put_down_to_luck():
    draft = started(RACE)
    move(draft)
    leaving.resign(draft, 0)
    made = analysis_of(draft)

    best = max((0, 1), key=made.moves[-1].chances.__getitem__)
    assert said(draft, made) == (
        "Ana resigned. That ended the match before luck or choices could decide it. "
        f"{NAMES[best]} had the best chance after the last move, "
        f"at {percent(made.moves[-1].chances[best], True)}."
    )
    assert made.luck_share < 0.5


def test_missed_turns_are_named_and_a_stand_ins_moves_are_not_blamed_on_the_player():
    draft = started(RACE, clock=Clock(60))
    while not draft.state.is_over:
        if draft.waiting_on == (1,):
            leaving.time_out(draft, 1)
        if not draft.state.is_over:
            move(draft)
    made = analysis_of(draft)
    explanation = explained(draft, made)

    assert said(draft, made).startswith("Ben missed 3 turns in a row, which counts as resigning.")
    [caveat] = explanation.caveats()
    assert caveat.startswith("Ben had a stand-in after time ran out. It made 2 of that seat")
    assert {"Ana", "Ben, played by a stand-in"} <= set(map(explanation.mover, made.moves))


def test_a_stand_in_for_a_late_turn_is_not_put_down_to_a_later_resignation():
    draft = started(RACE, clock=Clock(60))
    leaving.time_out(draft, late := draft.waiting_on[0])
    move(draft)
    leaving.resign(draft, late)

    [caveat] = explained(draft).caveats()

    assert caveat.startswith(f"{NAMES[late]} had a stand-in after time ran out.")


def test_a_stand_in_for_a_suspended_player_is_not_put_down_to_the_clock():
    draft = started(RACE, clock=Clock(60))
    draft.record(TurnCovered(seat=(absent := draft.waiting_on[0])))
    draft.play(absent, draft.legal(absent)[0])
    leaving.resign(draft, absent)

    [caveat] = explained(draft).caveats()

    assert caveat.startswith(f"{NAMES[absent]} had a stand-in while unable to play.")


def test_a_shared_win_is_not_called_a_draw():
    draft = started(RACE, 3)
    draft.record(MatchFinished(FinishReason.PLAYED_OUT, (0, 2), (1, 3, 1)))
    ends = [(0.2, 0.3, 0.5), (0.4, -0.4, 0), (0.4, 0.1, 0.5)]
    sides = [SideAccount((n,), a, luck, 0, 0, 0, z) for n, (a, luck, z) in enumerate(ends)]

    assert said(draft, Analysis(False, 0, sides, [], [])) == (
        "Ana and Cy shared the win. Ana had the best of the luck, which was worth about 30 points."
    )


def test_a_ruling_is_named():
    draft = started(RACE)
    move(draft)
    draft.record(MatchFinished(FinishReason.RULED, (1,), (2, 1)))

    assert "ruling decided this match" in said(draft) and "uck" not in said(draft)


def test_a_stand_in_that_finishes_first_does_not_make_the_winner_lucky():
    def played_on(seed):
        draft = started(RACE, 3, seed=seed)
        leaving.resign(draft, 0)
        list(at_random(draft, seed))
        return draft

    drafts = map(played_on, range(50))
    draft = next(d for d in drafts if RACE.rules.outcome(d.state.position).winners == (0,))
    explanation = explained(draft)

    assert explanation.what_decided() == [
        "Ana resigned.",
        "A seat that has resigned cannot win, so that changed the result on the board.",
    ]
    assert "as though nobody had resigned" in list(explanation.caveats())[-1]


def test_a_draw_has_no_winner_to_credit_and_better_plays_are_in_words():
    draft = finished(HUNT, 3, {"round_limit": 3})
    made = analysis_of(draft)
    explanation = explained(draft, made)

    assert said(draft, made).startswith("The match was a draw") and made.luck_share == 0
    steps = [step for one in made.moves for step in explanation.follow_up(one)]
    notation = {step for one in made.moves if one.better for step in one.better.moves}
    assert steps and all(step[0].isupper() for step in steps) and not notation & set(steps)


def test_a_match_with_no_choices_says_so():
    draft = finished(RACE)
    # No board of this title forces every move, but another title might.
    draft.events = [
        replace(event, forced=True) if isinstance(event, MovePlayed) else event
        for event in draft.events
    ]

    assert said(draft).endswith("Nobody had a choice to make, so luck alone decided it.")


@pytest.mark.parametrize(
    ("chance", "is_exact", "text"),
    [(0.996, False, "over 99%"), (0.0001, True, "under 0.1%"), (1, True, "100%"), (0, False, "0%")],
)
def test_only_a_certainty_is_written_as_one(chance, is_exact, text):
    assert percent(chance, is_exact) == text


def test_an_analysis_that_an_earlier_release_stored_opens_without_its_false_share(
    ana, ben, cy, browser_of
):
    match = MatchFactory(game="white-whale", players=[ana.player, ben.player, cy.player])
    ana.act(match, "resign")
    ana.read(match, "analysis/", 202)
    tasks.analyse()
    row = models.Analysis.objects.get()
    models.Analysis.objects.update(report=json.dumps(json.loads(row.report) | {"luck_share": 1.0}))

    assert ana.read(match, "analysis/")["luck_share"] == 0
    page = browser_of(ana).get(f"/matches/{match.id}/replay/analysis/").text
    assert "The Whale (ana) resigned." in page and "No move had been played." in page
    assert 'id="chances"' not in page
