import json

import pytest

from games.matches.rest import inputs
from tests.api import play_out
from tests.factories import MatchFactory


@pytest.fixture
def hunt(ana, ben, cy):
    return MatchFactory(game="white-whale", players=[ana.player, ben.player, cy.player])


def test_every_viewer_gets_every_event_in_pages(hunt, ana, ben, cy, visitor, monkeypatch):
    monkeypatch.setattr(inputs, "EVENTS_PAGE", 7)
    version = play_out(hunt, ana, ben, cy, limit=8)["version"]

    seen = [api.events(hunt) for api in (ana, ben, visitor)]

    assert [event["seq"] for event in seen[0]] == list(range(1, version + 1))
    assert len({str([(e["type"], e["seat"], e["link"]) for e in events]) for events in seen}) == 1
    assert seen[2][4].keys() == {"seq", "type", "seat", "data", "text", "at", "link"}
    assert seen[2][4]["data"] == {"count": 4, "cards": None}
    assert seen[2][4]["text"] == "The Whale (ana) drew 4 cards."
    assert visitor.read(hunt, f"events/?after={version + 5}") == {"results": [], "next": None}


def test_a_match_as_of_an_event_is_what_it_was_then(hunt, ana, ben, cy):
    history = [ben.read(hunt)]
    for seed in range(8):
        play_out(hunt, ana, ben, cy, limit=1, seed=seed)
        history.append(ben.read(hunt))

    for then in history:
        assert ben.read(hunt, f"?at={then['version']}") == then
    first = ben.read(hunt, "?at=1")
    assert (first["status"], first["view"], first["version"]) == ("open", None, 1)
    for seq in range(2, history[-1]["version"]):
        assert ben.read(hunt, f"?at={seq}")["version"] == seq
    for seq in (0, history[-1]["version"] + 1):
        assert "at must be from 1 to" in ben.read(hunt, f"?at={seq}", 400)["detail"]


def test_the_stream_holds_the_same_events_and_resumes_from_the_last_event_id(hunt, ben):
    response = ben.send("GET", f"matches/{hunt.id}/stream/?after=1", HTTP_LAST_EVENT_ID="3")

    frames = [frame.split("\n") for frame in response.text.strip().split("\n\n")]
    assert response["Content-Type"] == "text/event-stream"
    assert frames[0][0] == "id: 4"
    assert [json.loads(data.removeprefix("data: ")) for _, data in frames] == ben.events(hunt)[3:]


def test_the_stream_of_an_ended_match_tells_a_browser_to_stop(hunt, ana):
    version = ana.act(hunt, "resign")["version"]

    assert ana.send("GET", f"matches/{hunt.id}/stream/?after={version}").status_code == 204


def test_the_inbox_holds_whole_matches_that_wait_on_the_caller_and_invitations(hunt, ana, ben, cy):
    invited = cy.create(["cy", "ana"])

    inbox = ana.get("inbox/")

    assert (inbox["results"], inbox["invitations"]) == ([ana.read(hunt)], [ana.read(invited)])
    assert ben.get("inbox/")["results"] == []
    ana.move(hunt, "start a1")
    cy.act(invited, "cancel")
    assert ana.get("inbox/") | {"cursor": ""} == {
        "results": [],
        "next": None,
        "invitations": [],
        "cursor": "",
    }
    assert ben.get("inbox/")["results"] == [ben.read(hunt)]
