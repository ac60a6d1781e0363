"""Which columns and sheet a roster is read from, and saying so."""

import csv
import io
import json

import pytest
from openpyxl import Workbook

from config.cli import main
from games.engine.refusals import BadInput
from games.tournaments.roster.entrants import read_roster
from tests.games.tournaments.roster.costly_files import COSTLY, members, row, shared_row, xlsx

NAMES, NOBODY = ["Ann Lee", "Bo Ray", "Cy Doe"], ["", "", ""]
VALUES = {
    "name": NAMES,
    "first": ["Ann", "Bo", "Cy"],
    "last": ["Lee", "Ray", "Doe"],
    "mail": ["p1@x.org", "p2@x.org", "p3@x.org"],
    "own": ["ann@x.org", "bo.ray@x.org", "cdoe@x.org"],
    "mum": ["m1@x.org", "m2@x.org", "m3@x.org"],
    "club": ["Orcas", "North Bay", "Belugas"],
    "role": ["Adult", "Adult", "Adult"],
    "gap": ["Ann Lee", "", "Cy Doe"],
    "odd": ["-", "N/A", "R2D2"],
    "number": [1, 2, 3],
    "-": NOBODY,
}


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows, change=lambda book: None):
    book, saved = Workbook(), io.BytesIO()
    for cells in rows:
        book.active.append([cell or None for cell in cells])
    change(book)
    book.save(saved)
    return saved.getvalue()


def table(header, columns):
    cells = zip(*(VALUES[column] for column in columns.split()), strict=True)
    return [*([header.split(",")] if header else []), *cells]


def names_in(roster):
    assert roster.unreadable == roster.repeated == []
    return [entry.name for entry in roster.entries]


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    ("header", "columns", "names"),
    [
        ("Email,Club", "mail club", NOBODY),
        ("Email,Club name", "mail club", NOBODY),
        ("Email,Favourite whale", "mail club", NOBODY),
        ("Email,Last seen at", "mail club", NOBODY),
        ("Email,Parent name", "own last", NOBODY),
        ("Verein,E-Mail", "club mail", NOBODY),
        ("Posti,Seura", "mail club", NOBODY),
        ("Email", "mail", NOBODY),
        ("Name,Email,Club", "- mail club", NOBODY),
        ("Name,Email,", "- mail club", NOBODY),
        ("First name,Last name,Email,Town", "- - mail club", NOBODY),
        ("", "- mail club", NOBODY),
        ("", "number - mail club", NOBODY),
        ("", "mail role", NOBODY),
        ("Name,Email,Club", "gap mail club", VALUES["gap"]),
        ("", "number gap mail club", VALUES["gap"]),
        ("First name,Last name,Email", "first - mail", VALUES["first"]),
        ("First name,Last name,Email,Club", "- last mail club", VALUES["last"]),
        ("First name,Club,Email", "first club mail", VALUES["first"]),
        ("", "first role mail", VALUES["first"]),
        ("Name,,Email,Club", "name - mail -", NAMES),
        (",Email,Club", "name mail club", NAMES),
        ("Club,Email,Name", "club mail name", NAMES),
        ("Surname,Forename,Email", "last first mail", NAMES),
        ("Name,Parent email,Email", "name mum mail", NAMES),
        ("Team name,Name for the standings,Email", "club name mail", NAMES),
        ("Club members", "name mail", NAMES),
        ("Number,Club member name,Email", "number name mail", NAMES),
        ("First name,Last name,Full name,Email", "gap gap name mail", NAMES),
        ("Name,Email,Club", "odd mail club", ["", "", "R2D2"]),
        ("Email,Nickname", "mail name", NAMES),
        ("Klub,Jméno,Příjmení,E-mail", "club first last mail", NAMES),
        ("Seura,Sukunimi,Etunimi,Sähköposti", "club last first mail", NAMES),
        ("Клуб,ФИО,Почта", "club name mail", NAMES),
        ("所属,氏名,メールアドレス", "club name mail", NAMES),
        ("Clwb,Enw,Ebost", "club name own", NAMES),
        ("", "club name own", NAMES),
        ("", "- name mail", NAMES),
        ("", "role name mail", NAMES),
        ("", "own first last", NAMES),
    ],
)
def test_a_column_is_taken_for_names_only_with_good_reason(save, header, columns, names):
    roster = read_roster(save(table(header, columns)))

    assert names_in(roster) == names
    assert [one.email for one in roster.entries] == VALUES["own" if "own" in columns else "mail"]
    assert ("No column was taken for names." in roster.layout) == (names == NOBODY)
    assert any("no name" in note for note in roster.notes) == ("" in names)


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_missing_addresses_are_reported_and_never_taken_from_someone_else(save):
    with pytest.raises(BadInput, match="no mail address"):
        read_roster(save(table("Name,Email", "name -")))

    roster = read_roster(save(table("Name,Email,Parent email", "name - mum")))

    assert (roster.entries, [line for line, _ in roster.unreadable]) == ([], [2, 3, 4])


def test_a_name_keeps_the_joiner_that_its_script_needs_and_no_stray_one():
    rows = [["نیک\u200cبخت", "a@x.org"], ["\u200dAnn\u200d Lee\tJr", "b@x.org"]]

    assert names_in(read_roster(as_csv(rows))) == ["نیک\u200cبخت", "Ann Lee Jr"]


@pytest.mark.parametrize("above", ["Ann Lee,no email", "Ann Lee,", "Winter Cup,2027"])
def test_a_first_line_with_no_address_is_named_and_hides_no_names(above):
    roster = read_roster(as_csv(table(above, "name mail")))

    assert names_in(roster) == NAMES and roster.notes[0].startswith("Line 1")


def test_a_guess_is_called_one():
    assert read_roster(as_csv(table("", "name mail club"))).layout == [
        'Addresses were taken from column B ("p1@x.org").',
        'Names were taken from column A ("Ann Lee"), which is a guess, since no heading says so.',
        'Columns that were ignored: C ("Orcas").',
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Email,Name\na@x.org,Ann\nt@x.org,Reed, Tom\nb@x.org,Bo",
        "Ann Lee,a@x.org,Orcas\nBo Ray,b@x.org,Orcas\nt@x.org,Orcas",
    ],
)
def test_a_line_whose_cells_have_moved_is_pointed_out(text):
    [note] = read_roster(text.encode()).notes

    assert note.startswith("Check the names on line 3")


def test_nobody_is_lost_from_a_line_of_more_addresses_than_a_table_has_columns():
    addresses = [f"p{number}@x.org" for number in range(300)]

    assert [one.email for one in read_roster(",".join(addresses).encode()).entries] == addresses


def test_the_list_is_preferred_to_a_cover_sheet_and_what_is_hidden_is_mentioned():
    def add_sheets(book):
        book.active.row_dimensions[3].hidden = True
        book.create_sheet("Cover", 0).append(["Ask", "club@x.org"])
        (old := book.create_sheet("Old", 0)).sheet_state = "hidden"
        old.append(VALUES["mum"])

    roster = read_roster(as_xlsx(table("Name,Email", "name mail"), add_sheets))

    assert names_in(roster) == NAMES
    assert roster.layout[:2] == [
        'The sheet "Sheet" was read.',
        'Sheets that were ignored: "Old" (hidden) and "Cover".',
    ]
    assert "hides or filters out line 3" in roster.notes[0]


def test_a_cell_is_read_as_it_shows_in_a_spreadsheet():
    styled = '<r><t>Ann</t></r><r><rPr><b/></rPr><t xml:space="preserve">_x000D_\nLee</t></r>'
    spoken = '<t>藤井</t><rPh sb="0" eb="2"><t>フジイ</t></rPh>'
    formula = '<row><c t="e"><v>#N/A</v></c><c t="str"><f>A9&amp;"@"</f><v>c@x.org</v></c></row>'
    rows = row("Name", "Email") + shared_row(0, 2) + shared_row(1, 3) + formula

    data = xlsx(rows, strings=[styled, spoken, "<t>a@x.org</t>", "<t>b@x.org</t>"])

    assert names_in(read_roster(data)) == ["Ann Lee", "藤井", ""]


def test_the_command_takes_a_choice_of_sheet_and_columns(capsys, tmp_path):
    second = row("Club", "Kin", "Called", "Email") + row("Orcas", "Lee", "Ann", "p@x.org")
    (path := tmp_path / "club.xlsx").write_bytes(xlsx(members(), second))
    command = ["roster", str(path), "--sheet", "sheet2", "--names", "called"]

    assert main([*command, "--names", "b", "--addresses", "D"]) == 0

    printed, said = capsys.readouterr()
    assert json.loads(printed) == [{"name": "Ann Lee", "email": "p@x.org"}]
    assert said.splitlines() == [
        'The sheet "Sheet2" was read.',
        'Sheets that were ignored: "Sheet1".',
        'Addresses were taken from column D ("Email").',
        'Names were taken from columns C ("Called") and B ("Kin").',
        'Columns that were ignored: A ("Club").',
    ]
    assert main([*command, "--names", "Z"]) != 0
    assert 'There is no column "Z"' in capsys.readouterr().err


def test_a_printed_draw_tells_namesakes_apart(capsys, tmp_path):
    (path := tmp_path / "club.csv").write_text("Name,Email\nSam,a@x.org\nsam,b@x.org\nBo,c@x.org")

    assert main(["draw", "white-whale", "--roster", str(path), "--rounds", "1"]) == 0

    assert "sam 2" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(("make", "expected"), COSTLY.values(), ids=COSTLY)
def test_a_costly_file_is_read_or_refused_with_the_limit_that_it_passes(make, expected):
    if isinstance(expected, int):
        assert len(read_roster(make()).entries) == expected
    else:
        with pytest.raises(BadInput, match=expected):
            read_roster(make())
