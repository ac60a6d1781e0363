"""White Whale's pieces and cards, as they are drawn."""

from msgspec.structs import replace

from games.titles import TITLES

TITLE = TITLES["white-whale"]
OPTIONS = TITLE.options.read({}, 4)
VIEW = TITLE.secrets.view(TITLE.rules.initial_position(4, OPTIONS), None)


def scene_with(*crews):
    boats = tuple(replace(boat, crew=crew) for boat, crew in zip(VIEW.boats, crews, strict=True))
    return TITLE.art.scene(replace(VIEW, boats=boats), OPTIONS)


def test_only_an_emptied_boat_is_out():
    assert [badge.is_out for badge in scene_with(1, 0, 3).badges] == [False, False, True, False]


def test_each_boat_looks_different_with_each_size_of_crew():
    pictures = {disc.art for crew in range(4) for disc in scene_with(crew, crew, crew).discs[1:]}

    assert len(pictures) == 12


def test_every_space_is_named_by_a_coordinate_and_the_sea_has_no_other_words():
    scene = scene_with(3, 3, 3)

    assert scene.board.body.count('class="coordinate"') == len(scene.spaces)
    assert scene.board.body.count("<text") == len(scene.spaces)


def test_each_card_has_an_icon_of_its_own_with_no_words():
    faces = [face for deck in scene_with(3, 3, 3).decks for face in deck.faces]

    assert len({face.icon for face in faces}) == len(faces) == 9
    assert not any("<text" in face.icon.body for face in faces)
