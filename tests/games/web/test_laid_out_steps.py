import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.common import limits
from tests.games.matches.scripted import dealt

HANDS = "submerge submerge dive dive", "harpoon keen-eye sprint", "sprint sprint harpoon"


@pytest.fixture
def hunt(ana, ben, cy):
    match = dealt([ana.player, ben.player, cy.player], *HANDS)
    ana.move(match, "start f2")
    return match


def lay_out(browser, match, *steps):
    return browser.get(f"/matches/{match.id}/steps/", {"step": steps})


def without_names(html, match):
    return re.sub(r'token" value="\w+', "", html).replace(match.id, "")


def test_steps_are_drawn_with_the_moves_that_follow_them_and_nothing_is_written(
    hunt, ben, browser_of
):
    browser = browser_of(ben)

    with CaptureQueriesContext(connection) as queries:
        controls = lay_out(browser, hunt, "move f4", "harpoon").json()["parts"]["controls"]

    assert "Row to f4, Harpoon for 2 damage" in controls
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    ben.move(hunt, "move f4", "harpoon")
    legal = [choice["move"] for choice in ben.read(hunt)["you"]["legal_moves"]]
    assert re.findall(r'value="([^"]+)" data-text', controls) == legal


def test_two_hunts_that_differ_only_in_secrets_are_previewed_alike(ana, ben, cy, browser_of):
    browser, answers = browser_of(ben), []
    for swim, others_hand in (("f3", HANDS[2]), ("d1", "rope rope first-aid")):
        match = dealt([ana.player, ben.player, cy.player], *HANDS[:2], others_hand)
        ana.move(match, "start f2")
        for space in ("f2", swim):
            ben.move(match, "end")
            cy.move(match, "end")
            ana.move(match, f"move {space}", "submerge", "end")
        assert ben.read(match)["view"]["whale"]["drift"]
        tried = (["move f4"], ["move f4", "harpoon"], ["keen-eye"], ["sprint f5", "end"])
        texts = [str(lay_out(browser, match, *steps).json()) for steps in tried]
        texts.append(str(browser.get(f"/matches/{match.id}/updates/").json()["parts"]["targets"]))
        answers.append([without_names(text, match) for text in texts])

    assert answers[0] == answers[1]
    assert "only after a Keen Eye" in answers[0][0]
    assert all("must be sent" in text for text in answers[0][2:4])


def test_steps_that_do_not_fit_are_refused_with_the_reason(hunt, ben, cy, client, browser_of):
    browser = browser_of(ben)

    assert lay_out(browser, hunt, "move a1").json() == {"notice": '"move a1" cannot be played now.'}
    assert lay_out(browser_of(cy), hunt, "sprint f7").json() == {"notice": "It is not your turn."}
    assert lay_out(client, hunt, "move f4").status_code == 403
    for steps in ([], ["move f4"] * 50, ["x" * 101]):
        refused = lay_out(browser, hunt, *steps)
        assert (refused.status_code, "Lay out 1 to 49 steps" in refused.text) == (400, True)


def test_laying_out_has_a_rate_limit(hunt, ben, browser_of, settings, monkeypatch):
    settings.SPYHOP_RATE_LIMIT = True
    monkeypatch.setitem(limits.PER_MINUTE, "laid-out steps", 2)
    browser = browser_of(ben)

    # Five, since a new minute may begin among them.
    statuses = [lay_out(browser, hunt, "move f4").status_code for _ in range(5)]

    assert set(statuses) == {200, 429}


def test_an_emptied_boat_is_told_what_can_bring_it_back(ana, ben, cy, browser_of):
    hands = "smash smash smash dive", "harpoon harpoon rope", "rope rope harpoon"
    match = dealt([ana.player, ben.player, cy.player], *hands)
    ana.move(match, "start f4")
    ben.move(match, "end")
    cy.move(match, "move f9", "end")
    ana.move(match, "move f4", "smash", "smash", "smash")

    told = [browser_of(api).get(f"/matches/{match.id}/").text for api in (ben, cy)]

    assert ["so you miss your turns" in page for page in told] == [True, False]
    assert "bring you back with First Aid" in told[0]
