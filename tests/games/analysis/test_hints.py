import dataclasses

import pytest
from msgspec.structs import replace

from games.analysis import tasks
from games.analysis.hints import offers_hints
from games.analysis.models import Hint
from tests.factories import MatchFactory

BOTS = "tests.games.matches.bots.misbehaving"


def hunt(ana, other="bot:casual"):
    return MatchFactory(game="white-whale", players=[ana.player, "bot:casual", other])


def ask(page, match):
    return page.post(f"/matches/{match.id}/hint/", {"version": 0}).json()


def match_page(page, match):
    return page.get(f"/matches/{match.id}/").text


def test_a_hint_comes_from_the_askers_view_and_is_theirs_for_one_move(
    ana, ben, browser_of, settings
):
    settings.BOT_OVERRIDES = {"expert": f"{BOTS}:tells"}
    match, page = hunt(ana), browser_of(ana)
    version = ana.read(match)["version"]

    assert "The expert is thinking" in ask(page, match)["parts"]["controls"]
    tasks.hint()

    assert 'value="start k11">The expert would play' in match_page(page, match)
    assert "xpert" not in match_page(browser_of(ben), match)
    assert ana.read(match)["version"] == version
    ana.move(match, "start a1")
    assert "xpert" not in match_page(page, match)
    assert "not your turn" in ask(page, match)["notice"]


def test_a_match_with_another_person_has_no_hints(ana, ben, cy, browser_of):
    match, page = hunt(ana, ben.player), browser_of(ana)

    assert "/hint/" in match_page(page, hunt(ana))
    assert "/hint/" not in match_page(page, match)
    assert "against bots alone" in ask(page, match)["notice"]
    assert "no seat" in ask(browser_of(cy), hunt(ana))["notice"]
    assert not Hint.objects.exists()


@pytest.mark.parametrize("stakes", [{"rated": True}, {"tournament": 1}])
def test_nor_has_a_rated_match_or_a_tournaments(ana, stakes):
    match = hunt(ana)
    serious = dataclasses.replace(match, state=replace(match.state, **stakes))

    assert (offers_hints(match), offers_hints(serious)) == (True, False)


def test_an_expert_that_fails_gives_no_hint_rather_than_a_random_one(ana, browser_of, settings):
    settings.BOT_OVERRIDES = {"expert": f"{BOTS}:raises"}
    match, page = hunt(ana), browser_of(ana)
    ask(page, match)

    tasks.hint()

    assert "The expert gave no answer" in match_page(page, match)
    assert "The expert is thinking" in ask(page, match)["parts"]["controls"]
