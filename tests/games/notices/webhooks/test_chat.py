"""Messages for Discord, Slack and ntfy."""

import re
from datetime import time

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from accounts.players import update
from games.notices.webhooks import chat
from games.notices.webhooks.models import CHAT_FORMATS
from tests.passing_time import HOUR

NASTY = "@everyone <@1> <!channel> <#2> [a](https://x.test) *b* _c_ ~d~ `e` ||f|| &amp;\n# g\\"
LINK = "https://club.test/tournaments/7/"


def bodies(format, title, lines):
    messages = chat.split(format, title, lines, LINK)
    return [chat.request_for(format, "https://chat.test/topic", one)[1] for one in messages]


def test_a_person_is_told_after_the_delay_and_quiet_hours(receiver, new_hunt, ana, settings):
    receiver.register(ana, "ntfy")
    match = new_hunt(ana.player)
    assert receiver.bodies(119) == []
    assert receiver.bodies(1) == [
        {
            "topic": "a-path-that-is-secret",
            "title": "Your turn in White Whale (for ana)",
            "message": "With ben and Random bot.",
            "click": f"{settings.PUBLIC_URL}/matches/{match.id}/",
        }
    ]

    update(ana.player, quiet_from=time(11), quiet_until=time(14))
    new_hunt(ana.player)
    assert (len(receiver.bodies(HOUR)), len(receiver.bodies(HOUR))) == (0, 1)


@pytest.mark.parametrize(
    ("format", "url", "posted_to"),
    [
        ("discord", "https://c.test/a?thread_id=5", "https://c.test/a?thread_id=5&wait=true"),
        ("ntfy", "https://c.test/ntfy/topic/?auth=x", "https://c.test/ntfy/?auth=x"),
    ],
)
def test_the_address_is_the_one_that_the_service_wants(format, url, posted_to):
    assert chat.request_for(format, url, chat.ChatMessage("Hi", (), LINK))[0] == posted_to


def test_discord_gets_no_mention_or_markup_from_a_player():
    [body] = bodies("discord", NASTY, [NASTY])

    title, line, link = body["content"].split("\n")
    assert (title, link, body["allowed_mentions"]) == (f"**{line}**", LINK, {"parse": []})
    assert re.fullmatch(r"[a-z0-9 ]*", re.sub(r"\\\W|\\_", "", line))
    assert re.sub(r"\\(.)", r"\1", line) == NASTY.replace("\n", " ")


def test_slack_gets_no_mention_or_markup_from_a_player():
    [body] = bodies("slack", NASTY, [NASTY])

    words, link = (block["text"] for block in body["blocks"])
    assert (words["type"], words["emoji"], body["mrkdwn"]) == ("plain_text", False, False)
    assert link == {"type": "mrkdwn", "text": f"<{LINK}>"}
    assert not {"<", ">"} & set(words["text"] + body["text"])
    assert words["text"].count("&lt;!channel&gt;") == words["text"].count("&amp;amp;") == 2


WORST = st.builds(lambda one, count: one * count, st.sampled_from('a&*🐳é"'), st.integers(1, 900))


@pytest.mark.parametrize("format", CHAT_FORMATS)
@settings(max_examples=15)
@given(WORST, st.lists(WORST, min_size=1, max_size=12))
@example("&" * 900, ["&" * 900] * 3)
@example("🐳" * 900, ["🐳" * 900] * 9)
def test_every_message_fits_its_service_and_no_line_is_lost(format, title, lines):
    made = bodies(format, title, lines)

    if format == "ntfy":
        texts, framing = [one["message"] for one in made], 0
        assert max(len(text.encode()) for text in texts) <= 4096
    else:
        is_discord = format == "discord"
        texts = [one["content"] if is_discord else one["blocks"][0]["text"]["text"] for one in made]
        most, framing = (2000, 2) if is_discord else (3000, 1)
        assert max(len(text.encode("utf-16-le")) // 2 for text in texts) <= most
    assert sum(len(text.split("\n")) - framing for text in texts) == len(lines)
