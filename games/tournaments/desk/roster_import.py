"""Importing a roster: a preview first, and on confirmation exactly the people that it listed."""

import base64
import contextlib
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypedDict

from django.core import signing
from django.http import HttpRequest, QueryDict

from games.common.site_identity import is_members_only
from games.engine.refusals import BadInput
from games.tournaments.reading.results import Results
from games.tournaments.roster.columns import NO_NAMES
from games.tournaments.roster.entrants import Roster, read_roster
from games.tournaments.roster.files import MAX_BYTES, sheet_names
from games.tournaments.roster.rows import column_letters
from games.tournaments.running.candidates import Candidate, already_in, candidates_by_address
from games.tournaments.running.entrant_names import names_for

_SALT, _FIND_OUT = "roster", "Find it out"
ENCODINGS = {
    "": _FIND_OUT,
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (older Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese (simplified)",
    "cp950": "Chinese (traditional)",
    "cp949": "Korean",
}


class Verdict(StrEnum):
    """How a line of a roster was read, as the preview labels it."""

    NEW = "New"
    KNOWN = "Known"
    ENTERED = "Entered already"
    REPEATED = "Repeated"
    UNREADABLE = "Unreadable"


class PreviewLine(NamedTuple):
    line: int
    name: str
    address: str
    verdict: Verdict
    why: str


@dataclass(frozen=True, kw_only=True)
class Preview:
    """A roster as it was read. The form sends `signed_roster` back to import it."""

    lines: list[PreviewLine]
    layout: list[str]
    notes: list[str]
    unreadable: int
    new: int
    signed_roster: str


class Menu(NamedTuple):
    """A choice of how to read the roster. `options` are labels by value."""

    name: str
    label: str
    options: dict[str, str]
    chosen: str


class ImportContext(TypedDict):
    """`kept_file` carries the roster to the next preview, so that it need not be chosen again."""

    encodings: dict[str, str]
    preview: Preview | None
    problem: str
    kept_file: str
    menus: list[Menu]


def import_context(request: HttpRequest, results: Results) -> ImportContext:
    """Describe the import page, with a preview if a roster was sent."""
    context = ImportContext(encodings=ENCODINGS, preview=None, problem="", kept_file="", menus=[])
    # An import comes here if it was refused, and its preview is shown again.
    if "preview" not in request.POST and "kept_file" not in request.POST:
        return context
    chosen, menus = _choices(request), context["menus"]
    try:
        data = _posted_bytes(request)
        sheets = sheet_names(data)
        context["kept_file"] = base64.urlsafe_b64encode(data).decode()
        if sheets[1:]:
            options = {"": _FIND_OUT} | {name: name for name in sheets}
            menus.append(Menu("sheet", "Sheet", options, chosen["sheet"]))
        if not sheets:
            menus.append(Menu("encoding", "Encoding", ENCODINGS, chosen["encoding"]))
        roster = read_roster(
            data,
            chosen["encoding"],
            sheet=chosen["sheet"],
            addresses=chosen["addresses"],
            names=[chosen[key] for key in ("names", "last_names") if chosen[key]],
        )
        menus += _column_menus(roster, chosen)
        context["preview"] = _preview(roster, results)
    except BadInput as refusal:
        context["problem"] = refusal.detail
    return context


def confirmed_candidates(form: QueryDict) -> list[Candidate]:
    """Return the people whom a confirmed preview listed. Raises `BadInput`."""
    try:
        people, unreadable = signing.loads(str(form.get("roster", "")), salt=_SALT)
    except signing.BadSignature as error:
        raise BadInput("That preview is damaged. Choose the roster again.") from error
    if unreadable and "skip" not in form:
        raise BadInput("Nothing was imported, because some lines cannot be read.")
    return candidates_by_address(people)


def _posted_bytes(request: HttpRequest) -> bytes:
    if (file := request.FILES.get("file")) is not None:
        return bytes(file.read(MAX_BYTES + 1))
    if text := request.POST.get("text", "").rstrip():
        return text.encode(errors="replace")
    with contextlib.suppress(ValueError):
        if kept := base64.urlsafe_b64decode(request.POST.get("kept_file", "")):
            return kept
    raise BadInput("Choose a file, or paste a list.")


def _choices(request: HttpRequest) -> dict[str, str]:
    """Return how the organiser wants the roster read. An empty choice is left to be found out."""
    columns = ("addresses", "names", "last_names")
    chosen = {key: request.POST.get(key, "")[:100] for key in ("encoding", "sheet", *columns)}
    is_pasted = "file" not in request.FILES and request.POST.get("text")
    if is_pasted or chosen["encoding"] not in ENCODINGS:
        chosen["encoding"] = ""
    # The columns that were on offer are those of the sheet that was shown.
    if chosen["sheet"] != request.POST.get("shown_sheet", chosen["sheet"]):
        chosen |= dict.fromkeys(columns, "")
    return chosen


def _column_menus(roster: Roster, chosen: dict[str, str]) -> list[Menu]:
    columns = {column_letters(n): f"Column {label}" for n, label in roster.columns.items()}
    offers = {
        "addresses": ("Addresses", {"": _FIND_OUT}),
        "names": ("Names, or first names", {"": _FIND_OUT, NO_NAMES: "No names"}),
        "last_names": ("Last names, if they are apart", {"": "No such column"}),
    }
    return [
        Menu(name, label, others | columns, chosen[name])
        for name, (label, others) in offers.items()
        if len(columns) > 1
    ]


def _preview(roster: Roster, results: Results) -> Preview:
    people = [(entry.name, entry.email) for entry in roster.entries]
    candidates = candidates_by_address(people)
    known = already_in(results.tournament, candidates)
    new = [one for one, is_in in zip(candidates, known, strict=True) if not is_in]
    names = iter(names_for(results.tournament, new))
    lines = [
        _line(entry.line, candidate, None if is_in else next(names))
        for entry, candidate, is_in in zip(roster.entries, candidates, known, strict=True)
    ]
    lines += [PreviewLine(line, "", "", Verdict.REPEATED, why) for line, why in roster.repeated]
    lines += [PreviewLine(line, "", "", Verdict.UNREADABLE, why) for line, why in roster.unreadable]
    return Preview(
        lines=sorted(lines, key=lambda row: (row.verdict != Verdict.UNREADABLE, row.line)),
        layout=roster.layout,
        notes=roster.notes,
        unreadable=len(roster.unreadable),
        new=len(new),
        signed_roster=signing.dumps([people, len(roster.unreadable)], salt=_SALT, compress=True),
    )


def _line(line: int, candidate: Candidate, name: str | None) -> PreviewLine:
    """Describe a candidate under the name that they would get, which is None if they are in."""
    if name is None:
        return PreviewLine(line, candidate.name, candidate.address, Verdict.ENTERED, "")
    verdict, why = Verdict.NEW, "Will be invited by mail."
    if is_members_only():
        why = "Not a member. Once the tournament is announced, this lets them into the site."
    if candidate.player:
        verdict, why = Verdict.KNOWN, f"Plays as {candidate.player}."
    if candidate.name not in ("", name):
        why += " Numbered, since another has this name."
    return PreviewLine(line, name, candidate.address, verdict, why)
