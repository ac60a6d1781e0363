"""A line in the registry is all that the rest of the service needs of a new title."""

from games.engine.match.record import read_record, verify
from games.titles import TITLES
from tests.api import play_out
from tests.games.mail.conftest import post  # noqa: F401
from tests.games.titles.krill import KRILL


def test_it_is_played_on_the_page_by_mail_and_over_rest_and_exported(post, monkeypatch, ana, ben):  # noqa: F811
    monkeypatch.setitem(TITLES, KRILL.slug, KRILL)
    match = ana.create(["ana", "ben"], "Krill", options={"krill": 20})
    post.answer(post.collect()[0], "join")
    ana.client.force_login(ana.player)
    here = f"/matches/{match['id']}/"
    assert "Gulp the last krill." in ana.client.get("/").text
    assert "Gulp 2 krill" in ana.client.get(here).text

    ana.client.post(f"{here}move/", {"moves": "gulp 2"})
    assert "17 krill are left." in post.answer(post.one(), "Gulp 1.").text
    assert ana.read(match, "exports/tts/")["ObjectStates"]
    assert "KrillEvent" in ana.client.get("/api/v1/schema/").text

    assert play_out(match, ana, ben)["status"] == "finished"
    assert verify(KRILL, read_record(ana.read(match, "record/")))
