"""The editor with scripts off. The browser's test adds quick taps on a slow network."""

import json
from random import Random

import lxml.html
import pytest

from games.titles import TITLES
from games.variants.models import SavedVariant
from games.variants.saving import save_variant
from games.web.editor.board_draft import MAX_TOKEN_LENGTH, MAX_UNDOS, BoardDraft
from tests.factories import PlayerFactory
from tests.games.titles.fussy_krill import FUSSY_KRILL, FussyOptions, Net, Tide
from tests.games.titles.samples import LARGE_BOARD, SMALL_BOARD
from tests.games.web.double_submit.forms import Browser

pytestmark = pytest.mark.django_db

RACE, HUNT = "/games/free-willy/variants/new/", "/games/white-whale/variants/new/"
EDITOR = TITLES["free-willy"].board_editor


class Editor:
    """The page, in a browser that sends its form."""

    def __init__(self, address, player=None):
        self.browser = Browser(player)
        self.show(self.browser.get(address))

    def show(self, answer):
        assert answer.status_code == 200
        self.answer, self.page = answer, lxml.html.fromstring(answer.text)

    def press(self, button, **fields):
        """`button` is a button's value, and a field of None is left out."""
        form = self.page.get_element_by_id("editor")
        [name] = {one.get("name") for one in form.xpath(".//button[@value=$v]", v=button)}
        data = {}
        for key, value in form.form_values():
            data.setdefault(key, []).append(value)
        data = {key: value for key, value in (data | fields).items() if value is not None}
        self.show(self.browser.post(form.action, data | {name: button}, follow=True))
        return self

    def reload(self):
        self.show(self.browser.get(self.answer.wsgi_request.get_full_path()))

    def texts(self, path):
        return [" ".join(one.text_content().split()) for one in self.page.xpath(path)]

    def value(self, name):
        return self.page.get_element_by_id(f"id_{name}").value

    @property
    def tracks(self):
        return BoardDraft(EDITOR, self.page.xpath("//input[@name='draft']/@value")[0]).tracks


def edited(*edits, board=SMALL_BOARD):
    """A draft after some edits, each made on the token of the last. A number selects an index."""
    draft = BoardDraft(EDITOR)
    draft.load(board)
    ids = [space.id for space in draft.now.spaces["path"]]
    for edit in edits:
        draft = BoardDraft(EDITOR, draft.token)
        draft.apply(f"select:{ids[edit]}" if isinstance(edit, int) else edit)
    return draft


@pytest.mark.parametrize(
    ("edits", "path"),
    [
        (["add:path:willy"], "seaweed,plain,willy"),
        ([0, "add:path:willy", "add:path:buoy red"], "willy,buoy red,seaweed,plain"),
        ([3, "add:path:willy"], "seaweed,plain,willy"),
        ([1, "change", "add:path:willy", "add:path:seaweed"], "willy,seaweed,plain"),
        ([1, "change", "change", "add:path:willy"], "seaweed,willy,plain"),
        (["remove", "remove", "remove"], ""),
        ([0, "remove", 3, "remove", "change", "add:path:willy"], "seaweed,plain,willy"),
        (["clear", "add:path:willy", "undo", "undo"], "seaweed,plain"),
        (["change", "add:channel:open"], "seaweed,plain"),
        # A tap means the space that it was shown, though earlier taps have moved or removed it.
        ([0, "add:path:willy", 2, "remove"], "willy,seaweed"),
        ([2, "remove", 2, "add:path:willy"], "seaweed,willy"),
    ],
)
def test_spaces_are_added_inserted_changed_removed_and_undone(edits, path):
    board = SMALL_BOARD | {"path": ["seaweed", "plain"]}

    first, *inner, last = edited(*edits, board=board).tracks["path"]

    assert (first, ",".join(inner), last) == ("start", path, "finish")


@pytest.mark.parametrize(
    ("edits", "notice"),
    [
        (["add:path:plain"], "The path is full: it can hold 200."),
        ([0, "remove"], "The ends of the path cannot be removed."),
        (["open:spinner", "clear", "change"], "The spinner is empty."),
        (["undo", "undo"], "There is nothing more to undo."),
    ],
)
def test_a_tap_that_does_nothing_says_why(edits, notice):
    assert edited(*edits, board=LARGE_BOARD).notice == notice


def test_the_largest_draft_fits_in_an_address_and_can_still_be_undone():
    draft, random = edited(board=LARGE_BOARD), Random(1)
    kinds = [kind.value for kind in EDITOR.tracks[0].kinds]
    draft.load(LARGE_BOARD | {"path": random.choices(kinds, k=198)})
    for space in random.sample(draft.now.spaces["path"][1:-1], MAX_UNDOS):
        for edit in (f"select:{space.id}", "change", f"add:path:{random.choice(kinds)}"):
            draft.apply(edit)

    assert len(draft.token) <= MAX_TOKEN_LENGTH
    assert len(BoardDraft(EDITOR, draft.token).history) >= 10


def test_a_visitor_taps_a_board_in_reloads_and_saves_it():
    editor = Editor(RACE)
    for space in SMALL_BOARD["path"][1:-1]:
        editor.press(f"add:path:{space}", variant_name="Ours")
    editor.press("open:channel").press("add:channel:crossing red").press("add:channel:open")
    editor.press("open:spinner").press("remove").press("remove").press("remove").reload()

    editor.press("save", name="Dot")

    saved = SavedVariant.objects.get()
    assert editor.answer.wsgi_request.path == f"/games/free-willy/variants/{saved.id}/"
    assert (saved.name, saved.owner.username, saved.seat_counts) == ("Ours", "Dot", [])
    assert (saved.options, saved.options_by_seats) == ({"board": SMALL_BOARD}, {})


@pytest.mark.parametrize("button", ["save", "playtest"])
def test_every_mistake_is_on_its_space_and_a_refusal_loses_nothing(button):
    board = SMALL_BOARD | {"path": ["start", "buoy red", "crossing red", "plain", "finish"]}
    editor = Editor(RACE).press("paste", pasted=json.dumps(board))

    editor.press(button, variant_name="Ours", name="Dot")

    assert editor.texts("//*[@role='alert'][not(@hidden)]") == [
        "Some things have to be put right first. They are marked in red."
    ]
    assert editor.page.xpath("//*[@class='strip']/*[@class='wrong']/@data-after") == ["p1", "p2"]
    assert len(editor.page.xpath("//circle[contains(@class, 'wrong')]")) == 2
    assert editor.texts("//*[@id='mistakes']//li//span") == [
        "p1 This buoy sends pawns back, so the red crossing must come before it.",
        "p2 Put a seaweed before this first crossing, for detected pawns to hide in.",
    ]
    assert (editor.tracks, editor.value("variant_name"), editor.value("name")) == (
        board,
        "Ours",
        "Dot",
    )
    assert editor.browser.player is None


def test_a_refused_name_or_paste_keeps_the_board_and_a_paste_can_be_undone():
    editor = Editor(f"{RACE}?from=standard", PlayerFactory())
    standard = editor.tracks

    editor.press("save", variant_name="standard")
    assert "is a built-in variant" in editor.answer.text
    editor.press("paste", pasted='{"path": ["wily"], "channel": ["arrow"], "spinner": [1]}')
    assert 'Did you mean "willy"?' in editor.texts("//*[@id='id_pasted_error']")[0]
    assert "wily" in editor.value("pasted")
    assert (editor.tracks, len(standard["path"])) == (standard, 44)

    assert editor.press("paste", pasted=json.dumps(SMALL_BOARD)).tracks == SMALL_BOARD
    assert editor.press("undo").tracks == standard


@pytest.mark.parametrize(
    ("query", "status", "why"),
    [
        ("from=nonsense", 404, "has no variant"),
        ("edited=1&draft=cut-short", 400, "Part of the address may be missing"),
        ("edited=1&do=add:path:finish", 400, "The path cannot hold"),
        ("edited=1&do=open:lagoon", 400, "is not an edit of a board"),
    ],
)
def test_a_spoilt_address_says_what_is_wrong(client, query, status, why):
    answer = client.get(f"{RACE}?{query}")

    assert (answer.status_code, why in answer.text) == (status, True)


def test_steppers_have_the_cards_names_and_every_wrong_option_is_told_at_once():
    wrong = {"whale_deck.charge": 0, "whale_deck.submerge": 0, "whaler_deck.rope": 60}

    editor = Editor(HUNT).press("save", **wrong, **{"hit_points.4": 41}, radius=3)

    assert editor.texts("//*[@class='stepper'][svg]/label") == [
        *("Charge", "Submerge", "Dive", "Smash"),
        *("Sprint", "Harpoon", "Rope Harpoon", "Keen Eye", "First Aid"),
    ]
    assert editor.texts("//output") == ["7", "84"]
    assert editor.texts("//*[@class='errorlist']") == [
        'With 4 players, it must be a whole number from 1 to 40, not "41".',
        "Whale deck must hold 8 to 60 cards, not 7.",
        "Whaler deck must hold 12 to 60 cards, not 84.",
    ]
    assert editor.texts("//figcaption") == ["The board has 37 spaces."]


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"options": {"hit_points": 14, "radius": 4}},
        {"options": {"round_limit": 9}, "options_by_seats": {3: {"hit_points": 15}}},
        {"options": {"whale_deck": {"dive": 9}}, "seat_counts": [4]},
    ],
)
def test_a_copy_that_is_not_changed_is_the_same_variant(given):
    ana = PlayerFactory()
    first = save_variant(ana, TITLES["white-whale"], name="First", **given)

    Editor(f"{HUNT}?from={first.id}", ana).press("save", variant_name="Copy")

    copy = SavedVariant.objects.get(name="Copy").as_variant()
    for part in ("options", "options_by_seats", "seat_counts"):
        assert getattr(copy, part) == getattr(first, part)


def test_a_copy_says_what_it_cannot_keep_apart_by_seats():
    by_seats = {4: {"radius": 6, "hit_points": 30}}
    first = save_variant(
        PlayerFactory(), TITLES["white-whale"], name="A", options_by_seats=by_seats
    )

    assert "number of players: Radius. " in Editor(f"{HUNT}?from={first.id}").answer.text


def test_every_kind_of_option_can_be_set(monkeypatch):
    monkeypatch.setitem(TITLES, "krill", FUSSY_KRILL)
    typed = {"at_night": None, "tide": "spring-tide", "net.is_wet": "on", "waves": "[3]"}

    editor = Editor("/games/krill/variants/new/", PlayerFactory()).press("", **typed)
    editor.press("save", variant_name="Rough")

    assert FUSSY_KRILL.options.read(SavedVariant.objects.get().options, 2) == FussyOptions(
        at_night=False, tide=Tide.SPRING_TIDE, net=Net(1, True), waves=(3,)
    )


def test_the_new_match_form_leads_to_the_editor_and_asks_for_no_json(client):
    page = client.get("/games/free-willy/new/").text

    assert f'href="{RACE}"' in page
    assert "JSON" not in page
