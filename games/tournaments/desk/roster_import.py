"""Importing a roster: a preview first, and on confirmation exactly the people that it listed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypedDict

from django.core import signing
from django.http import HttpRequest, QueryDict

from games.engine.refusals import BadInput
from games.tournaments.reading.results import Results
from games.tournaments.roster.entrants import Roster, read_roster
from games.tournaments.roster.files import MAX_BYTES
from games.tournaments.running import entries
from games.tournaments.running.entries import Candidate

_SALT = "roster"
ENCODINGS = {
    "": "Find it out",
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
    notes: list[str]
    unreadable: int
    new: int
    signed_roster: str


class ImportContext(TypedDict):
    encodings: dict[str, str]
    preview: Preview | None
    problem: str


def import_context(request: HttpRequest, results: Results) -> ImportContext:
    """Describe the import page, with a preview if a roster was sent."""
    preview, problem = None, ""
    if "preview" in request.POST:
        try:
            preview = _preview(_posted_roster(request), results)
        except BadInput as refusal:
            problem = refusal.detail
    return ImportContext(encodings=ENCODINGS, preview=preview, problem=problem)


def confirmed_candidates(form: QueryDict) -> list[Candidate]:
    """Return the people whom a confirmed preview listed. Raises `BadInput`."""
    try:
        people, unreadable = signing.loads(str(form.get("roster", "")), salt=_SALT)
    except signing.BadSignature as error:
        raise BadInput("That preview is damaged. Choose the roster again.") from error
    if unreadable and "skip" not in form:
        raise BadInput("Nothing was imported, because some lines cannot be read.")
    return entries.candidates_by_address(people)


def _posted_roster(request: HttpRequest) -> Roster:
    if (file := request.FILES.get("file")) is not None:
        encoding = request.POST.get("encoding", "")
        return read_roster(file.read(MAX_BYTES + 1), encoding if encoding in ENCODINGS else "")
    if text := request.POST.get("text", "").rstrip():
        return read_roster(text.encode(errors="replace"))
    raise BadInput("Choose a file, or paste a list.")


def _preview(roster: Roster, results: Results) -> Preview:
    people = [(entry.name, entry.email) for entry in roster.entries]
    candidates = entries.candidates_by_address(people)
    known = entries.already_in(results.tournament, candidates)
    lines = [
        PreviewLine(entry.line, entry.name, entry.email, *_verdict(candidate, is_in))
        for entry, candidate, is_in in zip(roster.entries, candidates, known, strict=True)
    ]
    lines += [PreviewLine(line, "", "", Verdict.REPEATED, why) for line, why in roster.repeated]
    lines += [PreviewLine(line, "", "", Verdict.UNREADABLE, why) for line, why in roster.unreadable]
    return Preview(
        lines=sorted(lines, key=lambda row: (row.verdict != Verdict.UNREADABLE, row.line)),
        notes=roster.notes,
        unreadable=len(roster.unreadable),
        new=known.count(False),
        signed_roster=signing.dumps([people, len(roster.unreadable)], salt=_SALT, compress=True),
    )


def _verdict(candidate: Candidate, is_in: bool) -> tuple[Verdict, str]:
    if is_in:
        return Verdict.ENTERED, ""
    if candidate.player:
        return Verdict.KNOWN, f"Plays as {candidate.player}."
    return Verdict.NEW, "Will be invited by mail."
