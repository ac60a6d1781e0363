"""The text in a save: the note on the screen, and the notebook."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from exports.picture_stores import NOWHERE, is_public
from exports.subjects import ExportSubject
from exports.tts.objects import TtsObject, without_bbcode
from games.engine.contract.lessons import Lesson

WAYS_TO_SHARE = (
    "Send everyone the .ttsmod file, to unpack before they join. It holds every picture.",
    "Or load the mod, press Upload All in the game's Cloud Manager, and save. That moves the "
    "pictures to Steam Cloud.",
    "Or, for a new game, use any web host: spyhop export GAME -o FILE --images-url ADDRESS writes "
    "the pictures to a folder for you to upload.",
    "Or export from a Spyhop service whose SPYHOP_URL is a public address.",
)
_ONLINE = Lesson(
    "A match on a site",
    "Press Play online, at the top left of the screen, and then Pair my seat. Enter the code on "
    "your match's page. The site then keeps the rules: move your own piece, and make every other "
    "choice in your panel. The table's host can see the hand of each seat that is paired.",
)


def unreachable_warning(base: str) -> str | None:
    """Return why other players cannot fetch pictures from under an address, or None if they can."""
    if is_public(base):
        return None
    if base == NOWHERE:
        return "Other players cannot fetch this table's pictures: no server holds them."
    host = urlsplit(base).hostname
    return f"Players elsewhere cannot fetch this table's pictures: {host} is not a public address."


def seat_lines(subject: ExportSubject) -> list[str]:
    """Return who sits where."""
    scene = subject.scene
    names = [f" ({without_bbcode(name)})" for name in subject.players] or [""] * subject.seats
    return [
        badge.role + name if badge.role.startswith(colour) else f"{colour}: {badge.role}{name}"
        for colour, badge, name in zip(scene.colours, scene.badges, names, strict=True)
    ]


def heading(subject: ExportSubject) -> str:
    """Return what the script keeps on the screen, above what to do next."""
    lines = [f"[b]{subject.title.name}[/b]", *seat_lines(subject), "The rules are in the Notebook."]
    return "\n".join(lines)


def note(subject: ExportSubject, base: str) -> str:
    """Return what the screen says until the script first changes it."""
    lines = ["Take your seats, and press Set up."] if subject.is_boxed else [*subject.scene.notes]
    lines += subject.remarks
    if subject.guesses:
        lines.append("Not everything could be known: see This position, in the Notebook.")
    if problem := unreachable_warning(base):
        lines.append(f"{problem} See Sharing, in the Notebook.")
    return "\n".join([heading(subject), "", *lines])


def tabs(subject: ExportSubject, base: str) -> TtsObject:
    """Return the notebook's pages."""
    pages = {
        "Rules": _lessons(subject.kit.rules),
        "This table": _lessons((*subject.kit.on_screen, _ONLINE)),
    }
    if not subject.is_boxed:
        told = (subject.caption, *subject.remarks, *subject.scene.notes, *subject.guesses)
        pages["This position"] = "\n\n".join([*told, *subject.warnings])
    if problem := unreachable_warning(base):
        pages["Sharing"] = "\n\n".join([problem, *WAYS_TO_SHARE])
    grey = {"r": 0.5, "g": 0.5, "b": 0.5}
    return {
        str(n): {"id": n, "title": title, "body": body, "color": "Grey", "visibleColor": grey}
        for n, (title, body) in enumerate(pages.items())
    }


def _lessons(lessons: Iterable[Lesson]) -> str:
    return "\n\n".join(f"[b]{lesson.heading}[/b]\n{lesson.text}" for lesson in lessons)
