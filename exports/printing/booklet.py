"""The whole kit: how to make it up, the rules, and then the parts."""

from html import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Frame, Paragraph

from exports.positions import Position
from exports.printing import cutouts, sheets
from exports.printing.pages import BODY, DISPLAY, Pages, Size
from games.engine.guide import Lesson
from games.engine.svg import INK

_TEXT = ParagraphStyle(
    "text", fontName=BODY, fontSize=8.5, leading=10.8, spaceAfter=6, textColor=HexColor(INK)
)
_COVER_WIDTH, _GUTTER, _RULER = 92.0, 8.0, 50.0


def build_pdf(position: Position, paper: Size) -> bytes:
    """The kit of a boxed game, on paper of some width and height in millimetres."""
    board = position.kit.mats[0]
    assert board.print_scale
    pages = Pages(position.title.name, paper)
    columns, rows, _ = sheets.tiling(pages, board, board.print_scale)
    _rules(pages, position, (_making_up(position, columns, rows), *position.kit.rules))
    sheets.board(pages, board, board.print_scale)
    cutouts.pack(pages, cutouts.cutouts(position))
    sheets.cards(pages, position.scene.decks)
    return pages.finish()


def _making_up(position: Position, columns: int, rows: int) -> Lesson:
    steps = [
        "Print at actual size, on card if you can. Trim the board's pages at the marks and tape "
        f"them together, {columns} across and {rows} down. Then cut out the pieces."
    ]
    if position.scene.decks:
        steps.append(
            "The cards come last. Print only those pages on both sides, flipping on the long "
            "edge, or glue each page of faces to the page of backs that follows it."
        )
    return Lesson("Making it up", "\n".join([*steps, position.kit.on_paper]))


def _rules(pages: Pages, position: Position, lessons: tuple[Lesson, ...]) -> None:
    pages.begin("Rules.")
    top = _masthead(pages, position)
    width = (pages.width - _GUTTER) / 2
    column, frame = 0, _column(pages, 0, top, width)
    for lesson in lessons:
        # One paragraph, so that a heading is never parted from its rule.
        heading = f'<font name="{DISPLAY}" size="10.5">{escape(lesson.heading)}</font>'
        block = Paragraph("<br/>".join([heading, *map(escape, lesson.text.splitlines())]), _TEXT)
        while not frame.add(block, pages.canvas):
            if (column := 1 - column) == 0:
                pages.begin("Rules.")
                top = 0
            frame = _column(pages, column * (width + _GUTTER), top, width)


def _masthead(pages: Pages, position: Position) -> float:
    title, cover = position.title, position.title.guide.cover
    pages.picture(cover, (0, 0), _COVER_WIDTH)
    left = _COVER_WIDTH + _GUTTER
    pages.text(title.name, (left, 12), 32, DISPLAY)
    pages.text(f"Print and play, for up to {position.seats} players", (left, 20), 11)
    pages.text("An unofficial fan project, from Spyhop.", (left, 25.5), 8)
    pages.line((left, 33), (left + _RULER, 33))
    for end in (left, left + _RULER):
        pages.line((end, 31.5), (end, 34.5))
    pages.text(f"At actual size this line is {_RULER:g} mm long.", (left, 38.5), 8)
    return _COVER_WIDTH * cover.height / cover.width + 5


def _column(pages: Pages, left: float, top: float, width: float) -> Frame:
    x, y = pages.point((left, pages.height))
    return Frame(x, y, width * mm, (pages.height - top) * mm, 0, 0, 0, 0)
