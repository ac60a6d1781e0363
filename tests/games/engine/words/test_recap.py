from games.engine.contract.events import Seat, SeatResigned, TurnTimedOut
from games.engine.match import setup
from games.engine.match.move_lists import play_list
from games.titles import TITLES
from tests.playing import Script, recap_of


def scripted(slug, seats, chance):
    players = [Seat("seated", n + 1, reserved=True) for n in range(seats)]
    draft, script = setup.create(TITLES[slug], players, {}, b"s" * 32), Script(*chance)
    draft.chance = lambda: script
    setup.start(draft)
    return draft


def hunt(*turns):
    hands = "charge submerge dive dive  harpoon harpoon sprint  first-aid rope keen-eye"
    draft = scripted("white-whale", 3, hands.split())
    for seat, moves in turns:
        play_list(draft, seat, moves.split(", "))
    return draft


def told(draft, seat, first=1):
    return [line.text for line in recap_of(draft, seat, seat).lines(first)]


def test_a_hunt_is_told_to_you_a_turn_a_line_with_the_answers_to_an_attack_in_it():
    draft = hunt(
        (0, "start f2"),
        (1, "move f5, move f4, harpoon, harpoon, end"),
        (2, "end"),
        (0, "move f3, charge 1"),
        (1, "brace"),
        (0, "submerge, end"),
    )

    assert told(draft, 1) == [
        "The match began, with seats in this order: Ana, you and Cy.",
        "The Whale (Ana) started on f2.",
        "You rowed to f4 and hit the Whale with 2 Harpoons (4 damage, 6 hit points left).",
        "Boat 2 (Cy) ended the turn.",
        "The Whale (Ana) swam to f3, charged you, lunged into f4 and pushed you to f7. "
        "You lost 1 crew (2 left). The Whale submerged.",
    ]


def test_a_swim_that_goes_nowhere_is_left_out_unless_it_is_hidden():
    rest = (1, "end"), (2, "end")
    draft = hunt((0, "start f2"), *rest, (0, "move f2, submerge, end"), *rest)
    staying, swimming = (hunt() for _ in range(2))
    for twin, swim in ((staying, "move f2"), (swimming, "move f3")):
        twin.state, twin.events = draft.state, list(draft.events)
        play_list(twin, 0, [swim])

    assert "The Whale (Ana) submerged." in told(draft, 1)
    assert (
        told(staying, 1) == told(swimming, 1) == [*told(draft, 1), "The Whale (Ana) swam unseen."]
    )
    assert told(staying, 0) == told(draft, 0)
    assert told(swimming, 0)[-1] == "You swam unseen to f3."


def test_a_race_is_told_from_any_event_on_with_forced_moves_and_leaving():
    draft = scripted("free-willy", 2, [1, 2, 6, 5, 6, 1, 6, 4])
    rolled = draft.state.version
    play_list(draft, 1, ["path stop"])
    draft.record(TurnTimedOut(True, seat=1), SeatResigned(seat=0))

    assert told(draft, 0)[1:5] == [
        "Stone sailed to c19. You rolled 2 and moved to p2. You had no choice to make.",
        "Stone sailed to the green crossing. Ben rolled 5 and moved to the red crossing.",
        "Stone sailed to c7. You rolled 1 and moved to the red crossing. "
        "You had no choice to make.",
        "Stone sailed to the red crossing. Stone sent you from the red crossing to the seaweed on "
        "p1. Stone sent Ben from the red crossing to the seaweed on p1. Ben rolled 4.",
    ]
    assert told(draft, 1, rolled + 1)[0] == "You moved to the red crossing."
    assert told(draft, 1)[-2:] == ["You ran out of time, so a stand-in played.", "Ana resigned."]
