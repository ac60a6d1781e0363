"""What the desk and the tournament's page say, so that nobody is surprised."""

from datetime import timedelta

import lxml.html
import pytest
from django.utils import timezone

from accounts.players import update
from games.members import inviting
from games.members.models import SiteInvitation
from games.tournaments.roster.names import listed_names
from games.tournaments.running import drafts, entrant_names, entries, lifecycle, removing
from games.tournaments.running.candidates import Candidate
from games.tournaments.running.rulings import undo
from tests.games.tournaments.conftest import work
from tests.games.tournaments.test_outlets import desk, signed_in

GRAN = "gran@example.org"


def read(cup, page):
    return signed_in(cup.by).get(desk(cup, page)).text


def test_advancing_that_waits_for_the_organiser_is_not_called_a_failure(event):
    cup = event(4, format="knockout", game="free-willy", auto_advance=True).start()
    cup.settle()
    undo(cup.row.rulings.get(), "A slip", cup.by)
    work()

    page = read(cup, "steps")

    assert "Auto advance has stopped, and waits for you." in page and "failed" not in page


def test_suspended_and_closed_accounts_are_marked_before_they_are_seated(event):
    cup, hour = event(4), timedelta(hours=1)
    update(cup.players[0], suspended_until=timezone.now() + hour)
    update(cup.players[1], is_active=False)
    update(cup.players[2], suspended_until=timezone.now() - hour)
    lifecycle.announce(cup.row, cup.by)
    drafts.draw(cup.row, cup.by)

    marked = lxml.html.fromstring(read(cup, "entrants")).xpath("//tr[.//b='cannot play']/th/text()")
    named = read(cup, "draw").split("Cannot play at present: ")[1].split(".")[0]

    assert marked == sorted(named.split(" and ")) == [one.name for one in cup.entrants[:2]]


def test_the_form_for_a_ruling_says_who_is_the_whale(event):
    cup = event(3).start()
    [table] = cup.unfinished()

    page = signed_in(cup.by).get(desk(cup, "rulings"), {"table": table.pk}).text

    whale = lxml.html.fromstring(page).xpath("//th[small='the Whale']/text()")
    assert whale == [f"{cup.results.name_of(table.seats[0])} "]


def test_whoever_is_knocked_out_is_told_so_and_not_asked_to_confirm(event):
    cup = event(8, format="knockout", game="free-willy").start()
    winner, *_, loser = cup.unfinished()[0].seats
    cup.settle()

    for entrant, is_out in ((winner, False), (loser, True)):
        page = signed_in(cup.results.entrants[entrant].player).get(cup.row.path).text
        assert ("nothing left to play" in page, "Confirm my entry" in page) == (is_out, not is_out)

    undo(cup.row.rulings.earliest("id"), "A slip", cup.by)
    assert (
        "nothing left" not in signed_in(cup.results.entrants[loser].player).get(cup.row.path).text
    )


@pytest.mark.parametrize(
    ("names", "text"),
    [
        ([], ""),
        (["Reed, Tom"], "Reed, Tom"),
        (["Ann", "Bo", "Cy"], "Ann, Bo and Cy"),
        (["Ann", "Reed, Tom", "Cy"], "Ann; Reed, Tom; and Cy"),
    ],
)
def test_a_name_with_a_comma_reads_as_one_person(names, text):
    assert listed_names(names) == text


def test_a_rounds_mail_keeps_names_apart_and_allows_for_an_extension(event, post):
    cup = event(3)
    entrant_names.rename(cup.entrants[0], "Reed, Tom", cup.by)
    cup.start()

    [mail] = [m for m in post.collect() if m.to == cup.players[1].email and "begun" in m.headline]

    text = " ".join(mail.text.split())
    assert "Reed, Tom" in text and "; and " in text
    assert "unless the organiser gives more time" in text


def test_a_members_site_says_that_a_roster_is_a_way_in(event, post, settings):
    settings.SPYHOP_ACCESS = "members"
    cup = event(3)
    client = signed_in(cup.by)
    preview = client.post(desk(cup, "import"), {"preview": "", "text": GRAN}).text
    inviting.invite(cup.by, {GRAN: ""})
    [gran] = entries.enter(cup.row, [Candidate("Gran", GRAN)], cup.by)
    lifecycle.announce(cup.row, cup.by)
    work()
    post.collect()

    revoke = {"revoke": SiteInvitation.objects.get().pk}
    revoked = client.post("/admin/members/siteinvitation/", revoke, follow=True).text
    gran.refresh_from_db()
    removing.remove(gran, cup.by)

    assert "this lets them into the site" in preview and "They can still join" in revoked
    assert cup.row.path not in post.one().text
