"""What someone is told before they join a match, or when they may not see it."""

import re
from itertools import takewhile

import lxml.html
import pytest
from django.test import Client

from games.titles import TITLES
from games.web.urls import urlpatterns
from games.web.views.match_actions import _ACTIONS
from tests.factories import MatchFactory
from tests.passing_time import DAY


def terms_at(client, page):
    terms = lxml.html.fromstring(client.get(page).text).find_class("terms")[0]
    return {
        label.text: "; ".join(
            line.text for line in takewhile(lambda one: one.tag == "dd", label.itersiblings())
        )
        for label in terms.iter("dt")
    }


def invitation(match):
    return f"/matches/{match['id']}/join/{match['invitation']}/"


def test_an_invitation_shows_the_clock_and_each_changed_option_under_its_label(ana, client):
    deck = TITLES["white-whale"].options.defaults["whale_deck"]
    chosen = {card: count for card, count in deck.items() if card != "dive"} | {"smash": 9}
    options = {"hit_points": 10, "radius": 5, "whale_deck": chosen}
    match = ana.create(
        ["ana", "open", "open", "open"],
        "white-whale",
        options=options,
        clock={"turn_seconds": 3 * DAY},
    )

    assert terms_at(client, invitation(match)) == {
        "Clock": "Each player has 3 days a turn.",
        "Rating": "The match is not rated.",
        "Hit points": "10 (usually 20)",
        "Whale deck": f"Dive: 0 (usually {deck['dive']}); Smash: 9 (usually {deck['smash']})",
    }


def test_an_invitation_says_that_a_match_is_rated_and_has_the_usual_options(ana, client):
    match = ana.create(["ana", "open"], rated=True, seating="random", clock={"turn_seconds": 60})

    terms = terms_at(client, invitation(match))

    assert (terms["Rating"], terms["Options"]) == ("The match is rated.", "All are as usual.")


def test_someone_invited_by_name_sees_the_terms_beside_the_buttons(ana, ben, browser_of):
    match = ana.create(["ana", "ben", "open"], "white-whale", options={"radius": 4})

    page = lxml.html.fromstring(browser_of(ben).get(f"/matches/{match['id']}/").text)

    shown = " ".join(page.get_element_by_id("waiting").itertext())
    assert all(words in shown for words in ("no time limit", "not rated", "4 (usually 5)"))


def test_a_home_made_board_is_summed_up(ana, client):
    usual = TITLES["free-willy"].options.defaults["board"]
    board = {**usual, "path": ["start", "plain", *usual["path"][1:]], "spinner": [1, 6]}
    match = ana.create(["ana", "open"], options={"board": board})

    assert terms_at(client, invitation(match))["Board"] == (
        "Path: home-made, 45 long (usually 44); Spinner: 1 and 6 (usually 1, 2, 3, 4, 5 and 6)"
    )


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_no_page_tells_a_private_match_from_one_that_does_not_exist(ana, ben, cy, is_signed_in):
    private = MatchFactory(players=[ana.player, ben.player], visibility="private")
    routes = {str(one.pattern) for one in urlpatterns if str(one.pattern).startswith("matches/")}
    paths = {
        route.replace("<slug:action>", action).replace("<slug:code>", "wrong")
        for route in routes
        for action in (*_ACTIONS, "rematch")
    }
    form = {"moves": "end", "text": "Ahoy", "player": "ana", "order": "dodge", "choice": "auto"}

    def answers(match_id):
        client = Client()
        if is_signed_in:
            client.force_login(cy.player)
        for path in sorted(paths):
            page = "/" + path.replace("<slug:id>", match_id)
            for send, data in ((client.get, {}), (client.post, form | {"version": 0})):
                answer = send(page, data, follow=True)
                text = re.sub(r'name="csrf\w+" value="\w+"', "", answer.text)
                yield path, answer.status_code, text.replace(match_id, "ID")

    hidden = list(answers(private.id))

    assert hidden == list(answers("nosuchid"))
    if not is_signed_in:
        # That page asks a stranger to sign in before it looks for the match.
        hidden = [one for one in hidden if one[0] != "matches/<slug:id>/pairings/"]
    assert {status for _, status, _ in hidden} == {404, 405} and len(paths) > 20
    for path, status, text in hidden:
        assert status == 405 or ("invitation link" in text and "sign in" in text), path
