"""What holds for every title, the guide's example too, over seeded random matches."""

import contextlib
from collections import Counter
from itertools import combinations, islice
from math import dist
from random import Random
from xml.etree import ElementTree

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from games.engine.contract.bots import LEVELS
from games.engine.contract.events import MovePlayed
from games.engine.contract.title import SEES_ALL
from games.engine.match.event_stream import StoredEvent, read_event, split_event
from games.engine.match.state import replay
from games.engine.match.visibility import bot_view, redact, view_of
from games.engine.refusals import BadInput, IllegalMove, UnreadableMove
from games.engine.scenes import svg
from games.engine.words.event_sentences import describe_event
from games.matches.store.stored_match import read_snapshot, write_snapshot
from games.titles import TITLES as REGISTERED
from tests.games.titles.krill import KRILL
from tests.games.titles.samples import PROBES, setups_of
from tests.playing import as_json, at_random, finished, started

TITLES = REGISTERED | {KRILL.slug: KRILL}
SETUPS = setups_of(TITLES)
every_setup = pytest.mark.parametrize(("title", "seats", "options"), SETUPS)
every_title = pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=8), inner),
    max_leaves=8,
)


def positions(title, seats, options, seeds=3, most=120):
    for seed in range(seeds):
        yield from islice(at_random(started(title, seats, options, seed), seed), most)


@every_setup
def test_every_match_ends_and_its_stored_events_replay_to_its_snapshot(title, seats, options):
    for seed in range(4):
        draft = finished(title, seats, options, seed)
        entries = [StoredEvent(0, *as_json(split_event(event)), "", "") for event in draft.events]

        assert replay(title, [read_event(title, entry) for entry in entries]) == draft.state
        assert read_snapshot(title, write_snapshot(draft.state)) == draft.state
        result = draft.state.result
        assert len(result.places) == seats
        assert all(result.places[seat] == 1 for seat in result.winners)
        assert not any(title.rules.legal(draft.state.position, seat) for seat in range(seats))


@every_setup
def test_every_listed_move_is_accepted_described_and_reads_back_as_itself(title, seats, options):
    for draft in positions(title, seats, options, seeds=2, most=60):
        position = draft.state.position
        assert draft.waiting_on
        assert all(len(draft.legal(seat)) > 1 for seat in draft.waiting_on)
        for seat in range(seats):
            texts = [title.words.describe_move(position, seat, move) for move in draft.legal(seat)]
            assert len(set(texts)) == len(texts)
            for move in draft.legal(seat):
                assert title.words.read_move(position, move) == move
                assert (
                    title.words.read_move(position, f" {move.upper().replace(' ', '  ')}. ") == move
                )
                assert title.rules.decide(position, seat, move, draft.chance())


@every_setup
def test_other_moves_are_refused_with_a_sentence_and_change_nothing(title, seats, options):
    for draft in positions(title, seats, options):
        before = draft.state, len(draft.events)
        for seat in range(seats):
            for move in set(PROBES[title.slug]) - set(draft.legal(seat)):
                with pytest.raises(IllegalMove, match=r"^\S.+[.\"]$"):
                    draft.play(seat, move)
        assert (draft.state, len(draft.events)) == before


@every_setup
def test_cards_are_conserved(title, seats, options):
    full = title.options.read(options, seats)
    boxed = title.art.scene(
        title.secrets.view(title.rules.initial_position(seats, full), None), full
    )
    for draft in positions(title, seats, options):
        view = view_of(title, draft.state, SEES_ALL)
        for box, deck in zip(boxed.decks, title.art.scene(view, full).decks, strict=True):
            held = [card for hand in deck.hands for card in hand.cards]
            assert Counter([*deck.unseen, *deck.discard, *held]) == Counter(box.unseen)
            # The scene works the deck out from the options, so compare it with the real one.
            assert deck.unseen == draft.state.position.piles(deck.hands[0].seat).draw
        assert title.secrets.hides_something == bool(boxed.decks)


@every_setup
def test_every_event_has_a_sentence_and_leaves_a_position_that_can_be_shown(title, seats, options):
    events = finished(title, seats, options).events[:400]
    names = [f"Name{seat}" for seat in range(seats)]
    for viewer in (None, 0, 1, SEES_ALL):
        for event in events:
            sentence = describe_event(title, redact(title, event, viewer), names, {})
            assert sentence[0].isupper() and sentence.endswith(".") and "None" not in sentence
    first_of_each_kind = {type(event): n for n, event in reversed([*enumerate(events, 1)])}
    for count in {*range(2, 80), *first_of_each_kind.values(), len(events)} - {1}:
        state = replay(title, events[:count])
        assert title.art.scene(view_of(title, state, None), state.options).spaces


@every_title
def test_random_play_reaches_every_kind_of_event(title):
    setups = [setup.values for setup in SETUPS if setup.values[0] is title]
    seen = {type(e) for setup in setups for seed in range(4) for e in finished(*setup, seed).events}

    assert set(title.rules.event_types) <= seen


@every_setup
def test_a_forced_move_looks_to_others_like_a_chosen_one(title, seats, options):
    moves = [e for e in finished(title, seats, options).events if isinstance(e, MovePlayed)]
    assert moves
    for move in moves:
        forced, chosen = (msgspec.structs.replace(move, forced=how) for how in (True, False))
        for viewer in {None, *range(seats)} - {move.seat}:
            assert redact(title, forced, viewer) == redact(title, chosen, viewer)
        assert split_event(redact(title, forced, None))[2].keys() == {"move"}


@every_setup
def test_the_scene_is_well_formed_and_no_piece_covers_another(title, seats, options):
    for draft in positions(title, seats, options, seeds=1, most=40):
        scene = title.art.scene(view_of(title, draft.state, None), draft.state.options)
        pieces = [piece for piece in scene.pawns + scene.discs if piece.at]
        assert len(set(scene.colours)) == seats
        for one, other in combinations(pieces, 2):
            assert dist(one.at, other.at) >= (one.size + other.size) / 2
    for art in (scene.board, *(disc.art for disc in scene.discs)):
        assert ElementTree.fromstring(svg.document(art)).tag.endswith("svg")


@every_setup
@pytest.mark.parametrize(
    "level",
    [
        pytest.param(level, marks=pytest.mark.slow) if level == "expert" else level
        for level in LEVELS
    ],
)
def test_a_bot_plays_a_legal_move_and_the_same_one_again(title, seats, options, level):
    # The expert takes longer, so it is asked less often.
    stride = 27 if level == "expert" else 1
    for draft in islice(positions(title, seats, options, seeds=1, most=80), 1, None, stride):
        seat = draft.waiting_on[0]
        asked = bot_view(title, draft.state, seat), seat, draft.legal(seat)
        move = title.bots.levels[level](*asked, Random(1))

        assert move in draft.legal(seat)
        assert move == title.bots.levels[level](*asked, Random(1))


@every_setup
def test_the_coach_judges_any_move_and_none_above_its_best(title, seats, options):
    random = Random(1)
    for draft in positions(title, seats, options, seeds=1, most=50):
        seat = draft.waiting_on[0]
        view, legal = bot_view(title, draft.state, seat), draft.legal(seat)
        verdict = title.bots.coach.review(view, seat, legal, random.choice(legal))

        assert verdict.best[0] in legal
        assert 0 <= verdict.after_move[seat] <= verdict.after_best[seat] <= 1
        assert sum(verdict.after_move[side[0]] for side in title.sides(seats)) == pytest.approx(1)


@every_title
def test_the_listed_defaults_and_a_matchs_full_options_can_be_sent_back(title):
    for seats in title.seat_counts:
        full = title.options.read({}, seats)
        assert title.options.read(as_json(title.options.defaults), seats) == full
        assert title.options.read(as_json(full), seats) == full
    assert title.options.help.keys() == title.options.defaults.keys() == set(as_json(full))


@every_setup
def test_the_options_schema_accepts_the_defaults_and_a_matchs_full_options(title, seats, options):
    Draft202012Validator.check_schema(title.options.schema)
    for valid in (title.options.defaults, options, title.options.read(options, seats)):
        Draft202012Validator(title.options.schema).validate(as_json(valid))
    assert all(one["title"] for one in title.options.schema["properties"].values())


@every_title
@given(data=st.data())
def test_any_options_are_read_or_refused(title, data):
    keys = st.sampled_from(sorted(title.options.defaults))
    given_options = data.draw(json_values | st.dictionaries(keys, json_values))
    with contextlib.suppress(BadInput):
        options = title.options.read(given_options, title.seat_counts[0])
        assert msgspec.convert(as_json(options), title.options.type) == options
        Draft202012Validator(title.options.schema).validate(as_json(options))


@every_title
@given(data=st.data())
def test_any_text_is_read_as_notation_or_refused(title, data):
    words = st.sampled_from(" ".join(PROBES[title.slug]).split()) | st.text(max_size=4)
    text, draft = " ".join(data.draw(st.lists(words, max_size=3))), started(title)
    with contextlib.suppress(UnreadableMove):
        move = title.words.read_move(draft.state.position, text)
        with contextlib.nullcontext() if move in draft.legal(0) else pytest.raises(IllegalMove):
            draft.play(0, move)
