"""The dock and the board's previews, by touch on the smallest phone."""

import re

import pytest
from playwright.sync_api import expect

from games.titles.white_whale.rules.cards import EFFECTS
from games.web.contexts.controls import in_brief
from tests.browser.driving import check_accessibility, lay_out, open_page, send, sign_in
from tests.browser.test_playing import open_hunt
from tests.games.titles.test_previews import HUNT, hunts, positions

SMALL_PHONE = {"viewport": {"width": 360, "height": 600}, "has_touch": True, "latency": 0}
FAULTS_OF_THE_DOCK = """() => {
    const dock = document.querySelector(".dock").getBoundingClientRect();
    return [...document.querySelectorAll("#prompt, #turn :is(button, summary):not(.sheet *)")]
        .filter((part) => part.checkVisibility({ visibilityProperty: true }))
        .filter((part) => {
            const { top, bottom, left, right, width, height } = part.getBoundingClientRect();
            const isOutside = top < dock.top || bottom > innerHeight
                || left < 0 || right > innerWidth;
            const spills = part.scrollWidth > part.clientWidth + 1
                || part.scrollHeight > part.clientHeight + 1;
            return isOutside || spills || Math.min(width, height) < 44;
        })
        .map((part) => part.textContent);
}"""


@pytest.fixture(scope="module")
def hunt(browser, service):
    """Starts a hunt on the one phone that these tests share."""
    own, *others = (service.add_player() for _ in range(3))
    page = open_page(browser, service, **SMALL_PHONE)
    sign_in(page, own[1])

    def start(options, seat=1):
        accounts = [*others[:seat], own, *others[seat:]]
        return page, *open_hunt(service, page, accounts, options, seat)

    yield start
    page.context.close()
    assert page.complaints == []


def check_dock(page):
    assert page.evaluate(FAULTS_OF_THE_DOCK) == []


def middle_of(page, space):
    box = page.locator(f"[data-space={space}]").bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_turn_is_laid_out_taken_back_and_sent_as_one_request(hunt):
    page, play, match = hunt({"whaler_deck": {"harpoon": 12}})
    play(0, "start f2")
    version = match()["version"]
    expect(page.locator("#board")).to_have_attribute("data-enlarges", "")
    expect(page.locator("[data-from=f4]:visible")).to_have_text("-2")
    end = page.get_by_role("button", name="End your turn")
    place_of_end = end.bounding_box()
    page.locator(".card").first.tap()
    expect(page.locator(".why-not")).to_have_text(
        "The Whale on f2 is 4 away and a throw reaches 3."
    )
    check_dock(page)

    # The finger comes down off the lit spaces, snaps to the nearest, and slides to its neighbour.
    screen = page.context.new_cdp_session(page)
    f3, f4 = middle_of(page, "f3"), middle_of(page, "f4")
    for kind, point, aimed in (("Start", f3 | {"x": f3["x"] - 25}, "f3"), ("Move", f4, "f4")):
        page.locator("#tap-shield").wait_for(state="detached")
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
        expect(page.locator(".aimed")).to_have_attribute("data-space", aimed)
    enlarged = "() => magnifier.getScreenCTM().a * document.querySelector('.aimed').getBBox().width"
    assert page.evaluate(enlarged) >= 44
    lift = {"type": "touchEnd", "touchPoints": []}
    lay_out(page, lambda: screen.send("Input.dispatchTouchEvent", lift))
    boat = page.locator('#previews [data-piece="Boat 1"]').bounding_box()
    assert boat["x"] < f4["x"] < boat["x"] + boat["width"]

    for _ in range(2):
        page.locator(".card:enabled").first.tap()
        check_dock(page)
        lay_out(page, page.locator("#preview .primary").tap)
    hit_points = page.locator(".chip .figure")
    expect(hit_points).to_have_text("6")
    expect(page.locator("#unsent")).to_have_text("Not sent yet: 3 moves")
    page.get_by_role("button", name="Undo").tap()
    expect(hit_points).to_have_text("8")
    expect(page.locator("#unsent")).to_have_text("Not sent yet: Row to f4, Harpoon for 2 damage")
    expect(page.locator("[data-change='The Whale']")).to_have_text("-2")
    assert end.bounding_box() == place_of_end
    check_dock(page)
    check_accessibility(page)

    end.tap()
    expect(page.locator("#prompt")).to_contain_text("You have not thrown your Harpoon")
    check_dock(page)
    assert match()["version"] == version
    with page.expect_request("**/move/") as sent:
        send(page, page.get_by_role("button", name="End your turn anyway").tap)

    assert sent.value.post_data_json["moves"] == "move f4,harpoon,end"
    assert (match()["view"]["whale"]["hit_points"], match()["waiting_on"]) == (8, [2])
    expect(page.locator("#unsent")).to_have_count(0)
    expect(page.locator('#layer [data-piece="Boat 1"]')).to_be_visible()


def test_steps_outlive_another_boats_sprint_but_not_a_move_from_another_device(hunt):
    page, play, match = hunt({"whaler_deck": {"sprint": 12}})
    play(0, "start a1")
    lay_out(page, page.locator(".lit[data-space=f5]").tap)

    page.locator("#more summary").tap()
    page.locator("#typed").fill("sprint f4, en")

    lay_out(page, lambda: play(2, "sprint f7"))
    page.keyboard.type("d")
    expect(page.locator("#typed:visible")).to_have_value("sprint f4, end")
    expect(page.locator("#unsent")).to_have_text("Not sent yet: Row to f5")
    expect(page.locator("#move [name=decision]")).to_have_value(match()["you"]["decision"])

    play(1, "move e6")
    expect(page.locator("#prompt")).to_contain_text("2 steps left")
    expect(page.locator("#unsent")).to_have_count(0)


def test_a_dive_at_the_last_hit_point_is_warned_of(hunt):
    options = {"whale_deck": {"dive": 8}, "whaler_deck": {"rope": 12}, "hit_points": 2}
    page, play, match = hunt(options, seat=0)
    play(0, "start f4")
    play(1, "rope", "end")
    play(2, "end")
    expect(page.locator("#prompt")).to_contain_text("swim up to")
    lay_out(page, page.locator(".lit[data-space=f4]").tap)

    page.locator(".card").first.tap()

    expect(page.locator("#prompt")).to_contain_text("so you would lose the match")
    check_dock(page)
    assert match()["status"] == "active"
    send(page, page.get_by_role("button", name="Dive at boat 1 anyway").tap)
    assert match()["result"]["winners"] == [1, 2]


def test_a_dodge_counts_its_sprints_and_bracing_is_never_the_prominent_choice(hunt):
    page, play, _ = hunt({"whale_deck": {"smash": 8}, "whaler_deck": {"sprint": 12}})
    play(0, "start f5")
    play(1, "end")
    play(2, "move f9", "end")
    play(0, "move f5", "smash")
    expect(page.locator("#prompt")).to_contain_text("Play 2 Sprints to get out of reach")

    lay_out(page, page.locator(".lit[data-space=f7]").tap)

    expect(page.locator("#prompt")).to_contain_text("Play 1 Sprint to get out of reach")
    expect(page.locator("#buttons button:not(.primary)")).to_contain_text("Brace")
    check_dock(page)


def test_the_chips_show_the_real_scores_once_steps_are_taken_back(hunt):
    page, play, _ = hunt({"whaler_deck": {"rope": 12}})
    play(0, "start f4")
    expect(page.locator("#prompt")).to_contain_text("The Whale is in reach")
    page.locator(".card").first.tap()
    expect(page.locator("#prompt")).to_contain_text("Each rope slows the Whale")
    lay_out(page, page.locator("#preview .primary").tap)
    expect(page.locator(".chip .figure")).to_have_text("9")

    page.get_by_role("button", name="Undo").tap()

    expect(page.locator(".chip .figure")).to_have_text("10")


def words_of_the_dock():
    """What some random hunts put in the dock: each a place, and the markup that fills it."""
    guide, labels, words = HUNT.words.guide, set(), set()
    for seat, known, _ in (*hunts(), *positions(HUNT, {"round_limit": 10}, range(2))):
        if not (moves := HUNT.rules.legal(known, seat)):
            continue
        prompt, legend = guide.prompt(known, seat), guide.previews.marks(known, seat).legend
        words.add(("#prompt", f'<p>{prompt} <span class="legend">{legend}</span></p>'))
        words.add(("#prompt", f'<p id="unsent">Not sent yet: 2 moves</p><p>{prompt}</p>'))
        for card in known.hands[seat]:
            why_not = guide.previews.why_unplayable(known, seat, card)
            words.add(("#prompt", f'<p class="legend">{EFFECTS[card]} <b>{why_not}</b></p>'))
        for move in moves:
            gesture = guide.gesture(known, seat, move)
            label = gesture.label or HUNT.words.describe_move(known, seat, move)
            label = re.sub(r"\b[a-k]\d+", "h10", label)
            warning = guide.previews.warning(known, seat, move)
            words.add(("#prompt", f'<p class="legend">{gesture.gain}</p>'))
            words.add(("#prompt", f"<p>{warning}</p>"))
            button = f"<span>{label}</span><small>{gesture.remark or 'and send'}</small>"
            if not (gesture.card or gesture.space):
                words.add(("#buttons button", button))
            if warning:
                danger = f'<button class="danger">{label} anyway</button>'
                words.add(("#preview", f'<button id="back">Back</button>{danger}'))
            if not gesture.is_discard:
                others = '<button id="back">Back</button><button class="discard">Discard</button>'
                words.add(("#preview", f"{others}<button>{button}</button>"))
            if guide.previews.lay_out(known, seat, move):
                labels.add(label)
    for steps in {in_brief([first, second]) for first in labels for second in labels} | labels:
        unsent = f'<p id="unsent"><b>Not sent yet:</b> {steps}</p>'
        words.add(("#prompt", f"{unsent}<p>A prompt may have<br>two lines.</p>"))
    return sorted(words)


def test_no_words_of_a_hunt_are_cut_or_overflow(hunt):
    page, play, _ = hunt({})
    play(0, "start f2")
    page.wait_for_selector("#buttons button")
    words = words_of_the_dock()
    too_long = ["#buttons button", "Far too many words for so small a button to hold"]

    faulty = page.evaluate(
        f"""(words) => words.filter(([place, html]) => {{
            const part = document.querySelector(place);
            const before = part.innerHTML;
            document.getElementById("preview").hidden = place !== "#preview";
            part.innerHTML = html;
            const faults = ({FAULTS_OF_THE_DOCK})();
            part.innerHTML = before;
            return faults.length;
        }})""",
        [*words, too_long],
    )

    assert len(words) > 200
    assert faulty == [too_long]
