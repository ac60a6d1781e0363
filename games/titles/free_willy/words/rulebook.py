"""The whole rules, for players who have no service to keep them."""

from games.engine.contract.lessons import Lesson

RULES = (
    Lesson(
        "The race",
        "Two to four pawns race from START to FINISH. The sandy path is long and safe. The blue "
        "channel is short, but Stone patrols it in his vessel. The first pawn to reach FINISH, by "
        "either way and with no need of an exact count, wins.",
    ),
    Lesson(
        "Setting up",
        "Everyone takes a pawn and stands it on START. The vessel begins on the arrow beside "
        "FINISH, with its claw pointing down the channel. The youngest begins, and turns pass "
        "round the table.",
    ),
    Lesson(
        "Your turn: spin",
        "Sail the vessel as many channel spaces as the spinner shows, the way its claw points. "
        "Crossings count as channel spaces. It turns round as soon as it reaches an arrow, and "
        "uses up the rest of its count going back. Every pawn on a space that it enters is "
        "detected, whoever's turn it is.",
    ),
    Lesson(
        "Your turn: roll and move",
        "Roll the die, even if you have just been detected, and move that many spaces toward "
        "FINISH. Keep to the path or the channel for the whole move: only a pawn that begins on a "
        "crossing may choose between them. If the next crossing is nearer than your count, you "
        "may stop on it instead. Pawns can share a space.",
    ),
    Lesson(
        "Where you land",
        "A space acts only when a move ends on it. A buoy sends you back to the crossing of its "
        "colour. Willy carries you to the space of the pawn that leads, unless that is you; the "
        "space that you arrive on does nothing more. Seaweed is only a place to hide.",
    ),
    Lesson(
        "Being detected",
        "You are detected when the vessel enters your space, when your move up the channel enters "
        "its space, or when you stop short on the crossing where it lies. Go back down the "
        "channel to the nearest crossing, unless you are on one, and then back along the path to "
        "the nearest seaweed. A full count along the path is never detected, even if it passes "
        "over the vessel or ends beside it on a crossing.",
    ),
    Lesson(
        "Who leads",
        "The pawn farthest along. To compare a pawn in the channel with one on the path, see what "
        "share of the way each has come from the last crossing to the next. If they are level, "
        "the pawn on the path leads.",
    ),
    Lesson(
        "What is ours",
        "The published rules show neither board nor spinner, so both are our own. So are these "
        "rulings: how the lead is judged, that FINISH needs no exact count, that a pawn detected "
        "by its own spin still moves, and that stopping short on the vessel's crossing is unsafe.",
    ),
)
ON_SCREEN = (
    Lesson(
        "To begin",
        "Pick a colour each, and press Set up. The race is for those who are seated; a "
        "right-click sets it up for every seat. Any of you may spin first.",
    ),
    Lesson(
        "A turn",
        "Press Spin: the vessel sails, and pawns that it detects go back to hide. Press Roll: you "
        "are told where you can go. Then press Path, Channel or one of the stops, and the pawn "
        "moves, with any buoy, Willy or detection. Anyone may press for the player whose turn it "
        "is.",
    ),
    Lesson(
        "By hand",
        "You may drag any pawn, or drag and turn the vessel: the buttons go by where things "
        "stand. After moving by hand, press Spin for the next player.",
    ),
)
ON_PAPER = (
    "The spinner is printed on the board too. Hold a paper clip at its centre with the point of "
    "a pencil and flick it, or fix the arrow there with a split pin."
)
