import json

import lxml.html
import pytest

from games.titles import TITLES
from games.web.match_form import MatchForm
from games.web.option_fields import option_fields
from tests.games.titles.fussy_krill import FUSSY_KRILL, FussyOptions, Net, Tide
from tests.games.titles.samples import SMALL_BOARD
from tests.games.web.test_getting_a_match import FORM, match_at

SEATS = FORM | {"name": "Dot", "seat1": "open", "seat2": "open"}


@pytest.fixture(autouse=True)
def fussy_krill(db, monkeypatch):
    monkeypatch.setitem(TITLES, "krill", FUSSY_KRILL)


def page_of(response):
    return lxml.html.fromstring(response.text)


def first_offered(title, seats):
    return title.options.read(title.offered_variants[0].options_for(seats), seats)


def as_shown(title):
    """What a browser sends if nothing is changed."""
    values = {field.name: field.value() for field in MatchForm(title)}
    return {name: value for name, value in values.items() if value not in (None, False)} | SEATS


def test_each_option_gets_the_field_label_and_range_that_its_schema_gives(client):
    page = page_of(client.get("/games/krill/new/"))
    krill, at_night, tide, is_wet, waves = (
        page.get_element_by_id(f"id_{name}")
        for name in ("krill", "at_night", "tide", "net.is_wet", "waves")
    )

    assert [krill.get(key) for key in ("type", "min", "max", "value")] == [
        "number",
        "4",
        "20",
        "12",
    ]
    assert (at_night.type, at_night.checked) == ("checkbox", True)
    assert at_night.getparent().text_content().strip() == "By night"
    assert page.get_element_by_id("id_at_night_helptext").text == "Play <after> dark."
    assert [choice.text for choice in tide] == ["Low", "Spring tide"]
    assert is_wet.xpath("ancestor::fieldset/legend/text()") == ["Net"]
    assert waves.value.strip() == "[1, 2]"


@pytest.mark.parametrize("slug", [*TITLES, "krill"])
def test_the_form_as_it_is_shown_gives_the_first_variant(client, slug):
    state = match_at(client.post(f"/games/{slug}/new/", as_shown(TITLES[slug]))).state

    assert state.options == first_offered(TITLES[slug], len(state.seats))
    assert not TITLES[slug].options.defaults.keys() & {*SEATS, *MatchForm.base_fields}


def test_switches_and_choices_reach_the_match(client):
    form = as_shown(FUSSY_KRILL) | {"tide": "spring-tide", "gulps": "3", "net.is_wet": "on"}
    del form["at_night"]

    assert match_at(client.post("/games/krill/new/", form)).state.options == FussyOptions(
        at_night=False, tide=Tide.SPRING_TIDE, gulps=3, net=Net(1, True)
    )


@pytest.mark.parametrize(
    ("slug", "name", "typed", "error"),
    [
        ("white-whale", "whaler_deck.harpoon", 61, "whaler_deck.harpoon must be a whole number"),
        ("free-willy", "board", "{", "Board is not valid JSON"),
        (
            "free-willy",
            "board",
            json.dumps(SMALL_BOARD | {"path": [*SMALL_BOARD["path"][:4], "wily"]}),
            'board.path[4] cannot be "wily". Did you mean "willy"?',
        ),
    ],
)
def test_an_error_names_its_place_beside_its_field(client, slug, name, typed, error):
    page = page_of(client.post(f"/games/{slug}/new/", as_shown(TITLES[slug]) | {name: typed}))

    assert error in page.get_element_by_id(f"id_{name}_error").text_content()


@pytest.mark.parametrize("is_sent", [False, True], ids=["left out", "blank"])
@pytest.mark.parametrize("slug", TITLES)
def test_options_that_are_not_filled_in_take_their_defaults(client, slug, is_sent):
    options = TITLES[slug].options
    places = [place for option in option_fields(options.schema) for place in option.fields]
    form = {name: value for name, value in as_shown(TITLES[slug]).items() if name not in places}
    form |= dict.fromkeys(places, "") if is_sent else {}

    state = match_at(client.post(f"/games/{slug}/new/", form)).state

    assert state.options == first_offered(TITLES[slug], len(state.seats))


def test_a_card_that_is_left_blank_in_a_deck_counts_0(client):
    deck = {"whale_deck.charge": "9", "whale_deck.dive": ""}

    state = match_at(client.post("/games/white-whale/new/", SEATS | deck)).state

    assert state.options.whale_deck == {"charge": 9, "submerge": 0, "dive": 0, "smash": 0}
