"""The printed kit, read back by another library."""

import io
from collections import Counter

import pytest
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader

from config.cli import main
from exports.formats import PAPERS
from exports.pictures import png
from exports.positions import as_ordered, boxed
from exports.printing import pages
from exports.printing.booklet import build_pdf
from games.titles.white_whale import card_art
from games.titles.white_whale.cards import WHALE_DECK, WHALER_DECK
from tests.exports.tables import HUNT, RACE, picture
from tests.games.titles.samples import OPTIONS

MM = 72 / 25.4


@pytest.fixture(autouse=True)
def _draft_quality(monkeypatch):
    monkeypatch.setattr(pages, "_DOTS_AN_INCH", 50)


def placed(page):
    """Each picture on a page: its left, bottom, width and height in millimetres, and itself."""
    found = []

    def visit(operator, operands, matrix, _):
        if operator == b"Do":
            width, _, _, height, left, bottom = (value / MM for value in matrix)
            found.append((left, bottom, width, height, page.images[operands[0]].image))

    page.extract_text(visitor_operand_before=visit)
    return found


def unlikeness(one, other):
    small = (image.convert("RGB").resize((60, 60), Image.Resampling.BOX) for image in (one, other))
    return sum(ImageStat.Stat(ImageChops.difference(*small)).mean)


def check_margins(reader, paper):
    for page in reader.pages:
        size = [float(side) / MM for side in (page.mediabox.width, page.mediabox.height)]
        assert sorted(size) == pytest.approx(paper, abs=0.1)
        for left, bottom, width, height, _ in placed(page):
            assert min(left, bottom, size[0] - left - width, size[1] - bottom - height) > 9.9


def test_the_tiles_of_a_board_join_up_into_the_board(visitor):
    response = visitor.send("GET", "games/free-willy/exports/pdf/?paper=Letter")
    reader = PdfReader(io.BytesIO(response.content))
    tiles = [placed(page)[0] for page in reader.pages if "Board: row" in page.extract_text()]
    width, height = tiles[0][4].size
    joined = Image.new("RGB", (2 * width, 2 * height))
    for number, tile in enumerate(tiles):
        joined.paste(tile[4], (number % 2 * width, number // 2 * height))

    assert response["Content-Type"] == "application/pdf"
    check_margins(reader, (215.9, 279.4))
    assert len(tiles) == 4 and len({tile[2:4] for tile in tiles}) == 1
    assert unlikeness(joined, picture(png(boxed(RACE).scene.board, 0.5))) < 3
    text = " ".join(page.extract_text() for page in reader.pages)
    for words in ("Being detected", "Spinner", "Die", "Green anchor", "Stone's vessel"):
        assert words in text


def test_every_card_is_printed_with_its_own_back_behind_it(tmp_path, capsys):
    main(["export", "white-whale", "-o", str(tmp_path / "kit.PDF")])
    reader = PdfReader(tmp_path / "kit.PDF")
    texts = [page.extract_text() for page in reader.pages]
    faces = {card: picture(png(card_art.face(card), 0.3)) for card in WHALE_DECK | WHALER_DECK}
    backs = {deck: picture(png(card_art.back(deck), 0.3)) for deck in ("whale", "whaler")}

    def nearest(image, known):
        return min(known, key=lambda name: unlikeness(image, known[name]))

    printed = Counter()
    for number in (n for n, text in enumerate(texts) if ". Cards " in text):
        assert number % 2 == 0, "faces must be on the front of a sheet"
        front, behind = reader.pages[number], placed(reader.pages[number + 1])
        cuts = [op for op in front.get_contents().operations if op[1] == b"l"]
        assert len(cuts) >= 12
        for left, bottom, width, _, image in placed(front):
            mirrored = pytest.approx((210 - left - width, bottom), abs=0.01)
            [back] = [found[4] for found in behind if found[:2] == mirrored]
            card = nearest(image, faces)
            assert nearest(back, backs) == ("whale" if card in WHALE_DECK else "whaler")
            printed[card] += 1

    assert printed == WHALE_DECK | WHALER_DECK
    check_margins(reader, (210, 297))
    for words in ("An empty boat", "Under water", "Hit points: 20", "Boat 3 pegs: 3"):
        assert words in " ".join(texts)


@pytest.mark.parametrize("title", [RACE, HUNT], ids=["race", "hunt"])
@pytest.mark.parametrize(("size", "paper"), [("least", "a4"), ("most", "letter")])
def test_with_any_options_the_parts_and_every_rule_keep_inside_the_margins(
    title, size, paper, monkeypatch
):
    monkeypatch.setattr(pages, "_DOTS_AN_INCH", 10)
    position, heights = as_ordered(title, None, OPTIONS[title.slug][size]), []

    def visit(words, matrix, text_matrix, *_):
        if words.strip() and "page 1." not in words:
            heights.append((matrix[5] + text_matrix[5]) / MM)

    reader = PdfReader(io.BytesIO(build_pdf(position, PAPERS[paper])))
    text = " ".join(reader.pages[0].extract_text(visitor_text=visit).split())

    check_margins(reader, PAPERS[paper])
    assert min(heights) > pages.MARGIN
    for rule in position.kit.rules:
        assert " ".join([rule.heading, *rule.text.split()]) in text
