"""Mail from a site with a name of its own, and replies to mail that bore an earlier name."""

import pytest

from games.mail.models import Thread
from tests.games.mail.letters import fresh


def with_bare_quote(letter, typed, **headers):
    """A reply in which only the marker tells where the old text begins."""
    return letter.reply_with(f"{typed}\n\n{letter.text.splitlines()[0]}\nresign\n", **headers)


def test_mail_bears_the_name_even_in_a_thread_that_an_earlier_release_began(post, hunt, settings):
    Thread.objects.update(subject="[Spyhop] White Whale")
    settings.SPYHOP_SITE_NAME = "Bo & Cy's Club"

    answer = post.answer(hunt.notice, "board")

    assert answer["Subject"] == "[Bo & Cy's Club] White Whale"
    assert answer.text.startswith("[Bo & Cy's Club] ")
    assert "<title>Bo &amp; Cy&#x27;s Club</title>" in answer.html
    assert "Spyhop" not in answer.text + answer.html


@pytest.mark.parametrize(
    ("then", "now", "subject"),
    [
        ("Whale Club", "Whale Club", "my move"),
        ("Spyhop", "Whale Club", "my move"),
        ("Harpoon Club", "Whale Club", "Re: [Harpoon Club] White Whale"),
        ("Harpoon Club", "Spyhop", "[External] AW: [Spam] Re: [Harpoon Club] White Whale"),
    ],
)
def test_a_reply_is_read_up_to_the_name_that_its_mail_bore(
    post, new_hunt, settings, then, now, subject
):
    settings.SPYHOP_SITE_NAME = then
    hunt = new_hunt()
    settings.SPYHOP_SITE_NAME = now

    [receipt] = post.send(with_bare_quote(hunt.notice, f"Hi {then}, move f5", Subject=subject))

    assert hunt.played() == ["move f5"]
    assert "resign" not in receipt.text


def test_a_fresh_mail_may_greet_the_site_and_bear_a_mail_servers_tag(post, ana, settings):
    settings.SPYHOP_SITE_NAME = "Whale Club"

    [answer] = post.send(
        fresh(ana.player.email, "[External] Hello", "[External]\nDear Whale Club, help")
    )

    assert answer.text.startswith("[Whale Club] This is what you can do by mail.")
