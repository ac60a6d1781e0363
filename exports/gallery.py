"""The service's album, which gives artwork a lasting address."""

from collections.abc import Callable

from exports.albums import digest
from exports.models import Picture
from exports.pictures import texture
from games.engine.scene import Art
from games.engine.svg import document

# Of the artwork, only a board or a map is this large, and only these vary much with the options.
_BOARD_PIXELS = 1_000_000


class Gallery:
    """Pictures in the database. `before_a_new_board` may refuse, since each is kept for good."""

    def __init__(self, site: str, before_a_new_board: Callable[[], None] = lambda: None) -> None:
        self.base = f"{site}/pictures"
        self._before_a_new_board = before_a_new_board

    def address(self, art: Art) -> str:
        source = digest(document(art).encode())
        found = Picture.objects.filter(source=source).values_list("digest", flat=True).first()
        if found is None:
            if art.width * art.height >= _BOARD_PIXELS:
                self._before_a_new_board()
            drawn = texture(art)
            new = {"png": drawn, "digest": digest(drawn)}
            found = Picture.objects.get_or_create(source=source, defaults=new)[0].digest
        return f"{self.base}/{found}.png"

    def fetch(self, address: str) -> bytes:
        name = address.rpartition("/")[2].removesuffix(".png")
        return bytes(Picture.objects.filter(digest=name).values_list("png", flat=True)[0])
