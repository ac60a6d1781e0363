"""One screen holds the turn, at every size and in every phase."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import axe_violations, lay_out
from tests.browser.players import players_of

SIZES = [(360, 600), (390, 720), (768, 1024), (1280, 800)]
ON_ITS_SIDE = (720, 360)
FIND_FAULTS = Path(__file__).with_name("one_screen.js").read_text()
BROKEN_WORDS = Path(__file__).with_name("broken_words.js").read_text()
PLACES = """() => [".bar", "#seats", "#story", ".dock", ".hand", "#buttons"].flatMap((part) => {
    const box = document.querySelector(part)?.getBoundingClientRect();
    return box?.height ? [[part, [box.top, box.right, box.bottom].map(Math.round)]] : [];
})"""
SCORES = ("#status h1", ".chip > .art", ".chip .score")
TABLE = (*SCORES, "#board", "#prompt")
OWN = (*TABLE, ".chip.you")
HUNTING = (*OWN, ".card")
OWN_CLOCK = "#status .clock"


class Screen:
    """A player's page, which remembers where each of its parts has been at each size."""

    def __init__(self, page):
        self.page, self.places = page, {}

    def holds(self, *parts, is_fixed=True):
        page = self.page
        page.wait_for_load_state()
        expect(page.locator(parts[-1]).first).to_be_visible()
        for size in (ON_ITS_SIDE, *SIZES):
            page.set_viewport_size({"width": size[0], "height": size[1]})
            page.evaluate(
                "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
            )
            assert page.evaluate(FIND_FAULTS, parts) == [], size
            assert page.evaluate(BROKEN_WORDS) == [], size
            if size in SIZES:
                assert axe_violations(page) == [], size
            for part, place in page.evaluate(PLACES) if is_fixed else ():
                assert self.places.setdefault((size, part), place) == place, (size, part)


def test_one_screen_holds_every_phase_of_a_hunt(service, device):
    ana, ben, cy, di = players_of(service)
    options = {"whale_deck": {"smash": 8}, "whaler_deck": {"sprint": 12}}
    seats = ana.name, ben.name, cy.name, di.name
    hunt = ana.create("white-whale", *seats, options=options, clock={"turn_seconds": 3000})
    for guest in (ben, cy, di):
        guest.do(hunt, "join")
    whale, boat = Screen(ana.open(device, hunt)), Screen(ben.open(device, hunt))

    whale.holds(*HUNTING, OWN_CLOCK, ".tip")
    ana.play(hunt, "start f4")
    boat.page.get_by_role("button", name="No tips").click()
    boat.holds(*HUNTING, ".ours .chip:not(.you)", "#buttons button", OWN_CLOCK)
    lay_out(boat.page, boat.page.locator(".lit[data-space=f5]").click)
    boat.page.locator(".card:enabled").first.click()
    boat.holds(*HUNTING, "#preview button")
    ben.play(hunt, "move f5", "end")
    cy.play(hunt, "move f9", "end")
    boat.holds(*HUNTING, ".chip:last-child.awaited .clock")
    di.play(hunt, "move f9", "end")
    ana.play(hunt, "move f4")
    whale.holds(*HUNTING, OWN_CLOCK, "#buttons button")
    ana.play(hunt, "smash")
    boat.holds(*HUNTING, "#buttons button", OWN_CLOCK)
    ana.do(hunt, "resign")
    boat.holds(*SCORES, ".ending h2", ".podium")


def test_one_screen_holds_every_phase_of_a_race(service, device):
    ana, ben, *_ = players_of(service)
    race = ana.create("free-willy", ana.name, ana.name, ana.name, ben.name)
    shared = Screen(ana.open(device, race))
    shared.holds("#status h1", ".chip > .art", "#prompt", is_fixed=False)

    ben.do(race, "join")
    # A turn with no choice plays itself, so either player may be the first to have one.
    while not ana.api.get(race).json()["you"]["legal_moves"]:
        ben.play(race, ben.api.get(race).json()["you"]["legal_moves"][0]["move"])
    shared.page.reload()
    shared.holds(*OWN, ".dial", ".rank", "#buttons button")
    spectator = Screen(device(latency=0, reduced_motion="reduce"))
    spectator.page.goto(f"/{race}")
    spectator.holds(*TABLE, ".dial", ".chip.awaited")
    ana.do(race, "resign")
    shared.holds(*SCORES, ".ending h2", ".podium")


def test_one_screen_holds_a_running_clock_and_a_missed_turn(service, device):
    ana = players_of(service)[0]
    page = ana.open(device)
    # Once the turn after the missed one is on show, the page hears no more, so that it stays so.
    page.add_init_script("""{
        const fetchNow = fetch;
        window.fetch = (...request) => fetchNow(...request).then((response) =>
            document.querySelector("#status .clock ~ .missed") ? new Promise(() => {}) : response);
    }""")
    bots = ["bot:casual"] * 3
    clock, options = {"turn_seconds": 5}, {"hit_points": 40}
    page.goto("/" + ana.create("white-whale", ana.name, *bots, clock=clock, options=options))

    Screen(page).holds(*HUNTING, OWN_CLOCK, ".you .missed", "#status .clock ~ .missed")
