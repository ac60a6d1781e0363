"""The settings form: new terms, copies, times, and a finished tournament."""

import re
from datetime import UTC, datetime, timedelta

import lxml.html
import pytest

from games.engine.refusals import BadInput
from games.notices.models import TournamentNotice
from games.tournaments.desk.views import PAGES
from games.tournaments.models import Tournament
from games.tournaments.running import editing, entries, lifecycle, rulings
from games.tournaments.running.candidates import Candidate
from tests.factories import PlayerFactory
from tests.games.tournaments.conftest import work
from tests.games.tournaments.test_outlets import desk
from tests.games.web.double_submit.forms import Browser
from tests.passing_time import DAY

ADD = "/admin/tournaments/tournament/add/"


def told(kind):
    """Each waiting notice of a kind, as the player's name and its words."""
    notices = [(one.player, one.announcement) for one in TournamentNotice.objects.order_by("id")]
    return [
        (str(player), " ".join([said.headline, *said.notes, *said.details.get("", [])]))
        for player, said in notices
        if said.kind == kind
    ]


def test_new_terms_are_saved_only_after_a_warning_and_entrants_hear_from_what_to_what(event):
    cup = event(4, turn_seconds=DAY)
    lifecycle.announce(cup.row, cup.by)
    entries.leave(cup.row, cup.players[3])
    browser = Browser(cup.by)

    warning = browser.fill(desk(cup, "change"), "Save", round_count=6).send()
    assert "3 entrants are told" in warning.text and "Rounds: changed from 4 to 6." in warning.text
    another = browser.fill(warning, "Save, and tell", turn_seconds=600).send()
    assert "Nothing is saved yet" in another.text and cup.results.tournament.round_count == 4
    assert browser.fill(another, "Save, and tell").send().status_code == 302
    work()

    words = (
        "The organiser has changed the tournament's terms. Rounds: changed from 4 to 6. "
        "Time for a turn: changed from 1 day to 10 minutes."
    )
    assert told("terms") == [(str(player), words) for player in cup.players[:3]]


def test_what_is_no_term_is_saved_at_once_and_nobody_is_told(event, days):
    start = datetime(2027, 2, 1, 18, 0, 30, tzinfo=UTC)
    cup = event(4, about="Two\nlines", starts_at=start, time_zone="Asia/Tokyo")
    lifecycle.announce(cup.row, cup.by)

    form = Browser(cup.by).fill(
        desk(cup, "change"), "Save", auto_advance="on", about="Two\r\nlines"
    )

    assert form.send().status_code == 302
    work()
    assert (cup.results.tournament.auto_advance, cup.row.starts_at, told("terms")) == (
        True,
        start,
        [],
    )


def test_saving_again_after_a_stale_page_keeps_both_peoples_changes(event):
    cup = event(4)
    form = Browser(cup.by).fill(desk(cup, "change"), "Save", name="Plate")
    editing.edit(cup.row, {"round_count": 9, "auto_advance": True}, cup.by)

    form.browser.fill(form.send(), "Save").send()

    saved = cup.results.tournament
    assert (saved.name, saved.round_count, saved.auto_advance) == ("Plate", 9, True)


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"game": "free-willy"}, "fixed by the announcement"),
        ({"places": 3}, "4 entrants already"),
        ({"places": 2}, "3 to 1,000 places"),
        ({"name": " "}, "blank"),
        ({"status": "finished"}, "no setting status"),
        ({"turn_seconds": 1}, "from 5 to"),
        ({"bank_seconds": 60}, "needs a time for each turn"),
        ({"starts_at": datetime(2027, 1, 1, tzinfo=UTC)}, "has passed"),
        ({"starts_at": datetime(9999, 12, 31, 23, tzinfo=UTC)}, "within a year"),
        ({"repeat": "weekly"}, "needs a start time"),
        ({"repeat": "on-start", "places": 8}, "open sign-ups"),
        ({"time_zone": "Atlantis"}, "no such time zone"),
    ],
)
def test_a_bad_edit_is_refused(event, days, settings, why):
    cup = event(4)
    lifecycle.announce(cup.row, cup.by)
    with pytest.raises(BadInput, match=why):
        editing.edit(cup.row, settings, cup.by)


def test_times_are_typed_in_the_tournaments_own_zone(org, days):
    times = {"starts_at": "2027-07-02T19:00", "time_zone": "berlin"}
    browser = Browser(org.player)

    refused = browser.fill(
        ADD, "Save", name="Cup", signups_open_at="2027-07-03T09:00", **times
    ).send()
    assert "Sign-ups must open before the start." in refused.text
    browser.fill(refused, "Save", signups_open_at="2027-07-01T09:00").send()

    made = Tournament.objects.get()
    assert (made.starts_at, made.open_signups) == (datetime(2027, 7, 2, 17, tzinfo=UTC), True)


@pytest.mark.parametrize("with_entrants", [True, False])
def test_a_copy_has_every_setting_and_if_wished_those_who_were_still_in(event, with_entrants):
    settings = {"about": "Bring tea", "format": "league", "round_count": 2, "turn_seconds": 77}
    cup = event(3, places=9, starts_when_full=False, time_zone="Asia/Tokyo", **settings)
    others = [Candidate("Gran", "gran@example.org"), Candidate(bot="casual")]
    entries.enter(cup.row, others, cup.by)
    entries.leave(cup.start().row, cup.players[0])
    rulings.disqualify(cup.entrants[1], "Rude", cup.by)
    ticked = {"copy_entrants": "on"} if with_entrants else {}

    Browser(cup.by).fill(f"{ADD}?copy={cup.row.pk}", "Save", **ticked).send()

    made = Tournament.objects.latest("id")
    differing = [n for n in Tournament.setting_names() if getattr(made, n) != getattr(cup.row, n)]
    assert (differing, made.name, made.announced_at) == (["name"], "Cup #2", None)
    names = [str(cup.players[2]), "Gran", "Casual bot 3"] * with_entrants
    assert [one.name for one in made.entrants.all()] == names
    rival = Browser(PlayerFactory(is_organiser=True))
    assert rival.get(f"{ADD}?copy={cup.row.pk}").status_code == 404


def test_a_copy_of_one_in_a_series_begins_no_second_series(event):
    cup = event(2, starts_at=datetime.now(UTC) + timedelta(days=2), repeat="weekly")

    Browser(cup.by).press(f"{ADD}?copy={cup.row.pk}", "Save")

    assert [one.repeat for one in Tournament.objects.order_by("id")] == ["weekly", ""]


def test_a_finished_tournament_shows_no_raw_value(event):
    cup = event(3, round_count=1, turn_seconds=DAY)
    entries.enter(cup.row, [Candidate(bot="casual")], cup.by)
    [table] = cup.start().unfinished()
    cup.settle()
    cup.advance()
    work()
    pages = [desk(cup, page) for page in (*PAGES, "change")]
    pages += ["/admin/tournaments/tournament/", "/admin/matches/match/"]
    pages += [f"/admin/matches/match/{table.match_id}/change/"]
    staff = Browser(PlayerFactory(is_staff=True))

    texts = [
        " ".join(lxml.html.fromstring(staff.get(page).text).xpath("//*[@id='content']//text()"))
        for page in pages
    ]

    assert "Time for a round 30 days" in texts[len(PAGES)]
    raw = r"2592000|86400|white-whale|\bswiss\b|_seconds|\b(?:None|True|False)\b|\{\d+}"
    assert re.findall(raw, " ".join(texts)) == []
