"""Cuts a large mail down to what can hold a reply, since the standard parser is slow on 10 MB."""

import re

_MOST_BYTES, _MOST_BYTES_A_PART = 600_000, 300_000
_MOST_LINES, _MOST_LINES_A_PART = 6000, 2500
# Parsing a part takes about as long as parsing this many lines.
_LINES_FOR_A_PART = 80
_FILE = re.compile(rb"(?im)^content-type:\s*(image|audio|video|application|font)/")
_BLANK_LINE = re.compile(rb"\n\r?\n")


def shortened(pieces: list[bytes]) -> bytes:
    """Join a mail that was split at each line beginning "--", less its files and long tails."""
    kept: list[bytes] = []
    bytes_left, lines_left = _MOST_BYTES, _MOST_LINES
    for piece in pieces:
        if kept and _FILE.search(head_of(piece[:2000])):
            continue
        if bytes_left <= 0 or lines_left <= 0:
            break
        kept.append(first_lines(piece, _MOST_LINES_A_PART, _MOST_BYTES_A_PART))
        bytes_left -= len(kept[-1])
        lines_left -= kept[-1].count(b"\n") + kept[-1].count(b"\r") // 2 + _LINES_FOR_A_PART
    return b"\n--".join(kept)


def head_of(data: bytes) -> bytes:
    """The header lines at the start of a mail or a part."""
    return _BLANK_LINE.split(data, maxsplit=1)[0]


def first_lines(data: bytes, most_lines: int, most_bytes: int) -> bytes:
    """The start of some bytes, cut at a line's end where there is one."""
    lines = data[:most_bytes].splitlines(keepends=True)
    is_cut_in_a_line = len(data) > most_bytes and len(lines) > 1
    return b"".join(lines[: min(most_lines, len(lines) - is_cut_in_a_line)])
