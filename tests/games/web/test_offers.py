"""Resigning, calling a match off and offering a rematch, from the pages."""

import lxml.html
import pytest

from games.engine.contract.chance import fingerprint
from games.matches.play import rematching, seating
from games.matches.store import event_store
from tests.factories import MatchFactory
from tests.games.web.double_submit.forms import Browser


def address(match):
    return f"/matches/{match['id'] if isinstance(match, dict) else match.id}/"


def part(api, page, name):
    return lxml.html.fromstring(Browser(api.player).get(page).text).get_element_by_id(name)


def offer(api, match):
    return " ".join(" ".join(part(api, address(match), "offers").itertext()).split())


def questions(api, match):
    buttons = part(api, address(match), "extras").xpath(".//button[@data-confirm]")
    return {button.text: button.get("data-confirm") for button in buttons}


def test_the_question_before_resigning_says_what_will_happen(ana, ben, cy):
    two = MatchFactory(players=[ana.player, ben.player])
    three = MatchFactory(players=[ana.player, ben.player, cy.player])

    assert questions(ana, two)["Resign"] == "Resign this match? ben will win."
    assert "A stand-in will take the seat" in questions(ana, three)["Resign"]
    ben.act(three, "cancel")
    cy.act(three, "cancel")
    assert "will be called off" in questions(ana, three)["Resign"]
    assert questions(cy, two) == {}


def test_one_person_at_a_shared_screen_resigns_by_name(ana, ben):
    match = ana.create(["ana", "ana", "ben"], names=["Tom", "Gran", None])
    ben.act(match, "join")
    asked = questions(ana, match)
    assert asked["Resign for everyone here"] == "Resign for Tom and Gran? ben will win."
    assert asked["Resign for Tom"].startswith("Resign for Tom? A stand-in")

    Browser(ana.player).press(address(match), "Resign for Tom")

    assert event_store.read(match["id"]).state.resigned == (0,)
    assert list(questions(ana, match)) == ["Call it off", "Resign for Gran"]


@pytest.mark.parametrize("seat", ["", "Tom", "-1", "2"])
def test_a_seat_that_cannot_be_read_resigns_nobody(ana, browser_of, seat):
    match = ana.create(["ana", "ana", "bot:random"])

    answer = browser_of(ana).post(f"{address(match)}resign/", {"seat": seat, "version": 0})

    assert answer.json()["refused"] and not event_store.read(match["id"]).state.resigned


def test_someone_who_can_call_a_match_off_alone_is_told_that_it_ends_now(ana, ben):
    alone, together = (MatchFactory(players=[ana.player, o]) for o in ("bot:random", ben.player))

    assert "It ends now" in questions(ana, alone)["Call it off"]
    assert "if everyone playing agrees" in questions(ana, together)["Call it off"]


def test_a_request_to_call_off_is_withdrawn_declined_and_agreed_to(ana, ben, cy):
    match = MatchFactory(players=[ana.player, ben.player])
    anas, bens, here = Browser(ana.player), Browser(ben.player), address(match)

    for browser, answer in ((anas, "Withdraw"), (bens, "Decline"), (bens, "Agree")):
        assert offer(ana, match) == offer(ben, match) == ""
        anas.press(here, "Call it off")
        assert offer(ana, match) == "You asked to call this match off. Waiting for ben. Withdraw"
        assert offer(ben, match).startswith("ana asked to call this match off.")
        assert offer(cy, match) == "" and "Call it off" not in questions(ana, match)
        browser.press(here, answer)

    assert ana.read(match)["status"] == "cancelled" and offer(ana, match) == ""


@pytest.fixture
def finished(ana, ben):
    return seating.resign(MatchFactory(players=[ana.player, ben.player]).id, ben.player)


@pytest.mark.parametrize("page", ["finished match", "lobby"])
def test_a_rematch_is_accepted_with_entropy_or_declined(ana, ben, cy, finished, page):
    bens, here = Browser(ben.player), "/" if page == "lobby" else address(finished)
    declined = rematching.rematch(finished.id, ana.player)
    assert "ana offers a rematch." in bens.get(here).text
    assert "offers a rematch" not in Browser(cy.player).get(here).text
    assert offer(ana, finished).startswith("The rematch is waiting for ben.")

    bens.press(here, "Decline")
    assert ana.read(declined)["status"] == "cancelled"
    assert "offers a rematch" not in bens.get(here).text

    accepted = rematching.rematch(finished.id, ana.player)
    bens.press(here, "Accept", entropy="salt")
    assert ana.read(accepted)["status"] == "active"
    assert ana.events(accepted)[1]["data"]["entropy"] == fingerprint(b"salt")
    assert offer(ana, finished) == offer(ben, finished) == ""


def test_the_lobby_tells_a_rematch_from_another_invitation(ana, ben, finished):
    rematch, other = rematching.rematch(finished.id, ana.player), ana.create(["ana", "ben"])

    lists = part(ben, "/", "yours")

    assert lists.xpath("form//a/@href") == [address(rematch)]
    assert lists.xpath("ul//a/@href") == [address(other)]


@pytest.mark.parametrize("form", [{"entropy": "salt"}, {}])
def test_asking_for_a_rematch_that_is_on_offer_mixes_entropy_in(
    ana, ben, finished, browser_of, form
):
    offered = rematching.rematch(finished.id, ana.player)

    browser_of(ben).post(f"{address(finished)}rematch/", form)

    mixed_in = ana.events(offered)[1]["data"]["entropy"]
    assert mixed_in and (mixed_in == fingerprint(b"salt")) == bool(form)


def test_an_open_page_is_woken_by_an_offer_and_by_its_answer(ana, ben, finished, browser_of):
    bens, updates = browser_of(ben), f"{address(finished)}updates/"

    def after(change):
        seen, revision = bens.get(updates).json(), event_store.read(finished.id).revision
        change()
        assert event_store.read(finished.id).revision > revision
        return bens.get(updates, {key: seen[key] for key in ("version", "mark")}).json()["parts"]

    assert (
        "offers a rematch" in after(lambda: rematching.rematch(finished.id, ana.player))["offers"]
    )
    rematch_id = event_store.read(finished.id).rematch_id
    assert after(lambda: seating.cancel(rematch_id, ana.player))["offers"] == ""


def test_the_menu_shows_the_commitment(ana, finished):
    assert finished.state.commitment in part(ana, address(finished), "extras").text_content()
