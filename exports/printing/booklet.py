"""The whole kit: how to make it, the rules, and then the parts."""

import re
from html import escape
from itertools import chain

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Paragraph

from exports.printing import cutouts, sheets
from exports.printing.pages import BODY, DISPLAY, Pages, Size
from exports.subjects import ExportSubject
from games.engine.contract.lessons import Lesson
from games.engine.scenes.svg import INK

Column = list[Paragraph]

_TYPE_SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)
_CARD_NAME = re.compile(r"^[A-Z]\w+( [A-Z]\w+)?:")
_COVER_WIDTH, _GUTTER, _RULER = 92.0, 8.0, 50.0


def build_pdf(subject: ExportSubject, paper: Size) -> bytes:
    """Return a boxed game's kit as a PDF, on paper of this width and height in millimetres.

    ReportLab shares a font between all documents, so a process can make only one at a time.
    """
    board = subject.kit.mats[0]
    assert board.print_scale
    pages = Pages(subject.title.name, paper)
    columns, rows, _ = sheets.tiling(pages, board, board.print_scale)
    _rules(pages, subject, (_assembly_steps(subject, columns, rows), *subject.kit.rules))
    sheets.board(pages, board, board.print_scale)
    cutouts.pack(pages, cutouts.cutouts(subject))
    sheets.cards(pages, subject.scene.decks)
    return pages.finish()


def _assembly_steps(subject: ExportSubject, columns: int, rows: int) -> Lesson:
    steps = [
        "Print at actual size, on card if you can. Trim the board's pages at the marks and tape "
        f"them together, {columns} across and {rows} down. Then cut out the pieces."
    ]
    if subject.scene.decks:
        steps.append(
            "The cards come last. Print only those pages on both sides, flipping on the long "
            "edge, or glue each page of faces to the page of backs that follows it."
        )
    return Lesson("Making the kit", "\n".join([*steps, subject.kit.on_paper]))


def _rules(pages: Pages, subject: ExportSubject, lessons: tuple[Lesson, ...]) -> None:
    """Draw the rules in two even columns, in the largest type that keeps them to one page."""
    pages.begin("Rules.")
    top, width = _masthead(pages, subject), (pages.width - _GUTTER) / 2

    def depth(column: Column) -> float:
        return sum(p.wrap(width * mm, 0)[1] + p.getSpaceAfter() for p in column) / mm

    for size in _TYPE_SIZES:
        blocks = [_paragraphs(lesson, size) for lesson in lessons]
        splits = (([*chain(*blocks[:n])], [*chain(*blocks[n:])]) for n in range(len(blocks)))
        columns = min(splits, key=lambda split: max(map(depth, split)))
        if top + max(map(depth, columns)) <= pages.height:
            break
    for left, column in zip((0, width + _GUTTER), columns, strict=True):
        y = top
        for paragraph in column:
            y += depth([paragraph])
            x, bottom = pages.point((left, y))
            paragraph.drawOn(pages.canvas, x, bottom + paragraph.getSpaceAfter())


def _paragraphs(lesson: Lesson, size: float) -> Column:
    def written(text: str, font: str, scale: float, gap: float) -> Paragraph:
        style = ParagraphStyle(font, fontName=font, fontSize=size * scale, textColor=HexColor(INK))
        style.leading, style.spaceAfter = 1.27 * style.fontSize, gap * size
        return Paragraph(text, style)

    *first, last = (_CARD_NAME.sub(r"<b>\g<0></b>", escape(s)) for s in lesson.text.splitlines())
    return [
        written(escape(lesson.heading), DISPLAY, 1.25, 0.1),
        *(written(text, BODY, 1, 0.25) for text in first),
        written(last, BODY, 1, 0.9),
    ]


def _masthead(pages: Pages, subject: ExportSubject) -> float:
    title, cover = subject.title, subject.title.words.guide.cover
    pages.picture(cover, (0, 0), _COVER_WIDTH)
    left = _COVER_WIDTH + _GUTTER
    pages.text(title.name, (left, 12), 32, DISPLAY)
    pages.text(f"Print and play, for up to {subject.seats} players", (left, 20), 11)
    pages.text("An unofficial fan project, from Spyhop.", (left, 25.5), 8)
    pages.line((left, 33), (left + _RULER, 33))
    for end in (left, left + _RULER):
        pages.line((end, 31.5), (end, 34.5))
    pages.text(f"At actual size this line is {_RULER:g} mm long.", (left, 38.5), 8)
    return _COVER_WIDTH * cover.height / cover.width + 5
