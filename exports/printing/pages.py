"""Pages to draw on, measured in millimetres from the top left, inside the margins."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from PIL import Image
from reportlab.graphics import renderPDF
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfdoc import PDFResourceDictionary
from reportlab.pdfgen.canvas import Canvas
from svglib.fonts import register_font
from svglib.svglib import svg2rlg

from exports.rasterize import FONT_FILE, png
from games.engine.scenes.scene import Art, Point
from games.engine.scenes.svg import FONT, INK, document

DISPLAY, BODY = FONT, "Helvetica"
# How far a card's colour runs on past its cut, so that a back printed askew shows no white edge.
BLEED = 1.5
MARGIN = 10.0
# Room under the artwork for the page's caption. The same is left above, so that backs line up.
_FOOT = 3.0

Size = tuple[float, float]


class Pages:
    """A PDF that is being drawn. `width` and `height` are of the current page, less margins."""

    def __init__(self, title: str, paper: Size) -> None:
        _register_font()
        self.paper, self._title, self._file = paper, title, io.BytesIO()
        self.canvas = Canvas(self._file, invariant=True)
        self.canvas.setTitle(f"{title}: print and play")
        self.canvas.setAuthor("Spyhop")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.width = self.height = 0.0
        self._forms: dict[Art, str] = {}

    def room(self, *, is_landscape: bool = False) -> Size:
        """Return the width and height inside a page's margins."""
        width, height = reversed(self.paper) if is_landscape else self.paper
        return width - 2 * MARGIN, height - 2 * (MARGIN + _FOOT)

    def begin(self, caption: str, *, is_landscape: bool = False) -> None:
        """Start a page."""
        if self.width:
            self.canvas.showPage()
        self.width, self.height = self.room(is_landscape=is_landscape)
        sheet = (self.width + 2 * MARGIN) * mm, (self.height + 2 * (MARGIN + _FOOT)) * mm
        self.canvas.setPageSize(sheet)
        footing = f"{self._title}, page {self.canvas.getPageNumber()}. {caption}"
        self.text(footing, (0, self.height + 7), 7.5)

    def point(self, at: Point) -> Point:
        """Convert a place on the page to the PDF's own coordinates."""
        return (MARGIN + at[0]) * mm, (MARGIN + _FOOT + self.height - at[1]) * mm

    def text(self, words: str, at: Point, size: float = 9, font: str = BODY) -> None:
        self.canvas.setFillColor(INK)
        self.canvas.setFont(font, size)
        self.canvas.drawString(*self.point(at), words)

    def picture(self, art: Art, at: Point, width: float) -> None:
        """Draw artwork with its top left corner at a point."""
        scale = width / art.width
        form = self._form(art)
        self.canvas.saveState()
        self.canvas.translate(*self.point((at[0], at[1] + art.height * scale)))
        self.canvas.scale(scale * mm, scale * mm)
        self.canvas.doForm(form)
        self.canvas.restoreState()

    @contextmanager
    def window(self, at: Point, size: Size) -> Iterator[None]:
        """Show only what is drawn inside a rectangle."""
        outline = self.canvas.beginPath()
        outline.rect(*self.point((at[0], at[1] + size[1])), size[0] * mm, size[1] * mm)
        self.canvas.saveState()
        self.canvas.clipPath(outline, stroke=0)
        yield
        self.canvas.restoreState()

    def bleed(self, art: Art, at: Point, size: Size) -> None:
        """Paint round where a picture will go, in the colour of its corner."""
        left, bottom = self.point((at[0] - BLEED, at[1] + size[1] + BLEED))
        width, height = ((side + 2 * BLEED) * mm for side in size)
        self.canvas.setFillColor(_corner_colour(art))
        self.canvas.rect(left, bottom, width, height, stroke=0, fill=1)

    def line(self, start: Point, end: Point, colour: str = INK) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(0.4)
        self.canvas.line(*self.point(start), *self.point(end))

    def cut_marks(self, across: Iterable[float], down: Iterable[float]) -> None:
        """Draw short lines outside a grid, in line with each of its cuts."""
        xs, ys = sorted(across), sorted(down)
        for x in xs:
            self.line((x, ys[0] - 2), (x, ys[0] - 5))
            self.line((x, ys[-1] + 2), (x, ys[-1] + 4.5))
        for y in ys:
            self.line((xs[0] - 2, y), (xs[0] - 5, y))
            self.line((xs[-1] + 2, y), (xs[-1] + 5, y))

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    def _form(self, art: Art) -> str:
        """Return the name of some artwork's PDF form, which the file holds only once."""
        if art not in self._forms:
            drawing = svg2rlg(io.BytesIO(document(art).encode()))
            assert drawing
            self._forms[art] = name = f"art{len(self._forms)}"
            self.canvas.beginForm(name, 0, 0, art.width, art.height)
            self.canvas.scale(art.width / drawing.width, art.height / drawing.height)
            renderPDF.draw(drawing, self.canvas, 0, 0)
            self.canvas.endForm(Resources=self._resources())
        return self._forms[art]

    def _resources(self) -> PDFResourceDictionary:
        """Return a form's resources, with the opacities that ReportLab would leave out."""
        opacities = self.canvas._extgstate.getState()  # type: ignore[attr-defined]
        resources = PDFResourceDictionary(ExtGState=opacities or {})
        resources.basicFonts()
        return resources


@cache
def _corner_colour(art: Art) -> str:
    corner = Image.open(io.BytesIO(png(Art(1, 1, art.body), 1)))
    return f"#{corner.convert('RGB').tobytes().hex()}"


@cache
def _register_font() -> None:
    register_font(FONT, FONT_FILE)
