"""Small files that could cost a reader much time or memory, each with what should become of it."""

import io
import zipfile
from itertools import islice, product
from string import ascii_letters

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def row(*cells):
    inline = (f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells)
    return f"<row>{''.join(inline)}</row>"


def shared_row(*numbers):
    return "<row>" + "".join(f'<c t="s"><v>{number}</v></c>' for number in numbers) + "</row>"


def members(count=30):
    people = (row(f"Member {number}", f"m{number}@example.org") for number in range(count))
    return row("Name", "Email") + "".join(people)


def xlsx(*sheets, strings=(), styles="", prologue="", method=zipfile.ZIP_DEFLATED):
    """Make a workbook from the XML of each sheet's rows, and of each shared string."""

    def links(*targets):
        each = (
            f'<Relationship Id="{to}" Type="{_LINKS}/{kind}" Target="{to}"/>'
            for kind, to in targets
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    files = {f"sheet{number}.xml": rows for number, rows in enumerate(sheets, start=1)}
    listing = "".join(f'<sheet name="{file[:-4].title()}" r:id="{file}"/>' for file in files)
    parts = {
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook {_MAIN}><sheets xmlns:r="{_LINKS}">{listing}</sheets>'
        "</workbook>",
        "xl/_rels/workbook.xml.rels": links(
            *(("worksheet", file) for file in files),
            ("sharedStrings", "sharedStrings.xml"),
            ("styles", "styles.xml"),
        ),
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{''.join(f'<si>{s}</si>' for s in strings)}</sst>",
        "xl/styles.xml": f"<styleSheet {_MAIN}><cellXfs>{styles}</cellXfs></styleSheet>",
    }
    for file, rows in files.items():
        parts[f"xl/{file}"] = (
            f"{prologue}<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>"
        )
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return saved.getvalue()


def _repeated_string(length, columns):
    return xlsx(
        members() + shared_row(*[0] * columns) * 2000, strings=[f"<t>{'a b ' * (length // 4)}</t>"]
    )


def _attributes(count):
    return [f' {"".join(name)}=""' for name in islice(product(ascii_letters, repeat=4), count)]


def _far_cell(place, text):
    return f'<row r="1048576"><c r="{place}" t="str"><v>{text}</v></c></row>'


def _log(rows):
    return "".join(shared_row(*range(10 * n, 10 * n + 10)) for n in range(rows))


def _csv(rest, lines, first=""):
    return (first + "".join(f"Member {n},m{n}@example.org{rest}\n" for n in range(lines))).encode()


_ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
_TOO_LARGE, _DAMAGED, _LONG = "too large to read", "it is damaged", "characters long"

# How to make each, and the number of entrants that it gives or some words of its refusal.
COSTLY = {
    "one long shared string in every cell": (lambda: _repeated_string(32_000, 50), _LONG),
    "one long shared string in every row": (
        lambda: _repeated_string(32_000, 1),
        "2,200,000 characters",
    ),
    "2 million formatted blank cells": (
        lambda: xlsx(members() + ("<row>" + '<c s="1"/>' * 200 + "</row>") * 10_000),
        _TOO_LARGE,
    ),
    "260,000 formatted blank cells": (
        lambda: xlsx(members() + ("<row>" + '<c s="1"/>' * 26 + "</row>") * 10_000),
        30,
    ),
    "55,000 addresses on one line": (
        lambda: ", ".join(f"Member {n} <m{n}@example.org>" for n in range(55_000)).encode(),
        "1,000 people at most",
    ),
    "6,000 rows on the second sheet": (
        lambda: xlsx(members(), _log(6000), strings=(f"<t>{n}</t>" for n in range(60_000))),
        30,
    ),
    "6,000 rows on the sheet before": (
        lambda: xlsx(
            _log(6000),
            shared_row(60_000, 60_001),
            strings=[f"<t>{text}</t>" for text in (*range(60_000), "Ann", "ann@example.org")],
        ),
        1,
    ),
    "a million styles": (lambda: xlsx(members(), styles='<xf numFmtId="1"/>' * 10**6), 30),
    "a cell in the far corner": (lambda: xlsx(members() + _far_cell("XFD1048576", "x")), 30),
    "an address in the far corner": (
        lambda: xlsx(members() + _far_cell("XFD1048576", "a@example.org")),
        "beyond the 200 columns",
    ),
    "a cell of 30 MB": (lambda: xlsx(members() + row("a" * 30 * 2**20)), _TOO_LARGE),
    "a cell of 19 MB with an emoji": (lambda: xlsx(row("a" * 19 * 10**6 + "🐋")), _LONG),
    "a tag with 500,000 attributes": (
        lambda: xlsx(f"<row{''.join(_attributes(500_000))}/>"),
        _DAMAGED,
    ),
    "3 million attributes in all": (
        lambda: xlsx(f"<row{''.join(_attributes(1000))}/>" * 3000),
        _TOO_LARGE,
    ),
    "a million nested tags": (lambda: xlsx("<a>" * 10**6), _TOO_LARGE),
    "a million shared strings": (
        lambda: xlsx(shared_row(999_999), strings=["<t>ab</t>"] * 10**6),
        _TOO_LARGE,
    ),
    "entities that expand to 3 GB": (
        lambda: xlsx(row("&e9;"), prologue=f'<!DOCTYPE a [<!ENTITY e0 "abc">{_ENTITIES}]>'),
        _DAMAGED,
    ),
    "packed with bzip2": (lambda: xlsx(members(), method=zipfile.ZIP_BZIP2), _DAMAGED),
    "5,000 sheets": (lambda: xlsx(*[""] * 5000), "100 sheets at most"),
    "a quoted field of 2 MB": (
        lambda: _csv("", 3) + b'"' + b"a\n" * 49_000 + b"a" * 19 * 10**5,
        "far too long",
    ),
    "2 million empty lines": (lambda: b"\n" * 2_000_000 + b"a@example.org", "counting the empty"),
    "2 million commas": (lambda: b"," * 2_000_000 + b"a@example.org", "beyond the 200 columns"),
    "2 million empty cells": (lambda: _csv("", 30) + (b"x" + b"," * 400 + b"\n") * 4900, 30),
    "a million cells": (lambda: _csv(",a" * 198, 4900), "200,000 cells"),
    "a million accents on 20 letters": (
        lambda: _csv(",a" + "\u0301" * 24_000 + "\u0316" * 24_000, 20, "Name,Email\n"),
        20,
    ),
    "letters that normalise to 18": (
        lambda: _csv("," + "\ufdfa" * 5000, 130),
        "2,200,000 characters",
    ),
    "long runs of punctuation": (lambda: (b">" * 90_000 + b" a@x.org b@x.org>\n") * 20, 2),
    "4,000 long cells above the header": (
        lambda: _csv("", 30, (("é name mail " * 16 + ",") * 200 + "\n") * 19 + "Name,Email\n"),
        30,
    ),
    "140,000 rows that look empty": (
        lambda: xlsx(members() + '<row><c r="GR1"><v>\u200b</v></c></row>' * 140_000),
        "200,000 cells",
    ),
    "2 MB in Windows-1252": (
        lambda: _csv(",Zoë" * 190 + "." * 1100, 1000).decode().encode("cp1252"),
        1000,
    ),
    "1,000 entrants in 200 columns": (lambda: _csv(",Some text" * 198, 1000), 1000),
    "1,000 entrants in 50 columns of a workbook": (
        lambda: xlsx(
            "".join(row(f"Member {n}", f"m{n}@example.org", *["Text"] * 48) for n in range(1000))
        ),
        1000,
    ),
}
