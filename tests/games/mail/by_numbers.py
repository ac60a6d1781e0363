"""Whole matches played by mail, by people who reply with nothing but numbers."""

from collections import Counter

from games.mail.models import Letter
from games.matches.store import event_store
from tests.factories import MatchFactory, PlayerFactory


def play_by_numbers(post, title, seats, pick, first_reply="", options=None):
    """Play one match, and count its turns, replies, dodges and mails.

    `pick` takes how many choices there are and gives a number. Each player sends `first_reply`
    once, and neither it nor its answer is counted. A turn counts if its player was asked.
    """
    players = PlayerFactory.create_batch(seats)
    match_id = MatchFactory(game=title.slug, players=players, options=options or {}).id
    latest, turns, counts, has_written = {}, set(), Counter(), set()
    mails = post.collect()
    while True:
        counts["mails"] += len(mails)
        latest |= {mail.to: mail for mail in mails}
        state = event_store.read(match_id).state
        if state.is_over:
            break
        seat = title.rules.waiting_on(state.position)[0]
        notice = latest[players[seat].email]
        if first_reply and seat not in has_written:
            has_written.add(seat)
            post.answer(notice, first_reply)
        if seat == title.rules.turn_holder(state.position):
            counts["replies"] += 1
            turns.add(state.turn_began)
        else:
            counts["dodges"] += 1
        mails = post.send(notice.reply(str(pick(len(notice.choices)))))
        assert event_store.read(match_id).state.version > state.version, mails
    letters = Letter.objects.filter(thread__match=match_id)
    assert not letters.filter(kind=Letter.Kind.CORRECTION), "A reply was not understood."
    return counts + Counter(turns=len(turns))
