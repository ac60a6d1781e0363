"""A mail's headers and bodies, read so that no malformed one raises."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import getaddresses

import webencodings

from games.mail.parsing.new_text import DEFAULT_SITE_NAME, site_names
from games.mail.parsing.shortening import first_lines, head_of, shortened

MAX_PARTS, MAX_NESTING = 1000, 20
_LONGEST_HEADER, _LONGEST_HEAD, _MOST_HEADER_LINES = 8000, 200_000, 2000
_MOST_FLOWED_LINES = 2000
PLAIN, HTML = "text/plain", "text/html"
# A name, which apps do not always quote as they should, and one address in angle brackets.
_NAMED_ADDRESS = re.compile(r'("[^"]*"|[^<>]*?) ?<([^<>\s@]+@[^<>\s@]+)>( ?\([^()]*\))?')
_ID = re.compile(r"<([^<>\s]{1,250})>")
_ENCODED_WORD = r"=\?[\w*.:-]+\?[bBqQ]\?[ ->@-~]*\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?: ?{_ENCODED_WORD})*", re.ASCII)


class Unreadable(Exception):
    """The bytes are no mail that we can open."""


class Head:
    """Headers alone. The older parser is used, since the newer raises on many broken ones."""

    def __init__(self, raw: bytes) -> None:
        head = first_lines(head_of(raw[:_LONGEST_HEAD]), _MOST_HEADER_LINES, _LONGEST_HEAD)
        self._items = list(BytesHeaderParser().parsebytes(head).raw_items())

    def all(self, name: str) -> list[str]:
        found = (value for key, value in self._items if key.strip().lower() == name.lower())
        return [" ".join(storable(str(value)[:_LONGEST_HEADER]).split()) for value in found]

    def first(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def words(self, name: str) -> str:
        """A header with its encoded words decoded."""
        return _decoded(self.first(name))

    def ids(self, name: str) -> list[str]:
        """The message ids in a header, without their brackets."""
        return _ID.findall(" ".join(self.all(name)))

    @property
    def sender(self) -> tuple[str, str]:
        """The name and lower-case address in From; empty unless there is exactly one."""
        fields = [field[:1000] for field in self.all("From")[:2]]
        named = _NAMED_ADDRESS.fullmatch(fields[0]) if len(fields) == 1 else None
        found = []
        if named and not re.search(r'^[^"]*@.*,', named[1]):
            found = [(named[1].strip('"'), named[2])]
        else:
            with contextlib.suppress(RecursionError):
                found = [
                    (name, address) for name, address in getaddresses(fields) if "@" in address
                ]
        if len(found) != 1:
            return "", ""
        name = _decoded(found[0][0])
        return "" if "@" in name else name, found[0][1].lower()


class Mail(Head):
    """A whole mail. Raises `Unreadable`."""

    def __init__(self, raw: bytes, site_name: str = DEFAULT_SITE_NAME) -> None:
        super().__init__(raw)
        self.site_names = site_names(site_name, self.words("Subject"))
        # Counted in the bytes, since parsing a million parts would be the harm.
        pieces = raw.split(b"\n--", 2 * MAX_PARTS)
        if len(pieces) > 2 * MAX_PARTS:
            raise Unreadable
        try:
            self.root = message_from_bytes(shortened(pieces))
            self.parts = list(_own_parts(self.root, MAX_NESTING))
        except (RecursionError, MessageError, ValueError, LookupError) as error:
            raise Unreadable from error

    def texts(self, preferred: str) -> list[tuple[str, str]]:
        """The type and text of each part that an app would show, in order.

        A picture in the middle of a reply splits it into several. Of alternatives, the one that
        has the `preferred` type is taken.
        """
        return [(part.get_content_type(), _text(part)) for part in _shown(self.root, preferred)]


def same_address(one: str, other: str) -> bool:
    """Compare addresses, whether a domain is written as "bücher" or as "xn--bcher-kva"."""
    return in_unicode(one) == in_unicode(other)


def in_unicode(address: str) -> str:
    """Return an address in lower case, with no punycode in its domain."""
    name, _, domain = address.lower().rpartition("@")
    with contextlib.suppress(UnicodeError):
        domain = ".".join(
            label[4:].encode().decode("punycode") if label.startswith("xn--") else label
            for label in domain[:255].split(".")
        )
    return unicodedata.normalize("NFC", f"{name}@{domain}")


def storable(text: str) -> str:
    """Text with no null and no half character, which a database would refuse."""
    whole = re.sub("[\ud800-\udc7f\udd00-\udfff]", "\ufffd", text.replace("\x00", ""))
    return whole.encode(errors="surrogateescape").decode(errors="replace")


def _own_parts(part: Message, levels_left: int) -> Iterator[Message]:
    """Every part, but none inside an attached mail."""
    yield part
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        if levels_left == 0:
            raise Unreadable
        for inner in part.get_payload():
            if isinstance(inner, Message):
                yield from _own_parts(inner, levels_left - 1)


def _shown(part: Message, preferred: str) -> list[Message]:
    if part.get_content_disposition() == "attachment" or part.get_filename():
        return []
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        return [part] if part.get_content_type() in (PLAIN, HTML) else []
    inner = [_shown(one, preferred) for one in part.get_payload() if isinstance(one, Message)]
    if part.get_content_subtype() != "alternative":
        return [one for parts in inner for one in parts]
    offered = [parts for parts in inner if parts]
    wanted = (parts for parts in offered if parts[0].get_content_type() == preferred)
    return next(wanted, offered[0] if offered else [])


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    text = _decode(data, part.get_content_charset()) if isinstance(data, bytes) else ""
    if str(part.get_param("format", "")).lower() == "flowed":
        return _unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _decode(data: bytes, label: str | None) -> str:
    """Read bytes as a browser would under this charset label. The default is UTF-8."""
    text, _ = webencodings.decode(data, webencodings.lookup(label or "") or webencodings.UTF8)
    return storable(text)


def _unflowed(text: str, deletes_space: bool) -> str:
    """Join the lines that a sender broke, as RFC 3676 has it."""
    lines: list[str] = []
    open_at: int | None = None
    for line in text.splitlines()[:_MOST_FLOWED_LINES]:
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if depth == open_at and content != "-- ":
            lines[-1] = lines[-1][: -1 if deletes_space else None] + content
        else:
            lines.append(">" * depth + content)
        open_at = depth if content.endswith(" ") and content != "-- " else None
    return "\n".join(lines)


def _decoded(header: str) -> str:
    # `decode_header` would turn letters that were sent as they are into escapes.
    def decode_run(run: re.Match[str]) -> str:
        with contextlib.suppress(MessageError):
            pieces = decode_header(run[0])
            return "".join(_decode(data, (label or "").partition("*")[0]) for data, label in pieces)
        return run[0]

    return " ".join(_ENCODED_WORDS.sub(decode_run, header).split())
