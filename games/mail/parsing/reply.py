"""Reading the moves and commands in a reply."""

from games.mail.parsing import html_text, new_text
from games.mail.parsing.lines import LineReader
from games.mail.parsing.mime import Mail
from games.mail.parsing.vocabulary import Reply, Vocabulary

_MOST_PASSAGES = 20


def read_reply(mail: Mail, vocabulary: Vocabulary) -> Reply:
    """Read the plain part, and the HTML if that fails: some clients glue plain lines together."""
    plain = read_text(mail.body("text/plain"), vocabulary)
    if (plain.is_empty or plain.problem) and (html := mail.body("text/html")):
        other = read_text(html_text.text_of(html), vocabulary)
        if plain.is_empty or not (other.is_empty or other.problem):
            return plain if other.is_empty and plain.greeting else other
    return plain


def read_text(body: str, vocabulary: Vocabulary) -> Reply:
    """Read the first stretch of new text that asks for anything."""
    stretches = new_text.passages(
        body,
        lambda line: LineReader(vocabulary).opens_item(line),
        lambda before, line: _stands_alone(before, line, vocabulary),
    )
    replies = []
    for _, lines in zip(range(_MOST_PASSAGES), stretches, strict=False):
        replies.append(LineReader(vocabulary).read(lines))
        if not replies[-1].is_empty:
            return replies[-1]
    return next((reply for reply in replies if reply.greeting), replies[0])


def _stands_alone(before: str, line: str, vocabulary: Vocabulary) -> bool:
    """Say whether a line below a long one is moves, and not its tail. One word could be either."""
    own = LineReader(vocabulary).read([line])
    is_whole = not (own.is_empty or own.problem or own.greeting or own.unread)
    return (
        is_whole
        and (" " in line or line.isdecimal())
        and not LineReader(vocabulary).read([before]).typed
    )
