import io

import pytest
from PIL import Image, ImageColor

from exports.phone_picture import MARK_COLOUR, PHONE_WIDTH, phone_picture
from exports.rasterize import png
from games.engine.match.visibility import view_of
from games.engine.scenes.scene import Art
from games.engine.words.turn_choices import turn_choices
from tests.games.titles.samples import SETUPS
from tests.playing import started


def pixels_of_marks(art):
    image = Image.open(io.BytesIO(png(art, 1))).convert("RGB")
    counts = {colour: count for count, colour in image.getcolors(image.width * image.height)}
    return counts.get(ImageColor.getrgb(MARK_COLOUR), 0)


@pytest.mark.parametrize(("title", "seats", "options"), SETUPS[:3] + SETUPS[-3:])
def test_every_mark_is_in_the_picture_at_a_size_to_read_on_a_phone(title, seats, options):
    draft = started(title, seats, options)
    state, seat = draft.state, draft.waiting_on[0]
    scene = title.art.scene(view_of(title, state, seat), state.options)
    spaces = [choice.space for choice in turn_choices(title, state.position, state.options, seat)]

    marked = phone_picture(scene, seat, spaces)

    assert marked.width == PHONE_WIDTH and marked.height < 450
    unmarked = Art(
        marked.width, marked.height, marked.body.replace(f'{MARK_COLOUR}" stroke', '#fff" stroke')
    )
    assert pixels_of_marks(marked) - pixels_of_marks(unmarked) > 280 * len(set(spaces))
