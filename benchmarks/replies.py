"""The CPU time to read one reply of the largest allowed size: python -m benchmarks.replies"""

import os
import re
import statistics
import tempfile
import time
from base64 import encodebytes
from dataclasses import replace

from games.mail.parsing.passage import MOST_WORDS

RUNS, LIMIT_MS = 5, 100
HEAD = b"From: Ana <ana@example.org>\r\n"
PLAIN, HTML = (HEAD + b"Content-Type: text/%s\r\n\r\n" % kind for kind in (b"plain", b"html"))
MIXED = HEAD + b"Content-Type: multipart/mixed; boundary=b\r\n\r\n"


def part(kind, body):
    return b"--b\r\nContent-Type: %s\r\n\r\n%s\r\n" % (kind, body)


def shapes(size):
    """Mails by name. Each is its opening, and then one piece repeated up to the size."""

    def filled(opening, piece):
        return (opening + piece * (size // len(piece)))[:size]

    def twice(line, copies):
        """Text that is read above and below a quote, and again as HTML."""
        text = line * (MOST_WORDS // len(re.findall(rb"\w+|\S", line)) // copies)
        html = b"%s<blockquote>old</blockquote>%s" % (text, text)
        parts = part(b"text/plain", b"%s\n> old\n\n%s" % (text, text))
        parts += part(b"text/html", html.replace(b"\n", b"<br>"))
        return filled(MIXED.replace(b"mixed", b"alternative") + parts + b"--b--\r\n", b"x\n")

    move = b"Row to e5 and harpoon.\r\n"
    photo = MIXED + part(b"text/plain", move) + b"--b\r\nContent-Type: image/jpeg\r\n\r\n"
    flowed = HEAD + b"Content-Type: text/plain; format=flowed\r\n\r\n"
    yield "a move and a photo", filled(photo, encodebytes(bytes(57)))
    yield "a long quote", filled(PLAIN + move, b"> [1] Row to e5\r\n")
    yield "quotes and text by turns", filled(PLAIN, b"> old\n\nrow closer\n")
    yield "empty lines", filled(PLAIN, b"\n")
    yield "carriage returns", filled(PLAIN, b"\r")
    yield "flowed lines", filled(flowed, b"a \r\n")
    yield "headers", filled(HEAD, b"X-A: b\r\n")
    yield "one folded header", filled(b"From: a", b"\r\n (a@b, ")
    yield "990 parts", filled(MIXED + part(b"text/html", move) * 990, b"x" * 70 + b"\n")
    for piece in (b"a", b"1 ", b"1.", b"a@", b"e5 ", b"-", b"\xef\xb7\xba"):
        yield f"one line of {piece!r}", filled(PLAIN, piece)
    for piece in (b"<b>", b"<", b"<a b='", b"<!--", b"&amp;", b"<a " + b"b=c " * 50 + b">"):
        yield f"HTML of {piece[:8]!r}", filled(HTML, piece)
    lines = (b"e5, ", b"1 ", b"harpon sprnt, ", b"zzzzzzzq xxqxxqxq jqjqjqj.\n", b"no, d4. ")
    lines += (b"Attack. Flee. Stay. Help.\n",)
    lines += (
        b"go left then rope then smash. " + b"so it is. " * 5,
        b"Bo is, " * 20 + b"row closer, throw.\n",
    )
    for line in (
        *lines,
        b"row closer then go left then rope, " + b"well " * 90,
        b"a, " * 22 + b"\n",
    ):
        # The longest text that is read, and then two that are read together.
        yield f"long passages of {line[:20]!r}", twice(line, 1)
        yield f"half passages of {line[:20]!r}", twice(line, 2)


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    import django
    from django.conf import settings

    django.setup()
    from games.mail.inbound.commands import command_words
    from games.mail.parsing.automatic import is_automatic
    from games.mail.parsing.context import ReplyContext
    from games.mail.parsing.mime import Mail
    from games.mail.parsing.reply import read_reply
    from tests.games.mail.parsing.scenes import scene

    decision = scene("labelled boat-aid")
    commands = command_words(decision.title)

    def milliseconds(raw):
        began = time.process_time()
        mail = Mail(raw)
        is_automatic(mail, None)
        # A copy, so that the words and the labels are worked out anew, as for a real reply.
        read_reply(mail, ReplyContext(commands, replace(decision), ["ana"]))
        return (time.process_time() - began) * 1000

    short = PLAIN + b"Row to e5 and throw the harpoon, then I'm done. Love, Gran"
    print(
        f"The first reply in a process, which builds the word lists: {milliseconds(short):.0f} ms"
    )
    print(f"A short reply: {statistics.median(milliseconds(short) for _ in range(RUNS)):.1f} ms")
    worst = 0
    for name, raw in shapes(settings.MAX_MAIL_BYTES):
        median = statistics.median(milliseconds(raw) for _ in range(RUNS))
        worst = max(worst, median)
        print(f"{median:6.1f} ms  {name}")
    print(f"The slowest shape: {worst:.0f} ms of CPU, the median of {RUNS} runs.")
    raise SystemExit(worst >= LIMIT_MS)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPYHOP_HOME"] = home
        main()
