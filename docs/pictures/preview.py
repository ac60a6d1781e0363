"""Draw the pictures of the exports from seeded matches: python -m docs.pictures.preview"""

import io
from pathlib import Path

from PIL import Image
from pypdfium2 import PdfDocument

from exports.formats import ABOVE, PDF, PREVIEW, SEAT, ExportRequest
from exports.picture_stores import LocalPictureStore
from exports.subjects import boxed
from tests.exports.tts.saves import FREE_WILLY, WHITE_WHALE, position_of
from tests.playing import at_random, started

HERE = Path(__file__).parent
KIT_PAGES, GAP = (0, 1, 6, 10, 11), 12


def race_is_lively(table):
    return len({*table.pawns, "start"}) == 5 and table.stone.at in ("c7", "c11", "c15")


def hunt_is_lively(table):
    is_apart = len({table.whale.last_seen, *(boat.at for boat in table.boats)}) == 4
    is_hurt = table.whale.hit_points < 18 and any(boat.crew < 3 for boat in table.boats)
    return is_apart and is_hurt and table.whale.at != table.whale.last_seen and all(table.hands)


def draw_table(title, is_lively):
    states = (draft.state for seed in range(99) for draft in at_random(started(title, 4, {}, seed)))
    position = position_of(title, next(s for s in states if is_lively(s.position)), viewer=0)
    pictures = LocalPictureStore()
    for view, name in ((ABOVE, "table"), (SEAT, "seat")):
        drawn = PREVIEW.make(ExportRequest(position, pictures, view=view))
        Image.open(io.BytesIO(drawn)).save(HERE / f"{title.slug}-{name}.png", optimize=True)


def pages_of_a_kit():
    kit = PdfDocument(PDF.make(ExportRequest(boxed(WHITE_WHALE), LocalPictureStore())))
    pages = [kit[number].render(0.55).to_pil() for number in KIT_PAGES]
    width, height = pages[0].size
    row = Image.new("RGB", (GAP + len(pages) * (width + GAP), height + 2 * GAP), "#262c36")
    for number, page in enumerate(pages):
        row.paste(page, (GAP + number * (width + GAP), GAP))
    return row


if __name__ == "__main__":
    draw_table(FREE_WILLY, race_is_lively)
    draw_table(WHITE_WHALE, hunt_is_lively)
    pages_of_a_kit().save(HERE / "printed-kit.png", optimize=True)
