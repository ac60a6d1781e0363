"""The preview of a roster. Nothing is stored until it is confirmed, and then just that."""

from typing import Any

from django.core import signing
from django.http import HttpRequest, QueryDict

from games.engine.refusals import BadInput
from games.tournaments.reading.results import Results
from games.tournaments.roster.entrants import Roster, read_roster
from games.tournaments.roster.files import MAX_BYTES
from games.tournaments.running import entries
from games.tournaments.running.entries import Candidate

_SALT = "roster"
_ENCODINGS = {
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


def page(request: HttpRequest, results: Results) -> dict[str, Any]:
    context: dict[str, Any] = {"encodings": _ENCODINGS.items()}
    if "preview" in request.POST:
        try:
            context |= _preview(_sent(request), results)
        except BadInput as refusal:
            context["problem"] = refusal.detail
    return context


def confirmed(form: QueryDict) -> list[Candidate]:
    """Those whom a preview listed. Raises `BadInput`."""
    try:
        people, unreadable = signing.loads(str(form.get("roster", "")), salt=_SALT)
    except signing.BadSignature as error:
        raise BadInput("That preview is damaged. Choose the roster again.") from error
    if unreadable and "skip" not in form:
        raise BadInput("Nothing was imported, because some lines cannot be read.")
    return entries.by_address(people)


def _sent(request: HttpRequest) -> Roster:
    if (file := request.FILES.get("file")) is not None:
        encoding = request.POST.get("encoding", "")
        return read_roster(file.read(MAX_BYTES + 1), encoding if encoding in _ENCODINGS else "")
    if text := request.POST.get("text", "").rstrip():
        return read_roster(text.encode(errors="replace"))
    raise BadInput("Choose a file, or paste a list.")


def _preview(roster: Roster, results: Results) -> dict[str, Any]:
    people = [(entry.name, entry.email) for entry in roster.entries]
    candidates = entries.by_address(people)
    known = entries.already_in(results.tournament, candidates)
    lines = [
        (entry.line, entry.name, entry.email, *_verdict(candidate, is_in))
        for entry, candidate, is_in in zip(roster.entries, candidates, known, strict=True)
    ]
    lines += [(line, "", "", "Repeated", why) for line, why in roster.repeated]
    lines += [(line, "", "", "Unreadable", why) for line, why in roster.unreadable]
    return {
        "lines": sorted(lines, key=lambda line: (line[3] != "Unreadable", line[0])),
        "notes": roster.notes,
        "unreadable": len(roster.unreadable),
        "new": known.count(False),
        "roster": signing.dumps([people, len(roster.unreadable)], salt=_SALT, compress=True),
    }


def _verdict(candidate: Candidate, is_in: bool) -> tuple[str, str]:
    if is_in:
        return "Entered already", ""
    if candidate.player:
        return "Known", f"Plays as {candidate.player}."
    return "New", "Will be invited by mail."
