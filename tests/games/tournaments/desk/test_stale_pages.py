"""Every button of the desk, pressed on a page that someone else has made stale."""

import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.matches.play import refereeing
from games.notices.webhooks.models import Webhook
from games.tournaments.desk.actions import ACTIONS
from games.tournaments.models import Tournament
from games.tournaments.running import (
    club_channel,
    drafts,
    editing,
    entrant_names,
    entries,
    lifecycle,
    rulings,
    series,
    tables,
)
from games.tournaments.running.candidates import Candidate
from tests.games.tournaments.test_outlets import desk
from tests.games.web.double_submit.forms import Browser, everything

STALE = []
PLACES = {"place0": "2", "place1": "1", "place2": "4", "place3": "3"}


def stale(action, sentence):
    """Register a case. It yields the form that it has filled in, and then makes its page stale."""
    return lambda case: STALE.append(pytest.param(action, sentence, case, id=case.__name__))


def drawn(cup):
    lifecycle.announce(cup.row, cup.by)
    drafts.draw(cup.row, cup.by)
    return drafts.drafts_of(cup.row)[0]


def swap_two(cup, draft):
    drafts.swap(draft, cup.entrants[0].pk, cup.entrants[1].pk, cup.by)


def play_a_round(cup):
    cup.settle()
    cup.advance()


@stale("enter", "Round 1 has been published.")
def enter_after_the_start(cup, fill):
    yield fill("entrants", "enter", who="bot:casual", count="3")
    cup.start()


@stale("import", "The tournament has been announced.")
def import_after_the_announcement(cup, fill):
    roster = SimpleUploadedFile("roster.csv", b"Bo,bo@example.org\nCy,nowhere")
    preview = fill("import", "Preview")
    preview.data["file"] = roster
    yield fill(preview.send(), "import", skip="on")
    lifecycle.announce(cup.row, cup.by)


@stale("confirm", "has withdrawn.")
def confirm_someone_who_has_left(cup, fill):
    yield fill("entrants", f"confirm {cup.entrants[0].pk}")
    entries.leave(cup.row, cup.players[0])


@stale("withdraw", "Round 1 has been published.")
def withdraw_someone_who_is_now_playing(cup, fill):
    lifecycle.announce(cup.row, cup.by)
    yield fill("entrants", "withdraw")
    cup.start()


@stale("remove", "Round 1 has been published.")
def remove_someone_who_is_now_playing(cup, fill):
    yield fill("entrants", "remove")
    cup.start()


@stale("rename", "has been renamed Anne.")
def rename_twice(cup, fill):
    yield fill(f"entrants/?rename={cup.entrants[0].pk}", "rename", name="Ann")
    entrant_names.rename(cup.entrants[0], "Anne", cup.by)


@stale("announce", "“Rounds” has been changed to 9.")
def announce_other_terms(cup, fill):
    yield fill("steps", "announce")
    editing.edit(cup.row, {"round_count": 9}, cup.by)


@stale("announce", "now has 5 entrants.")
def announce_to_more_people(cup, fill):
    yield fill("steps", "announce")
    entries.enter(cup.row, [Candidate("Bo", "bo@example.org")], cup.by)


@stale("draw", "Entrants have been swapped in round 1.")
def draw_over_a_swap(cup, fill):
    draft = drawn(cup)
    yield fill("draw", "draw")
    swap_two(cup, draft)


@stale("swap", "There is a new draft of round 1.")
def swap_after_a_redraw(cup, fill):
    drawn(cup)
    yield fill("draw", "swap", one=str(cup.entrants[2].pk), other=str(cup.entrants[1].pk))
    drafts.draw(cup.row, cup.by)


@stale("publish", "Entrants have been swapped in round 1.")
def publish_after_a_swap(cup, fill):
    draft = drawn(cup)
    yield fill("draw", "publish")
    swap_two(cup, draft)


@stale("publish", "There is a new draft of round 1.")
def publish_after_a_redraw(cup, fill):
    drawn(cup)
    yield fill("draw", "publish")
    drafts.draw(cup.row, cup.by)


@stale("nudge", "Round 2 has been published.")
def nudge_the_next_round(cup, fill):
    cup.start()
    yield fill("tables", "nudge")
    play_a_round(cup)


@stale("extend", "The deadline of round 1, table 1 has been extended")
def extend_twice(cup, fill):
    cup.start()
    yield fill("tables", "extend", seconds="3600")
    tables.extend(cup.row, cup.unfinished_ids(), 600, cup.by)


@stale("adjudicate", "The deadline of round 1, table 1 has been extended")
def end_a_table_that_was_given_more_time(cup, fill):
    [table] = cup.start().unfinished_ids()
    yield fill("tables", f"adjudicate {table}")
    tables.extend(cup.row, [table], 600, cup.by)


@stale("sign-off", "Round 1 has been signed off. Round 2 has been published.")
def sign_off_the_next_round(cup, fill):
    cup.start().settle()
    yield fill("steps", "sign-off")
    cup.advance()
    cup.settle()


@stale("finish", "org has ruled: ")
def finish_with_other_standings(cup, fill):
    cup.start().settle()
    lifecycle.sign_off(cup.row, cup.by)
    yield fill("steps", "finish")
    rulings.penalise(cup.entrants[0], 2, "Late", cup.by)


@stale("result", "Round 1, table 1 has ended.")
def rule_on_a_match_that_has_since_ended(cup, fill):
    [table] = cup.start().unfinished()
    yield fill(f"rulings/?table={table.pk}", "result", reason="No show", **PLACES)
    refereeing.call_off(table.match_id, cup.by.pk)


@stale("result", "org has ruled: Round 1, table 1 counts with")
def overrule_an_unseen_ruling(cup, fill):
    [table] = cup.start().unfinished()
    yield fill(f"rulings/?table={table.pk}", "result", reason="No show", **PLACES)
    cup.settle()


@stale("penalise", "loses 2 points.")
def penalise_twice(cup, fill):
    entrant = cup.start().entrants[1]
    yield fill("rulings", "penalise", entrant=str(entrant.pk), reason="Late", points="2")
    rulings.penalise(entrant, 2, "Was late", cup.by)


@stale("disqualify", "loses 1 point.")
def disqualify_someone_already_punished(cup, fill):
    entrant = cup.start().entrants[1]
    yield fill("rulings", "disqualify", entrant=str(entrant.pk), reason="Rude")
    rulings.penalise(entrant, 1, "Was rude", cup.by)


@stale("undo", "org has ruled: Round 1, table 1 counts with")
def undo_a_ruling_that_has_been_replaced(cup, fill):
    [table] = cup.start().unfinished()
    cup.settle()
    yield fill("rulings", "undo", reason="My mistake")
    rulings.rule_result(table, [4, 3, 2, 1], "Replayed", cup.by)


@stale("stop-series", "Cup #2 has been announced.")
def stop_a_series_that_has_gone_on(cup, fill):
    editing.edit(cup.row, {"open_signups": True, "places": 4, "repeat": "on-start"}, cup.by)
    yield fill("steps", "stop-series")
    series.continue_series(cup.start().row)


@stale("settings", "“Rounds” has been changed to 9.")
def save_over_other_settings(cup, fill):
    yield fill("change", "Save", name="Plate")
    editing.edit(cup.row, {"round_count": 9}, cup.by)


def filler(cup):
    browser = Browser(cup.by)

    def fill(page, button, **fields):
        if isinstance(page, str):
            page = desk(cup, page).removesuffix("/" * ("?" in page))
        return browser.fill(page, button, **fields)

    return fill


def values_on(answer):
    return {pair for form in lxml.html.fromstring(answer.text).forms for pair in form.form_values()}


def set_channel(cup):
    """No worker runs in these tests, so nothing is posted."""
    return club_channel.set_channel(cup.row, "https://ntfy.test/club", "", cup.by)


@stale("set-channel", "The channel has been changed.")
def set_a_channel_over_another(cup, fill):
    yield fill("channel", "set-channel", url="ntfy.test/mine")
    set_channel(cup)


@stale("remove-channel", "The channel has been changed.")
def remove_a_newer_channel(cup, fill):
    set_channel(cup)
    yield fill("channel", "remove-channel")
    set_channel(cup)


@stale("switch-channel-on", "The channel has been removed.")
def switch_on_a_channel_that_has_gone(cup, fill):
    Webhook.objects.filter(pk=set_channel(cup).pk).update(is_on=False)
    yield fill("channel", "switch-channel-on")
    club_channel.remove_channel(cup.row, cup.by)


def test_every_action_has_a_case():
    assert {case.values[0] for case in STALE} == {*ACTIONS, "settings"}


@pytest.mark.parametrize(("action", "sentence", "case"), STALE)
def test_a_stale_page_changes_nothing_says_why_and_keeps_what_was_typed(
    event, action, sentence, case
):
    cup, typed = event(4), {}
    fill = filler(cup)
    steps = case(cup, lambda *where, **fields: typed.update(fields) or fill(*where, **fields))
    form = next(steps)
    assert form.data.get("do", "settings").split()[0] == action
    next(steps, None)
    before = everything()

    answer = form.send()

    assert "your page was out of date" in answer.text and sentence in answer.text
    assert everything() == before
    assert values_on(answer) >= set(typed.items())


def test_a_change_to_something_else_does_not_get_in_the_way(event):
    cup = event(8).start()
    fill, (one, other) = filler(cup), cup.unfinished()
    forms = [
        fill("tables", f"extend {one.pk}"),
        fill(f"rulings/?table={one.pk}", "result", reason="No show", **PLACES),
        fill("rulings", "penalise", entrant=one.seats[0], reason="Late", points="1"),
    ]
    tables.extend(cup.row, [other.pk], 600, cup.by)
    rulings.rule_result(other, [1, 2, 3, 4], "Agreed", cup.by)
    rulings.penalise(cup.results.entrants[other.seats[0]], 1, "Late", cup.by)

    assert [form.send().status_code for form in forms] == [302] * 3


def test_a_form_that_names_no_page_of_this_tournament_is_refused(event):
    cup, other = event(4), event(4)
    for shown in ("", "nonsense", filler(other)("steps", "announce").data["shown"]):
        assert "too old" in filler(cup)("steps", "announce", shown=shown).send().text
    assert not Tournament.objects.exclude(announced_at=None)


def test_a_refusal_is_shown_in_its_own_form_alone(event):
    cup = event(4).start()
    rulings.penalise(cup.entrants[0], 1, "Late", cup.by)

    answer = filler(cup)("rulings", "undo", reason="x" * 501).send()

    page = lxml.html.fromstring(answer.text)
    [form] = page.xpath("//form[.//*[contains(@class, 'refusal')]]")
    assert "500 characters" in form.text_content() and "open" in form.getparent().attrib
    assert page.xpath("//input[@name='reason']/@value") == ["", "x" * 501]


def test_steps_counts_only_those_who_are_left_in_a_knockout(event):
    cup = event(12, format="knockout", game="free-willy")
    entries.confirm(cup.entrants[0], cup.by)
    cup.start().settle(
        lambda seat, entrant: 1 if entrant == cup.entrants[0].pk else min(seat + 2, 4)
    )
    lifecycle.sign_off(cup.row, cup.by)

    page = Browser(cup.by).get(desk(cup, "steps")).text

    assert "6 entrants are in, of whom 5 have not confirmed" in page
