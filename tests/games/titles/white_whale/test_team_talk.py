from random import Random

import pytest

from games.engine.match.visibility import bot_view
from games.titles.white_whale import TITLE
from games.titles.white_whale.bots.team_talk import TEAM_TALK
from games.titles.white_whale.rules.hexes import distance
from games.titles.white_whale.words.team_requests import Request, read_request
from tests.games.titles.white_whale.test_rules import set_up
from tests.playing import as_json, at_random, started

NAMES = ["Moby", "Mary-Ann", "Casual bot", "Ben"]
NO_ROPE = Request(keeps=("rope",))
# What boat 2 makes of a line from boat 1.
MEANINGS = [
    (Request("rope"), "rope it|ROPE IT!!|  Rope   him pls|roep it|rpoe the whael|can you rope it?"),
    (Request("rope"), "no, rope it|throw a rope|use your rope harpoon|green, rope it|rope it 🙏"),
    (Request("rope"), "rope it, boat 2|Casual bot: rope it|blue stay back, green rope it"),
    (Request("harpoon"), "harpoon|harpon it|Harpooon the whale now|shoot it with the harpoon"),
    (Request("attack"), "attack|get him!|atack|rope it and harpoon it|go for it"),
    (Request("stay-back"), "stay back|Stay-back|sty back|keep away from the whale|don't get close"),
    (Request("close-in"), "get closer|chase it|follow the whale|don't stay back"),
    (Request("help", 1), "help me|HELP!|hepl me|I need help|help Mary Ann|help me, green"),
    (Request("heal", 3), "heal boat 3|heal boat3|heal 3|heel blue|first aid ben|heal boat three"),
    (Request("heal", 1), "heal me|give first aid to me|please heal my boat|heal mary-ann"),
    (Request("heal"), "heal|first-aid"),
    (Request("follow", 1), "come here|follow me|come to me|stay with me"),
    (NO_ROPE, "don't rope it|dont rope|Don\u2019t rope it yet|do not roep it|no ropes|stop roping"),
    (Request("harpoon", keeps=("rope",)), "don't rope it, harpoon it|harpoon, not rope"),
    (Request(keeps=("harpoon", "rope")), "hold fire|don't attack|don't rope or harpoon it"),
    (Request(), "carry on|never mind|do what you want"),
    (None, "hello|nice rope|I will rope it|should I rope it?|I can't rope it|roped it!|I hope it"),
    (None, "thanks for the help|rope it if it surfaces|Ben, rope it|rope it, blue|rope it. no|no"),
    (None, "rope it and stay back|rope it, don't rope it|heal boat 9|heal Moby Ann|ok|...|🐋|hell"),
]
REQUESTS = ["rope it", "harpoon", "attack", "stay back", "get closer", "help me", "heal", "come"]
REQUESTS += ["don't rope", "hold fire", "don't heal", "help me, don't attack"]


@pytest.mark.parametrize(("meant", "lines"), MEANINGS)
def test_a_line_is_read_as_people_type_it(meant, lines):
    read = {line: read_request(line, 1, 2, NAMES) for line in lines.split("|")}

    assert read == dict.fromkeys(read, meant)


def view_of(sea):
    options = as_json(TITLE.options.read({}, 3))
    return as_json(TITLE.secrets.view(sea.position, 2)) | {"options": options}


def turn_after(line, sea, level="casual"):
    """What boat 2 says and plays, once boat 1 has sent a line."""
    request = TEAM_TALK.answer(line, 1, NAMES[:3], view_of(sea), 2).request
    said = TEAM_TALK.announce(request, view_of(sea), 2, TITLE.rules.legal(sea.position, 2))
    bot, moves = TEAM_TALK.heeding(request, TITLE.bots.levels[level]), []
    while sea.position.turn == 2:
        moves.append(bot(view_of(sea), 2, TITLE.rules.legal(sea.position, 2), Random(1)))
        sea.play(2, moves[-1])
    return said, moves


@pytest.mark.parametrize("level", ["gentle", "casual", "expert"])
def test_a_boat_rows_and_sprints_to_rope_the_whale(level):
    sea = set_up(2, at="f2", boats=("c3", "f8"), hands={2: ["rope", "sprint"]})

    said, moves = turn_after("rope it", sea, level)

    assert (said, moves[:3]) == ("I am going to rope the Whale.", ["move f6", "sprint f5", "rope"])


@pytest.mark.parametrize("level", ["gentle", "casual", "expert"])
def test_a_boat_keeps_its_rope_and_discards_it_only_if_it_must(level):
    sea = set_up(2, boats=("c3", "f5"), crews=(3, 1), hands={2: ["harpoon", "rope", "rope"]})

    said, moves = turn_after("don't rope it", sea, level)

    assert said == "I am not playing my Rope Harpoon."
    assert ("harpoon" in moves, "rope" in moves, moves.count("discard rope")) == (True, False, 1)


def test_a_boat_that_stays_back_throws_only_from_where_it_is():
    sea = set_up(2, boats=("c3", "f8"), hands={2: ["harpoon", "sprint"]})

    assert "harpoon" not in turn_after("stay back", sea)[1]
    assert distance(sea.position.boat(2).at, "f4") == 6


@pytest.mark.parametrize("line", ["help me", "heal boat 1"])
def test_a_boat_rows_over_to_give_first_aid(line):
    sea = set_up(2, boats=("c3", "c7"), crews=(0, 3), hands={2: ["first-aid", "sprint"]})

    assert turn_after(line, sea)[0] == "I am giving First Aid to boat 1."
    assert sea.position.boat(1).crew == 1


@pytest.mark.parametrize(
    ("line", "hand", "why"),
    [
        ("rope it", ["harpoon"], "I have no Rope Harpoon"),
        ("rope it", ["rope", "keen-eye"], "The Whale is under water"),
        ("heal me", ["first-aid"], "Boat 1 has a full crew"),
    ],
)
def test_a_boat_says_why_it_cannot_and_plays_as_if_unasked(line, hand, why):
    asked, unasked = (set_up(2, hands={2: hand}, submerged=True) for _ in range(2))

    said, moves = turn_after(line, asked)

    assert said == f"{why}, so I am playing my own way this turn."
    assert moves == turn_after("carry on", unasked)[1]


@pytest.mark.parametrize("level", ["gentle", "casual"])
def test_whatever_is_asked_a_boat_plays_legally_and_keeps_what_it_promised_to(level):
    for draft in at_random(started(TITLE, 4, {"round_limit": 8}, seed=3)):
        if (seat := draft.waiting_on[0]) < 2:
            continue
        view, legal = bot_view(TITLE, draft.state, seat), draft.legal(seat)
        for line in REQUESTS:
            request = TEAM_TALK.answer(line, 1, NAMES, view, seat).request
            move = TEAM_TALK.heeding(request, TITLE.bots.levels[level])(
                view, seat, legal, Random(1)
            )

            assert move in legal, line
            assert f'"{move.split()[0]}"' not in request.partition("keeps")[2], line
