"""The larger templates in each of their states. tests/strict_templates.py checks their names."""

from decimal import Decimal

import pytest
from django.template.loader import render_to_string
from django.test import Client

from games.engine.contract.events import Clock
from games.tournaments.desk.views import PAGES
from games.tournaments.models import Ruling
from games.tournaments.running import drafts, lifecycle, rulings
from tests.factories import MatchFactory
from tests.games.matches.scripted import dealt
from tests.games.tournaments.conftest import event, org, work  # noqa: F401
from tests.passing_time import DAY


def text_of(browser, *addresses):
    responses = [browser.get(address) for address in addresses]
    assert {response.status_code for response in responses} == {200}
    return "".join(response.text for response in responses)


def test_a_missing_name_is_caught_in_a_variable_a_condition_and_a_loop(missing_template_names):
    render_to_string("web/match/log.html", {"log": [object()]})
    render_to_string("web/match/rules.html", {"title": {"guide": None}, "variant": None})

    names = {fault.split()[-1] for fault in missing_template_names}
    missing_template_names.clear()
    assert names == {"seq", "text", "is_first_unseen", "opens_turn", "words"}


def test_the_match_page_shows_invitations_clocks_plans_talk_and_the_result(
    days, ana, ben, cy, browser_of
):
    def seen_by(api, match_id):
        return text_of(browser_of(api), f"/matches/{match_id}/", "/")

    waiting = ana.create(["ana", "ben", "open"])["id"]
    assert "ana has invited you" in seen_by(ben, waiting)
    assert "Send this link" in seen_by(ana, waiting)
    assert "Players: ana" in text_of(Client(), f"/matches/{waiting}/join/")

    race = MatchFactory(players=[ana.player, ben.player], clock=Clock(DAY, DAY))
    ben.put("me/holiday/", {"days": 2})
    ben.act(race, "cancel")
    page = seen_by(ana, race.id)
    for words in ("Bank: ", "Away until", "ben asked to call"):
        assert words in page

    hands = "smash smash dive dive", "harpoon rope sprint", "sprint sprint harpoon"
    hunt = dealt([ana.player, ben.player, cy.player], *hands)
    ana.move(hunt, "start f4")
    ben.move(hunt, "harpoon")
    ben.act(hunt, "talk", 201, text="Psst", channel="team")
    browser_of(cy).post(f"/matches/{hunt.id}/ahead/", {"moves": "end"})
    page = seen_by(cy, hunt.id) + seen_by(ben, hunt.id)
    for words in ("Psst", "Sent ahead", "Discards: 1 Harpoon"):
        assert words in page

    ana.act(hunt, "resign")
    assert "The Whale (ana) resigned." in seen_by(ben, hunt.id)
    here = f"/matches/{hunt.id}/"
    assert "Seen by" in text_of(Client(), here + "replay/?at=9", here + "exports/")


@pytest.mark.parametrize("format", ["league", "knockout"])
def test_the_desk_and_the_public_page_follow_a_tournament_to_its_end(
    days,
    event,  # noqa: F811
    browser_of,
    format,
):
    cup = event(5, format=format, round_count=2, turn_seconds=DAY)
    organiser, public = browser_of(cup.org), f"/tournaments/{cup.row.pk}/"
    desk = f"/admin/tournaments/tournament/{cup.row.pk}/"

    def shown(*pages):
        return text_of(organiser, public, *(f"{desk}{page}/" for page in pages))

    assert "Next: announce it" in shown("steps", "entrants")
    lifecycle.announce(cup.row, cup.by)
    drafts.draw(cup.row, cup.by)
    assert "Draft of round" in shown("steps", "draw")

    cup.start()
    table = cup.unfinished()[0]
    assert "waited on" in shown("steps", "tables")
    assert "Ruled place" in text_of(organiser, f"{desk}rulings/?table={table.pk}")
    assert "Your match in round 1" in text_of(browser_of(cup.api_of(table.seats[0])), public)

    cup.settle()
    rulings.penalise(cup.entrants[0], Decimal(1), "Slow play", cup.by)
    rulings.undo(Ruling.objects.last(), "A mistake", cup.by)
    assert "Next: sign off round" in shown(*PAGES)

    lifecycle.finish(cup.row, cup.by)
    work()
    assert "Final standings" in shown("steps")
    profile = f"/players/{cup.players[0].username}/"
    assert "rated match" in text_of(Client(), profile)
    assert profile in text_of(Client(), "/ratings/white-whale/", "/tournaments/")
