"""Rosters as people have them."""

import io
import json
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from config.cli import main
from games.engine.refusals import BadInput
from games.tournaments.desk.roster_import import ENCODINGS
from games.tournaments.roster.entrants import read_roster
from games.tournaments.roster.files import read_rows

PEOPLE = [("Zoë O'Neil", "zoe@example.org"), ("José Núñez", "jose.n@example.net")]
CLEAN = "name,email\nZoë O'Neil,zoe@example.org\nJosé Núñez,jose.n@example.net\n"


def read(data, encoding=""):
    roster = read_roster(data.encode() if isinstance(data, str) else data, encoding)
    assert roster.unreadable == roster.repeated == []
    return [(entry.name, entry.email) for entry in roster.entries]


def rows(header, shape, between="\n"):
    parts = ((*name.split(), email) for name, email in PEOPLE)
    return between.join([*filter(None, [header]), *(shape.format(*one) for one in parts)])


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", separator) for separator in (",", ";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", "\r\r\n", "\n\n", ",,\n,,\n")),
        f"```csv\n{CLEAN}```\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Whale Cup 2027: names and mail,\nAsk club@example.org about it,\n\n" + CLEAN,
        CLEAN.replace("zoe@", "\u00a0ZOE@").replace("ë", "e\u0308").replace("jose", "mailto:jose"),
        rows("", "{0} {1},{2}"),
        rows("", "{2};{0};{1}"),
        rows("Whale Cup", "7\t{0}\t{1}\t{2}\tyes"),
        rows("E-mail address,Last name,First name", "{2},{1},{0}"),
        rows("Name;Vorname;E-Mail", "{1};{0};{2}"),
        rows("Prénom;Nom;Courriel", "{0};{1};{2}"),
        rows("Wer,Wohin", "{0} {1},{2}"),
        rows(
            '"Timestamp","Team name","What is your name?","Parent email","Your email","Notes"',
            '"2027/01/04 9:00","Orcas","{0} {1}","mum@example.org","{2}","Two\nlines, ""here"""',
        ),
        rows("ID,Email,Name,Your name,Your email address", "1,anonymous,,{0} {1},{2}"),
        rows("Tournament,Membership type,Name,Email", "Spring Cup,Adult,{0} {1},{2}"),
        rows("Email Address,Are you a new player?,Name,Bringing family?", "{2},Soon,{0} {1},Two"),
        rows("School name,Discord name,Student name,Email", "Oak High,orca,{0} {1},{2}"),
        rows("Name,Email ID,Referrer email", "{0} {1},{2},zed@example.org"),
        rows("Buyer name,Buyer email,Attendee name,Attendee email", "Zed,z@x.org,{0} {1},{2}"),
        rows("First name,Name,Email", "{0},{0} {1},{2}"),
        "Organiser:,club@example.org\n" + CLEAN,
        CLEAN.replace("\nJosé", "\nname,email\nJosé"),
        rows("", "{0} {1},@{0},{2}"),
        "To: " + rows("", "{0} {1} <{2}>", between=", "),
        rows("", "2. {0} {1} - {2} (paid)"),
        rows("", "{0} {1} <{2}>"),
        rows("", '"{0} {1}" <{2}>', between=", "),
        rows("", "{0} {1} <{2}>", between="; "),
        rows("Entrants:", "1. {0} {1} - {2}"),
        rows("", "{0} {1} ({2})"),
    ],
)
def test_any_layout_reads_as_the_clean_one(text):
    assert read(text) == PEOPLE


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_the_usual_encodings_are_found_out(encoding):
    assert read(CLEAN.encode(encoding)) == PEOPLE


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1252", name) for name in ("HELENA SILLANPÄÄ", "Šárka O\u2019Neil", "Þór", "Søren")),
        *(("utf-8", name) for name in ("Zoë", "Łukasz", "Юлия", "藤井 七夏", "Ann")),
    ],
)
@pytest.mark.parametrize("rest", ["", ",+44 (0)20 7946-0018,€5,,?\r\n,,,,\r\n", "\r\n\x1a"])
def test_one_name_is_enough_to_find_the_encoding_and_only_a_guess_is_flagged(encoding, name, rest):
    roster = read_roster(f"{name},a@x.org{rest}".encode(encoding))

    assert roster.entries == [(1, name, "a@x.org")]
    assert len(roster.notes) == (encoding == "cp1252")


def test_a_byte_that_windows_leaves_undefined_does_not_spoil_the_names():
    assert read(b"name,email,note\nZo\xeb,z@x.org,\x81\n") == [("Zoë", "z@x.org")]


NAME_IN = {
    **dict.fromkeys(("cp1252", "mac_roman", "cp850"), "François"),
    **{"cp1250": "Dvořák", "cp1251": "Юлия", "cp1253": "Σοφία", "cp1254": "Gökçe Şen"},
    **{"cp1255": "דוד", "cp1256": "ليلى", "cp932": "藤井", "gb18030": "谢伟"},
    **{"cp950": "陳怡君", "cp949": "김민준"},
}


@pytest.mark.parametrize("encoding", [name for name in ENCODINGS if name])
def test_each_encoding_on_the_desks_menu_is_read_unless_a_byte_order_mark_names_another(encoding):
    name = NAME_IN[encoding]

    for saved_as in (encoding, "utf-8-sig", "utf-16"):
        assert read(f"{name},a@x.org".encode(saved_as), encoding) == [(name, "a@x.org")]


@pytest.mark.parametrize("encoding", ["utf-8", "klingon"])
def test_an_encoding_that_cannot_read_the_file_is_named_in_the_refusal(encoding):
    with pytest.raises(BadInput, match=f'cannot be read in the encoding "{encoding}"'):
        read_roster(CLEAN.encode("cp1252"), encoding)


def test_another_encoding_is_flagged_and_can_be_named():
    data = "Имя;Почта\nЮлия;j@example.org".encode("cp1251")

    assert "choose its encoding" in read_roster(data).notes[0]
    assert read(data, "cp1251") == [("Юлия", "j@example.org")]


def test_a_list_may_mix_its_forms_and_a_name_may_hold_a_comma_or_a_formula():
    text = '"Lee, Ann" <ann@x.org>\nNg, Bo <bo@x.org>\ncy@x.org\n=1+1 <di@x.org>'

    assert read(text) == [
        *(("Lee, Ann", "ann@x.org"), ("Ng, Bo", "bo@x.org"), ("", "cy@x.org"), ("=1+1", "di@x.org"))
    ]
    assert read("a@x.org, b@x.org\nc@x.org") == [("", f"{one}@x.org") for one in "abc"]


def workbook(*sheets):
    book, saved = Workbook(), io.BytesIO()
    for sheet in (book.create_sheet() for _ in sheets):
        for row in sheets[book.index(sheet) - 1]:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_a_workbook_is_read_from_its_first_sheet_with_addresses():
    listing = [
        ["Whale Cup"],
        [],
        [None, "No.", "Player", "Mail"],
        *([None, 1, *one] for one in PEOPLE),
    ]

    assert read(workbook([["Notes"]], listing)) == PEOPLE


def test_unreadable_and_repeated_lines_are_named_by_number():
    roster = read_roster(
        b'Cup\nname,email,note\nAnn,ann@x.org,"a\nb"\n\nBo,bo at x.org\nAnnie,ANN@x.org\nCy,\n'
        b"Di,di@x\nEd,ed smith@x.org\nFay,f@x.org g@x.org\nGus,gus@x.org"
    )

    assert [(entry.line, entry.name) for entry in roster.entries] == [(3, "Ann"), (12, "Gus")]
    assert roster.repeated == [(7, "ann@x.org is on line 3 too.")]
    assert [line for line, _ in roster.unreadable] == [6, 8, 9, 10, 11]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Name,Email,Role\nBo Ray,bo@x.org,Player\nAnn Lee,no email,Player\nCy,cy@x.org,Player", 3),
        ("Name,Email,Role\nAnn Lee,no email,Player\nCy,cy@x.org,Player", 2),
        ("Ann Newman,ann.gmail.com\nCy Doe,cy@x.org", 1),
        ("Ann Lee <ann@x.org>, Bo Ray, Cy Doe <cy@x.org>", 1),
    ],
)
def test_someone_with_no_address_is_never_taken_for_a_header_or_a_name(text, line):
    assert [number for number, _ in read_roster(text.encode()).unreadable] == [line]


def test_an_address_that_is_left_over_in_a_row_is_mentioned():
    roster = read_roster(b"Ann Lee,ann@x.org,mum@x.org\nBo Ray,bo@x.org\nCy Doe,cy@x.org")

    assert [entry.email for entry in roster.entries] == ["ann@x.org", "bo@x.org", "cy@x.org"]
    assert roster.notes == ["Only one of the addresses was taken from line 1."]


def test_an_address_in_the_header_is_mentioned():
    [note] = read_roster(b"Name,Email (ask club@x.org first)\nAnn,ann@x.org").notes

    assert note.startswith("Line 1") and note.endswith("was read as the header.")


def test_names_of_several_words_are_joined_whole():
    assert read("Nombre;Apellidos;Correo\nMaría José;Díaz Gil;m@x.org") == [
        ("María José Díaz Gil", "m@x.org")
    ]
    assert read("Name;Vorname;E-Mail\nvon Berg;Ute;u@x.org") == [("Ute von Berg", "u@x.org")]


def zipped(size):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part", b" " * size)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: b"", "no mail address"),
        (lambda: b"Name,Email,Name,Email\nAnn,a@x.org,Bo,b@x.org", "Make them one list"),
        (lambda: b"a@x.org\n" * 300_000, "2 MB at most"),
        (lambda: b"a@x.org\n" * 5001, "5,000 lines at most"),
        (lambda: b"".join(b"a%d@x.org\n" % n for n in range(1001)), "the most is 1,000"),
        (lambda: b"\xd0\xcf\x11\xe0 an old workbook", "Save it as .xlsx"),
        (lambda: b"\x89PNG\x00\x00", "neither text nor a workbook"),
        (lambda: zipped(10), "no .xlsx workbook"),
        (lambda: b'name,email\n"Ann,a@x.org\nBo,b@x.org\n', "Line 2"),
    ],
)
def test_what_cannot_be_a_roster_is_refused_with_the_cause(make, why):
    with pytest.raises(BadInput, match=why):
        read_roster(make())


def has_another(row, entered):
    return any(address in entered for address in re.findall(r"p\d+@x.org", " ".join(row.cells)))


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*',;\t"<>\n @', "ADDRESS", "ADDRESS", "Name", "email", "é"])))
def test_no_text_makes_the_reader_raise_anything_else_or_lose_an_address_silently(pieces):
    pieces = [f"p{n}@x.org" if piece == "ADDRESS" else piece for n, piece in enumerate(pieces)]
    data = "".join(pieces).encode()
    try:
        roster = read_roster(data)
    except BadInput:
        return

    reported = {line for line, _ in roster.unreadable + roster.repeated}
    reported |= {int(line) for line in re.findall(r"(?<= )\d+\b", " ".join(roster.notes))}
    names_its_column = any("Columns that were ignored" in line for line in roster.layout)
    entered = " ".join(entry.email for entry in roster.entries)
    for address in (piece for piece in pieces if piece.endswith("@x.org")):
        [row] = [row for row in read_rows(data)[0] if address in " ".join(row.cells)]
        is_in_another_column = names_its_column and has_another(row, entered)
        assert address in entered or row.line in reported or is_in_another_column


def test_the_command_prints_the_same_reading_and_names_bad_lines(capsys, tmp_path):
    (path := tmp_path / "roster.csv").write_text(CLEAN, encoding="utf-8")
    assert main(["roster", str(path)]) == 0
    printed = capsys.readouterr().out
    assert json.loads(printed) == [{"name": name, "email": email} for name, email in PEOPLE]

    path.write_text(CLEAN + "Bo,\n", encoding="utf-8")

    assert main(["roster", str(path)]) == 1
    assert capsys.readouterr() == (
        printed,
        'Addresses were taken from column B ("email").\n'
        'Names were taken from column A ("name").\n'
        'Line 4: "Bo" has no mail address.\n',
    )
