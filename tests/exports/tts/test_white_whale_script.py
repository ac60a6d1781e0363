"""White Whale's Lua, and what holds for every title's."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from exports.subjects import boxed_with_options
from games.engine.contract.events import MovePlayed
from games.titles import TITLES
from tests.exports.tts.checker.check_save import faults
from tests.exports.tts.fake_game import Game
from tests.exports.tts.saves import (
    WHITE_WHALE,
    boxed_save,
    cards_in,
    crew_aboard,
    drag,
    hand,
    in_holes,
    is_sunk,
    lying_on,
    position_of,
    save_of,
    space_of,
    tally,
)
from tests.games.titles.samples import OPTIONS
from tests.playing import at_random, finished, started

KIT = boxed_with_options(WHITE_WHALE, 4, None).kit
BOARD, DEEP, SHEET = KIT.mats[:3]
BOATS = ("Red", "Green", "Blue")


def begun(options=None, **settings):
    game = Game(boxed_save(WHITE_WHALE, 4, options), **settings).settle()
    assert game.press("Set up", "White") is None
    drag(game, "Whale", BOARD, "c3")
    assert game.press("End turn", "White") is None
    return game


def hand_sizes(game):
    return [len(game.hand(colour)) for colour in game.colours]


def pile(game, deck, which):
    return lying_on(game.saved(), KIT.mat(f"{deck} cards"), which)


def play_cards(game, colour, count):
    for number, card in enumerate(game.hand(colour)[:count]):
        card.set("pos", [-10 + 3 * number, 1.2, -13])


def end_turns(game, *colours):
    for colour in colours:
        assert game.press("End turn", colour) is None


def whale(game):
    """Where its piece on the sea is, whether that is sunk, and where the other is."""
    save = game.saved()
    return (
        space_of(save, "Whale", BOARD),
        is_sunk(save, "Whale"),
        space_of(save, "Whale under water", DEEP),
    )


def counts(game):
    save = game.saved()
    crews = (crew_aboard(save, f"Boat {seat}") for seat in range(1, len(game.colours)))
    return [in_holes(save, KIT, *KIT.tracks), *crews]


def lose_crew(game, seat, count):
    for number in range(1, count + 1):
        drag(game, f"Boat {seat} crew {number}", KIT.mat(f"Boat {seat}'s lost crew"), "0")


def moves_of(draft):
    """Each move of a finished match: its seat, its verb, and the table before and after it."""
    table, played = (
        WHITE_WHALE.rules.initial_position(len(draft.state.seats), draft.state.options),
        [],
    )
    for event in draft.events:
        if isinstance(event, MovePlayed):
            played.append((event.seat, event.move.split()[0], table))
        if isinstance(event, WHITE_WHALE.rules.event_types):
            table = WHITE_WHALE.rules.evolve(table, event)
    afters = [before for _, _, before in played[1:]] + [table]
    return [(*move, after) for move, after in zip(played, afters, strict=True)]


def copy_by_hand(game, kit, table):
    """What the players do themselves: move the Whale, and count crew, ropes and hit points."""
    if game.state["is_submerged"]:
        drag(game, "Whale under water", kit.mats[1], table.whale.at)
    else:
        drag(game, "Whale", kit.mats[0], table.whale.at)
    game.named("Whale's hit points").data["Counter"]["value"] = table.whale.hit_points
    for boat in table.boats:
        game.named(f"Boat {boat.seat}'s ropes").data["Counter"]["value"] = boat.ropes
        lose_crew(game, boat.seat, 3 - boat.crew)
    game.settle()


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "seed"), [(3, 0), (3, 1), (4, 0), (4, 2)])
def test_the_buttons_keep_a_whole_hunt_as_the_engine_does(seats, seed):
    options = OPTIONS[WHITE_WHALE.slug]["least"] | {"round_limit": 12}
    draft, position = (
        finished(WHITE_WHALE, seats, options, seed),
        boxed_with_options(WHITE_WHALE, seats, options),
    )
    game, kit, colours = Game(save_of(position)), position.kit, position.scene.colours
    game.press("Set up", "White")

    for seat, verb, before, after in moves_of(draft):
        if verb in ("charge", "smash") and before.whale.submerged:
            assert game.press("Surface", "White") is None
        if verb not in ("start", "move", "brace", "end"):
            play_cards(game, colours[seat], 1)
        if verb in ("submerge", "keen-eye"):
            assert game.press(verb.replace("-", " ").title(), colours[seat]) is None
        copy_by_hand(game, kit, after)
        if verb not in ("start", "end") or after.winner:
            continue
        end_turns(game, colours[seat])
        game = game.reloaded()

        state, truth = game.state, after.whale
        assert (state["turn"], state["round"]) == (colours[after.turn], after.round)
        assert (state["is_submerged"], state["drift"]) == (truth.submerged, truth.drift)
        assert space_of(game.saved(), "Whale", kit.mats[0]) == truth.last_seen
        assert [len(game.hand(colour)) for colour in colours] == list(map(len, after.hands))
        for deck, piles in (("Whale", after.whale_cards), ("Whaler", after.whaler_cards)):
            assert len(cards_in(pile(game, deck, "discard"))) == len(piles.discard)

    end_turns(game, colours[seat])
    ending = {"whale": "The Whale wins!", "boats": "The boats win!"}.get(after.winner, "a draw.")
    assert game.note.endswith(ending)


def test_a_card_that_never_settles_does_not_hold_up_a_deal():
    game = begun()
    play_cards(game, "Red", 2)
    restless = game.hand("Blue")[0]
    restless.glide("rot", [0, 0, 0])
    restless.arrives = float("inf")

    game.click("Draw", "Red")
    game.wait(4)
    assert len(game.hand("Red")) == 1
    game.wait(4)
    assert len(game.hand("Red")) == 3


def test_set_up_deals_to_four():
    game = begun()

    assert hand_sizes(game) == [4, 3, 3, 3]
    assert counts(game) == [20, 3, 3, 3]
    assert {space_of(game.saved(), f"Boat {seat}", BOARD) for seat in (1, 2, 3)} == {"f6"}
    assert set(tally(hand(game.saved(), "White"))) <= {"charge", "submerge", "dive", "smash"}
    assert game.said[-1] == "Round 1. Boat 1 (Red) is to play."


@pytest.mark.parametrize(("options", "hit_points"), [(None, 10), ({"hit_points": 16}, 16)])
def test_with_two_boats_seated_the_third_stays_out(options, hit_points):
    game = begun(options, seated=["White", "Red", "Blue"])

    end_turns(game, "Red")

    assert (hand_sizes(game), counts(game)) == ([4, 3, 0, 3], [hit_points, 3, 0, 3])
    assert space_of(game.saved(), "Boat 2", BOARD) is None
    assert game.state["turn"] == "Blue"


def test_a_hunt_needs_the_whale_two_boats_and_a_start_off_the_centre():
    assert "White seat" in Game(boxed_save(WHITE_WHALE), seated=BOATS).press("Set up", "Red")
    assert "two boats" in Game(boxed_save(WHITE_WHALE), seated=["White", "Red"]).press(
        "Set up", "Red"
    )
    game = Game(boxed_save(WHITE_WHALE))
    assert game.press("End turn", "White") == "Press Set up first."
    game.press("Set up", "Red")
    drag(game, "Whale", BOARD, "f6")
    assert "but the centre" in game.press("End turn", "White")
    assert game.press("End turn", "Red") == "It is White's turn."


def test_ending_turns_discards_draws_up_and_reshuffles_with_no_card_lost():
    game = begun({"whale_deck": {"charge": 4, "dive": 4}, "whaler_deck": {"sprint": 6, "rope": 6}})
    everything, random = tally(game.saved()["ObjectStates"]), Random(0)

    for colour in [*BOATS, "White"] * 3:
        play_cards(game, colour, random.randint(1, 4))
        end_turns(game, colour)

        assert hand_sizes(game) == [4, 3, 3, 3]
        for deck, spare in (("Whale", 4), ("Whaler", 3)):
            draw, discard = pile(game, deck, "draw"), pile(game, deck, "discard")
            assert len(cards_in(draw + discard)) == spare
            assert [thing["Transform"]["rotZ"] for thing in draw] in ([], [180])
            assert [thing["Transform"]["rotZ"] for thing in discard] in ([], [0])
    assert tally(game.saved()["ObjectStates"]) == everything
    assert {"The Whale discards", "The Whaler discards"} <= {t.split(" are")[0] for t in game.said}
    assert game.state["round"] == 4


def test_a_card_dropped_on_the_wrong_pile_goes_to_its_own():
    game = begun()
    play_cards(game, "Red", 2)
    end_turns(game, "Red")
    [discards] = [t for t in game.things if t.data in pile(game, "Whaler", "discard")]
    game.merge([discards, game.hand("White")[0]])

    end_turns(game, "Green")

    assert [len(cards_in(pile(game, deck, "discard"))) for deck in ("Whale", "Whaler")] == [1, 2]


def test_a_hand_follows_the_crew_and_an_empty_boat_is_cleared_and_skipped():
    game = begun()
    lose_crew(game, 1, 1)
    lose_crew(game, 2, 3)
    game.named("Boat 2's ropes").data["Counter"]["value"] = 2

    assert game.press("End turn", "Red") == "Play or discard 1 card first."
    assert game.press("Draw", "Red") == "Your hand is full."
    play_cards(game, "Red", 3)
    assert game.press("Draw", "Red") is None
    end_turns(game, "Red")

    assert (hand_sizes(game), game.state["turn"]) == ([4, 2, 0, 3], "Blue")
    assert game.named("Boat 2's ropes").data["Counter"]["value"] == 0


def test_the_whale_swims_unseen_and_comes_up_after_its_next_turn():
    game = begun()
    end_turns(game, *BOATS)
    assert game.press("Submerge", "Red") == "Only the Whale can submerge."
    game.press("Submerge", "White")
    assert whale(game) == ("c3", True, "c3")
    end_turns(game, "White", *BOATS)

    drag(game, "Whale under water", DEEP, "c5")
    game.press("Submerge", "White")
    end_turns(game, "White")
    assert whale(game) == ("c3", True, "c5")
    assert "The Whale is under water, within 2 of where it was last seen." in game.said
    assert game.press("Surface", "Red") == "Only the Whale can surface."
    assert "c5" not in str([game.said, game.told, game.note, game.state])

    end_turns(game, *BOATS, "White")
    assert whale(game) == ("c5", False, None)


def test_a_keen_eye_shows_the_whale_and_surfacing_brings_it_up():
    game = begun()
    assert (
        game.press("Keen Eye", "Red")
        == game.press("Surface", "White")
        == "The Whale is on the surface."
    )
    game.press("Submerge", "White")
    drag(game, "Whale under water", DEEP, "d5")

    assert "Only a player" in game.press("Keen Eye", "Grey")
    game.press("Keen Eye", "Red")
    assert whale(game) == ("d5", True, "d5")
    game.press("Surface", "White")
    assert whale(game) == ("d5", False, None)


def test_a_roped_whale_cannot_submerge():
    game = begun()
    game.named("Boat 3's ropes").data["Counter"]["value"] = 1

    assert "Boat 3 (Blue) holds a rope" in game.press("Submerge", "White")
    assert whale(game) == ("c3", False, None)


def test_the_buttons_the_number_and_the_counters_all_count_hit_points():
    game = begun()
    number = game.named("Whale's hit points").data["Counter"]

    for label in ("Gain 1", "Lose 1", "Lose 1", "Lose 1", "Gain 1"):
        game.press(label, "Red")
    assert (number["value"], counts(game)[0]) == (18, 18)
    drag(game, "Hit point 3", SHEET, "22")
    game.settle()
    assert (number["value"], counts(game)[0]) == (17, 17)
    number["value"] = -4
    game.settle()
    assert (number["value"], counts(game)[0]) == (0, 0)
    game.press("End turn", "Red")
    assert game.said[-1] == "The boats win!"


def test_the_whale_wins_with_every_boat_empty_and_the_last_round_is_a_draw():
    won, drawn = begun(), begun({"round_limit": 1})
    for seat in (1, 2, 3):
        lose_crew(won, seat, 3)

    end_turns(won, "Red")
    end_turns(drawn, *BOATS, "White")

    assert (won.said[-1], drawn.said[-1]) == ("The Whale wins!", "The last round is over: a draw.")


def test_reset_puts_everything_back_in_the_box():
    game = begun()
    play_cards(game, "Red", 2)
    end_turns(game, "Red")
    lose_crew(game, 2, 2)
    for label in ("Lose 1", "Submerge", "Reset", "Reset"):
        game.press(label, "White")

    assert (hand_sizes(game), counts(game)) == ([0] * 4, [20, 3, 3, 3])
    assert [len(pile(game, deck, "draw")[0]["DeckIDs"]) for deck in ("Whale", "Whaler")] == [20, 28]
    assert whale(game) == (None, False, None)


def test_the_first_load_shuffles_what_the_viewer_could_not_know_and_later_loads_do_not():
    *_, draft = islice(at_random(started(WHITE_WHALE, 4)), 25)
    save = save_of(position_of(WHITE_WHALE, draft.state, 1))

    def cards(game):
        hands = [sorted(card.name for card in game.hand(colour)) for colour in game.colours]
        return hands, [pile(game, deck, "draw")[0]["DeckIDs"] for deck in ("Whale", "Whaler")]

    laid_out = cards(Game(save))
    games = [Game(save, seed=seed).settle() for seed in range(3)]

    for hands, decks in map(cards, games):
        assert list(map(len, hands)) == list(map(len, draft.state.position.hands))
        assert hands[1] == laid_out[0][1]
        assert decks[0] != laid_out[1][0] and decks[1] != laid_out[1][1]
    assert len({str(cards(game)[0]) for game in games}) == 3
    assert cards(games[0].reloaded().settle()) == cards(games[0])


def test_a_position_under_water_plays_on():
    options = {"whale_deck": {"submerge": 8}, "whaler_deck": {"sprint": 12}}
    tables = (draft.state for draft in at_random(started(WHITE_WHALE, 3, options)))
    state = next(
        s
        for s in tables
        if s.position.whale.drift and not s.position.whale.stays_under and s.position.turn == 0
    )
    game = Game(save_of(position_of(WHITE_WHALE, state, 0))).settle()

    end_turns(game, "White")

    assert whale(game) == (state.position.whale.at, False, None)
    assert game.said[-1] == f"Round {state.position.round + 1}. Boat 1 (Red) is to play."


@pytest.mark.parametrize("seconds", [0, 1.25, 1.75, 2.25, 3.5, 4.75])
def test_a_rewind_at_any_moment_of_a_deal_still_deals_once(seconds):
    game = Game(boxed_save(WHITE_WHALE))
    game.click("Set up", "White")
    game.wait(seconds)

    game = game.reloaded().settle()

    assert hand_sizes(game) == [4, 3, 3, 3]
    assert len(cards_in(game.saved()["ObjectStates"])) == 48


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
@pytest.mark.parametrize("size", ["least", "most"])
def test_every_button_can_be_pressed_by_anyone_at_any_time_between_rewinds(title, size):
    position = boxed_with_options(title, None, OPTIONS[title.slug][size])
    save = save_of(position)
    # The game gives a script no state after it has been edited.
    game, random = Game(save | {"LuaScriptState": ""}, seated=["White", "Red", "Blue"]), Random(1)
    labels = [button["label"] for _, button in game.buttons]
    assert labels == [button.label for button in position.kit.buttons]

    for _ in range(8):
        for label in random.sample(labels, len(labels)):
            game.click(label, random.choice([*game.colours, "Black"]), right=random.random() < 0.3)
            game.wait(random.choice([0, 0.25, 2]))
        game = game.reloaded()

    after = game.settle().saved()
    assert list(faults(after)) == []
    assert Counter(card["CardID"] for card in cards_in(after["ObjectStates"])) == Counter(
        card["CardID"] for card in cards_in(save["ObjectStates"])
    )
