import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility, lay_out, open_page, send, sign_in

HARPOONS = {"whaler_deck": {"harpoon": 12}, "hit_points": 6}
# Notes what a viewer could see at each frame, and counts what moves and what sounds.
RECORDER = """
Object.assign(window, { seen: [], effects: new Set(), movements: 0, notes: 0 });
addEventListener("playbackframe", ({ detail }) => {
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true });
  const result = [...document.querySelectorAll("#headline, .ending, #places")].filter(isSeen);
  seen.push({ ...detail, text: result.map((part) => part.textContent).join() + document.title });
});
const { animate } = Element.prototype;
Element.prototype.animate = function (keyframes, options) {
  if (keyframes) movements++;
  if (this.matches(".effect")) effects.add(this.classList[1]);
  return animate.call(this, keyframes, options);
};
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (time) {
  notes++;
  start.call(this, time);
};
"""


@pytest.fixture(scope="module")
def accounts(service):
    return [service.add_player() for _ in range(3)]


@pytest.fixture(scope="module")
def boat(browser, service, accounts):
    """The cookies of boat 1's player."""
    page = open_page(browser, service, latency=0, speed=None)
    with closing(page.context):
        sign_in(page, accounts[1][1])
        return page.context.storage_state()


class Hunt:
    """A hunt in which boat 1 has ended its first turn, and boat 2 is in line with the Whale."""

    def __init__(self, service, accounts, clock=None):
        self.clients = [service.client(token) for *_, token in accounts]
        seats = [name for name, *_ in accounts]
        body = {"game": "white-whale", "seats": seats, "options": HARPOONS, "clock": clock}
        self.here = f"matches/{self.clients[0].post('matches/', json=body).json()['id']}/"
        for client in self.clients[1:]:
            client.post(self.here + "join/")
        self.play(0, "start f4")
        self.play(1, "end")

    def play(self, seat, *moves):
        self.clients[seat].post(self.here + "moves/", json={"moves": moves}).raise_for_status()

    def play_a_round(self):
        self.play(2, "harpoon", "move f5", "end")
        self.play(0, "move f3", "end")


def page_at(device, address, **settings):
    page = device(viewport=PHONE, latency=0, speed=None, **settings)
    page.add_init_script(RECORDER)
    page.goto(f"/{address}")
    return page


def choose_speed(page, speed):
    page.locator("#open-menu").click()
    page.get_by_label("Speed of the moves").select_option(speed)
    page.keyboard.press("Escape")


def wait_until_shown(page):
    page.wait_for_function("() => seen.some((frame) => !frame.isLast) && seen.at(-1).isLast")
    return page.evaluate("() => seen.splice(0)")


def test_turns_are_played_skipped_and_shown_again_and_the_result_comes_last(
    service, device, accounts, boat
):
    hunt = Hunt(service, accounts)
    page = page_at(device, hunt.here, storage_state=boat, has_touch=True)
    posts = []
    only_reads = re.compile("/(updates|animation)/")
    page.on("request", lambda sent: only_reads.search(sent.url) or posts.append(sent.url))
    choose_speed(page, "slow")

    hunt.play_a_round()
    page.locator(".watching [data-awaited]").wait_for(state="attached")
    box = page.locator(".lit").first.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".catching-up")).to_have_count(0)
    expect(page.locator("#recent summary")).to_contain_text("Boat 2 hit the Whale for 2 damage.")
    assert ([url for url in posts if "/matches/" in url], page.locator(".chosen").count()) == (
        [],
        0,
    )
    assert page.evaluate("() => notes") > 0

    choose_speed(page, "fast")
    page.get_by_role("button", name="Mute").click()
    page.reload()
    expect(page.locator("#speed")).to_have_value("fast")
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Show again").click()
    frames = wait_until_shown(page)
    steps = list(dict.fromkeys((frame["seat"], frame["gauges"][0]) for frame in frames))
    assert steps == [(2, 6), (2, 4), (0, 4), (None, 4)]
    assert page.evaluate("() => [[...effects], notes]") == [["held-up", "thrown", "loss"], 0]

    hunt.play(1, "move f5", "harpoon", "harpoon")
    *playing, last = wait_until_shown(page)
    assert ["won" in frame["text"] for frame in (*playing, last)] == [False] * len(playing) + [True]
    expect(page.locator(".ending")).to_contain_text("The Whale has no hit points left")
    assert "confetti" in page.evaluate("() => [...effects]")
    check_accessibility(page)
    page.locator("#places summary").click()
    expect(page.locator("#places")).to_be_hidden()


def test_a_match_opens_with_the_turns_that_this_browser_has_not_shown(
    service, device, accounts, boat
):
    hunt = Hunt(service, accounts)
    hunt.play_a_round()

    page = page_at(device, hunt.here, storage_state=boat)
    frames = wait_until_shown(page)
    assert (frames[0]["seat"], frames[0]["gauges"][0], frames[-1]["gauges"][0]) == (2, 6, 4)
    page.reload()
    assert page.locator(".watching").count() == 0

    # Escape skips the playback, and leaves a step that is laid out alone.
    lay_out(page, page.locator(".lit").last.click)
    page.get_by_role("button", name="Show again").click()
    page.locator(".watching").wait_for()
    page.keyboard.press("Escape")
    assert (page.locator(".watching").count(), page.locator(".laid-out").count()) == (0, 1)

    # The step is on the board already, so sending it moves nothing.
    page.evaluate("() => { movements = 0; }")
    send(page, lambda: page.locator("#buttons button[value=end]").press("Enter"))
    assert (page.locator(".laid-out").count(), page.evaluate("() => movements")) == (0, 0)

    page.goto("/")
    for seat, moves in [(2, ["harpoon", "end"]), (0, ["move f4", "end"])]:
        hunt.play(seat, *moves)
    page.goto(f"/{hunt.here}")
    assert wait_until_shown(page)[0]["gauges"][0] == 4

    # No sentence is cut off: those for which there is no room are counted.
    page.evaluate("""() => {
      const line = document.querySelector(".turn-line:not(.routine)");
      line.before(...Array.from({ length: 6 }, () => line.cloneNode(true)));
    }""")
    page.set_viewport_size({"width": 360, "height": 600})
    expect(page.locator("#recent summary")).to_have_attribute("data-more", re.compile(r"\d more"))
    assert page.locator(".turn-line.routine:visible").count() == 0
    strip, summary = (page.locator(css).bounding_box() for css in ("#story", "#recent summary"))
    assert summary["height"] == pytest.approx(strip["height"], abs=1)


@pytest.mark.parametrize(
    ("clock", "motion"), [(None, "reduce"), ({"turn_seconds": 150}, "no-preference")]
)
def test_with_reduced_motion_or_a_short_clock_the_turn_is_yours_at_once(
    service, device, accounts, boat, clock, motion
):
    hunt = Hunt(service, accounts, clock)
    page = page_at(device, hunt.here, storage_state=boat, reduced_motion=motion)

    hunt.play_a_round()
    page.locator("[data-awaited]").wait_for(state="attached")

    assert page.locator(".catching-up").count() == 0
    expect(page.locator("#trails > g:visible")).to_have_count(2)
    expect(page.locator(".turn-line")).to_have_count(2)
    if motion == "reduce":
        page.get_by_role("button", name="Show again").click()
        expect(page.locator("#caption")).to_contain_text("did 2 damage")
        page.get_by_role("button", name="Skip").click()
        assert page.evaluate("() => movements") == 0


def test_a_watcher_who_falls_far_behind_loses_the_oldest_frames(service, device, accounts):
    hunt = Hunt(service, accounts)
    page = page_at(device, hunt.here)
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})

    for number in range(2, 16):
        hunt.play(2, "move e5", "move e6", "move f6", "end")
        hunt.play(0, f"move f{3 + number % 2}", "end")
        hunt.play(1, "move e5", "move e6", "move f6", "end")
        expect(page.locator("#log")).to_contain_text(f"in round {number}")
    page.evaluate("() => { seen.length = 0; }")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 1000})

    # Of those 98 frames, 60 are kept. Each is reported as it starts and as it ends.
    assert 100 < len(wait_until_shown(page)) < 130
