"""Every page and command reads pasted options alike, and takes each example in the manual."""

import json
import re
from pathlib import Path

import pytest
from django.test import Client

from config.cli import main
from games.common.option_flags import read_options_flag
from games.engine.contract.pasted_options import read_pasted_options
from games.engine.refusals import BadInput
from games.matches.models import Match
from games.matches.store import event_store
from games.titles import TITLES
from tests.games.titles.samples import SMALL_BOARD
from tests.games.variants.conftest import ROUTE
from tests.games.web.double_submit.forms import Browser

DOCS = Path(__file__).parents[3] / "docs"
WILLY, WHALE = TITLES["free-willy"], TITLES["white-whale"]
BARE, WHOLE = json.dumps(SMALL_BOARD), json.dumps({"board": SMALL_BOARD}, indent=1)
SPELLINGS = {
    "bare": BARE,
    "wrapped": f'{{"name": "\u201cOurs\u201d", "options": {WHOLE}}}',
    "wrapped and bare": f'{{"Options": {BARE}}}',
    "no braces": f'"board": {BARE}',
    "upper case": WHOLE.upper(),
    "word processor": re.sub('"(.*?)"', "\u201c\\1\u201d", WHOLE).replace(": ", ":\u00a0"),
    "notepad": "\ufeff" + WHOLE.replace("\n", "\r\n"),
    "fenced": f"```json\n{WHOLE}\n```\n",
    "quoted by cmd": f"'{BARE}'",
}


def section(page, heading):
    return (DOCS / page).read_text("utf-8").partition(f"## {heading}\n")[2].partition("\n## ")[0]


def examples(page, heading):
    found = re.findall(r"```json\n(.*?)```", section(page, heading), re.DOTALL)
    assert found
    return found


def read(title, text):
    return title.options.read(read_pasted_options(title.options, text), 3)


BOARDS = SPELLINGS | {
    f"manual {n}": text for n, text in enumerate(examples("free-willy.md", "Your own board"))
}
SMALL = WILLY.options.read({"board": SMALL_BOARD}, 3)
each_board = pytest.mark.parametrize("text", BOARDS.values(), ids=list(BOARDS))


@each_board
def test_the_new_match_form_reads_a_board(ana, text):
    form = Browser(ana.player).fill("/games/free-willy/new/", "Create the match")
    form.data["board"] = text

    form.send()

    assert event_store.read(Match.objects.get().id).state.options == SMALL


@each_board
def test_the_export_page_reads_a_board(db, text):
    page = Client().get("/games/free-willy/exports/", {"options": text})

    assert page.context["subject"].options == SMALL


@each_board
def test_simulate_reads_a_board(text, capsys):
    def moves(options):
        flags = [
            "--seats",
            "random,random",
            "--matches",
            "2",
            "--seed",
            "1",
            "--jobs",
            "1",
            "--json",
        ]
        assert main(["simulate", "free-willy", *flags, "--options", options]) == 0
        return json.loads(capsys.readouterr().out)["moves"]

    assert moves(text) == moves(WHOLE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_is_read_as_windows_saves_it(tmp_path, encoding):
    (file := tmp_path / "board.json").write_text(BOARDS["word processor"], encoding, newline="\r\n")

    assert WILLY.options.read(read_options_flag(WILLY, str(file)), 3) == SMALL


def test_a_command_takes_a_built_in_variant_at_its_number_of_seats(tough, capsys):
    def run(*more):
        flags = ["--seats", "random,random,random", "--matches", "2", "--seed", "1", "--jobs", "1"]
        status = main(["simulate", "white-whale", *flags, "--json", *more])
        said = capsys.readouterr()
        return said.err if status else json.loads(said.out)["moves"]

    assert run("--variant", "Tough Whale") == run("--options", '{"hit_points": 13}')
    assert 'Did you mean "tough"?' in run("--variant", "tuogh")
    assert "not both" in run("--variant", tough, "--options", '{"radius": 3}')


def test_the_manuals_examples_for_white_whale():
    [short] = examples("white-whale.md", "Options")
    [deck] = re.findall(r"echo '(.*)' > deck.json", (DOCS / "lab.md").read_text("utf-8"))
    alike = re.findall(r"\| `(.*)` \|", section("variants.md", "Pasting options"))

    assert (read(WHALE, short).hit_points, read(WHALE, short).whale_deck["submerge"]) == (8, 0)
    assert set(read(WHALE, deck).whale_deck.values()) == {5}
    expected = {"charge": 6, "submerge": 0, "dive": 4, "smash": 0}
    assert [read(WHALE, text).whale_deck for text in alike] == [expected] * 6


def test_the_manuals_variant_is_saved(ana):
    [text] = examples("variants.md", "Options that depend on the number of seats")

    id = ana.post(ROUTE, text.encode(), 201)["id"]

    assert ana.create(["open"] * 3, "white-whale", variant=id)["options"]["hit_points"] == 12


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{\n"radius": 4,,}', "line 2, column 13"),
        ("[4]", "must be a JSON object"),
        ('{"options": {"radius": 4}, "hit_points": 3}', 'cannot hold "options"'),
        ('{"options": {}, "options_by_seats": {"3": {"radius": 4}}}', "by the number of seats"),
        ('{"charge": 8, "sprint": 12}', 'cannot hold "charge"'),
        ('{"radius": 4, "Radius": 5}', "holds radius twice"),
        ("{\u201cradius\u201d: 4}".encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_what_could_be_misread_is_refused(text, why):
    with pytest.raises(BadInput, match=why):
        read(WHALE, text)
