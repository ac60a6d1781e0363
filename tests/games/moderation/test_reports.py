"""Reporting talk, and the staff's queue."""

import pytest

from accounts.players import update
from games.matches.play import talk
from games.moderation.models import Report
from games.web import personal_data
from tests.factories import MatchFactory, PlayerFactory
from tests.games.web.double_submit.forms import Browser

QUEUE = "/admin/moderation/report/"


@pytest.fixture
def match(ana, ben, cy):
    """Ana is the Whale, and Ben and Cy are a team."""
    return MatchFactory(game="white-whale", players=[ana.player, ben.player, cy.player])


def say(match, api, text, channel="table"):
    return talk.say(match.id, api.player, text=text, channel=channel)


def report(api, line):
    return api.send("POST", f"matches/{line.match_id}/talk/{line.id}/report/").status_code


def page_of(line):
    return f"{QUEUE}{Report.objects.filter(message_id=line.id).first().pk}/change/"


def test_only_anothers_line_that_one_can_see_is_reported_and_only_once(match, visitor, ana, ben):
    line, secret = say(match, ben, "Landlubber"), say(match, ben, "Go left", "team")

    assert [report(visitor, line), report(ben, line), report(ana, secret)] == [401, 400, 404]
    assert "Reported." in Browser(ana.player).press(f"/matches/{match.id}/", "Report").text
    assert (report(ana, line), Report.objects.count()) == (204, 1)


def test_reports_have_a_rate_limit(days, match, ana, ben):
    assert [report(ana, say(match, ben, f"{n}")) for n in range(11)] == [204] * 10 + [429]


def test_staff_see_the_line_in_context_even_if_its_writer_deletes_it(staff, match, ana, ben):
    say(match, ana, "Said before")
    line = say(match, ben, "<b>Landlubber</b>")
    say(match, ben, "Go left", "team"), say(match, ana, "Said after")
    report(ana, line)
    talk.delete(match.id, ben.player, line.id)

    text = staff.get(page_of(line)).text

    assert text.index("Said before") < text.index("&lt;b&gt;Landlubber") < text.index("Said after")
    assert "Go left" not in text and "Landlubber" in staff.get(QUEUE).text


@pytest.mark.parametrize(
    ("button", "status", "lines_left", "next_page"),
    [
        ("Dismiss", "dismissed", 1, QUEUE),
        ("Remove the line", "removed", 0, QUEUE),
        ("Remove it and suspend", "removed", 0, "/admin/accounts/suspension/add/?player=ben"),
    ],
)
def test_a_decision_closes_every_report_of_the_line(
    staff, match, ana, ben, cy, button, status, lines_left, next_page
):
    line = say(match, ben, "Landlubber")
    report(ana, line), report(cy, line)

    page = staff.press(page_of(line), button)

    assert [one.status for one in Report.objects.all()] == [status] * 2
    assert len(ben.read(match, "talk/")["results"]) == lines_left
    assert page.wsgi_request.get_full_path() == next_page


def test_a_teams_line_is_kept_from_staff_on_the_other_side_until_the_end(
    staff, match, ana, ben, cy
):
    line = say(match, ben, "Go left", "team")
    report(cy, line)
    update(ana.player, is_staff=True, is_superuser=True), update(cy.player, is_staff=True)
    anas = Browser(ana.player)

    assert "Go left" not in anas.get(QUEUE).text and anas.get(page_of(line)).status_code == 404
    assert (
        anas.post(
            page_of(line), {"do": "dismiss", "csrfmiddlewaretoken": anas.cookies["csrftoken"].value}
        ).status_code
        == 404
    )
    assert all("Go left" in one.get(page_of(line)).text for one in (staff, Browser(cy.player)))
    ana.act(match, "resign")
    assert "Go left" in anas.get(page_of(line)).text


def test_neither_an_organiser_nor_the_writer_sees_a_report(match, ana, ben):
    line = say(match, ben, "Landlubber")
    report(ana, line)
    update(ben.player, is_staff=True)
    organiser = Browser(PlayerFactory(is_organiser=True))

    assert [organiser.get(page).status_code for page in (QUEUE, page_of(line))] == [403, 403]
    assert Browser(ben.player).get(page_of(line)).status_code == 404


def test_the_copy_of_a_line_goes_with_its_writers_account(match, ana, ben):
    report(ana, say(match, ben, "Landlubber"))
    assert len(personal_data.export_data(ana.player)["reports"]) == 1

    personal_data.delete(ben.player)

    assert not Report.objects.exists()


def test_the_admin_counts_the_reports_that_wait_for_these_staff(staff, match, ana, ben):
    assert "waiting)" not in staff.get("/admin/").text
    for text in ("One", "Two", "Three"):
        report(ana, say(match, ben, text))
    Report.objects.filter(text="One").update(status=Report.Status.DISMISSED)

    assert "Reports (2 waiting)" in staff.get("/admin/").text
    update(ben.player, is_staff=True)
    assert "waiting)" not in Browser(ben.player).get("/admin/").text
