"""Records are checked twice over: by their links, and as if the forger held the secret."""

from dataclasses import replace as replace_fields

import pytest
from msgspec.structs import replace

from games.engine.match.event_stream import link_for
from games.engine.match.record import FalseRecord, read_record, verify
from games.matches.reading.for_viewer import show_record
from games.matches.store import event_store
from games.titles import TITLES
from tests.factories import PlayerFactory
from tests.games.titles.samples import SETUPS
from tests.playing import as_json, finished

FREE_WILLY, WHITE_WHALE = TITLES["free-willy"], TITLES["white-whale"]


@pytest.fixture
def record_of(db):
    for number in range(1, 5):
        PlayerFactory(pk=number)

    def make(title, seats=None, options=None, **settings):
        stored = event_store.insert(finished(title, seats, options, **settings))
        return read_record(as_json(show_record(stored)))

    return make


def altered(record, kind, change, *, relink):
    """The record with its second event of a kind changed, and that event's number."""
    events = list(record.events)
    target = [event for event in events if event.type == kind][1]
    events[target.seq - 1] = replace(target, data=target.data | change(target.data))
    for index in range(target.seq - 1, len(events)) if relink else ():
        link = link_for(bytes.fromhex(record.secret), events[index - 1].link, events[index])
        events[index] = replace(events[index], link=link)
    return replace(record, events=tuple(events)), target.seq


def another_card(data):
    return {"cards": ["rope" if data["cards"][0] != "rope" else "sprint", *data["cards"][1:]]}


CHANCE_FORGERIES = [
    (FREE_WILLY, "die.rolled", lambda data: {"value": data["value"] % 6 + 1}),
    (FREE_WILLY, "spinner.spun", lambda data: {"value": data["value"] % 6 + 1}),
    (WHITE_WHALE, "cards.drawn", another_card),
]
RULE_FORGERIES = [
    (FREE_WILLY, "move.played", lambda data: {"move": "channel stop"}),
    (FREE_WILLY, "pawn.moved", lambda data: {"to": "p42"}),
    (WHITE_WHALE, "move.played", lambda data: {"move": "smash"}),
    (WHITE_WHALE, "turn.began", lambda data: {"steps": "many"}),
]


@pytest.mark.parametrize(("title", "seats", "options"), SETUPS)
def test_a_true_record_is_accepted(record_of, title, seats, options):
    assert verify(title, record_of(title, seats, options, seating="random")) is True


@pytest.mark.parametrize("relink", [False, True])
@pytest.mark.parametrize(("title", "kind", "change"), CHANCE_FORGERIES + RULE_FORGERIES)
def test_an_altered_event_is_named(record_of, title, kind, change, relink):
    forged, seq = altered(record_of(title), kind, change, relink=relink)

    with pytest.raises(FalseRecord, match=rf"^Event {seq} \({kind}\) is false"):
        verify(title, forged)


@pytest.mark.parametrize(("title", "kind", "change"), CHANCE_FORGERIES)
def test_under_other_rules_chance_is_still_checked_and_moves_are_not(
    record_of, title, kind, change
):
    record = record_of(title)
    newer = replace_fields(title, rules=replace_fields(title.rules, version=99, decide=None))
    forged, seq = altered(record, kind, change, relink=True)

    assert verify(newer, record) is False
    with pytest.raises(FalseRecord, match=f"^Event {seq} "):
        verify(newer, forged)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda r: {"events": r.events[:-1]}, "before the match ends"),
        (lambda r: {"events": r.events[:4] + r.events[5:]}, "Event 5 is false: it is missing"),
        (lambda r: {"seats": r.seats[:1]}, '"seats" differs'),
        (lambda r: {"events": ()}, "no events"),
        (lambda r: {"secret": "00" * 32}, "does not match the commitment"),
        (lambda r: {"result": replace(r.result, places=(9, 9))}, '"result" differs'),
    ],
)
def test_a_record_that_is_cut_or_misreports_its_events_is_refused(record_of, change, why):
    record = record_of(FREE_WILLY)

    with pytest.raises(FalseRecord, match=why):
        verify(FREE_WILLY, replace(record, **change(record)))
