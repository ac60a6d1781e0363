import subprocess
import sys
from datetime import timedelta

import pytest

from games.analysis import analyses, tasks
from games.analysis.report import analyse
from games.engine.match.visibility import bot_view
from games.matches.bots import process_pool
from games.titles import TITLES
from tests.api import play_out
from tests.factories import MatchFactory
from tests.games.matches.rest.test_schema import check
from tests.playing import as_json, finished, started

RACE = TITLES["free-willy"]


def analysis_of(draft):
    title, state = draft.title, draft.state
    opening = title.bots.coach.opening(as_json(state.options), len(state.seats))
    return analyse(title, draft.events, opening, title.bots.coach.review)


def test_a_perfect_player_gives_up_nothing_and_a_perverse_one_is_shown_the_better_moves():
    draft, given_up = started(RACE), {}
    while not draft.state.is_over:
        seat = draft.waiting_on[0]
        view, legal = bot_view(RACE, draft.state, seat), draft.legal(seat)
        chances = {m: RACE.bots.coach.review(view, seat, legal, m).after_move[seat] for m in legal}
        best, worst = max(legal, key=chances.get), min(legal, key=chances.get)
        if seat:
            given_up[draft.state.version + 1] = chances[best] - chances[worst], (best,)
        draft.play(seat, worst if seat else best)
        draft.play_forced()

    made = analysis_of(draft)

    perfect, perverse = made.sides
    lost = sum(cost for cost, _ in given_up.values())
    assert made.exact
    assert (perfect.start, perfect.own_choices) == (0.52712, 0)
    assert perfect.others_choices == -perverse.own_choices == pytest.approx(lost, abs=1e-4)
    # The perfect player won in spite of the dice.
    assert perfect.luck < 0 and (perfect.result, made.luck_share) == (1, 0)
    assert [move.seq for move in made.costliest] == sorted(given_up, key=given_up.get)[::-1][:5]
    assert all(move.better.moves == given_up[move.seq][1] for move in made.costliest)


@pytest.mark.parametrize(("slug", "seats"), [("free-willy", 4), ("white-whale", 3)])
def test_other_matches_are_estimates_whose_luck_is_all_that_happened_between_moves(slug, seats):
    options = {"round_limit": 6} if slug == "white-whale" else {}
    draft = finished(TITLES[slug], seats, options)

    made = analysis_of(draft)

    assert not made.exact
    assert len(made.moves) == sum(hasattr(event, "move") for event in draft.events)
    assert sum(side.result for side in made.sides) == 1
    for side in made.sides:
        seat = side.seats[0]
        left = [side.start, *(move.chances[seat] for move in made.moves)]
        found = [*(move.before[seat] for move in made.moves), side.result]
        assert side.luck == pytest.approx(sum(found) - sum(left), abs=1e-3)


def test_the_route_refuses_a_running_match_and_answers_once_the_task_has_run(ana, ben, visitor):
    match = MatchFactory(players=[ana.player, ben.player])
    assert ana.read(match, "analysis/", 409)["code"] == "not_finished"
    play_out(match, ana, ben)
    schema, route = visitor.get("schema/"), "matches/{id}/analysis/"

    check(schema, route, visitor.read(match, "analysis/", 202), status="202")
    tasks.analyse()
    tasks.analyse()

    made = visitor.read(match, "analysis/")
    check(schema, route, made)
    assert made["moves"][-1]["chances"][ana.read(match)["result"]["winners"][0]] == 1


def test_resigning_is_neither_luck_nor_choice_and_a_private_match_stays_so(ana, ben, cy):
    match = MatchFactory(players=[ana.player, ben.player], visibility="private")
    ana.act(match, "resign")
    ben.read(match, "analysis/", 202)
    tasks.analyse()

    quitter = ben.read(match, "analysis/")["sides"][0]

    assert quitter["result"] == 0 < quitter["start"] + quitter["luck"]
    assert quitter["off_board"] == pytest.approx(-quitter["start"] - quitter["luck"], abs=1e-4)
    cy.read(match, "analysis/", 404)


def test_an_analysis_that_keeps_failing_says_so_and_can_be_asked_for_again(ana, ben, monkeypatch):
    def fail(*_):
        raise process_pool.BotFailed("hung or died")

    match = MatchFactory(players=[ana.player, ben.player])
    ana.act(match, "resign")
    ana.read(match, "analysis/", 202)
    with monkeypatch.context() as patch:
        patch.setattr(process_pool.background_experts, "ask", fail)
        patch.setattr(analyses, "RETRY_AFTER", timedelta(0))
        tasks.analyse()

    assert ana.read(match, "analysis/", 409)["code"] == "analysis_failed"
    ana.read(match, "analysis/", 202)
    tasks.analyse()
    assert ana.read(match, "analysis/")["exact"]


def test_only_a_finished_matchs_replay_has_the_analysis(ana, ben, cy, browser_of):
    match = MatchFactory(game="white-whale", players=[ana.player, ben.player, cy.player])
    page, here = browser_of(ana), f"/matches/{match.id}/replay/"
    play_out(match, ana, ben, cy, limit=12)
    assert "nalysis" not in page.get(here).text
    assert "Only a finished match" in page.get(f"{here}analysis/").text

    ana.act(match, "resign")
    assert "going over the match" in page.get(here).text
    tasks.analyse()

    assert all(words in page.get(here).text for words in ("Estimated", "The boats (ben and cy)"))


def test_the_service_itself_never_loads_numpy():
    code = (
        "import sys, config.asgi, config.urls, config.celery, games.matches.bots.child_process\n"
        "config.celery.app.loader.import_default_modules()\n"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
