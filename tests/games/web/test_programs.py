"""An account that a program plays: its label, and playing it from the lobby."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.players import add_guest
from accounts.rights import Rights
from accounts.scopes import Scope
from games.matches.clocks import deadlines
from games.matches.models import Match
from games.moderation import blocks
from games.tournaments.models import Tournament
from games.tournaments.reading.results import Results
from games.tournaments.reading.standings import standings
from games.tournaments.running import entries
from games.tournaments.running.entries import Candidate
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory
from tests.games.mail.conftest import post  # noqa: F401
from tests.games.web.double_submit.forms import Browser

LABELLED = "Deep Blue [program]"


@pytest.fixture
def program(days):
    api = Api(PlayerFactory(username="Deep Blue"))
    api.put("me/program/", {"is_program": True, "offered_games": ["White Whale"]})
    return api


def offers(client):
    return client.get("/").text.count(f"Play {LABELLED}")


def tap(client, seat=0, game="white-whale"):
    return client.post(f"/games/{game}/play/", {"program": "Deep Blue", "seat": seat})


def test_a_programs_button_plays_the_variant_that_is_chosen_above_it(program, ana):
    program.get("inbox/")

    Browser(ana.player).press("/", f"Play {LABELLED}", variant="standard")

    [invitation] = program.get("inbox/")["invitations"]
    assert invitation["variant"] == "standard"


def test_a_program_is_labelled_wherever_it_sits(program, ana, client):
    match = MatchFactory(players=[program.player, ana.player])
    said = program.act(match, "talk", 201, text="Hello")
    table = client.get(f"/matches/{match.id}/").text

    assert [seat["is_program"] for seat in ana.read(match)["seats"]] == [True, False]
    assert (said["player"], said["is_program"]) == ("Deep Blue", True)
    assert ana.get("players/deep%20blue/")["is_program"]
    for part in ("<b>program</b>", '"tag">program<', f"<b>{LABELLED}</b>"):
        assert part in table
    for page in ("/", "/players/ana/", "/players/Deep%20Blue/"):
        assert LABELLED in client.get(page).text


def test_mail_labels_a_program(post, program, ana):  # noqa: F811
    match = MatchFactory(players=[ana.player, program.player])
    program.act(match, "talk", 201, text="Hello")

    [mail] = [one for one in post.collect() if one.to == ana.player.email]

    assert f"{LABELLED}: Hello" in mail.text


def test_no_name_imitates_the_label(program, ana, client):
    organiser = PlayerFactory(is_organiser=True)
    cup = Tournament.objects.create(name="Cup", game="free-willy", organiser=organiser)
    field = [Candidate(player=program.player), Candidate("Al \uff3bProgram]", "al@example.org")]
    entries.enter(cup, field, organiser)
    host = Api(organiser)

    names = {row.name for row in standings(Results(cup))}

    assert names == {LABELLED, "Al (Program)"}
    entrants = host.get(f"tournaments/{cup.pk}/")["entrants"]
    assert [one["is_program"] for one in entrants] == [True, False]
    ana.create(["ana", "ana"], names=["Al [program]", None], status=400)


def test_an_entry_by_address_does_not_tell_that_a_program_has_it(program):
    host = Api(PlayerFactory(is_organiser=True))
    body = {"name": "Cup", "game": "free-willy", "entrants": [program.player.email, "bot:casual"]}

    cup = host.post("tournaments/", body, 201)

    assert not cup["entrants"][0]["is_program"]
    rows = host.get(f"tournaments/{cup['id']}/standings/")["results"]
    assert [row["is_program"] for row in rows] == [False, False]


def test_a_program_is_offered_only_while_it_polls_and_its_owner_wants(days, program, ana, client):
    Api(program.player, Rights(Scope.READ)).get("inbox/")
    assert offers(client) == 0 and tap(client).status_code == 409
    program.get("inbox/")
    # One button for each side of the one title.
    assert offers(client) == 2 and tap(client, game="free-willy").status_code == 409
    days.skip(61)
    assert offers(client) == 0
    program.get("inbox/")
    blocks.block(program.player, "ana")
    ana.client.force_login(ana.player)
    assert (offers(client), offers(ana.client)) == (2, 0)
    program.put("me/program/", {"is_program": True})
    assert offers(client) == 0 and not Match.objects.exists()


def test_polling_costs_a_program_one_write_in_15_seconds(days, program, ana):
    def statements(api):
        with CaptureQueriesContext(connection) as made:
            api.get("inbox/")
        return len(made)

    usual = statements(ana)
    assert (statements(program), statements(program)) == (usual + 1, usual)
    days.skip(15)
    assert (statements(program), statements(ana)) == (usual + 1, usual)


@pytest.mark.parametrize("seat", [0, 1])
def test_one_tap_seats_a_newcomer_against_the_program(days, program, client, seat):
    program.get("inbox/")
    page = tap(client, seat)["Location"]
    assert f"{LABELLED} has yet to join." in client.get(page).text

    [invitation] = program.get("inbox/")["invitations"]
    joined = program.act(invitation, "join")
    days.skip(31)
    deadlines.sweep()

    assert joined["you"]["seat"] == 1 - seat and program.read(joined)["status"] == "active"
    assert "Play a bot now" not in client.get(page).text


def test_a_newcomer_is_offered_a_bot_if_the_program_never_joins(days, program, client):
    program.get("inbox/")
    page = tap(client)["Location"]
    days.skip(30)
    deadlines.sweep()

    assert Match.objects.get().status == "cancelled"
    assert f"{LABELLED} did not join." in client.get(page).text
    assert "Play a bot now" in client.get(page).text
    assert "Play a bot now" not in Client().get(page).text


def test_a_player_is_told_when_the_program_that_they_wait_for_is_offline(days, program, ana):
    hunt = MatchFactory(game="white-whale", players=[program.player, ana.player, "bot:casual"])
    page = f"/matches/{hunt.id}/"
    ana.client.force_login(ana.player)
    program.get("inbox/")
    assert "is offline" not in ana.client.get(page).text
    days.skip(61)
    assert f"{LABELLED} is offline." in ana.client.get(page).text


def test_an_open_page_says_offline_only_once_a_program_has_had_time_to_move(days, program, ana):
    hunt = MatchFactory(game="white-whale", players=[program.player, ana.player, "bot:casual"])
    updates = f"/matches/{hunt.id}/updates/"
    ana.client.force_login(ana.player)
    shown = ana.client.get(updates).json()
    assert "is offline" not in str(shown["parts"])

    days.skip(61)
    update = ana.client.get(updates, {"version": shown["version"], "mark": shown["mark"]}).json()

    assert f"{LABELLED} is offline." in str(update["parts"])


def test_the_settings_page_marks_and_unmarks_and_keeps_what_it_refuses(ana):
    ana.client.force_login(ana.player)
    page, chosen = "/settings/program/", {"offered_games": "free-willy"}

    refused = ana.client.post(page, chosen).text
    assert "Only a program can be offered" in refused and refused.count(" checked") == 1
    ana.client.post(page, chosen | {"is_program": "on"})
    assert ana.get("me/program/")["offered_games"] == ["free-willy"]
    ana.client.post(page)
    assert not ana.get("me/program/")["is_program"]


def test_a_guest_cannot_be_offered(db):
    body = {"is_program": True, "offered_games": ["free-willy"]}

    assert Api(add_guest("Spam")).put("me/program/", body, 403)["code"] == "not_verified"
