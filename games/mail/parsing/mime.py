"""A mail's headers and bodies, read so that no malformed one raises."""

import contextlib
import re
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import getaddresses

import webencodings

MAX_PARTS, MAX_NESTING = 1000, 20
_LONGEST_HEADER, _LONGEST_HEAD = 8000, 200_000
_LONGEST_BODY = {"text/plain": 200_000, "text/html": 500_000}
_ID = re.compile(r"<([^<>\s]{1,250})>")
_ENCODED_WORD = r"=\?[\w*.:-]+\?[bBqQ]\?[ ->@-~]*\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?: ?{_ENCODED_WORD})*", re.ASCII)


class Unreadable(Exception):
    """The bytes are no mail that we can open."""


class Head:
    """Headers alone. The older parser is used, since the newer raises on many broken ones."""

    def __init__(self, raw: bytes) -> None:
        self._items = list(BytesHeaderParser().parsebytes(raw[:_LONGEST_HEAD]).raw_items())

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
        with contextlib.suppress(RecursionError):
            found = [(n, a) for n, a in getaddresses(self.all("From")) if "@" in a]
            if len(found) == 1:
                return _decoded(found[0][0]), found[0][1].lower()
        return "", ""


class Mail(Head):
    """A whole mail. Raises `Unreadable`."""

    def __init__(self, raw: bytes) -> None:
        super().__init__(raw)
        # Counted in the bytes, since parsing a million parts would be the harm.
        if len(re.findall(rb"(?m)^--\S", raw)) > 2 * MAX_PARTS:
            raise Unreadable
        try:
            self.root = message_from_bytes(raw)
            self.parts = list(_own_parts(self.root, MAX_NESTING))
        except (RecursionError, MessageError, ValueError, LookupError) as error:
            raise Unreadable from error

    def body(self, kind: str) -> str:
        """The first `text/plain` or `text/html` that is not attached; empty if there is none."""
        for part in self.parts:
            if part.get_content_type() == kind and part.get_content_disposition() != "attachment":
                text = _text(part, _LONGEST_BODY[kind])
                if str(part.get_param("format", "")).lower() == "flowed":
                    return _unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
                return text
        return ""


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


def _text(part: Message, longest: int) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    # Cut at a line's end where there is one, so that no character is split.
    data = data[:longest].rpartition(b"\n")[0] or data[:longest] if data[longest:] else data
    return _decode(data, part.get_content_charset())


def _decode(data: bytes, label: str | None) -> str:
    """Read bytes as a browser would under this charset label. The default is UTF-8."""
    text, _ = webencodings.decode(data, webencodings.lookup(label or "") or webencodings.UTF8)
    return storable(text)


def _unflowed(text: str, deletes_space: bool) -> str:
    """Join the lines that a sender broke, as RFC 3676 has it."""
    lines: list[str] = []
    open_at: int | None = None
    for line in text.splitlines():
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
