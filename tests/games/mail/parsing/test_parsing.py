"""What is read from a reply to a real notice, whichever app wrote it and however it was typed."""

from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.mail.inbound.apply_reply import context_for
from games.mail.inbound.commands import commands_for
from games.mail.inbound.incoming_reply import IncomingReply
from games.mail.models import ReplyToken
from games.mail.parsing.mime import Mail, Unreadable
from games.mail.parsing.reply import read_reply, read_text
from games.notices.recipient import Recipient
from tests.games.mail.clients import CLIENTS

pytestmark = pytest.mark.any_database


def context_of(letter):
    reply_token = ReplyToken.objects.get(token=letter.token)
    incoming = IncomingReply(reply_token, Recipient.of(reply_token.thread.match_id, letter.to))
    return context_for(incoming, commands_for(incoming))


@pytest.fixture
def read(hunt):
    # Fixed here, so that no change to the choices that a notice offers changes these tests.
    ReplyToken.objects.filter(token=hunt.notice.token).update(choices=["move f3", "move f4"])
    context = context_of(hunt.notice)

    def read(message):
        raw = message if isinstance(message, bytes) else message.as_bytes()
        return read_reply(Mail(raw), context)

    return read


def asked(reply):
    return reply.problem or [*reply.moves, *(f"{name}:{words}" for name, words in reply.commands)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move e5", ["move e5"]),
        ("Move F4\nharpoon\nend", ["move f4", "harpoon", "end"]),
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

    assert got == {name: ["move f4"] for name in CLIENTS}


TYPED = {
    "Move F4, harpoon, end.": ["move f4", "harpoon", "end"],
    "move f4. Harpoon. End": ["move f4", "harpoon", "end"],
    "move f4; Rope Harpoon then end my turn": ["move f4", "rope", "end"],
    "  MOVE\u00a0 e5\uff0cend\u200b ": ["move e5", "end"],
    "\u201cmove e5\u201d, \u2018end\u2019": ["move e5", "end"],
    "\ufeffdiscard rope\u2013harpoon\ufffc": ["discard rope"],
    "row to e5 and end please": ["move e5", "end"],
    "1. move f4\n2) end": ["move f4", "end"],
    "Good move!\nI choose 1": ["move f3"],
    "move e5, End your turn \U0001f60a, Edna": ["move e5", "end"],
    "Hi Ana:\nMy move:\nmove e5": ["move e5"],
    "Note: I was away\nMove: f4\nThen: harpoon": ["move f4", "harpoon"],
    "Write to me at ben@example.org from now on.\nmove e5": ["move e5"],
    "move e5\n\nBen\nTeam Leader, Customer Care": ["move e5"],
    "move e5\nTeam Lead | Support": ["move e5"],
    "move e5\n\nSay it with flowers": ["move e5"],
    "move e5\n\nSay that was close": ["move e5", "say:that was close"],
    "move e5\nKind regards\nUnsubscribe\nHelp us to save paper": ["move e5"],
    "Say hello to our winter offers!": [],
    "--Ben\nend": [],
    "\u2014 Ben\n1": [],
    "Dodge always ask\nahead cancel": ["dodge:always ask", "ahead:cancel"],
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
    "move e5\nWhat a nice day.\nend": ["move e5", "end"],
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
    "move f4\nharpon\nend": ('"harpon"', [("move f4", "harpoon", "end")]),
    "mvoe e5\nend": ('"mvoe e5"', [("move e5", "end")]),
    "move e5, 2?": ("reads as a question", [("move e5", "move f4")]),
    "Back Jan. 1.": ("not sure", [("move f3",)]),
    "move e5, harpoon, end": ("is 4 away", [("move e5",)]),
    "move z99, end": ("Name a space", []),
    "99": ("There is no choice 99", []),
    "hlep": ('Did you mean "help"?', []),
    "end\n" * 51: ("50 moves", []),
    "move e5\n" + "Such weather we are having. " * 120: ("too long", [("move e5",)]),
}


def test_a_near_miss_plays_nothing_and_says_why(hunt, read):
    for typed, (why, readings) in SLIPS.items():
        reply = read(hunt.notice.reply(typed))

        assert (reply.moves, reply.readings) == ([], readings), typed
        assert why in reply.problem, typed


def test_a_turn_that_goes_on_below_the_quote_is_not_half_played(hunt, read):
    split = read(hunt.notice.reply_with("move f4\n\n> Your choices\n\nharpoon, end\n"))
    footed = read(hunt.notice.reply_with("move f4\n\n> Your choices\n\nScanned for viruses\n"))

    assert (split.moves, split.readings) == ([], [("move f4", "harpoon", "end")])
    assert footed.moves == ["move f4"]


@pytest.mark.parametrize("kinds", [("plain", "plain"), ("html", "html"), ("plain", "html")])
def test_text_on_both_sides_of_a_picture_is_one_reply(read, kinds):
    message = EmailMessage()
    message.set_content("Look who is helping! Row to f4", kinds[0])
    message.add_attachment(b"GIF89a" * 90_000, "image", "gif", disposition="inline")
    message.add_attachment("Then harpoon.", kinds[1], disposition="inline")

    assert asked(read(message)) == ["move f4", "harpoon"]


def test_flowed_lines_are_joined_first(read):
    head = b"Content-Type: text/plain; format=flowed; delsp=yes\r\n\r\n"

    assert asked(read(head + b"move f4, har \r\npoon, end\r\n")) == ["move f4", "harpoon", "end"]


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
    answered = ("help\nrules", "resign", "mvoe e5", "e5 or f5", "move f4, harpoon")
    letters += [post.answer(hunt.notice, typed) for typed in answered]

    for letter in letters:
        context = context_of(letter)
        # Without the marker, which is the first guard.
        lines = letter.text.replace("[Spyhop]", "").splitlines()[1:]
        replies = {line: read_text(line, context) for line in lines}
        assert [line for line, reply in replies.items() if reply.moves or reply.commands] == []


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
