import pytest

from games.matches.models import Message
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory


@pytest.fixture
def hunt(ana, ben, cy):
    return MatchFactory(game="white-whale", players=[ana.player, ben.player, cy.player])


def heard(api, match, query=""):
    return [line["text"] for line in api.read(match, f"talk/{query}")["results"]]


def test_the_boats_channel_is_theirs_alone_until_the_match_is_finished(hunt, ana, ben, cy, visitor):
    staff, before = Api(PlayerFactory(is_staff=True, is_superuser=True)), ana.read(hunt)
    first = ana.act(hunt, "talk", 201, text="Catch me")
    ben.act(hunt, "talk", 201, text="I have a rope", channel="Team")

    assert heard(cy, hunt) == ["Catch me", "I have a rope"]
    assert heard(cy, hunt, f"?after={first['id']}") == ["I have a rope"]
    assert heard(ana, hunt) == heard(visitor, hunt) == heard(staff, hunt) == ["Catch me"]
    staff.client.force_login(staff.player)
    listed = staff.client.get("/admin/matches/message/").text
    assert ("Catch me" in listed, "I have a rope" in listed) == (True, False)
    assert ana.act(hunt, "talk", 403, text="Hello?", channel="team")["code"] == "no_team"
    assert ana.read(hunt) == before
    ana.act(hunt, "resign")
    assert heard(visitor, hunt) == ["Catch me", "I have a rope"]


def test_only_players_talk_and_a_line_is_one_line_of_limited_length(hunt, ana):
    assert Api(PlayerFactory()).act(hunt, "talk", 403, text="Hi")["code"] == "not_seated"
    assert ana.act(hunt, "talk", 201, text=" a\r\n\u202eb\tc ")["text"] == "a b c"
    assert "1 to 500" in ana.act(hunt, "talk", 400, text="x" * 501)["detail"]


def test_a_line_is_deleted_by_its_writer_or_by_staff(hunt, ana, ben):
    routes = [f"matches/{hunt.id}/talk/{ana.act(hunt, 'talk', 201, text=t)['id']}/" for t in "ab"]

    assert ben.send("DELETE", routes[0]).status_code == 403
    assert ana.send("DELETE", routes[0]).status_code == 204
    assert Api(PlayerFactory(is_staff=True)).send("DELETE", routes[1]).status_code == 204
    assert not Message.objects.exists()


def test_muting_hides_a_players_talk_from_the_muter_alone(hunt, ana, ben, cy):
    ana.act(hunt, "talk", 201, text="Boo")

    assert ben.send("PUT", "me/mutes/ANA/").status_code == 204
    assert (heard(ben, hunt), heard(cy, hunt)) == ([], ["Boo"])
    assert ben.get("me/mutes/")["results"] == ["ana"]
    ben.send("DELETE", "me/mutes/ana/")
    assert heard(ben, hunt) == ["Boo"]
