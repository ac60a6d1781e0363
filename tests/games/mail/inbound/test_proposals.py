"""What is proposed when a reply is unclear, and what then plays it."""

from games.mail.inbound.handling import handle_waiting
from games.mail.models import ReplyToken

UNCLEAR = "Scuttle on to f4 and harpon him"


def test_yes_plays_what_was_proposed(post, hunt):
    question = post.answer(hunt.notice, UNCLEAR)
    assert hunt.played() == []
    assert 'Did you mean "move f4, harpoon"? Row to f4' in question.text

    post.answer(question, "Yes please, dear.\n\nLove, Gran")

    assert hunt.played() == ["move f4", "harpoon"]


def test_yes_counts_only_in_reply_to_the_proposal_and_for_that_decision(post, hunt, ben):
    question = post.answer(hunt.notice, UNCLEAR)
    post.answer(hunt.notice, "yes")
    post.answer(post.answer(question, "board"), "yes")
    ben.move(hunt.match, "move f5")

    assert "the match has moved on" in post.answer(question, "yes").text
    assert hunt.played() == ["move f5"]


def test_a_proposal_is_dropped_if_the_match_moves_on_before_it_is_sent(post, hunt, ben):
    post.deliver(hunt.notice.reply(UNCLEAR))
    handle_waiting()
    ben.move(hunt.match, "move f5")
    question = next(letter for letter in post.collect() if "Did you mean" in letter.text)

    post.answer(question, "yes")

    assert hunt.played() == ["move f5"]


def test_the_numbers_of_a_notice_still_hold_beside_a_proposal(post, hunt):
    post.answer(post.answer(hunt.notice, UNCLEAR), "3")

    assert ", ".join(hunt.played()) == hunt.notice.choices[2]


def test_several_readings_are_numbered_and_yes_picks_none(post, hunt):
    question = post.answer(hunt.notice, "Row to f4, throw and end")
    assert question.choices == ["move f4, harpoon, end", "move f4, rope, end"]
    post.answer(question, "yes")
    assert hunt.played() == []

    post.answer(question, "The second one")

    assert hunt.played() == ["move f4", "rope", "end"]


def test_a_reply_token_may_hold_one_move_or_several_for_a_number(post, hunt):
    ReplyToken.objects.update(choices=["move f7", ["move f4", "harpoon"]])

    post.answer(hunt.notice, "2, then end")

    assert hunt.played() == ["move f4", "harpoon", "end"]


def test_a_proposal_that_is_accepted_does_not_count_against_the_cap(post, new_hunt, monkeypatch):
    monkeypatch.setattr("games.mail.inbound.answering.CORRECTIONS_A_DAY", 2)
    for _ in range(3):
        hunt = new_hunt()
        post.answer(post.answer(hunt.notice, UNCLEAR), "yes")
    hunt = new_hunt()

    assert [len(post.send(hunt.notice.reply(UNCLEAR))) for _ in range(3)] == [1, 1, 0]
