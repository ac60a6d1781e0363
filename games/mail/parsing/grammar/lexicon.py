"""The table of every phrase that is known in one reply."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from games.engine.words.english import typed_words
from games.engine.words.phrase_patterns import Phrase, expand
from games.mail.parsing.context import ReplyContext
from games.mail.parsing.grammar.english import NUMBERS, ORDINALS, PHRASES, Kind

LAST, MIDDLE = -1, -2
_CHOICE_WORDS = (
    "(option|choice|) (option|choice|possibility|variant|number|no|nr|num|opt|#|same as)"
)
_CHOICE_NOUNS = "(one|option|choice|possibility|variant|suggestion)"
_MOST_CHOICES = 40


class Meaning(NamedTuple):
    kind: Kind
    # The verbs of an action, the name of a space or direction, or a number.
    value: Any = None


class Lexicon:
    """English, the title's vocabulary and the players' names. The title's words come first."""

    def __init__(self, context: ReplyContext) -> None:
        self.phrases = dict(_english())
        # Single words that name a move, for finding what a misspelt word meant.
        self.action_words: list[str] = []
        if decision := context.decision:
            words = decision.vocabulary
            self._add({words.nouns: None}, Kind.NOUN)
            self._add({words.manner: None}, Kind.MANNER)
            self._add(words.directions, Kind.DIRECTION)
            self._add(words.seats, Kind.SEAT)
            self._add(words.spaces, Kind.SPACE)
            self._add(words.actions, Kind.ACTION)
            self._add(words.hints, Kind.HINT)
            self._add({words.fillers: None}, Kind.FILLER)
            named = (phrase for text in words.actions for phrase in expand(text))
            self.action_words = [
                phrase[0]
                for phrase in named
                if len(phrase) == 1 and self.phrases[phrase].kind in (Kind.ACTION, Kind.HINT)
            ]
            self._add_names(decision.names, decision.closing_move)
        for name in context.own_names:
            self.phrases.setdefault((name,), Meaning(Kind.COURTESY))

    def longest_at(self, words: list[str], start: int) -> tuple[int, Meaning] | None:
        """The length and meaning of the longest phrase that begins at a word."""
        for length in range(min(8, len(words) - start), 0, -1):
            if meaning := self.phrases.get(tuple(words[start : start + length])):
                return length, meaning
        return None

    def _add(self, values: Mapping[str, Any], kind: Kind) -> None:
        for text, value in values.items():
            self.phrases.update(_table(text, Meaning(kind, value)))

    def _add_names(self, names: Sequence[str], closing_move: str | None) -> None:
        """A name stands for its seat, unless it is also an English word or another's name."""
        seats: dict[Phrase, set[int]] = {}
        for seat, name in enumerate(names):
            if words := tuple(typed_words(name.replace("'", "").replace(".", " "))):
                for form in (words, words[:1]):
                    seats.setdefault(form, set()).add(seat)
                    seats.setdefault((*form[:-1], f"{form[-1]}s"), set()).add(seat)
        for phrase, (seat, *others) in seats.items():
            known = self.phrases.get(phrase)
            if not others and (known is None or known.kind == Kind.SMALL_TALK):
                self.phrases[phrase] = Meaning(Kind.SEAT, seat)
                if closing_move:
                    # "Then it is Cy's turn".
                    for said in ((*phrase, "turn"), ("over", "to", *phrase)):
                        self.phrases[said] = Meaning(Kind.HINT, (closing_move,))


@lru_cache(maxsize=512)
def _table(text: str, meaning: Meaning) -> dict[Phrase, Meaning]:
    return dict.fromkeys(expand(text), meaning)


@lru_cache(maxsize=1)
def _english() -> dict[Phrase, Meaning]:
    table = {phrase: Meaning(kind) for kind, text in PHRASES.items() for phrase in expand(text)}
    return table | {phrase: meaning for text, meaning in _numbers() for phrase in expand(text)}


def _numbers() -> Iterator[tuple[str, Meaning]]:
    for number in range(1, _MOST_CHOICES + 1):
        named = f"({number}|{NUMBERS[number - 1]})" if number <= len(NUMBERS) else f"({number})"
        yield named, Meaning(Kind.NUMBER, number)
        spelt = f"option{number}, (option|choice) no . {number}"
        yield f"{_CHOICE_WORDS} {named}, {spelt}", Meaning(Kind.CHOICE, number)
        yield (
            f"{named} (times|x), (x|times) {named}, x{number}, {number}x",
            Meaning(Kind.COUNT, number),
        )
        yield (
            f"{named} (step|steps|space|spaces|square|squares|hex|hexes)",
            Meaning(Kind.STEPS, number),
        )
        yield f"{named} of (them|those|these)", Meaning(Kind.COUNT, number)
        yield f"(costs|) {named} (damage|hit points|hit point|hp)", Meaning(Kind.FILLER)
    for number, ordinal in enumerate(ORDINALS, start=1):
        yield f"({ordinal}) {_CHOICE_NOUNS}", Meaning(Kind.CHOICE, number)
    yield f"top {_CHOICE_NOUNS}, former", Meaning(Kind.CHOICE, 1)
    yield f"(last|bottom|final) {_CHOICE_NOUNS}, latter", Meaning(Kind.CHOICE, LAST)
    yield f"middle {_CHOICE_NOUNS}", Meaning(Kind.CHOICE, MIDDLE)
    yield "once, single, one time", Meaning(Kind.COUNT, 1)
    yield "twice, both, double, a couple of, a pair of", Meaning(Kind.COUNT, 2)
    yield "thrice, triple", Meaning(Kind.COUNT, 3)
