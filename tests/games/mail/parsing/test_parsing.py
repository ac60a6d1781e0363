"""What is read from a reply to a real notice, whichever app wrote it and however it was typed."""

from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.mail.inbound.apply_reply import context_for
from games.mail.inbound.commands import commands_for
from games.mail.inbound.incoming_reply import IncomingReply
from games.mail.models import Ticket
from games.mail.parsing.mime import Mail, Unreadable
from games.mail.parsing.reply import read_reply, read_text
from games.notices.recipient import Recipient
from tests.games.mail.clients import CLIENTS


def vocabulary_of(letter):
    ticket = Ticket.objects.get(token=letter.token)
    visit = IncomingReply(ticket, Recipient.of(ticket.thread.match_id, letter.to))
    return context_for(visit, commands_for(visit))


@pytest.fixture
def read(hunt):
    vocabulary = vocabulary_of(hunt.notice)

    def read(message):
        raw = message if isinstance(message, bytes) else message.as_bytes()
        return read_reply(Mail(raw), vocabulary)

    return read


def asked(reply):
    return reply.problem or [*reply.moves, *(f"{name}:{words}" for name, words in reply.commands)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move e5", ["move e5"]),
        ("Move E5\nharpoon\nend", ["move e5", "harpoon", "end"]),
        ("Hello!\n\nMove e5, end.\n\nLove, Gran", ["move e5", "end"]),
        ("board", ["board:"]),
        ("", []),
        ("Thanks, dear", []),
    ],
)
def test_every_app_gives_what_was_typed_and_nothing_else(hunt, read, typed, meant):
    got = {name: asked(read(client(hunt.notice, typed))) for name, client in CLIENTS.items()}

    assert got == dict.fromkeys(CLIENTS, meant)


def test_every_app_can_choose_by_number(hunt, read):
    got = {name: asked(read(client(hunt.notice, "2"))) for name, client in CLIENTS.items()}

    assert got == {name: [hunt.notice.choices[1]] for name in CLIENTS}


TYPED = {
    "Move E5, harpoon, end.": ["move e5", "harpoon", "end"],
    "move e5. Harpoon. End": ["move e5", "harpoon", "end"],
    "move e5; Rope Harpoon then end my turn": ["move e5", "rope", "end"],
    "  MOVE\u00a0 e5\uff0cend\u200b ": ["move e5", "end"],
    "\u201cmove e5\u201d, \u2018end\u2019": ["move e5", "end"],
    "\ufeffdiscard first\u2013aid\ufffc": ["discard first-aid"],
    "row to e5 and end please": ["move e5", "end"],
    "1. move f4\n2) end": ["move f4", "end"],
    "Good move!\nI choose 1": ["move f3"],
    "move e5, End your turn \U0001f60a, Edna": ["move e5", "end"],
    "I am on holiday.\nBack Jan. 1.": [],
    "Gran\nApt. 4": [],
    "Help?": ["help:"],
    "say Was that wise?": ["say:Was that wise?"],
    f"{'Hello there ' * 6}\n1\nend": ["move f3", "end"],
    f"say {'well done ' * 7}\nmove f5, end": ["move f5", "end", f"say:{'well done ' * 7}".strip()],
    f"say {'well done ' * 6}in the\nend": [f"say:{'well done ' * 6}in the end"],
    "Happy 2027!\nmove e5": ["move e5"],
    "move e5\nsay See you at 10:30 on 4 May 2027": [
        "move e5",
        "say:See you at 10:30 on 4 May 2027",
    ],
    "quiet 22:00-07:30": ["quiet:22:00-07:30"],
    "Hi Spyhop, move e5": ["move e5"],
    "move e5\n\nend\nBen": ["move e5", "end"],
    "move e5\nWhat a nice day.\nend": ["move e5"],
    "move e5\n-- \nend": ["move e5"],
    "move e5, end\nsay Well, that; was close. End of story": [
        *("move e5", "end"),
        "say:Well, that; was close. End of story",
    ],
    "Time zone New York\naway 7": ["timezone:New York", "away:7"],
    "Move e5, end\n\nMose": ["move e5", "end"],
}


def test_what_people_type_reads_as_clean_input_does(hunt, read):
    assert {typed: asked(read(hunt.notice.reply(typed))) for typed in TYPED} == TYPED


SLIPS = {
    "move e5\nharpon\nend": 'Did you mean "harpoon"?',
    "mvoe e5\nend": 'Did you mean "move e5"?',
    "move e5, harpoon, edn": 'Did you mean "end"?',
    "e5\nend": 'Did you mean "move e5"?',
    "I would like to go to e5\nend": "is not a move",
    "Fire harpoon, end": "is not a move",
    "Throw the rope\nend": "is not a move",
    "Let us have 1\nend": "is not a move",
    "Harpoon? What is that": "That is a question.",
    "move e5, 2?": "That is a question.",
    "move z99, end": "Name a space",
    "99": "There is no choice 99",
    "hlep": 'Did you mean "help"?',
    "end\n" * 51: "50 moves",
}


def test_it_is_noted_where_reading_stopped_short_of_more_moves(hunt, read):
    unread = {
        "move e5. Throw the rope. End.": "Throw the rope. End.",
        "move e5\nWhat a day\nend": "What a day",
        "move e5\nSent from my phone": "",
    }

    assert {typed: read(hunt.notice.reply(typed)).unread for typed in unread} == unread


def test_a_near_miss_refuses_the_whole_list(hunt, read):
    problems = {typed: read(hunt.notice.reply(typed)).problem for typed in SLIPS}

    assert {typed: got for typed, got in problems.items() if SLIPS[typed] not in got} == {}


def test_flowed_lines_are_joined_first(read):
    head = b"Content-Type: text/plain; format=flowed; delsp=yes\r\n\r\n"

    assert asked(read(head + b"move e5, har \r\npoon, end\r\n")) == ["move e5", "harpoon", "end"]


def test_an_attached_mail_or_file_is_never_read(hunt, read):
    message = hunt.notice.reply_with("\n")
    message.add_attachment(hunt.notice.reply("end"))
    message.add_attachment("end", filename="moves.txt")

    assert asked(read(message)) == []


def test_nesting_and_parts_are_limited():
    deep = EmailMessage()
    for _ in range(22):
        outer = EmailMessage()
        outer.make_mixed()
        outer.attach(deep)
        deep = outer
    wide = b"Content-Type: multipart/mixed; boundary=b\r\n\r\n" + b"--b\r\n\r\nend\r\n" * 2001

    for raw in (deep.as_bytes(), wide):
        with pytest.raises(Unreadable):
            Mail(raw)


def test_no_line_of_our_own_mail_asks_for_anything(post, hunt, ana):
    ana.post(f"matches/{hunt.match.id}/talk/", {"text": "end"}, 201)
    ana.create(["gran@example.org", "bot:casual"])
    invitation = post.one()
    letters = [hunt.notice, invitation, post.answer(invitation, "join")]
    letters += [post.answer(hunt.notice, typed) for typed in ("help\nrules", "resign", "mvoe e5")]

    for letter in letters:
        words = vocabulary_of(letter)
        # Without the marker, which is the first guard.
        lines = letter.text.replace("[Spyhop]", "").splitlines()[1:]
        assert [line for line in lines if not read_text(line, words).is_empty] == []


def test_no_damage_to_a_reply_makes_reading_it_raise(hunt, read):
    raw = CLIENTS["gmail_web"](hunt.notice, "move e5").as_bytes()
    scraps = st.sampled_from([b"\x00", b"\xff\xfe", b"\r\n", b"=?x?q?=", b'"', b"<![", b";", b"*="])

    @settings(max_examples=150)
    @given(st.lists(st.tuples(st.integers(0, 900), scraps | st.binary(max_size=6)), max_size=6))
    def check(damages):
        damaged = raw
        for place, scrap in damages:
            damaged = damaged[:place] + scrap + damaged[place + 1 :]
        assert "end" not in read(damaged).moves

    check()
