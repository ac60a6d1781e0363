"""The printed kit, drawn by another library and cut at its own marks."""

from collections import Counter
from itertools import pairwise, product

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat
from pypdfium2 import PdfDocument
from pypdfium2.raw import FPDF_PAGEOBJ_PATH

from config.cli import main
from exports.formats import PAPERS
from exports.printing.booklet import build_pdf
from exports.printing.pages import Pages
from exports.rasterize import png
from exports.subjects import boxed, boxed_with_options
from games.engine.scenes.scene import Art
from games.titles.white_whale.art import card_art
from games.titles.white_whale.rules.cards import WHALE_DECK, WHALER_DECK
from tests.exports.tts.saves import FREE_WILLY, WHITE_WHALE, picture
from tests.games.titles.samples import GREATEST, OPTIONS

MM, DOTS_A_MM = 72 / 25.4, 3


def text_of(page):
    return " ".join(page.get_textpage().get_text_bounded().split())


def printed(page, dots_a_mm=DOTS_A_MM):
    return page.render(dots_a_mm / MM).to_pil().convert("RGB")


def cut_boxes(page):
    """The rectangles between a page's cut marks, row by row, in the dots of its print."""
    across, down = set(), set()
    for mark in page.get_objects([FPDF_PAGEOBJ_PATH], max_depth=1):
        left, bottom, right, top = (side / MM for side in mark.get_bounds())
        if right - left < 0.5:
            across.add(round((left + right) / 2 * DOTS_A_MM))
        elif top - bottom < 0.5:
            down.add(round((page.get_height() / MM - (top + bottom) / 2) * DOTS_A_MM))
    rows, columns = pairwise(sorted(down)), pairwise(sorted(across))
    return [(left, top, right, bottom) for (top, bottom), (left, right) in product(rows, columns)]


def unlikeness(one, other):
    small = (image.resize((60, 60), Image.Resampling.BOX) for image in (one, other))
    return sum(ImageStat.Stat(ImageChops.difference(*small)).mean)


def test_the_tiles_of_a_board_join_up_into_the_board(visitor):
    response = visitor.send("GET", "games/free-willy/exports/pdf/?paper=Letter")
    kit = PdfDocument(response.content)
    tiles = [printed(page).crop(*cut_boxes(page)) for page in kit if "Board: row" in text_of(page)]
    width, height = tiles[0].size
    joined = Image.new("RGB", (2 * width, 2 * height))
    for number, tile in enumerate(tiles):
        joined.paste(tile, (number % 2 * width, number // 2 * height))

    assert response["Content-Type"] == "application/pdf"
    assert kit[0].get_size() == pytest.approx((612, 792))
    assert len(tiles) == 4 and {tile.size for tile in tiles} == {(width, height)}
    assert unlikeness(joined, picture(png(boxed(FREE_WILLY).kit.mats[0].art, 0.8))) < 5
    for words in ("Spinner", "Die", "Green anchor", "Stone's vessel"):
        assert words in text_of(kit[len(kit) - 1])


def test_every_card_is_printed_with_its_own_back_behind_it(tmp_path, capsys):
    main(["export", "white-whale", "-o", str(tmp_path / "kit.PDF")])
    kit = PdfDocument((tmp_path / "kit.PDF").read_bytes())
    texts = [text_of(page) for page in kit]
    faces = {card: picture(png(card_art.face(card), 0.45)) for card in WHALE_DECK | WHALER_DECK}
    backs = {deck: picture(png(card_art.back(deck), 0.45)) for deck in ("whale", "whaler")}

    def recognised(image, known):
        name = min(known, key=lambda name: unlikeness(image, known[name]))
        # Cut marks are found to the nearest dot, so a cut may be one dot too large.
        width, height = known[name].size
        corners = product(range(image.width - width + 1), range(image.height - height + 1))
        cuts = (image.crop((x, y, x + width, y + height)) for x, y in corners)
        assert min(unlikeness(cut, known[name]) for cut in (image, *cuts)) < 20
        return name

    cards = Counter()
    for number in (n for n, text in enumerate(texts) if ". Cards " in text):
        assert number % 2 == 0, "faces must be on the front of a sheet"
        # Seen through the paper.
        front, behind = printed(kit[number]), ImageOps.mirror(printed(kit[number + 1]))
        for box in cut_boxes(kit[number]):
            card = recognised(front.crop(box), faces)
            back = recognised(ImageOps.mirror(behind.crop(box)), backs)
            assert back == ("whale" if card in WHALE_DECK else "whaler")
            assert behind.getpixel((box[0] - DOTS_A_MM, box[1] - DOTS_A_MM)) != (255, 255, 255)
            cards[card] += 1

    assert cards == WHALE_DECK | WHALER_DECK
    assert kit[0].get_size() == pytest.approx((210 * MM, 297 * MM))
    for words in ("Under water", "Hit points: 20", "Boat 3 pegs: 3", "Rope: 6"):
        assert words in " ".join(texts[1:])


@pytest.mark.slow
@pytest.mark.parametrize("title", [FREE_WILLY, WHITE_WHALE], ids=["race", "hunt"])
@pytest.mark.parametrize("paper", PAPERS)
def test_the_least_and_greatest_options_keep_every_rule_and_part_inside_the_margins(title, paper):
    options = GREATEST[title.slug] if paper == "letter" else OPTIONS[title.slug]["least"]
    position = boxed_with_options(title, None, options)

    kit = PdfDocument(build_pdf(position, PAPERS[paper]))

    above_the_caption = kit[0].get_textpage().get_text_bounded(bottom=12 * MM)
    for rule in position.kit.rules:
        assert " ".join([rule.heading, *rule.text.split()]) in " ".join(above_the_caption.split())
    for sheet in (printed(page, 1) for page in kit):
        left, top, right, bottom = ImageOps.invert(sheet).getbbox()
        assert min(left, top, sheet.width - right, sheet.height - bottom) >= 4


def test_faint_artwork_is_printed_faint():
    pages = Pages("Grey", PAPERS["a4"])
    pages.begin("")
    pages.picture(Art(9, 9, '<rect width="9" height="9" opacity="0.5"/>'), (0, 0), 100)

    red, _, _ = printed(PdfDocument(pages.finish())[0], 1).getpixel((50, 50))

    assert red == pytest.approx(128, abs=2)
