"""A title's rules in brief."""

from msgspec import Struct

from games.engine.scenes.scene import Art


class Lesson(Struct, frozen=True):
    """One short rule."""

    heading: str
    text: str
    art: Art | None = None
