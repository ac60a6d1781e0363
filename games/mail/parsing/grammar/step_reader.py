"""Turns one clause into the steps that it names. No rule of the game is consulted yet."""

from dataclasses import replace

from games.engine.contract.vocabulary import Target
from games.engine.refusals import UnreadableMove
from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.clauses import MOVE_PARTS, VAGUE_DIRECTIONS, Clause
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.lexicon import LAST, MIDDLE
from games.mail.parsing.grammar.steps import (
    AS_MANY_AS_POSSIBLE,
    SILENT,
    Step,
    lacks_a_card,
    split_move,
    steps_for,
    takes,
)
from games.mail.parsing.grammar.tokens import Token

_DISOWNING = ("want", "do not need", "no want")


class StepReader:
    """Reads a clause's tokens in order. Each adds to the current step, or begins the next."""

    def __init__(self, clause: Clause, decision: SeatContext) -> None:
        self.clause, self.decision = clause, decision
        self.steps: list[Step] = []
        self.current: Step | None = None
        # What has been said of the step that is yet to begin.
        self.coming = Step(clause)

    def read(self) -> list[Step]:
        """Raises `UnreadableMove` for a number that is no choice."""
        tokens = [t for t in self.clause.tokens if t.kind not in SILENT]
        for at, token in enumerate(tokens):
            before = tokens[at - 1].kind if at else None
            self._take(token, before, tokens[at + 1] if at + 1 < len(tokens) else None)
        if self.clause.only_rules_out and self.steps:
            return [replace(self.steps[0], count=None)]
        waiting = self.coming
        if waiting.corrected_by and self.steps:
            # "d4 instead".
            self.steps[0].corrected_by = waiting.corrected_by
        if replace(waiting, corrected_by=None) != Step(self.clause):
            self._end_with(waiting)
        for step in self.steps:
            step.is_unsure |= any(token.is_guess for token in tokens)
            step.is_hint &= not (
                step.space and step.verbs == (self.decision.vocabulary.travel_verb,)
            )
            # "Finish him" ends no turn.
            is_closing = step.verbs == (self.decision.closing_move,)
            step.is_unsure |= is_closing and tokens[-1].words in ("him", "them")
            is_travel = not step.verbs or takes(step, Target.SPACE, self.decision)
            # "Throw the harpoons away" must not throw them, and "e5 twice" means nothing.
            step.is_unsure |= not is_travel and bool(step.direction) and self._has_a_direction()
            step.is_unsure |= bool(step.space and step.count and step.count > 1 and is_travel)
            step.is_unsure |= bool(step.space and step.is_again and not step.verb_words)
        return self.steps

    def _has_a_direction(self) -> bool:
        ways = {token.words for token in self.clause.tokens if token.kind == Kind.DIRECTION}
        return bool(ways - VAGUE_DIRECTIONS - {"next to", "beside", "adjacent", "near"})

    def _end_with(self, leftover: Step) -> None:
        """Keep details that no verb followed, which may belong to the clause before."""
        if not self.steps:
            self.steps.append(leftover)
        else:
            # "The rope I do not want".
            self.steps[-1].is_negated |= (
                leftover.is_negated and self.clause.tokens[-1].words in _DISOWNING
            )
            self.steps[-1].is_unsure = True

    def _take(self, token: Token, before: Kind | None, after: Token | None) -> None:
        step = self.current or self.coming
        match token.kind:
            case Kind.ACTION | Kind.HINT:
                self._take_action(token, before)
            case Kind.DONE if closing := self.decision.closing_move:
                self._begin(verbs=(closing,))
            case Kind.STAY:
                self._begin(is_stay=True)
            case Kind.SPACE:
                self._take_space(token, before, after)
            case Kind.SEAT if self._is_a_target(token, step):
                step.is_unsure |= step.seat not in (None, token.value)
                step.seat = token.value if step.seat is None else step.seat
            case Kind.NOUN if "both" in token.words and takes(step, Target.SEAT, self.decision):
                step.count, step.is_unsure = 2, True
            case Kind.DIRECTION if not (token.words in VAGUE_DIRECTIONS and step.direction):
                step.direction = token.value
            case Kind.MANNER if self.current and not takes(step, Target.SPACE, self.decision):
                self.current = None
            case Kind.STEPS if self.decision.vocabulary.travel_verb:
                step.distance = token.value
            case Kind.STEPS:
                step.number = token.value
            case Kind.CHOICE:
                self._take_choice(token.value)
                self.steps[-1].is_unsure |= (
                    token.value == MIDDLE and len(self.decision.choices) != 3
                )
            case Kind.NUMBER:
                self._take_number(token, after)
            case Kind.COUNT | Kind.ALL | Kind.AGAIN:
                self._take_count(token, after)
            case Kind.NOT | Kind.INSTEAD_OF | Kind.KEEP | Kind.NO:
                self._take_negation(token, after)
            case Kind.CORRECTION | Kind.SORRY:
                self.current, self.coming = None, Step(self.clause, corrected_by=token.kind)

    def _is_a_target(self, seat: Token, step: Step) -> bool:
        """Say whether a seat bears on a step. In "to e4, by Bo" it is a mere landmark."""
        if seat.value == self.decision.seat:
            return takes(step, Target.SEAT, self.decision) and step.seat is None
        if self.decision.closing_move is None and step.verbs:
            return self.clause.line[: seat.start].lower().endswith("for ")
        return step.space is None or not takes(step, Target.SPACE, self.decision)

    def _begin(self, **said: object) -> Step:
        step = replace(self.coming, **said)  # type: ignore[arg-type]
        # In "do not stop keep going" there is no telling how far the "not" reaches.
        step.is_unsure |= bool(self.current and self.current.is_negated)
        self.steps.append(step)
        self.current, self.coming = step, Step(self.clause)
        return step

    def _take_action(self, token: Token, before: Kind | None) -> None:
        step, verbs, is_hint = self.current, token.value, token.kind == Kind.HINT
        if verbs[0] not in self.decision.vocabulary.verbs:
            step = self._begin(verbs=split_move(verbs[0], self.decision)[:1], move=verbs[0])
        elif step and lacks_a_card(step, self.decision) and len(verbs) == 1 and verbs != step.verbs:
            step.card = verbs[0] if not is_hint or token.is_guess else token.words
        elif step and self._is_said_again(step, token):
            step.verbs = tuple(verb for verb in verbs if verb in step.verbs or not step.verb_words)
            step.is_hint = is_hint and (step.is_hint or not step.verb_words)
        else:
            last = step
            step = self._begin(verbs=verbs, is_hint=is_hint)
            # "From the path" is where they were, and "harpoon with the rope" is one throw.
            step.is_negated |= before == Kind.FROM
            if last and self.decision.takes_several_moves and last.verb_words:
                step.is_unsure |= any(one.words == "with" for one in self.clause.tokens)
        step.verb_words |= {token.words}
        if token.is_plural and step.count is None:
            is_noun = not takes(step, Target.SPACE, self.decision) and token.kind == Kind.ACTION
            if is_noun and self.decision.takes_several_moves and not step.is_negated:
                step.count, step.is_unsure = AS_MANY_AS_POSSIBLE, True

    def _is_said_again(self, step: Step, token: Token) -> bool:
        """Say whether an action adds to the current one, as in "throw the harpoon"."""
        if step.move or step.is_stay or token.words in step.verb_words:
            return False
        if step.space and not step.verb_words:
            return takes(replace(step, verbs=token.value), Target.SPACE, self.decision)
        return step.shares_a_verb(token.value) and self.decision.closing_move is not None

    def _take_space(self, token: Token, before: Kind | None, after: Token | None) -> None:
        words, step = self.decision.vocabulary, self.current
        travel = (words.travel_verb,) if words.travel_verb else tuple(words.verbs)
        if before == Kind.FROM:
            is_origin = bool(step and step.space) or token.value == words.own_space(
                self.decision.position
            )
            if not (is_origin or (after and after.kind == Kind.SPACE) or not words.travel_verb):
                # "Harpoon from e5" rows there first.
                first = Step(self.clause, travel, space=token.value, is_unsure=True)
                self.steps.insert(max(0, len(self.steps) - 1), first)
        elif step and step.space is None and not step.move:
            step.space = token.value
        elif step and step.space == token.value:
            return
        else:
            is_second = step is not None and step.space is not None
            self._begin(verbs=travel, space=token.value).is_unsure |= is_second

    def _take_choice(self, number: int) -> None:
        choices = self.decision.choices
        number = {LAST: len(choices), MIDDLE: 2}.get(number, number)
        if not 1 <= number <= len(choices):
            offered = f"run from 1 to {len(choices)}" if choices else "were none"
            raise UnreadableMove(f"There is no choice {number}: in that mail they {offered}.")
        first, *rest = steps_for(choices[number - 1], self.clause, self.decision)
        is_second = self.current is not None
        self._begin(verbs=first.verbs, move=first.move).is_unsure |= is_second
        self.steps += [replace(step, is_negated=self.steps[-1].is_negated) for step in rest]

    def _take_number(self, token: Token, after: Token | None) -> None:
        """A number is a choice, a seat, a count or a distance, by what stands beside it."""
        step, decision, first = self.current, self.decision, self.clause.tokens[0]
        can_be_a_choice = token.value <= len(decision.choices)
        is_one_move = decision.closing_move is None
        is_going = is_one_move and first.words in ("go", "move", "just")
        if is_going and not (step or can_be_a_choice):
            self._begin(verbs=tuple(decision.vocabulary.verbs), number=token.value)
        elif is_one_move and not step and self.clause.says("along"):
            self.coming.number = token.value
        elif self.clause.is_a_number:
            self.current = None if decision.takes_several_moves else step
            self._take_choice(token.value)
            # "Go 2" may also be a distance.
            self.steps[-1].is_unsure |= is_going and first.words != "just"
        elif after and self._can_be_counted(after):
            self._take_number_of_cards(token, after)
        elif step and not step.move:
            self._add_number(step, token)
        elif step or first is not token or not can_be_a_choice:
            self.coming.number = token.value
            self.coming.is_unsure |= decision.takes_several_moves
        elif after and after.kind == Kind.DIRECTION:
            self.coming.distance = token.value
        else:
            self._take_choice(token.value)

    def _can_be_counted(self, action: Token) -> bool:
        if action.kind != Kind.ACTION or not self.decision.takes_several_moves:
            return False
        is_travel = takes(Step(self.clause, action.value), Target.SPACE, self.decision)
        return not is_travel and action.value != (self.decision.closing_move,)

    def _take_number_of_cards(self, token: Token, action: Token) -> None:
        """Read "two harpoons". In "charge 1 smash" the number is a seat."""
        step, is_plain = self.current, action.is_plural or not token.words.isdecimal()
        if step and takes(step, Target.SEAT, self.decision) and step.seat is None and not is_plain:
            step.seat = token.value
        else:
            counted = self._counted_step(action)
            counted.count = token.value
            counted.is_unsure |= not (is_plain or step)

    def _add_number(self, step: Step, token: Token) -> None:
        """Use a number that follows its verb. "One" in "the stop one" is no number."""
        if takes(step, Target.SEAT, self.decision) and step.seat is None:
            step.seat = token.value
        elif takes(step, Target.SPACE, self.decision):
            step.distance, step.is_unsure = token.value, True
        elif self.decision.takes_several_moves:
            step.is_unsure |= token.words.isdecimal() and step.count != AS_MANY_AS_POSSIBLE
            step.count = token.value
        elif token.words != "one" or takes(step, Target.NUMBER, self.decision):
            step.number = token.value

    def _take_count(self, token: Token, after: Token | None) -> None:
        # "Both the harpoon and the rope" is one of each.
        is_a_pair = after and not after.is_plural and self.clause.line[after.end :][:4] == " and"
        if token.words == "both" and is_a_pair:
            return
        step = self._counted_step(after)
        if token.kind == Kind.AGAIN:
            step.is_again = True
        else:
            step.is_unsure |= step.count not in (None, token.value, AS_MANY_AS_POSSIBLE)
            step.count = AS_MANY_AS_POSSIBLE if token.kind == Kind.ALL else token.value
            # "Both boats" counts no cards.
            step.is_unsure |= after is not None and after.words in ("boats", "them")

    def _counted_step(self, after: Token | None) -> Step:
        """The step that a count belongs to: the current one, unless another action follows."""
        step = self.current
        if step and takes(step, Target.SPACE, self.decision) and after:
            return self.coming
        if step and after and after.kind == Kind.ACTION and not step.shares_a_verb(after.value):
            step.is_unsure |= not lacks_a_card(step, self.decision)
        return step or self.coming

    def _take_negation(self, token: Token, after: Token | None) -> None:
        if token.kind == Kind.KEEP and not self._keeps_a_card(after):
            self.coming.is_unsure |= self.decision.takes_several_moves
            return
        is_of_no_move = after is None or after.kind == Kind.NOUN
        if is_of_no_move and (token.words == "without" or (token.kind == Kind.NO and after)):
            return
        is_a_move_next = after is not None and after.kind in (Kind.ACTION, Kind.HINT, Kind.SPACE)
        between = self._up_to_the_move(token)
        if token.kind == Kind.NO and not self._is_a_refusal(token, is_a_move_next and not between):
            # With no comma, "no path" may be a correction or a refusal.
            is_unsure = is_a_move_next and token.words == "no"
            self.coming = Step(self.clause, corrected_by=Kind.NO, is_unsure=is_unsure)
        elif any(one.words == "with" for one in between[1:]):
            # "Do not hang about with that harpoon".
            self.coming.is_unsure = True
        else:
            # "Harpoon, no rope" may be a correction that lacks its comma.
            is_bare = bool(self.steps) or len(self.clause.tokens) == 2
            is_inflected = self.clause.text.lower().endswith(("s", "ing"))
            is_bare_no = token.kind == Kind.NO and is_bare and not is_inflected
            is_far = any(one.kind in (Kind.SEAT, Kind.DIRECTION) for one in between)
            is_unsure = self.coming.is_negated or is_bare_no or is_far
            self.coming = replace(self.coming, is_negated=True, is_unsure=is_unsure)
        self.current = None

    def _keeps_a_card(self, after: Token | None) -> bool:
        """Tell "keep the rope" from "keep rowing", "keep to e5" and "save Cy"."""
        if after is None or not self.decision.closing_move:
            return False
        is_going_on = self.clause.line[: after.end].lower().endswith("ing")
        is_a_place = after.kind in (Kind.SEAT, Kind.SPACE, Kind.DIRECTION) or self.clause.has(
            Kind.SPACE
        )
        return not (is_going_on or is_a_place)

    def _is_a_refusal(self, no: Token, is_before_a_move: bool) -> bool:
        """Say whether a "no" rules the next move out, rather than correcting the last."""
        has_one_to_correct = bool(self.steps or self.decision.proposal)
        may_correct = has_one_to_correct and not self.decision.takes_several_moves
        has_a_target = self.clause.has(Kind.SPACE, Kind.SEAT)
        return no.words == "no" and is_before_a_move and not (may_correct or has_a_target)

    def _up_to_the_move(self, token: Token) -> list[Token]:
        """The tokens between this one and the next part of a move; none if no part follows."""
        rest = [one for one in self.clause.tokens if one.start >= token.end]
        return rest[: next((at for at, one in enumerate(rest) if one.kind in MOVE_PARTS), 0)]
