"""The pictures and meshes that the service hosts, so that a save has lasting addresses."""

from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.conf import settings
from django.utils import timezone

from exports.models import Picture
from exports.picture_stores import digest, ending_of, file_of
from games.common.batches import SMALL_BATCH_SIZE, delete_in_batches
from games.common.child_processes import background
from games.common.prepared_sql import execute
from games.engine.refusals import OverLimit
from games.engine.scenes.scene import Art
from games.engine.scenes.solids import Solid
from games.engine.scenes.svg import document

# Anyone may ask for a board of their own, so these bound the disk.
MOST_PICTURES_A_DAY, MOST_PICTURES, KEEP_UNUSED = 500, 5000, timedelta(days=3 * 365)
# Only a board or a sheet of cards is this large, and only boards vary without end.
BOARD_PIXELS = 1_000_000
_DIGEST_OF = "SELECT digest, used_on FROM exports_picture WHERE source = %s"


class HostedPictureStore:
    """A `PictureStore` in the database. `before_a_new_board` may raise to refuse a new board."""

    def __init__(self, site: str, before_a_new_board: Callable[[], None] = lambda: None) -> None:
        self.base = f"{site}/pictures"
        self._before_a_new_board = before_a_new_board

    def address(self, art: Art | Solid) -> str:
        source = digest(
            document(art).encode() if isinstance(art, Art) else msgspec.json.encode(art)
        )
        # A save asks some forty times, and the ORM would double its cost.
        if row := execute(_DIGEST_OF, [source]).fetchone():
            name, used_on = row
            record_use(name, used_on)
        else:
            name = self._store(art, source)
        return f"{self.base}/{name}.{ending_of(art)}"

    def fetch(self, address: str) -> bytes:
        name = address.rpartition("/")[2].partition(".")[0]
        return bytes(Picture.objects.filter(digest=name).values_list("content", flat=True)[0])

    def _store(self, art: Art | Solid, source: str) -> str:
        if isinstance(art, Art) and art.width * art.height >= BOARD_PIXELS:
            self._before_a_new_board()
            _check_daily_quota()
        drawn = draw(art)
        new = {
            "content": drawn,
            "ending": ending_of(art),
            "digest": digest(drawn),
            "used_on": timezone.now().date(),
        }
        return Picture.objects.get_or_create(source=source, defaults=new)[0].digest


def draw(art: Art | Solid) -> bytes:
    """Make a file in another process, since the renderer would block this one for a second."""
    return background.call(file_of, art)


def record_use(name: str, last_used: object) -> None:
    """Record that a picture was used today, unless that is recorded already."""
    if str(last_used) != str(today := timezone.now().date()):
        Picture.objects.filter(digest=name).update(used_on=today)


def purge() -> None:
    """Delete the pictures that are long unused, and the least recently used beyond the limit."""
    unused = Picture.objects.filter(used_on__lt=timezone.now().date() - KEEP_UNUSED)
    delete_in_batches(unused, SMALL_BATCH_SIZE)
    surplus = Picture.objects.order_by("-used_on", "drawn_at")[MOST_PICTURES:]
    sources = list(surplus.values_list("source", flat=True))
    delete_in_batches(Picture.objects.filter(source__in=sources), SMALL_BATCH_SIZE)


def _check_daily_quota() -> None:
    lately = Picture.objects.filter(drawn_at__gt=timezone.now() - timedelta(days=1))
    if settings.SPYHOP_RATE_LIMIT and lately.count() >= MOST_PICTURES_A_DAY:
        detail = (
            f"This service draws at most {MOST_PICTURES_A_DAY} new pictures a day, and this board "
            "needs another. Try again later, or make the file yourself with spyhop export."
        )
        raise OverLimit("over_quota", detail, retry_after=3600)
