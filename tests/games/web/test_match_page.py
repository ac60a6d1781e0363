import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.match.record import read_record
from games.titles import TITLES
from tests.api import play_out
from tests.factories import MatchFactory
from tests.fuzzing import THINNING
from tests.games.matches.rest.test_bad_requests import words
from tests.games.matches.scripted import dealt


@pytest.fixture
def hunt(ana, ben, cy):
    hands = "smash smash dive dive", "harpoon rope sprint", "sprint sprint harpoon"
    match = dealt([ana.player, ben.player, cy.player], *hands)
    ana.move(match, "start f4")
    return match


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.any_database
def test_the_page_offers_exactly_the_legal_moves_through_a_whole_match(
    game, ana, ben, cy, browser_of
):
    match = MatchFactory(game=game, players=[ana.player, ben.player, cy.player])
    browsers = [(api, browser_of(api)) for api in (ana, ben, cy)]
    for seed in range(8):
        for api, browser in browsers:
            page = browser.get(f"/matches/{match.id}/").text
            legal = [choice["move"] for choice in api.read(match)["you"]["legal_moves"]]
            assert re.findall(r'value="([^"]+)" data-text', page) == legal
            lit = set(re.findall(r'data-at="([^"]+)"', page))
            assert lit <= set(re.findall(r'data-space="([^"]+)"', page))
        play_out(match, ana, ben, cy, limit=3, seed=seed)


def test_a_move_can_be_typed_with_no_script_and_a_refusal_is_shown(hunt, ben, browser_of):
    browser, here = browser_of(ben), f"/matches/{hunt.id}/"

    assert (
        "a1 is 5 steps away" in browser.post(here + "move/", {"moves": "move a1"}, follow=True).text
    )
    assert (
        "leaving the Whale 8"
        in browser.post(here + "move/", {"moves": "Harpoon"}, follow=True).text
    )


def test_a_stale_move_is_answered_with_the_servers_position(hunt, ben, cy, browser_of):
    seen = ben.read(hunt)
    cy.move(hunt, "sprint f7")
    form = {"moves": "end", "decision": seen["you"]["decision"], "version": seen["version"]}

    update = browser_of(ben).post(f"/matches/{hunt.id}/move/", form).json()

    assert (update["refused"], update["version"]) == (True, ben.read(hunt)["version"])
    captions = [frame["caption"] for frame in update["animation"]["frames"]]
    assert captions == ["Boat 2 (cy) used a Sprint.", "Boat 2 (cy) sprinted to f7."]


def test_the_log_marks_what_happened_since_your_last_turn(hunt, ben, cy, browser_of):
    ben.move(hunt, "harpoon", "end")
    cy.move(hunt, "move f7")

    log = browser_of(ben).get(f"/matches/{hunt.id}/").text.partition('class="log')[2]
    before, _, since = log.partition("Since your last turn")

    assert "Boat 1 (ben) drew" in before
    assert since.index("Boat 2 (cy) began") < since.index("Boat 2 (cy) rowed to f7")


def test_team_talk_changes_nothing_in_the_whales_updates(hunt, ana, ben, browser_of):
    browser, route = browser_of(ana), f"/matches/{hunt.id}/updates/"
    had = browser.get(route).json()
    ben.act(hunt, "talk", 201, text="Psst", channel="team")

    assert (
        browser.get(route, {"version": had["version"], "mark": had["mark"]}).json()["parts"] == {}
    )


def test_a_replay_shows_any_seats_view_only_once_the_match_is_finished(hunt, ana, client):
    def seats(eyes):
        return client.get(f"/matches/{hunt.id}/replay/?at=8&part&eyes={eyes}").json()["parts"][
            "standing"
        ]

    assert "Dive, Dive" not in seats(0) + seats("all")
    assert client.get(f"/matches/{hunt.id}/record.json").status_code == 409
    ana.act(hunt, "resign")

    assert ["Dive, Dive" in seats(eyes) for eyes in (0, 1, "all", "spectator")] == [
        True,
        False,
        True,
        False,
    ]
    assert "Harpoon, Rope Harpoon, Sprint" in seats(1)
    assert read_record(client.get(f"/matches/{hunt.id}/record.json").json()).id == hunt.id


PAGES = [
    *[
        "",
        "players/ana/",
        "games/free-willy/new/",
        "games/white-whale/new/",
        "games/free-willy/play/",
    ],
    *[
        "settings/",
        "settings/delete/",
        "accounts/login/",
        "accounts/signup/",
        "accounts/login/code/",
    ],
    *(
        f"matches/{{id}}/{rest}"
        for rest in ["", "updates/", "replay/", "join/", "move/", "say/", "mute/", "unsay/"]
    ),
]
FIELDS = (
    "at eyes version mark wait before moves decision text player message name login email password"
)
MORE_FIELDS = "seat seat1 name1 board radius save username time_zone birth_date revoke unmute label"


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES)
def test_no_page_fails_on_bad_input_and_each_has_the_strict_policy(hunt, ben, browser_of, page):
    browser = browser_of(ben)

    @settings(max_examples=20 // THINNING)
    @given(
        st.booleans(),
        st.dictionaries(st.sampled_from(f"{FIELDS} {MORE_FIELDS}".split()), words, min_size=6),
    )
    def check(is_post, fields):
        form = {"seating": "listed", "visibility": "public", "seat0": "me"} | fields
        response = (browser.post if is_post else browser.get)("/" + page.format(id=hunt.id), form)

        assert response.status_code < 500
        assert "default-src 'none'; script-src 'self';" in response["Content-Security-Policy"]

    check()


def test_a_replay_marks_a_seat_as_resigned_only_from_then_on(hunt, ana, client):
    ana.act(hunt, "resign")
    earlier, last = (
        client.get(f"/matches/{hunt.id}/replay/?at={at}&part").json()["parts"]["seats"]
        for at in (8, 99)
    )

    assert ("resigned" in earlier, "resigned" in last) == (False, True)


@pytest.mark.parametrize(
    ("mate", "is_heard"), [("cy", True), ("bot:casual", True), ("bot:random", False)]
)
def test_a_team_is_an_audience_only_if_someone_on_it_listens(
    mate, is_heard, ana, ben, cy, browser_of
):
    body = {"game": "white-whale", "seats": ["ana", "ben", mate]}
    match = ben.post("matches/", body, 201)["id"]
    for guest in (ana, cy) if mate == "cy" else (ana,):
        guest.post(f"matches/{match}/join/", {})

    whale, boat = (browser_of(api).get(f"/matches/{match}/").text for api in (ana, ben))

    assert ("Only the boats" in boat) is is_heard
    assert ("rope it" in boat, "rope it" in whale) == (mate == "bot:casual", False)
    assert "Only the" not in whale[whale.index('id="say"') : whale.index('id="menu"')]


def test_a_screen_reader_is_told_where_each_piece_is_and_who_is_on_its_side(hunt, ben, browser_of):
    seats = browser_of(ben).get(f"/matches/{hunt.id}/updates/").json()["parts"]["seats"]

    assert re.findall(r"<li>(.*?)</li>", seats)[:3] == [
        "The Whale: ana, on f4, 4 cards. Hit points: 10 of 10. Place 1.",
        "Boat 1: ben, you, to play, on f6, 3 cards. Crew: 3 of 3. Place 1.",
        "Boat 2: cy, on your side, on f6, 3 cards. Crew: 3 of 3. Place 1.",
    ]


def test_a_winning_team_is_named_by_its_side(hunt, ana, ben, browser_of):
    ana.act(hunt, "resign")

    pages = (browser_of(api).get(f"/matches/{hunt.id}/").text for api in (ana, ben))

    headlines = [re.search(r'id="headline">(.*?)<', page)[1] for page in pages]
    assert headlines == ["The boats won", "You won!"]
