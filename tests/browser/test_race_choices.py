"""The buttons for a race's choices, on the smallest phone."""

from games.web.contexts.board_previews import SYMBOLS
from games.web.templatetags.artwork import drawn
from tests.browser.driving import check_accessibility
from tests.browser.test_previews import FAULTS_OF_THE_DOCK, SMALL_PHONE
from tests.games.titles.test_previews import RACE, positions


def button(gesture):
    pictures = "".join(drawn(art) for art in (SYMBOLS[0].art, gesture.picture) if art)
    remark = f"<small>{gesture.remark}</small>" if gesture.remark else ""
    return (
        f'<button><i class="pictures">{pictures}</i><span>{gesture.label}</span>{remark}</button>'
    )


def test_every_row_of_choices_fits_with_its_pictures(device):
    guide = RACE.words.guide
    rows = {
        "".join(button(guide.gesture(known, seat, move)) for move in RACE.rules.legal(known, seat))
        for seat, known, _ in positions(RACE, {}, range(20))
    }
    page = device(**SMALL_PHONE)
    page.goto("/")
    page.get_by_role("button", name="you go first").click()
    page.wait_for_selector("body:not(.catching-up) #buttons .pictures")
    check_accessibility(page)

    faults = page.evaluate(
        f"""(rows) => rows.flatMap((row) => {{
            document.getElementById("buttons").innerHTML = row;
            return ({FAULTS_OF_THE_DOCK})();
        }})""",
        sorted(rows),
    )

    assert any(row.count("<button>") == 3 and "Caught" in row for row in rows)
    assert set(faults) == set()
