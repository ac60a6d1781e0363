import pytest

from games.engine.contract.variants import Variant
from games.titles import TITLES

ROUTE = "games/white-whale/variants/"
SHORT = {
    "name": "Short hunt",
    "options": {"radius": 4},
    "options_by_seats": {"3": {"hit_points": 7}},
}


@pytest.fixture
def short(ana):
    """The id of a variant that Ana has saved."""
    return ana.post(ROUTE, SHORT, 201)["id"]


@pytest.fixture
def tough(monkeypatch):
    """The id of a built-in variant that differs by the number of seats."""
    by_seats = {3: {"hit_points": 13}, 4: {"hit_points": 27}}
    variant = Variant(id="tough", name="Tough Whale", options_by_seats=by_seats)
    # A title is frozen.
    monkeypatch.setitem(vars(TITLES["white-whale"]), "variants", (variant,))
    return variant.id
