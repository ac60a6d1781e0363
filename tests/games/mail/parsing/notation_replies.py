"""Generates replies in notation, dressed as people send them, for positions from random play."""

from random import Random

from games.engine.contract.chance import KeyedChance
from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.trials import Trial, after
from games.titles import TITLES

NAMES = ["Bo", "Cy", "Di"]
GREETINGS = [
    *("", "", "", "Hi Bo,\n\n", "Hello!\n", "Hi Spyhop, ", "Dear all,\n\n", "Good move!\n"),
    *("Sorry for the delay.\n\n", "OK, ", "Right. ", "Happy 2027!\n", "Guten Morgen\n\n"),
    *("Back from holiday at last.\n", "Here goes:\n", "Ha, you nearly had me there.\n\n"),
    *("I hope this works.\n", "Not much time today.\n", "What a mess!\n", "Thanks\n\n"),
]
ENDINGS = [
    *("", "", "", ".", "!", " please", " thanks", " \U0001f60a", "\n\nLove, Gran", "\nAna", " xx"),
    *("\n\nSent from my iPhone", "\n-- \nAna\nend", "\nsay Good luck!", "\n\nBis bald!"),
    *("\n\nSee you on Sunday.", "\nHow is your mother?", "\n\nKind regards\nAna Berg\nFlat 2, 14"),
    *(
        "\n\nSay that was close",
        "\nteam Rope it",
        "\n\nI enjoyed that.",
        "\nWhat a day",
        ". Thanks!",
    ),
    *("\n\nAna Berg\nDirector, Acme Ltd\n+44 20 7946 0000\nana@example.org", "\naway 7"),
    *("\n\nLet me know if this arrived.", "\nGetting tense now", "\n\nThis is fun, isn't it?"),
]
SEPARATORS = [", ", ", ", "; ", ". ", "\n", "\n\n", " then ", " and ", " and then ", ",\n", ","]
SPELLINGS = {
    "move": ["row", "swim", "move to", "row to", "play move"],
    "rope": ["Rope Harpoon", "play rope"],
    "end": ["end turn", "end my turn", "End your turn"],
    "keen-eye": ["keen eye", "keeneye"],
    "first-aid": ["first aid", "first aid boat", "first_aid"],
    "charge": ["charge boat", "charge at seat"],
    "dive": ["dive on", "dive at boat"],
    "start": ["start at", "start on"],
    "sprint": ["sprint to"],
    "harpoon": ["play harpoon"],
    "path": ["gamepath"],
}


def decisions(random):
    """Positions from matches that are played at random, without end."""
    while True:
        title = TITLES[random.choice(["free-willy", "white-whale", "white-whale"])]
        rules, seats = title.rules, random.choice(title.seat_counts)
        position = rules.initial_position(seats, title.options.read({}, seats))
        events = rules.setup(position, KeyedChance(random.randbytes(8), "", 0))
        for _ in range(150):
            for event in events:
                position = rules.evolve(position, event)
            if not (waiting := rules.waiting_on(position)):
                break
            seat, legal = waiting[0], rules.legal(position, waiting[0])
            if len(legal) > 1 and random.random() < 0.3:
                names = [*NAMES[:seat], "Ana", *NAMES[seat : seats - 1]]
                choices = [(move,) for move in random.sample(legal, min(len(legal), 12))]
                yield SeatContext(title, position, seat, names, choices)
            chance = KeyedChance(random.randbytes(8), "", 0)
            events = rules.decide(position, seat, _any_kind_of(legal, random), chance)


def replies(count, seed):
    """Each is a decision, the text of a reply to it, and the moves that are meant."""
    random = Random(seed)
    for _, decision in zip(range(count), decisions(random), strict=False):
        trial, items = Trial(decision.position), []
        while trial.position is not None and (not items or random.random() < 0.75):
            move = _any_kind_of(decision.title.rules.legal(trial.position, decision.seat), random)
            trial = after(trial, move, decision)
            items.append(_written(move, decision, random))
        text = random.choice(SEPARATORS).join(items)
        text = random.choice([str, str, str.upper, str.title, str.capitalize])(text)
        yield decision, random.choice(GREETINGS) + text + random.choice(ENDINGS), list(trial.moves)


def _any_kind_of(legal, random):
    verb = random.choice(sorted({move.split()[0] for move in legal}))
    return random.choice([move for move in legal if move.split()[0] == verb])


def _written(move, decision, random):
    if (move,) in decision.choices and random.random() < 0.3:
        form = random.choice(["{}", "{}", "[{}]", "#{}", "option {}", "I choose {}", "number {}"])
        return form.format(decision.choices.index((move,)) + 1)
    verb, *target = move.split()
    return " ".join([random.choice([verb, verb, *SPELLINGS.get(verb, [])]), *target])
