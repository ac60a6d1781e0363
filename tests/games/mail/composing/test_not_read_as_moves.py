"""What a button fills in is played as it stands, and no line that we write is played at all."""

from itertools import islice

import pytest

from games.engine.words.turn_choices import turn_choices
from games.mail.composing.message import plain_lines
from games.mail.composing.parts import Section
from games.mail.inbound.commands import command_words
from games.mail.parsing.context import ReplyContext, SeatContext
from games.mail.parsing.reply import read_text
from games.titles import TITLES
from tests.playing import at_random, recap_of, started

every_title = pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)


def decisions(title, seeds=2):
    """Yield a match, the choices of the seat that it waits on, and what a reply is read against."""
    for seed in range(seeds):
        for draft in islice(at_random(started(title, seed=seed), seed), 0, 90, 3):
            state, seat = draft.state, draft.waiting_on[0]
            choices = turn_choices(title, state.position, state.options, seat)
            names = ["Ana", "Ben", "Cy"][: len(state.seats)]
            asked = SeatContext(title, state.position, seat, names, [one.moves for one in choices])
            yield draft, choices, ReplyContext(command_words(title), asked)


@every_title
def test_a_choice_is_read_the_same_by_its_number_and_as_its_button_writes_it(title):
    for _, choices, context in decisions(title):
        for number, choice in enumerate(choices, start=1):
            for text in (str(number), ", ".join(choice.moves)):
                assert tuple(read_text(text, context).moves) == choice.moves, text


@every_title
def test_no_choice_and_no_turn_told_in_a_line_plays_if_it_is_quoted_with_no_mark(title):
    for draft, choices, context in decisions(title):
        seat = context.decision.seat
        told = [line.text for line in recap_of(draft, seat, seat).lines()[-3:]]
        for line in plain_lines(Section(choices=choices, items=told)):
            reply = read_text(line, context)
            assert not (reply.moves or reply.commands), line
