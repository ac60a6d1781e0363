"""Where a save's pictures are kept, and whether other players can reach them there."""

import ipaddress
from typing import Protocol
from urllib.parse import urlsplit

from exports.rasterize import texture
from games.engine.contract.chance import fingerprint
from games.engine.scenes.scene import Art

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
    """Pictures by address. Each address is `base`, a slash and the hash of the PNG."""

    base: str

    def address(self, art: Art) -> str:
        """Draw and keep a picture if it is new, and say where it is."""

    def fetch(self, address: str) -> bytes:
        """The PNG at one of this album's addresses."""


class LocalPictureStore:
    """Pictures kept in memory, for someone with no server to pack or to host."""

    def __init__(self, base: str = NOWHERE) -> None:
        self.base = base
        self._addresses: dict[Art, str] = {}
        self._pictures: dict[str, bytes] = {}

    def address(self, art: Art) -> str:
        if art not in self._addresses:
            drawn = texture(art)
            self._addresses[art] = f"{self.base}/{digest(drawn)}.png"
            self._pictures[self._addresses[art]] = drawn
        return self._addresses[art]

    def fetch(self, address: str) -> bytes:
        return self._pictures[address]


def digest(content: bytes) -> str:
    """Lower-case hex, since the game's cache drops punctuation and most disks ignore case."""
    return fingerprint(content)[:32]


def is_public(address: str) -> bool:
    """Say whether players anywhere could reach an address, going by its host's name alone."""
    host = (urlsplit(address).hostname or "").rstrip(".")
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_PRIVATE_ENDINGS)
