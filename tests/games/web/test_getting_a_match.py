import re

from django.test import Client

from accounts.models import Player
from games.matches.models import Match
from games.matches.store import event_store
from tests.factories import MatchFactory

FORM = {"seating": "listed", "visibility": "private", "seat0": "me"}


def match_at(response):
    assert response.status_code == 302, response.text
    return event_store.read(response.url.split("/")[2])


def test_a_visitor_becomes_a_guest_by_playing_a_bot(db, client):
    match = match_at(client.post("/games/white-whale/play/", {"seat": 1}))

    assert match.holders == ["bot:gentle", Player.objects.get(is_guest=True).username, "bot:gentle"]
    assert "Keep this account" in client.get("/").text


def test_the_bots_are_gentle_until_a_player_has_finished_that_game(ana, browser_of):
    def play(game):
        return match_at(browser_of(ana).post(f"/games/{game}/play/"))

    first, second = play("free-willy"), play("free-willy")
    ana.act(first, "resign")

    assert first.holders[1] == second.holders[1] == play("white-whale").holders[1] == "bot:gentle"
    assert play("free-willy").holders[1] == "bot:casual"


def test_the_form_mixes_a_shared_screen_with_other_devices(ben, client):
    seats = {"seat1": "here", "name1": "Grandma", "seat2": "named", "name2": "BEN", "seat3": "open"}

    match = match_at(client.post("/games/free-willy/new/", FORM | seats | {"name": "Dot"}))

    assert match.names == ["Dot", "Grandma", "ben", "open"]
    assert match.holders[:2] == ["Dot", "Dot"]


def test_the_form_passes_options_on_and_a_refusal_keeps_what_was_typed(db, client):
    form = FORM | {"name": "Dot", "seat1": "bot:random", "seat2": "bot:casual", "radius": 9}
    form |= {"whale_deck.smash": 8, "whaler_deck.rope": 12}

    refused = client.post("/games/white-whale/new/", form).text
    assert "radius must be a whole number from 3 to 8" in refused
    assert 'value="Dot"' in refused
    assert not Player.objects.exists()

    options = match_at(client.post("/games/white-whale/new/", form | {"radius": 3})).state.options
    assert (options.radius, options.hit_points, options.whale_deck["smash"]) == (3, 10, 8)


def test_an_invitation_link_seats_a_guest_and_says_when_it_is_local(ana, browser_of):
    match = ana.create(["ana", "open"], visibility="private")
    here, host, guest = f"/matches/{match['id']}/", browser_of(ana), Client()
    local = host.get(here, headers={"Host": "127.0.0.1:8000"}).text
    link = re.search(r'id="link" value="http://127.0.0.1:8000([^"]+)"', local)[1]

    assert "Other devices cannot open this link" in local
    assert "Other devices" not in host.get(here, headers={"Host": "192.168.1.5:8000"}).text
    assert guest.get(here).status_code == guest.get(f"{here}join/wrong/").status_code == 404
    assert "holds only letters" in guest.post(link, {"name": "<b>"}).text
    assert match_at(guest.post(link, {"name": "Ana"})).names == ["ana", "Ana 2"]
    assert guest.get(link).url == here
    assert Client().post(link, {"name": "Late"}).status_code == 409
    assert Player.objects.count() == 2


def test_the_lobby_lists_turns_then_invitations_then_open_matches_then_ones_to_watch(
    ana, ben, browser_of
):
    watch = ben.create(["ben", "ben"])
    has_room = ben.create(["ben", "open"])
    invited = ben.create(["ben", "ana"])
    turn = ana.create(["ana", "bot:casual", "bot:casual"], "white-whale")

    listed = re.findall(r'href="/matches/(\w+)/"', browser_of(ana).get("/").text)

    assert listed == [match["id"] for match in (turn, invited, has_room, watch)]


def test_a_profile_lists_only_matches_that_the_reader_may_see(ana, client, browser_of):
    public, private = (
        ana.create(["ana", "open"], visibility=v)["id"] for v in ("public", "private")
    )

    assert re.findall(r'href="/matches/(\w+)/"', client.get("/players/ANA/").text) == [public]
    assert private in browser_of(ana).get("/players/ana/").text
    assert client.get("/players/nobody/").status_code == 404


def test_a_rematch_keeps_the_names_at_another_players_shared_screen(ana, ben, browser_of):
    match = ana.create(["ana", "ana", "ben"], names=["Tom", "Gran", None])
    ben.act(match, "join")
    ana.act(match, "resign")

    assert match_at(browser_of(ben).post(f"/matches/{match['id']}/rematch/")).names == [
        "Gran",
        "ben",
        "Tom",
    ]


def test_both_players_asking_for_a_rematch_meet_in_one_with_the_seats_moved_round(
    ana, ben, browser_of
):
    match = MatchFactory(players=[ana.player, ben.player])
    ben.act(match, "resign")
    here = f"/matches/{match.id}/"

    offered = match_at(browser_of(ana).post(here + "rematch/"))
    assert "Join the rematch" in browser_of(ben).get(here).text
    joined = match_at(browser_of(ben).post(here + "rematch/"))

    assert (joined.id, joined.holders, joined.state.status) == (
        offered.id,
        ["ben", "ana"],
        "active",
    )
    assert Match.objects.count() == 2
