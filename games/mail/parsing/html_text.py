"""An HTML body as lines, with what it quotes marked as a plain body would mark it."""

import re
from html.parser import HTMLParser

_UNSEEN = {"head", "style", "script", "title"}
_BREAKS = {
    "br",
    "div",
    "p",
    "li",
    "tr",
    "td",
    "pre",
    "table",
    "blockquote",
    "h1",
    "h2",
    "h3",
    "body",
}
# Where clients that use no blockquote begin the old text, or a signature. They add prefixes.
_END_OF_NEW_TEXT = re.compile(
    r"appendonsend|divrplyfwdmsg|reference-message|yahoo.quoted|signature|border-top: ?solid"
)
# The parser is slow, so it is given only so much.
_MOST_LETTERS, _MOST_TAGS = 100_000, 1500
_UNSHOWN = re.compile(r"data:[\w/+.-]+;base64,[\w+/=\s]+")


def text_of(html: str) -> str:
    """The text of some HTML. If its new text has a marked end, a "--" line stands there."""
    html = _UNSHOWN.sub("", html)[:_MOST_LETTERS]
    extractor = _TextExtractor()
    try:
        extractor.feed("<".join(html.split("<", _MOST_TAGS)[:_MOST_TAGS]) + "<br>")
    # The parser asserts on some malformed declarations. What it had read by then stands.
    except (_EndOfNewText, AssertionError):
        extractor.lines.append("--")
    return "\n".join(line.strip() for line in extractor.lines)


class _EndOfNewText(Exception):
    """Nothing below here is new."""


class _TextExtractor(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self._depth = dict.fromkeys([*_UNSEEN, "blockquote", "pre"], 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        marks = " ".join(value or "" for name, value in attrs if name in ("id", "class", "style"))
        if (tag == "hr" or _END_OF_NEW_TEXT.search(marks.lower())) and not self._depth[
            "blockquote"
        ]:
            raise _EndOfNewText
        if tag == "body":
            self._depth["head"] = 0
        if tag in self._depth:
            self._depth[tag] += 1
        self._break(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._depth.get(tag):
            self._depth[tag] -= 1
        if tag != "br":
            self._break(tag)
        # So that what follows is not taken for the tail of a wrapped line.
        if tag == "blockquote":
            self.lines.append("")

    def handle_data(self, data: str) -> None:
        if any(self._depth[tag] for tag in _UNSEEN):
            return
        for number, piece in enumerate(data.split("\n") if self._depth["pre"] else [data]):
            if number:
                self.lines.append("")
            if self._depth["blockquote"] and not self.lines[-1].strip() and piece.strip():
                self.lines[-1] = "> "
            self.lines[-1] += re.sub(r"[ \t\r\n]+", " ", piece)

    def _break(self, tag: str) -> None:
        if tag == "br" or (tag in _BREAKS and self.lines[-1].strip(" ")):
            self.lines.append("")
