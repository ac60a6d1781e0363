import pytest
from jsonschema import Draft202012Validator

from games.engine.contract.option_values import BadOption
from tests.games.titles.fussy_krill import FUSSY_KRILL, FussyOptions, Net, Tide
from tests.playing import as_json

OPTIONS = FUSSY_KRILL.options


def test_the_schema_has_each_options_label_range_and_default():
    described = OPTIONS.schema["properties"]
    validator = Draft202012Validator(OPTIONS.schema)

    Draft202012Validator.check_schema(OPTIONS.schema)
    assert described["krill"] == {
        "title": "Krill",
        "description": "How many there are at the start, 4 to 20.",
        "type": "integer",
        "minimum": 4,
        "maximum": 20,
        "default": 12,
    }
    assert validator.is_valid(as_json(OPTIONS.defaults))
    for bad in ({"kril": 5}, {"krill": 3}, {"tide": "high"}, {"net": {"size": 1}}):
        assert not validator.is_valid(bad)


@pytest.mark.parametrize(
    ("given", "changes"),
    [
        ({" KRILL ": " 7 ", "tide": None}, {"krill": 7}),
        ({"krill": 7.0, "gulps": "3"}, {"krill": 7, "gulps": 3}),
        ({"At-Night": " False "}, {"at_night": False}),
        ({"by night": 0}, {"at_night": False}),
        ({"tide": "Spring Tide", "wind": "LOW"}, {"tide": Tide.SPRING_TIDE, "wind": Tide.LOW}),
        ({"depth": "2.5", "motto": "As Typed"}, {"depth": 2.5, "motto": "As Typed"}),
        ({"net": {"Wet": "true"}, "waves": ["-1"]}, {"net": Net(1, True), "waves": (-1,)}),
    ],
)
def test_options_read_the_same_however_they_are_typed(given, changes):
    assert OPTIONS.read(given, 2) == FussyOptions(**changes)


@pytest.mark.parametrize(
    ("given", "place", "problem"),
    [
        ([], "", "options must be a JSON object."),
        ({"krill": 5, "Krill": 6}, "", "options holds krill twice."),
        ({"krill": True}, "krill", 'must be a whole number from 4 to 20, not "True".'),
        ({"at_night": "dusk"}, "at_night", 'must be true or false, not "dusk".'),
        ({"tide": "lo"}, "tide", 'cannot be "lo". Did you mean "low"?'),
        ({"depth": 0}, "depth", ">= 0.5"),
        ({"motto": "Far too long"}, "motto", "length <= 9"),
        ({"net": {"holes": -1}}, "net.holes", 'a whole number from 0 up, not "-1".'),
        ({"net": {"hole": 1}}, "net", 'cannot hold "hole". Did you mean "holes"?'),
        ({"waves": 1}, "waves", "must be a list."),
        ({"waves": [1, "high"]}, "waves[1]", 'must be a whole number, not "high".'),
    ],
)
def test_an_error_names_its_place(given, place, problem):
    with pytest.raises(BadOption) as refused:
        OPTIONS.read(given, 2)

    assert refused.value.place == place
    assert refused.value.detail.startswith(place)
    assert problem in refused.value.detail
