"""Pages to draw on, measured in millimetres from the top left, inside the margins."""

import io
from collections.abc import Iterable
from functools import cache

from PIL import Image
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from exports.pictures import FONT_FILE, png
from games.engine.scene import Art, Point
from games.engine.svg import INK

DISPLAY, BODY = "FredokaOne", "Helvetica"
MARGIN = 10.0
# Room under the artwork for the page's caption. The same is left above, so that backs line up.
_FOOT = 3.0
_DOTS_AN_INCH = 200

Size = tuple[float, float]


class Pages:
    """A PDF in the making. `width` and `height` are those of the room on the current page."""

    def __init__(self, title: str, paper: Size) -> None:
        _register_font()
        self.paper, self._title, self._file = paper, title, io.BytesIO()
        self.canvas = Canvas(self._file, invariant=True)
        self.canvas.setTitle(f"{title}: print and play")
        self.canvas.setAuthor("Spyhop")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.width = self.height = 0.0
        self._drawn: dict[tuple[Art, float], bytes] = {}

    def room(self, *, is_landscape: bool = False) -> Size:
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
        self.text(footing, (0, self.height + 6.5), 7.5)

    def point(self, at: Point) -> Point:
        """A place on the page, in the PDF's own measure."""
        return (MARGIN + at[0]) * mm, (MARGIN + _FOOT + self.height - at[1]) * mm

    def text(self, words: str, at: Point, size: float = 9, font: str = BODY) -> None:
        self.canvas.setFillColor(INK)
        self.canvas.setFont(font, size)
        self.canvas.drawString(*self.point(at), words)

    def picture(self, art: Art, at: Point, width: float) -> None:
        """Draw artwork with its top left corner at a point."""
        if (art, width) not in self._drawn:
            drawn = Image.open(io.BytesIO(png(art, width / 25.4 * _DOTS_AN_INCH / art.width)))
            # A JPEG goes into the PDF as it is, where a PNG would be unpacked and packed again.
            drawn.convert("RGB").save(jpeg := io.BytesIO(), "JPEG", quality=90, subsampling=0)
            self._drawn[art, width] = jpeg.getvalue()
        height = width * art.height / art.width
        image = ImageReader(io.BytesIO(self._drawn[art, width]))
        self.canvas.drawImage(image, *self.point((at[0], at[1] + height)), width * mm, height * mm)

    def line(self, start: Point, end: Point, *, is_fold: bool = False) -> None:
        self.canvas.setStrokeColor(INK)
        self.canvas.setLineWidth(0.4)
        self.canvas.setDash([2, 2] if is_fold else [])
        self.canvas.line(*self.point(start), *self.point(end))

    def cut_marks(self, across: Iterable[float], down: Iterable[float]) -> None:
        """Short lines outside a grid, in line with each of its cuts."""
        xs, ys = sorted(across), sorted(down)
        for x in xs:
            self.line((x, ys[0] - 1), (x, ys[0] - 4))
            self.line((x, ys[-1] + 1), (x, ys[-1] + 3.5))
        for y in ys:
            self.line((xs[0] - 1, y), (xs[0] - 4, y))
            self.line((xs[-1] + 1, y), (xs[-1] + 4, y))

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()


@cache
def _register_font() -> None:
    registerFont(TTFont(DISPLAY, FONT_FILE))
