from itertools import combinations, islice
from math import dist

import pytest

from exports import scene_svg
from exports.rasterize import png
from games.engine.match.visibility import view_of
from games.engine.scenes import svg
from games.engine.scenes.scene import Art
from tests.exports.tts.saves import picture
from tests.games.titles.samples import SETUPS
from tests.playing import at_random, started


@pytest.mark.slow
@pytest.mark.parametrize(("title", "seats", "options"), SETUPS)
def test_a_flat_picture_shows_every_piece_and_none_hides_another(title, seats, options):
    for draft in islice(at_random(started(title, seats, options)), 0, 150, 5):
        scene = title.art.scene(view_of(title, draft.state, None), draft.state.options)
        placed = scene_svg.placings(scene)
        assert len(placed) == sum(bool(piece.space) for piece in scene.pawns + scene.discs)
        for (_, here, size), (_, there, other_size) in combinations(placed, 2):
            assert dist(here, there) > max(size, other_size) / 2
    assert len(picture(png(scene_svg.picture(scene), 0.2)).getcolors(10**6)) > 50


def test_text_is_drawn_with_no_font_from_the_system():
    drawn = picture(png(Art(200, 80, svg.label("Spyhop", (100, 40), 40))))

    assert len(drawn.getcolors(10_000)) > 10
