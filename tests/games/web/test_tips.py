import re

import pytest
from django.test import Client

from games.engine.contract.lessons import Situation
from games.titles import TITLES
from games.titles.free_willy.rules.events import Heading, PawnLeapt
from games.titles.free_willy.rules.position import Stone
from games.titles.free_willy.rules.view import FreeWillyView
from tests.games.matches.scripted import dealt


@pytest.fixture
def tips_for(browser_of):
    def read(api, match):
        page = browser_of(api).get(f"/matches/{match.id}/").text
        numbers = re.search(r'data-tips="([\d ]*)"', page)[1].split()
        return [match.title.words.guide.lessons[int(number)].heading for number in numbers]

    return read


@pytest.fixture
def hunt(ana, ben, cy):
    hands = "smash submerge dive charge", "harpoon rope keen-eye", "sprint first-aid keen-eye"
    return dealt([ana.player, ben.player, cy.player], *hands)


def race_tips(pawn, roll, legal, recent=()):
    race = TITLES["free-willy"]
    view = FreeWillyView(0, 1, roll, Stone("c3", Heading.DOWN), (pawn, "p30"))
    now = Situation(view=view, options=race.options.read({}, 2), seat=0, legal=legal, recent=recent)
    return [one.heading for one in race.words.guide.lessons if one.matters and one.matters(now)]


def test_each_side_is_first_told_its_own_goal(hunt, ana, ben, tips_for):
    assert tips_for(ana, hunt) == ["The Whale's goal"]
    assert tips_for(ben, hunt) == ["The boats' goal"]


def test_a_card_is_explained_when_its_holder_can_use_it(hunt, ana, ben, cy, tips_for):
    ana.move(hunt, "start f4")

    assert tips_for(ben, hunt)[1:] == ["A boat's turn", "Harpoon", "Rope Harpoon"]
    assert tips_for(cy, hunt)[1:] == []


def test_a_card_that_another_has_played_is_explained_with_what_it_did(hunt, ana, ben, cy, tips_for):
    ana.move(hunt, "start f4")
    ben.move(hunt, "rope")

    assert tips_for(ana, hunt)[1:] == ["Ropes", "Rope Harpoon"]


def test_a_keen_eye_is_explained_once_the_whale_is_under(hunt, ana, ben, cy, tips_for):
    ana.move(hunt, "start f4")
    ben.move(hunt, "end")
    cy.move(hunt, "end")
    ana.move(hunt, "move f4", "submerge", "end")

    assert {"Under water", "Submerge", "Keen Eye"} <= set(tips_for(ben, hunt))


def test_a_spectator_gets_no_tips(hunt):
    assert "data-tips" not in Client().get(f"/matches/{hunt.id}/").text


@pytest.mark.parametrize(
    ("pawn", "roll", "legal", "explained"),
    [
        ("p4", 2, ["path"], []),
        ("p4", 3, ["path"], ["Buoy"]),
        ("p12", 1, ["path"], ["Willy"]),
        ("red", 1, ["path", "channel"], ["Crossing", "Stone's vessel"]),
        ("red", 3, ["path", "channel"], ["Crossing", "Stone's vessel", "Seaweed"]),
    ],
)
def test_a_space_is_explained_when_a_move_could_end_on_it(pawn, roll, legal, explained):
    assert race_tips(pawn, roll, legal) == ["Your goal", "A turn", *explained]


def test_a_space_is_explained_when_it_has_just_acted_on_anyone():
    assert race_tips("p4", 2, [], [PawnLeapt("p30", seat=1)])[2:] == ["Willy"]
