"""REST, the public pages, the CSV, and who may do what in the admin."""

import csv
import io

import pytest
from django.test import Client

from games.tournaments.desk.views import PAGES
from games.tournaments.models import Entrant, Tournament
from games.tournaments.running import entries
from games.tournaments.running.entries import Candidate
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory
from tests.games.tournaments.conftest import fresh

BODY = {"name": "Cup", "game": "white-whale", "format": "swiss", "rounds": 2}


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def desk(cup, page):
    return f"/admin/tournaments/tournament/{cup.row.pk}/{page}/"


def test_an_organiser_creates_and_starts_one_over_rest(org, ana, ben, visitor):
    field = ["ANA", "Gran <gran@example.org>", ben.player.email, "bot:casual", "bot:casual"]
    made = org.post("tournaments/", BODY | {"entrants": field, "clock": {"turn_seconds": 60}}, 201)
    here = f"tournaments/{made['id']}/"
    assert (made["status"], made["rounds"]) == ("open", 2)
    assert "@" not in str(visitor.get(here))

    assert [org.post(here + "start/")["status"] for _ in range(2)] == ["running"] * 2

    [first] = visitor.get(here + "rounds/")["results"]
    seats = [one for table in first["tables"] for one in table["entrants"]]
    assert (first["number"], len(seats), seats.count(None)) == (1, 6, 1)
    assert {row["entrant"] for row in visitor.get(here + "standings/")["results"]} == {*seats} - {
        None
    }
    assert [one["id"] for one in visitor.get("tournaments/")["results"]] == [made["id"]]
    assert org.post(here + "advance/", status=409)["code"] == "not_finished"


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": "swis"}, 'Did you mean "swiss"?'),
        ({"rounds": 0}, "from 1 to 20"),
        ({"entrants": ["ana", "bot:casual"]}, "takes 3 to 1,000 entrants"),
        ({"entrants": ["ana", "Ana", "bot:casual"]}, '"Ana" is listed twice'),
        ({"entrants": ["ana", "nobody", "bot:casual"]}, 'no player "nobody"'),
        ({"entrants": ["bot:casual"] * 1001}, "no more than 1000"),
        ({"name": " "}, "blank"),
        ({"starts_at": "9999-12-31T23:59-23:00"}, "within a year"),
        ({"signups_open_at": "0001-01-01T00:00", "time_zone": "Tokyo"}, "within a year"),
        ({"starts_at": "Friday"}, "wrong format"),
        ({"time_zone": "Berlinn"}, "Did you mean Berlin?"),
        ({"repeat": "weekly"}, "needs a start time"),
        ({"places": 3, "entrants": ["bot:casual"] * 4}, "3 places"),
    ],
)
def test_a_bad_tournament_is_refused_and_nothing_is_stored(org, ana, change, why):
    assert why in org.post("tournaments/", BODY | change, 400)["detail"]
    assert not Tournament.objects.exists()


def test_an_organiser_manages_only_their_own_events(event, ana, visitor):
    cup, rival = event(4).start(), Api(PlayerFactory(is_organiser=True))
    visitor.post("tournaments/", BODY, 401)
    for api in (ana, rival):
        assert api.post(cup.route + "advance/", status=403)["code"] == "not_organiser"
    ana.post("tournaments/", BODY, 403)

    theirs, staff = signed_in(rival.player), signed_in(PlayerFactory(is_staff=True))

    assert "Cup" not in theirs.get("/admin/tournaments/tournament/").text
    for page in PAGES:
        assert theirs.post(desk(cup, page), {"do": "adjudicate"}).status_code == 404
        assert staff.get(desk(cup, page)).status_code == 200
    for elsewhere in ("matches/match", "accounts/player", "mail/incoming", "matches/message"):
        assert theirs.get(f"/admin/{elsewhere}/").status_code == 403
    assert signed_in(ana.player).get(desk(cup, "steps"), follow=True).status_code == 403


def test_a_desks_buttons_reach_nothing_of_another_event(event):
    own, other = event(4).start(), event(4).start()
    client, foreign = signed_in(own.by), other.unfinished()[0].pk
    # Every field is valid, so only the target can be the reason for a refusal.
    form = fresh(own.row) | {"reason": "Because"} | {f"place{seat}": 1 for seat in range(4)}
    refusals = {
        f"withdraw {other.entrants[0].pk}": "no longer there",
        f"adjudicate {foreign}": "no longer being played",
        f"result {foreign}": "no longer there",
        "x": "no such action",
    }

    for action, why in refusals.items():
        assert why in client.post(desk(own, "tables"), form | {"do": action}).text

    assert [table.pk for table in other.unfinished()] == [foreign]
    assert len(other.results.active) == 4 and other.row.acts.count() == own.row.acts.count()


def test_sign_ups_are_open_only_if_the_organiser_says_so(org, ana):
    closed, opened = (
        org.post("tournaments/", BODY | {"open_signups": o}, 201) for o in (False, True)
    )
    unproved = Api(PlayerFactory(address__verified=False))

    assert ana.post(f"tournaments/{closed['id']}/join/", status=403)["code"] == "not_invited"
    assert unproved.post(f"tournaments/{opened['id']}/join/", status=403)["code"] == "not_verified"
    for _ in range(2):
        signed_in(ana.player).post(f"/tournaments/{opened['id']}/")
    assert [one["player"] for one in ana.get(f"tournaments/{opened['id']}/")["entrants"]] == ["ana"]


def test_an_import_is_all_or_nothing_and_twice_adds_nobody_twice(event, ana):
    cup = event(0)
    client, text = signed_in(cup.by), f"Ann <{ana.player.email}>\nBo <bo@x.org>\nCy\nB <BO@x.org>"

    def preview():
        shown = client.post(desk(cup, "import"), {"text": text, "preview": ""}).context["preview"]
        return [row.verdict for row in shown.lines], fresh(cup.row) | {
            "do": "import",
            "roster": shown.signed_roster,
        }

    verdicts, order = preview()
    client.post(desk(cup, "import"), order)
    assert (verdicts, Entrant.objects.count()) == (["Unreadable", "Known", "New", "Repeated"], 0)
    for _ in range(2):
        client.post(desk(cup, "import"), order | {"skip": "on"})

    assert [(one.name, one.player) for one in Entrant.objects.all()] == [
        ("Ann", ana.player),
        ("Bo", None),
    ]
    assert preview()[0].count("Entered already") == 2


NAMES = ["=1+1", "+SUM(A1)", "-2", "@x", 'a;=1,"b"', "<script>{1}</script>"]


def test_a_name_stays_text_in_the_csv_and_on_every_page(event):
    cup = event(0, format="knockout", game="free-willy")
    entries.enter(cup.row, [Candidate(name, f"p{n}@x.org") for n, name in enumerate(NAMES)], cup.by)
    cup.start().settle()
    client, public = signed_in(cup.by), f"/tournaments/{cup.row.pk}/"

    saved = client.get(public + "standings.csv").content.decode("utf-8-sig")

    names = {row["Name"] for row in csv.DictReader(io.StringIO(saved))}
    assert names == {"'=1+1", "'+SUM(A1)", "'-2", "'@x", 'a;\'=1,"b"', NAMES[-1]}
    for page in (public, *(desk(cup, name) for name in ("entrants", "tables", "rulings", "trail"))):
        text = client.get(page).text
        assert "&lt;script&gt;{1}" in text and NAMES[-1] not in text


def test_staff_find_any_match_read_it_as_a_spectator_and_cancel_it(ana, ben, cy):
    players = [ana.player, ben.player, cy.player]
    match = MatchFactory(game="white-whale", players=players, visibility="private")
    staff = signed_in(PlayerFactory(is_staff=True))

    found = staff.get("/admin/matches/match/?q=BEN").text
    page = staff.get(f"/admin/matches/match/{match.id}/change/").text

    assert match.id in found and "The Whale (ana) drew 4 cards." in page
    assert match.secret.hex() not in page and "Harpoon" not in page
    assert staff.get("/admin/matches/match/?secret__startswith=a").status_code == 400
    staff.post("/admin/matches/match/", {"action": "cancel", "_selected_action": match.id})
    assert ana.events(match)[-1]["data"] == {"reason": "staff"}
