"""Replies in everyday English. The replies and their meanings are model-written and -labelled."""

import dataclasses
import json
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.trials import describe
from tests.games.mail.parsing import notation_replies
from tests.games.mail.parsing.scenes import (
    described,
    is_meant,
    outcome,
    read,
    scene,
    voices,
)
from tests.games.titles.krill import KRILL, Shoal

HERE = Path(__file__).parent


def labelled():
    """Each line of replies.txt as (scene, text, label)."""
    for line in (HERE / "replies.txt").read_text("utf-8").splitlines():
        if line.startswith("== "):
            where = line[3:]
        elif not line.startswith("# "):
            text, _, label = line.rpartition(" => ")
            yield where, text.replace("\\n", "\n"), label


def test_each_sample_is_played_at_once_or_not_at_all():
    for sample in json.loads((HERE / "samples.json").read_text("utf-8")):
        assert is_meant(read(sample["scene"], sample["reply"]).moves, sample["means"]), sample


def test_each_reply_is_played_proposed_or_left_as_labelled():
    misread = []
    for where, text, label in labelled():
        how, moves = outcome(where, text)
        wanted = "proposed" if label.startswith("?") else "played"
        is_right = how == wanted and is_meant(moves, label.lstrip("?").split(", "))
        if not (how != "played" if label == "-" else is_right):
            misread.append((where, text, label, how, moves))

    assert misread == []


@pytest.mark.parametrize("notices", ["single_steps", "whole_turns", "later_positions"])
def test_in_many_voices_nothing_is_misplayed_and_a_clear_reply_needs_one_yes_at_most(notices):
    scenes, replies = voices(notices)
    clear = []
    for entry in replies:
        how, moves = outcome(scenes[entry["scene"]], entry["reply"])
        if entry["means"] or how == "played":
            assert is_meant(moves, entry["means"]), entry
            clear.append(how)

    assert clear.count("played") >= 0.85 * len(clear)


def test_replies_that_the_reader_was_not_tuned_on_meet_the_targets():
    scenes, _ = voices("later_positions")
    replies = json.loads((HERE / "voices" / "held_out.json").read_text("utf-8"))
    understood = []
    for entry in replies:
        how, moves = outcome(scenes[entry["scene"]], entry["reply"])
        is_right = how in ("played", "proposed") and is_meant(moves, entry["means"])
        assert is_right or how != "played", entry
        understood += [how] if is_right else []

    clear = sum(bool(entry["means"]) for entry in replies)
    assert understood.count("played") >= 0.75 * clear
    assert len(understood) >= 0.95 * clear


def test_a_label_names_nothing_in_a_mail_that_numbered_other_moves():
    flee = ["move f9", "end"]

    assert read("labelled boat-far", "Flee").moves == flee
    assert read("labelled boat-far", "Flee", choices=[("end",), tuple(flee)]).moves == []


def test_notation_is_never_misplayed_and_nearly_always_plays_at_once():
    asked = []
    for decision, text, meant in notation_replies.replies(300, seed=1):
        moves = read(decision, text).moves
        assert moves in ([], meant), text
        asked += [] if moves else [text]

    # "7, harpoon", where 7 is a harpoon, may mean one or two.
    assert len(asked) <= 4, asked


PROPOSAL = ("move e5", "harpoon")
AFTER_A_PROPOSAL = {
    **dict.fromkeys(
        (
            *("yes", "Y", "YES!!", "Yep, that's it", "OK", "Okay thanks", "That's right, dear"),
            *("Correct.", "\U0001f44d", "Yes please do", "Yes, row to e5 and harpoon", "yesss"),
            "Hello,\n\nYes, that is what I meant. Sorry for the muddle!\n\nAna",
        ),
        PROPOSAL,
    ),
    "yes and end my turn": (*PROPOSAL, "end"),
    "Yes, and then another harpoon": (*PROPOSAL, "harpoon"),
    "No. Row to g7 and end": ("move g7", "end"),
    "OK, move g7": ("move g7",),
    **dict.fromkeys(
        (
            *(
                "no",
                "Yes?",
                "yes but d4",
                "Yes, move d4",
                "No, d4",
                "Yes and harpoon",
                "Yes and no",
            ),
            *("OK, I'll look at it tonight", "Yes, but not yet", "Yes if Cy agrees", "Not yes"),
            *("Yes I got your mail", "Yes. No, wait", "Bo says yes", "Yes, I'll answer tomorrow"),
        ),
        (),
    ),
}


def test_a_proposal_is_played_by_a_plain_yes_alone():
    def played(text):
        return tuple(read("boat-turn", text, proposal=PROPOSAL).moves)

    assert {text: played(text) for text in AFTER_A_PROPOSAL} == AFTER_A_PROPOSAL


def test_a_correction_changes_one_part_of_a_proposal():
    for text in ("No, d4", "Yes but d4 instead of e5"):
        assert read("boat-turn", text, proposal=PROPOSAL).readings == [("move d4", "harpoon")]


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("1", ["move e5", "harpoon", "end"]),
        ("1: row to e5, harpoon and end", ["move e5", "harpoon", "end"]),
        ("2 and then harpoon again", ["move d4", "harpoon", "harpoon"]),
        ("1, no, 2", ["move d4", "harpoon"]),
        ("2, end", ["move d4", "harpoon", "end"]),
        ("1, then row to g7", []),
        ("1 but don't end", []),
        ("2 with the other weapon", []),
        ("1 2", []),
    ],
)
def test_a_number_may_stand_for_several_moves(text, played):
    choices = [("move e5", "harpoon", "end"), ("move d4", "harpoon")]

    assert read("boat-turn", text, choices=choices).moves == played


def test_a_third_title_is_read_with_its_own_words():
    decision = SeatContext(KRILL, Shoal(9, 1, 0, 3), 0, ["Ana", "Bo"], [("gulp 1",), ("gulp 2",)])
    texts = ("I'll eat three krill, please", "gulp 1, no, gulp 2", "option 2", "gulp", "gulp 7")

    assert [read(decision, text).moves for text in texts] == [["gulp 3"], *[["gulp 2"]] * 2, [], []]


def test_a_position_can_be_described_as_json():
    known = scene("dodge")
    position = json.loads(msgspec.json.encode(known.position))
    decision = described("white-whale", position, 1, known.names, [["brace"]])

    assert outcome(decision, "1 please") == ("played", ["brace"])


def told(decision, text):
    reply = read(decision, text)
    return reply, [describe(moves, decision) for moves in reply.readings]


def test_reading_does_not_depend_on_where_a_hidden_whale_is_or_on_others_hands():
    hidden = scene("labelled boat-whale-under")
    whale, hands = hidden.position.whale, hidden.position.hands
    twins = [
        dataclasses.replace(
            hidden,
            position=replace(
                hidden.position,
                whale=replace(whale, at=at, drift=2),
                hands=((card,) * 4, hands[1], hands[2]),
            ),
        )
        for at, card in (("f5", "smash"), ("d2", "dive"))
    ]
    texts = [text for where, text, _ in labelled() if where.startswith("boat")][::3]
    texts += [f"keen eye, {then}" for then in ("harpoon him on f5", "row closer, throw", "harpon")]
    texts += ["Attack", "Flee", "the one that does 2 damage", "2, run away"]
    texts += ["row toward the whale", "row onto the whale", "keen eye on f5", "harpoon f5"]

    assert [told(twins[0], text) for text in texts] == [told(twins[1], text) for text in texts]


def test_no_mix_of_words_makes_reading_raise_or_play_an_illegal_first_move():
    random = Random(1)
    cases = list(labelled())
    words = [word for _, text, _ in cases for word in text.split(" ")]
    for _ in range(500):
        decision = scene(random.choice(cases)[0])
        legal = decision.title.rules.legal(decision.position, decision.seat)
        if random.random() < 0.3:
            decision = dataclasses.replace(decision, proposal=(random.choice(legal),))
        text = " ".join(random.choices(words, k=random.randint(1, 9)))
        reply, _ = told(decision, text)

        assert {moves[0] for moves in (reply.moves, *reply.readings) if moves} <= set(legal), text
