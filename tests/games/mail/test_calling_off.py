"""Requests to call a match off, and the answers to them, are no reason to write to anyone."""

import pytest

from tests.passing_time import HOUR

pytestmark = pytest.mark.usefixtures("brief_ticks")


def test_asking_and_declining_send_no_mail_and_the_last_notice_can_still_be_answered(
    post, hunt, ana, ben
):
    for answerer, answer in ((ana, "withdraw"), (ben, "decline"), (ben, "decline")):
        ana.act(hunt.match, "cancel")
        assert post.collect(HOUR) == []
        answerer.act(hunt.match, f"cancel/{answer}")
        assert post.collect(HOUR) == []

    post.deliver(hunt.notice.reply("move e5"))
    post.collect()

    assert hunt.played()[0] == "move e5"
