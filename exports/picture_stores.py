"""Where a save's pictures and meshes are kept, and whether other players can reach them there."""

import ipaddress
from typing import Protocol
from urllib.parse import urlsplit

from exports.rasterize import texture
from exports.tts.meshes import obj_file
from games.engine.contract.chance import fingerprint
from games.engine.scenes.scene import Art
from games.engine.scenes.solids import Solid

# Nobody can ever own a name under .invalid (RFC 2606), so nobody can serve other pictures there.
NOWHERE = "https://spyhop.invalid/pictures"
_PRIVATE_ENDINGS = (
    ".example",
    ".home",
    ".home.arpa",
    ".internal",
    ".invalid",
    ".lan",
    ".local",
    ".localdomain",
    ".localhost",
    ".test",
)


class PictureStore(Protocol):
    """Stores pictures and meshes. An address is `base`, a slash, the file's hash and its ending."""

    base: str

    def address(self, art: Art | Solid) -> str:
        """Return the address of some artwork, drawing and storing it if it is new."""

    def fetch(self, address: str) -> bytes:
        """Return the file at one of this store's addresses."""


class LocalPictureStore:
    """A `PictureStore` in memory, for exporting with no server."""

    def __init__(self, base: str = NOWHERE) -> None:
        self.base = base
        self._addresses: dict[Art | Solid, str] = {}
        self._pictures: dict[str, bytes] = {}

    def address(self, art: Art | Solid) -> str:
        if art not in self._addresses:
            drawn = file_of(art)
            self._addresses[art] = f"{self.base}/{digest(drawn)}.{ending_of(art)}"
            self._pictures[self._addresses[art]] = drawn
        return self._addresses[art]

    def fetch(self, address: str) -> bytes:
        return self._pictures[address]


def file_of(art: Art | Solid) -> bytes:
    """Return a picture as a PNG, or a solid as an OBJ."""
    return texture(art) if isinstance(art, Art) else obj_file(art)


def ending_of(art: Art | Solid) -> str:
    return "png" if isinstance(art, Art) else "obj"


def digest(content: bytes) -> str:
    """Return a hash for an address.

    It is lower-case hex, since the game's cache drops punctuation and most disks ignore case.
    """
    return fingerprint(content)[:32]


def is_public(address: str) -> bool:
    """Say whether players anywhere could reach an address, going by its host's name alone."""
    host = (urlsplit(address).hostname or "").rstrip(".")
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_PRIVATE_ENDINGS)
