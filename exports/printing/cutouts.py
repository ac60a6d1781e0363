"""Pieces, markers, small mats, the spinner and the die, packed onto pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.lib.units import mm

from exports.printing.pages import BODY, Pages
from exports.subjects import ExportSubject
from games.engine.scenes.scene import Art
from games.engine.scenes.spinner_and_die import die_face, spinner_face
from games.engine.scenes.svg import INK, circle, line, placed, shape

# Millimetres.
_PIECE, _PAWN, _MARKER, _SPINNER, _ARROW, _DIE_SIDE = 18.0, 17.0, 11.0, 100.0, 55.0, 18.0
_GAP, _CAPTION = 5.0, 5.0
_MARKERS_ACROSS = 10
# Faces by column and row of a cross, so that opposite ones add up to seven.
_DIE_NET = {(1, 0): 1, (0, 1): 2, (1, 1): 3, (2, 1): 5, (3, 1): 4, (1, 2): 6}


@dataclass(frozen=True)
class Cutout:
    caption: str
    art: Art
    width: float

    @property
    def height(self) -> float:
        return self.width * self.art.height / self.art.width


def cutouts(subject: ExportSubject) -> list[Cutout]:
    """Return every part that is neither the board nor a card."""
    kit = subject.kit
    small_mats = (
        Cutout(mat.name, mat.art, mat.art.width * mat.print_scale)
        for mat in kit.mats[1:]
        if mat.print_scale
    )
    paper_mats = (Cutout(*mat) for mat in kit.paper_mats)
    return [*small_mats, *paper_mats, *_dials(subject), *_pieces(subject), *_markers(subject)]


def pack(pages: Pages, things: Sequence[Cutout]) -> None:
    """Set things out in rows, over as many pages as they need."""
    width, height = pages.room()
    x, y, row_height = 0.0, height, 0.0
    for thing in things:
        room = max(thing.width, pages.canvas.stringWidth(thing.caption, BODY, 8) / mm)
        if x + room > width:
            x, y, row_height = 0.0, y + row_height + _GAP, 0.0
        if y + _CAPTION + thing.height > height:
            pages.begin("Cut along solid lines, and fold along dashed ones.")
            x, y, row_height = 0.0, 0.0, 0.0
        pages.text(thing.caption, (x, y + _CAPTION - 1.5), 8)
        pages.picture(thing.art, (x, y + _CAPTION), thing.width)
        x, row_height = x + room + _GAP, max(row_height, _CAPTION + thing.height)


def _dials(subject: ExportSubject) -> Iterator[Cutout]:
    for spinner in subject.scene.spinners:
        face = spinner_face(spinner.sectors, (100, 100), 96) + circle((100, 100), 2, "#fff")
        yield Cutout("Spinner", Art(200, 200, face), _SPINNER)
        arrow = shape("M4 30L56 4V18H196V42H56V56Z", INK) + circle((100, 30), 4, "#fff")
        yield Cutout("Its arrow", Art(200, 60, arrow), _ARROW)
    for _ in subject.scene.dice:
        faces = (
            placed((50 + 100 * column, 50 + 100 * row), die_face(value), scale=0.82)
            for (column, row), value in _DIE_NET.items()
        )
        edge = line("M100 1H200V100H399V200H200V299H100V200H1V100H100Z", INK, 2)
        net = "".join(faces) + edge + _folds("M100 100H200V200H100ZM300 100V200")
        yield Cutout("Die: fold into a cube, and tape", Art(400, 300, net), 4 * _DIE_SIDE)


def _pieces(subject: ExportSubject) -> Iterator[Cutout]:
    for pawn in subject.scene.pawns:
        # A tent: two faces that meet at the top, and two feet that fold under.
        sides = placed((200, 320), _square(pawn.art), turned=180) + placed(
            (0, 320), _square(pawn.art)
        )
        folds = _folds("M0 120H200M0 320H200M0 520H200")
        yield Cutout(pawn.name, _framed(200, 640, sides + folds), _PAWN)
    for token in subject.kit.tokens:
        mat = subject.kit.mat(token.mat)
        width = min(_PIECE, 1.6 * mat.spaces[0].radius * (mat.print_scale or 1))
        if token.underside:
            both = _square(token.art) + placed((200, 0), _square(token.underside))
            yield Cutout(token.name, _framed(400, 200, both + _folds("M200 0V200")), 2 * width)
        elif not token.is_pinned:
            yield Cutout(token.name, _framed(200, 200, _square(token.art)), width)
    for name, art, count in subject.kit.paper_tokens:
        yield _grid(f"{name}: {count}", _square(art), count)


def _markers(subject: ExportSubject) -> Iterator[Cutout]:
    for track in subject.kit.tracks:
        marker = circle((100, 100), 84, track.rgb, stroke=INK, stroke_width=8)
        yield _grid(f"{track.marker}s: {len(track.holes)}", marker, len(track.holes))


def _grid(caption: str, cell: str, count: int) -> Cutout:
    across, down = min(count, _MARKERS_ACROSS), -(-count // _MARKERS_ACROSS)
    framed = _framed(200, 200, cell).body
    cells = (placed((200 * (n % across), 200 * (n // across)), framed) for n in range(count))
    art = Art(200 * across, 200 * down, "".join(cells))
    return Cutout(caption, art, across * _MARKER)


def _square(art: Art) -> str:
    """Fit round artwork into a box of 200, with a little room to cut."""
    return placed((10, 10), art.body, scale=180 / art.width)


def _framed(width: int, height: int, body: str) -> Art:
    return Art(width, height, body + line(f"M2 2H{width - 2}V{height - 2}H2Z", INK, 2))


def _folds(outline: str) -> str:
    return line(outline, INK, 2, stroke_dasharray="8 8")
