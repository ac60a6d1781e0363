"""An organiser takes 23 people from a spreadsheet to a signed-off table, in the admin alone."""

import csv
import io
from collections import defaultdict
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.browser.driving import LATENCY_MS, PHONE, check_accessibility, sign_in
from tests.games.mail.letters import Received
from tests.service import eventually

NAMES = [
    *("Ann Lee", "Bo Chen", "Cyrus Rahimi", "Dee Okafor", "Émile Roux", "Fay Morgan", "Gus Berg"),
    *("Hana Sato", "Ivo Novak", "Jo Price", "Kofi Mensah", "Lena Vogel", "Mei Lin", "Nils Holm"),
    *("Olga Ivanova", "Pia Costa", "Quinn Reid", "Raj Patel", "Sara Núñez", "Tom O'Neil"),
    *("Uma Rao", "Vic Adams", "Wen Zhou"),
]
BY_PLACE = {4: (6, 4, 2, 0), 3: (6, 3, 0)}


def spreadsheet():
    people = (f"{n};{name.replace(' ', ';')};cup{n}@example.org" for n, name in enumerate(NAMES, 1))
    lines = ["Winter Cup;;;", "No.;First name;Last name;E-mail", *people]
    lines += ["24;Ann;Lee;CUP1@example.org", "25;Xan;Doe;xan at example.org"]
    return {
        "name": "cup.csv",
        "mimeType": "text/csv",
        "buffer": "\r\n".join(lines).encode("cp1252"),
    }


def worked_out(matches, penalties):
    """The standings, from the matches' own results and with none of the service's code."""
    points, wins, played, met = (defaultdict(kind) for kind in (Fraction, int, int, list))
    for names, places, winners in matches:
        for seat, name in enumerate(names):
            shared = [
                p
                for p, at in zip(BY_PLACE[len(names)], sorted(places), strict=True)
                if at == places[seat]
            ]
            points[name] += Fraction(sum(shared), len(shared))
            wins[name] += seat in winners
            played[name] += 1
            met[name] += [other for other in names if other != name]
    keys = {
        name: (
            points[name] - penalties.get(name, 0),
            wins[name],
            sum(points[other] / played[other] for other in met[name]) / len(met[name]),
        )
        for name in points
    }
    return {
        name: (
            1 + sum(other > key for other in keys.values()),
            float(key[0]),
            key[1],
            float(key[2]),
        )
        for name, key in keys.items()
    }


class Desk:
    """`look` is called with a name at each page worth a picture."""

    def __init__(self, page, service, look):
        self.page, self.service, self.look, self.api = page, service, look, service.client()

    def press(self, name, within=None):
        with self.page.expect_navigation():
            (within or self.page).get_by_role("button", name=name, exact=True).click()
        self.waits_for_the_work()

    def follow(self, name, within=None):
        with self.page.expect_navigation():
            (within or self.page.locator(".desk")).get_by_role("link", name=name).first.click()

    def waits_for_the_work(self):
        """The page shows the work's progress, and loads itself again once that is done."""
        expect(self.page.locator("#progress:not([data-pending])")).to_be_attached()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def mailed(self, words):
        letters = (
            Received(path.read_bytes()) for path in (self.service.home / "outbox").glob("*.eml")
        )
        return [letter for letter in letters if words in letter.headline and "cup" in letter.to]

    def tables(self):
        rounds = self.api.get(f"{self.route}rounds/").json()["results"]
        return [table for one in rounds for table in one["tables"]]

    def end_the_round(self):
        self.follow("Tables")
        self.press("End the round now")
        eventually(lambda: all(table["is_over"] for table in self.tables()), 240)
        self.follow("Tables")
        self.press("Sign off")


def walk_through(desk):
    page = desk.page
    page.goto("/admin/tournaments/tournament/add/")
    page.get_by_label("Name").fill("Winter Cup")
    page.get_by_label("Game").select_option("White Whale")
    page.get_by_label("Rounds").fill("2")
    desk.look("settings")
    desk.press("Save")
    desk.route = f"tournaments/{page.url.split('/')[-3]}/"

    # 1. Import, and 2. announce.
    desk.follow("Import a roster")
    page.get_by_label("A CSV or .xlsx file").set_input_files(spreadsheet())
    desk.press("Preview")
    expect(page.get_by_role("row", name="Unreadable")).to_contain_text("27")
    expect(page.get_by_role("row", name="Repeated")).to_contain_text("is on line 3 too")
    desk.look("import")
    page.get_by_label("Leave out the 1 unreadable line").check()
    desk.press("Import 23 entrants")
    desk.press("Confirm", page.get_by_role("row", name="Bo Chen"))
    desk.follow("Steps")
    desk.look("steps")
    desk.press("Announce")
    eventually(lambda: desk.mailed("has entered you"))

    # 3. Draw a draft, and 4. publish it.
    desk.press("Draw a draft")
    desk.sees("Not confirmed: ")
    one, other = (page.locator(".seats").nth(n).locator("b").first.inner_text() for n in (0, 5))
    page.get_by_label("Swap").select_option(one)
    page.get_by_label("With").select_option(other)
    desk.press("Swap them")
    desk.look("draft")
    assert desk.tables() == []
    desk.press("Publish round 1")
    first = desk.tables()
    assert [len(table["names"]) for table in first] == [4, 4, 4, 4, 4, 3]
    assert (first[0]["names"][0], first[5]["names"][0]) == (other, one)

    # 5. A late entry and a withdrawal.
    desk.follow("Entrants")
    page.get_by_label("A player").fill("Yara Late <cup99@example.org>")
    desk.press("Add")
    leaver = first[1]["names"][2]
    desk.press("Withdraw", page.get_by_role("row", name=leaver))
    desk.look("entrants")

    # 6. Watch a stalled table.
    desk.follow("Tables")
    stalled = page.get_by_role("region", name="Round 1, table 1")
    expect(stalled.get_by_role("row", name=other)).to_contain_text("waited on for")
    desk.press("Nudge", stalled)
    eventually(lambda: desk.mailed("Reminder"))
    desk.press("Extend", stalled)
    assert desk.tables()[0]["deadline"] > first[0]["deadline"]
    desk.look("tables")

    # 8. Rule on it, and 7. let stand-ins finish the others.
    desk.follow("Rule on it", stalled)
    desk.look("ruling")
    for name, place in zip(first[0]["names"], "4111", strict=True):
        page.get_by_label(f"Place of {name}").fill(place)
    page.get_by_label("Reason, which the table is told").fill("The Whale never came")
    desk.press("Rule this result")
    page.get_by_role("combobox", name="Entrant").select_option(one)
    page.get_by_label("Reason, which they are told").fill("Talking to the Whale")
    page.get_by_label("Points to take away").fill("1,5")
    with page.expect_navigation():
        page.get_by_role("button", name="Give a penalty").evaluate(
            "b => { b.click(); setTimeout(() => b.click(), 20); }"
        )
    desk.look("rulings")
    desk.end_the_round()

    # 9. The second round, and the sign-off.
    desk.press("Draw a draft")
    desk.press("Publish round 2")
    second = [name for table in desk.tables()[6:] for name in table["names"]]
    assert sorted(second) == sorted({*NAMES, "Yara Late"} - {leaver})
    desk.end_the_round()
    desk.press("Sign off the tournament")
    desk.look("standings")
    return {one: Fraction(3, 2)}


def test_the_nine_steps_end_on_standings_that_were_worked_out_separately(service, device):
    def fits_the_phone(name):
        edges = "all => all.map(one => one.getBoundingClientRect().right)"
        assert max(page.locator("#content *").evaluate_all(edges)) <= PHONE["width"], name

    page = device(viewport=PHONE)
    sign_in(page, service.add_player(None, "--organiser")[1])
    desk = Desk(page, service, look=fits_the_phone)

    penalties = walk_through(desk)

    with page.expect_download() as saved:
        page.get_by_role("link", name="Download as CSV").click()
    rows = csv.DictReader(io.StringIO(saved.value.path().read_text(encoding="utf-8-sig")))
    results = [
        (table["names"], desk.api.get(f"matches/{table['match']}/").json()["result"])
        for table in desk.tables()
    ]
    due = worked_out([(names, end["places"], end["winners"]) for names, end in results], penalties)
    shown = {
        row["Name"]: [float(row[key]) for key in ("Rank", "Points", "Wins", "Opponents")]
        for row in rows
    }
    assert shown == {name: pytest.approx(figures, abs=0.0051) for name, figures in due.items()}
    eventually(lambda: len(desk.mailed("The tournament is over")) == 24)
    phone = device(viewport=PHONE)
    for route in (desk.route, "tournaments/", "ratings/white-whale/", "players/Ann Lee/"):
        phone.goto(f"/{route}")
        check_accessibility(phone)


def test_the_desk_shows_a_draws_progress_and_keeps_what_is_being_typed(service, device):
    page, (_, link, token) = device(viewport=PHONE), service.add_player(None, "--organiser")
    body = {"name": "Large", "game": "free-willy", "entrants": ["bot:random"] * 1000}
    number = service.client(token).post("tournaments/", json=body).json()["id"]
    sign_in(page, link)
    page.goto(f"/admin/tournaments/tournament/{number}/steps/")
    # The page hears nothing of the progress until we have typed.
    page.route("**/?progress", lambda route: route.fulfill(body=""))

    page.get_by_role("button", name="Draw a draft").click()

    expect(page.get_by_role("progressbar", name="Drawing")).to_be_visible()
    page.locator(".desk").dispatch_event("input")
    page.unroute("**/?progress")
    page.get_by_role("link", name="Show the page afresh").click(timeout=120_000)
    expect(page.get_by_role("heading", name="Draft of round 1")).to_be_visible()


def test_the_public_page_stays_live_and_keeps_the_focus_a_selection_and_the_scroll(service, device):
    page, (name, link, token) = device(viewport=PHONE), service.add_player(None, "--organiser")
    api = service.client(token)
    entrants = [name, *["bot:random"] * 7]
    body = {"name": "Live", "game": "free-willy", "format": "knockout", "entrants": entrants}
    route = f"tournaments/{api.post('tournaments/', json=body).json()['id']}/"
    sign_in(page, link)
    page.goto(f"/{route}")

    def comes_to_show(text):
        def shows():
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            page.wait_for_timeout(2 * LATENCY_MS)
            return page.get_by_text(text).first.is_visible()

        eventually(shows)

    def advance():
        eventually(lambda: api.post(f"{route}advance/").is_success)

    page.get_by_role("button", name="Withdraw").focus()
    api.post(f"{route}start/")
    comes_to_show("Your match in round 1")
    expect(page.get_by_text("It has not begun")).to_be_hidden()
    expect(page.get_by_role("button", name="Withdraw")).to_be_focused()

    standings = page.get_by_role("region", name="Standings")
    standings.click()
    standings.get_by_role("columnheader", name="Name").select_text()
    standings.evaluate("table => table.scrollLeft = 20")
    place = "table => [getSelection().toString(), table.scrollLeft]"
    before = standings.evaluate(place)
    assert before == ["Name", 20]
    api.post(f"{route}withdraw/")
    comes_to_show("(withdrawn)")
    assert standings.evaluate(place) == before

    advance()
    comes_to_show("The final")
    advance()
    comes_to_show("Final standings")
    expect(page.get_by_text("It is over.")).to_be_visible()
    expect(standings).to_be_focused()
    expect(page.locator("[data-refresh]")).to_have_count(0)
