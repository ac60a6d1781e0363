"""White Whale's `even`: people are offered it first, and programs that name nothing are not."""

import json
import re
from pathlib import Path

import lxml.html
import msgspec
import pytest
from django.test import Client

from config import cli
from exports.subjects import boxed_with_options
from games.matches.models import Match
from games.matches.play import rematching
from games.matches.store import event_store
from games.titles import TITLES
from games.titles.white_whale.rules.variants import EVEN, even_options
from games.tournaments.models import Tournament
from games.variants.models import SavedVariant
from tests.games.mail.conftest import post  # noqa: F401
from tests.games.mail.letters import fresh
from tests.games.tournaments.conftest import org  # noqa: F401
from tests.games.web.double_submit.forms import Browser

HUNT, NEW = TITLES["white-whale"], "/games/white-whale/new/"
RATED = {"rated": True, "seating": "random", "clock": {"turn_seconds": 600}}


def played():
    state = event_store.read(Match.objects.latest("created_at").id).state
    return state.variant, state.options


def standard(seats):
    return HUNT.options.read({}, seats)


def test_the_manual_gives_its_numbers():
    manual = (Path(__file__).parents[3] / "docs/white-whale.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| `(.+)` \|$", manual, re.MULTILINE)

    assert {option: json.loads(value) for option, value in rows} == EVEN.options


def test_rest_keeps_the_standard_unless_even_is_named_and_both_are_rated(ana, ben):
    def hunt(**settings):
        match = ana.create(["ana", "ben", "open"], "white-whale", **settings)
        return match["variant"], HUNT.options.read(match["options"], 3)

    assert hunt(**RATED) == ("standard", standard(3))
    assert hunt(variant=" EVEN ", **RATED) == ("even", even_options(3))
    assert hunt(options={"round_limit": 9})[0] is None
    assert ana.create(["ana", "open"], "free-willy")["variant"] is None


@pytest.mark.parametrize(("flags", "shown"), [([], "standard"), (["--variant", "EVEN"], "even")])
def test_simulate_says_which_it_played(capsys, flags, shown):
    seats = ["--seats", "random,random,random", "--matches", "1", "--jobs", "1", "--json"]

    cli.main(["simulate", "white-whale", *seats, *flags])

    assert json.loads(capsys.readouterr().out)["variant"] == shown


def test_the_lobby_starts_even_which_is_named_and_kept_by_a_rematch(ana):
    browser = Browser(ana.player)
    forms = lxml.html.fromstring(browser.get("/").text).forms
    [form] = [one for one in forms if one.action == "/games/white-whale/play/"]

    page = browser.post(form.action, dict(form.form_values()), follow=True)
    first = Match.objects.get()
    ana.post(f"matches/{first.id}/resign/", {})
    rematching.rematch(first.id, ana.player)

    assert played() == ("even", even_options(3)) and Match.objects.count() == 2
    assert EVEN.summary in page.text and "(usually" not in page.text
    assert "(<bdi>Even</bdi>)" in browser.get("/").text
    assert ana.get(f"matches/{first.id}/record/")["variant"] == "even"


def test_the_form_follows_the_seats_and_the_variant_with_no_script(ana):
    def create(**fields):
        Browser(ana.player).press(NEW, "Create the match", **fields)
        return played()

    shorter = msgspec.structs.replace(even_options(4), round_limit=9)

    assert create() == ("even", even_options(3))
    assert create(seat3="open") == ("even", even_options(4))
    assert create(seat3="open", variant="standard") == (None, standard(4))
    assert create(seat3="open", round_limit=9) == (None, shorter)


def test_a_saved_variant_that_was_already_called_even_still_plays(ana, short):
    SavedVariant.objects.update(name="even")

    page = Browser(ana.player).get(NEW)
    Browser(ana.player).press(NEW, "Create the match", variant=short)

    assert f"even [{short[:4]}]" in page.text and "Even [" not in page.text
    assert (played()[0], played()[1].hit_points) == (short, 7)


@pytest.mark.parametrize(
    ("asked", "reply", "variant"),
    [
        ("new White Whale with two bots", "yes", "even"),
        ("new White Whale with two bots", "Standard", "standard"),
        ("Start a STANDARD game of White Whale with two bots", "yes", "standard"),
        ("new White Whale with two bots, using the standard rules", "yes", "standard"),
        ("new White Whale: two bots, standard", "yes, even", "even"),
    ],
)
def test_mail_proposes_even_unless_told_otherwise(post, ana, asked, reply, variant):  # noqa: F811
    [proposal] = post.send(fresh(ana.player.email, asked))

    receipt = post.answer(proposal, reply)

    assert played()[0] == variant
    assert f"The variant is {variant.title()}." in receipt.text


@pytest.mark.parametrize(("game", "variant"), [("white-whale", "even"), ("free-willy", "standard")])
def test_the_tournament_form_begins_with_each_games_own(org, game, variant):  # noqa: F811
    Browser(org.player).press("/admin/tournaments/tournament/add/", "Save", name="Cup", game=game)

    assert Tournament.objects.get().variant == variant
    assert org.post("tournaments/", {"name": "Plate", "game": game}, 201)["variant"] == "standard"


@pytest.mark.parametrize(
    ("query", "caption"),
    [
        ({}, "White Whale for 4: Even, from"),
        ({"variant": ""}, "White Whale for 4, from"),
        ({"variant": "even", "options": '{"round_limit": 9}'}, "for 4, with changed rules, from"),
    ],
)
def test_the_export_page_opens_on_even(db, query, caption):
    assert caption in Client().get("/games/white-whale/exports/", query).text


def test_its_rulebook_has_its_own_numbers_and_says_that_they_are_ours():
    rules = " ".join(one.text for one in boxed_with_options(HUNT, 4, None, EVEN).kit.rules)

    assert f"{even_options(4).whale_deck['smash']} Smash" in rules
    assert "We chose the Whale's cards" in rules and "or 10 against two boats" in rules
