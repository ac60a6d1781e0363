import html
import json
import re
from itertools import pairwise

import pytest

from games.engine.contract.cues import Hit, Ripple, ShowCard, Throw, Travel
from games.engine.contract.events import Clock
from games.matches.play import refereeing
from games.matches.reading.history import History
from games.matches.reading.selectors import visible_match
from games.titles import TITLES
from games.titles.white_whale.rules.hexes import distance
from games.web.contexts.frames import MOST_FRAMES
from games.web.contexts.position import scene_of
from tests.api import play_out
from tests.factories import MatchFactory
from tests.games.matches.scripted import dealt, smashed_at
from tests.games.titles.krill import KRILL

pytestmark = pytest.mark.any_database

HANDS = "smash charge submerge submerge", "harpoon rope sprint", "sprint sprint harpoon"


@pytest.fixture
def people(ana, ben, cy):
    return [ana.player, ben.player, cy.player]


@pytest.fixture
def hunt(ana, people):
    match = dealt(people, *HANDS)
    ana.move(match, "start f4")
    return match


def update(browser, match, version=0):
    return browser.get(f"/matches/{match.id}/updates/", {"version": version}).json()


def words(markup):
    return " ".join(html.unescape(re.sub(r"(?s)<svg.*?</svg>|<[^>]+>", " ", markup)).split())


def summaries(markup):
    return [words(line) for line in re.findall(r'class="turn-line \w+">(.*?</span>)', markup)]


def kinds(frame):
    return [cue["kind"] for cue in frame["cues"] if cue["kind"] != "sound"]


def why_it_ended(browser, match):
    page = browser.get(f"/matches/{match.id}/").text
    return words(re.search(r'class="why".*?</h2>(.*?)</div>', page)[1])


def spaces_of(scene):
    return {piece.name: piece.space for piece in (*scene.pawns, *scene.discs) if piece.space}


def gauges_of(scene):
    return [badge.gauge[1] for badge in scene.badges if badge.gauge]


@pytest.mark.slow
@pytest.mark.parametrize("game", TITLES)
def test_the_cues_account_for_every_move_and_hit_of_a_whole_match(game, people, ana, ben, cy):
    match = MatchFactory(game=game, players=people)
    play_out(match, ana, ben, cy, limit=120)
    stored, travels = visible_match(match.id, ana.player.pk), 0

    for viewer in (None, 0, 1, "all"):
        history = History(stored, viewer)
        scenes = [scene_of(stored, history.view_at(n + 1)) for n in range(stored.state.version)]
        for seq, (before, after) in enumerate(pairwise(scenes), start=2):
            cues, was, now = history.cues_at(seq), spaces_of(before), spaces_of(after)
            ways = {cue.piece: cue.spaces for cue in cues if isinstance(cue, Travel)}
            assert {name: (way[0], way[-1]) for name, way in ways.items()} == {
                name: (space, now[name])
                for name, space in was.items()
                if space != now[name] or name in ways
            }
            named = [cue.piece for cue in cues if isinstance(cue, Hit | Ripple | ShowCard)]
            named += [cue.origin for cue in cues if isinstance(cue, Throw)]
            assert set(named) <= set(now)
            # A last hit may do more damage than there is left to do.
            if all(gauges_of(after)):
                change = sum(gauges_of(after)) - sum(gauges_of(before))
                assert sum(cue.amount for cue in cues if isinstance(cue, Hit)) == change
            travels += len(ways)

    assert travels > 40


def test_a_race_spins_sails_rolls_and_hops_space_by_space(ana, ben, client):
    match = MatchFactory(players=[ana.player, ben.player])
    frames = update(client, match, 1)["animation"]["frames"]
    play_out(match, ana, ben, limit=1)
    spin, sail, roll, hop, *_ = update(client, match, 1)["animation"]["frames"]

    assert [kinds(frame) for frame in frames[:3]] == [["spin"], ["travel"], ["spin"]]
    assert len(sail["cues"][0]["points"]) == spin["dials"][spin["cues"][0]["dial"]]["value"]
    assert (hop["cues"][0]["gait"], hop["heading"]) == ("hop", "ana's turn")
    moved_to = next(e for e in ana.events(match) if e["type"] == "pawn.moved")["data"]["to"]
    steps = {"red": 3}.get(moved_to) or int(moved_to[1:])
    assert len(hop["cues"][0]["points"]) == steps <= roll["dials"][1]["value"]
    assert (roll["progress"][0], hop["places"][0]) == (0, 1)


def test_a_harpoon_flies_and_a_charged_boat_is_flung(hunt, ana, ben, cy, browser_of):
    seen = ben.read(hunt)["version"]
    ben.move(hunt, "harpoon", "end")
    cy.move(hunt, "move f5", "end")
    ana.move(hunt, "move f4", "charge 2")
    cy.move(hunt, "brace")

    frames = update(browser_of(ben), hunt, seen)["animation"]["frames"]

    assert [(kinds(frame), frame["seat"], frame["is_own"]) for frame in frames] == [
        (["card"], 1, True),
        (["throw", "hit"], 1, True),
        (["travel"], 2, False),
        (["card"], 0, False),
        (["ripple"], 0, False),
        (["ripple"], 0, False),
        (["travel"], 0, False),
        (["travel"], 0, False),
        (["hit"], 0, False),
    ]
    assert frames[-2]["cues"][0]["gait"] == "fling"
    assert [frames[n]["gauges"] for n in (0, 1, -1)] == [[10, 3, 3], [8, 3, 3], [8, 3, 2]]


def test_a_boat_rows_through_each_space_on_its_way(hunt, ben):
    version = ben.move(hunt, "move c4")["version"]
    history = History(visible_match(hunt.id, ben.player.pk), None)

    (way,) = (
        cue.spaces
        for seq in range(2, version + 1)
        for cue in history.cues_at(seq)
        if isinstance(cue, Travel)
    )

    assert [distance(*step) for step in pairwise(way)] == [1, 1, 1]


def test_matches_that_differ_only_in_secrets_are_shown_alike(
    people, ana, ben, cy, browser_of, client
):
    def shown(whale_hand, other_hand, swim):
        match = dealt(people, whale_hand, "harpoon rope sprint", other_hand)
        ana.move(match, "start f4")
        for moves in (["move f4", "submerge", "end"], [swim, "submerge", "end"]):
            ben.move(match, "end")
            cy.move(match, "end")
            ana.move(match, *moves)
        updates = [
            update(browser, match, 1) for browser in (browser_of(ben), client, browser_of(ana))
        ]
        return [(u["animation"], u["parts"]["trails"], u["parts"]["story"]) for u in updates]

    *others, whale = shown("submerge submerge dive dive", "sprint sprint harpoon", "move f4")
    *same, other_whale = shown("submerge submerge smash charge", "sprint rope rope", "move d3")

    assert others == same
    assert "The Whale (ana) swam unseen" in json.dumps(others[0][0])
    assert all(one != other for one, other in zip(whale, other_whale, strict=True))


def test_the_story_and_trails_tell_the_turns_since_your_last(hunt, ana, ben, cy, browser_of):
    ben.move(hunt, "move e5", "end")
    cy.move(hunt, "harpoon", "end")
    ana.move(hunt, "move g5", "end")
    browser = browser_of(ben)

    page = browser.get(f"/matches/{hunt.id}/").text
    ben.move(hunt, "move e6")
    parts = update(browser, hunt)["parts"]
    again = update(browser, hunt, re.search(r'data-after="(\d+)"', page)[1])

    assert summaries(page) == ["Boat 2 hit the Whale for 2 damage.", "The Whale swam."]
    assert "Boat 2 (cy) hit the Whale with a Harpoon (2 damage, 8 hit points left)." in page
    assert summaries(parts["story"]) == [*summaries(page), "You rowed."]
    # The Whale's swim and the viewer's step.
    assert parts["trails"].count("data-seq") == 2
    assert [frame["seat"] for frame in again["animation"]["frames"]] == [2, 2, 0, 1]


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("brace", ["The Whale took 1 crew from you.", "Boat 2 dodged a Smash."]),
        (
            "sprint f7",
            ["The Whale missed with a Smash.", "Boat 2 dodged a Smash.", "You dodged a Smash."],
        ),
    ],
)
def test_a_summary_says_how_an_attack_came_out(people, ben, cy, browser_of, answer, told):
    match = smashed_at(people, "sprint rope rope", "sprint rope rope", whale="f4")
    cy.move(match, "sprint f7")
    ben.move(match, answer)

    assert summaries(update(browser_of(ben), match)["parts"]["story"])[-len(told) :] == told


def test_your_own_last_turn_stays_in_the_summary_if_something_came_of_it(
    hunt, ana, ben, cy, browser_of
):
    ben.move(hunt, "harpoon", "end")
    cy.move(hunt, "end")
    ana.move(hunt, "move f4", "submerge", "end")

    sent = update(browser_of(ben), hunt, 1)

    assert summaries(sent["parts"]["story"]) == [
        "You hit the Whale for 2 damage.",
        "Boat 2 stayed put.",
        "The Whale went under water.",
    ]
    *earlier, submerging = (frame["badges"][0] for frame in sent["animation"]["frames"])
    assert earlier[-1] == earlier[0] != submerging


def test_the_seats_show_who_is_ahead_and_what_the_last_turns_cost(hunt, ana, ben, cy, browser_of):
    def seats():
        chips = update(browser_of(ben), hunt)["parts"]["seats"].split('class="chip')[1:]
        found = (re.findall(r'data-place="(\d)"|class="change.*?>(.*?)<', chip) for chip in chips)
        return [" ".join(map("".join, parts)) for parts in found]

    assert seats() == ["1", "1", "1"]
    ben.move(hunt, "harpoon", "end")
    cy.move(hunt, "move f5", "end")
    ana.move(hunt, "move f4", "charge 2")
    cy.move(hunt, "brace")
    ana.move(hunt, "end")

    # The Whale has 8 of its 10 hit points, and the boats have 5 of their 6 crew.
    assert seats() == ["2 -2", "1", "1 -1"]
    assert "Round 2 of 40" in update(browser_of(ben), hunt)["parts"]["status"]
    ben.move(hunt, "end")
    assert seats() == ["2", "1", "1"]


def test_a_long_absence_is_sent_as_the_latest_frames_with_each_drawing_once(
    ana, ben, cy, people, client
):
    match = MatchFactory(game="white-whale", players=people, options={"hit_points": 40})
    version = play_out(match, ana, ben, cy, limit=90)["version"]

    sent = update(client, match, 1)["animation"]

    layers = ["".join(sent["drawings"][n] for n in frame["layer"]) for frame in sent["frames"]]
    assert (len(layers), sent["last"]["seq"]) == (MOST_FRAMES, version)
    assert len(json.dumps(sent)) < sum(map(len, layers)) / 2
    last = "".join(sent["drawings"][n] for n in sent["last"]["layer"])
    assert last in client.get(f"/matches/{match.id}/").text


def test_a_title_with_no_cues_has_its_pieces_slid(monkeypatch, ana, ben, client):
    monkeypatch.setitem(TITLES, KRILL.slug, KRILL)
    match = MatchFactory(game=KRILL.slug, players=[ana.player, ben.player])
    ana.move(match, "gulp 2")

    sent = update(client, match, match.state.version)

    assert [kinds(frame) for frame in sent["animation"]["frames"]] == [["slide"]] * 2
    assert sent["animation"]["frames"][0]["caption"] in summaries(sent["parts"]["story"])[-2]


def test_the_end_of_a_race_names_who_finished(ana, ben, browser_of, client):
    match = MatchFactory(players=[ana.player, ben.player])
    (winner,) = play_out(match, ana, ben)["result"]["winners"]
    browsers = [browser_of(ana), browser_of(ben)]

    for seat, browser in enumerate(browsers):
        parts = update(browser, match)["parts"]
        assert f'data-sound="{"win" if seat == winner else "lose"}"' in parts["controls"]
        assert ("data-confetti" in parts["controls"]) == (seat == winner)
        who = "You" if seat == winner else ["ana", "ben"][winner]
        assert why_it_ended(browser, match) == f"{who} reached FINISH first."
        assert parts["podium"].count("place won") == 1
        assert set(re.findall("<b>(.*?)</b>", parts["podium"])) == {"You", ["ben", "ana"][seat]}
    assert "data-confetti" in update(client, match)["parts"]["controls"]


def test_the_end_of_a_hunt_gives_the_rule_that_ended_it(people, ana, ben, cy, client):
    won, drawn = dealt(people, *HANDS, hit_points=2), dealt(people, *HANDS, round_limit=1)
    ana.move(won, "start f4")
    cy.act(won, "resign")
    ben.move(won, "harpoon")
    for api, moves in [
        (ana, ["start a1"]),
        (ben, ["end"]),
        (cy, ["end"]),
        (ana, ["move a1", "end"]),
    ]:
        api.move(drawn, *moves)

    assert why_it_ended(client, won) == (
        "The Whale has no hit points left, so the boats win. Boat 2 (cy) resigned."
    )
    assert why_it_ended(client, drawn) == "The last round is over, so nobody wins."
    podium = update(client, drawn)["parts"]["podium"]
    assert "place won" not in podium
    assert "data-place" not in podium


def test_a_match_that_stops_short_says_why(days, ana, ben, client):
    resigned, called_off, adjudicated = MatchFactory.create_batch(
        3, players=[ana.player, ben.player]
    )
    timed_out = MatchFactory(players=[ana.player, "bot:random"], clock=Clock(5))
    ben.act(resigned, "resign")
    ana.act(called_off, "cancel")
    ben.act(called_off, "cancel")
    refereeing.adjudicate(adjudicated.id)
    while ana.read(timed_out)["status"] == "active":
        days.wait(5)

    assert why_it_ended(client, resigned) == "ben resigned."
    assert "by everyone playing it" in why_it_ended(client, called_off)
    assert why_it_ended(client, adjudicated).endswith("so stand-ins finished the match.")
    assert why_it_ended(client, timed_out) == "ana ran out of time 3 turns in a row."
