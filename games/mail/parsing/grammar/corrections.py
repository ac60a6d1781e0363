"""Joins the steps of all the clauses into one plan, with corrections and repetitions resolved."""

from dataclasses import dataclass, field, replace

from games.engine.contract.vocabulary import Target
from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.clauses import AROUND_A_CHOICE, MOVE_PARTS, Clause
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.steps import Step, is_one_choice, split_move, takes

_PLAIN_WORDS = ("want", "to", "at", "on", "get")


@dataclass
class StepList:
    """The steps to play, in order, and those that the player ruled out."""

    steps: list[Step] = field(default_factory=list)
    ruled_out: list[Step] = field(default_factory=list)
    # The clauses that we had to guess at.
    unsure: list[Clause] = field(default_factory=list)

    @property
    def loose_refusals(self) -> list[Clause]:
        """The clauses that rule a move out, but not plainly enough to play the one that is left."""
        plain = {*AROUND_A_CHOICE, *MOVE_PARTS, Kind.AGAIN, Kind.NUMBER}
        return [
            no.clause
            for no in self.ruled_out
            if no.is_hint
            or any(t.kind not in plain and t.words not in _PLAIN_WORDS for t in no.clause.tokens)
            or no.clause.says("never")
        ]


def plan_of(steps: list[Step], decision: SeatContext) -> StepList:
    """Apply each correction, with the steps that follow it, to what was said before."""
    plan = StepList(unsure=[step.clause for step in steps if step.is_unsure])
    runs: list[list[Step]] = []
    for step in steps:
        if step.corrected_by or not runs:
            runs.append([])
        runs[-1].append(step)
    for run in runs:
        wanted = [step for step in run if not step.is_negated]
        refused = [step for step in run if step.is_negated]
        if plan.steps and run[0].corrected_by:
            _correct(plan, wanted, refused, run[0], decision)
        else:
            plan.steps += wanted
        plan.ruled_out += refused
    return plan


def _correct(
    plan: StepList, wanted: list[Step], refused: list[Step], first: Step, decision: SeatContext
) -> None:
    old, clause = plan.steps, first.clause
    named = [
        n for n, step in enumerate(old) if any(_is_meant(step, no, decision) for no in refused)
    ]
    alike = [n for n, step in enumerate(old) if wanted and _is_alike(wanted[0], step, decision)]
    if first.corrected_by == Kind.INSTEAD_OF and not named:
        old += wanted
    elif not decision.takes_several_moves:
        plan.steps = wanted or [step for n, step in enumerate(old) if n not in named]
        # "Path. No, stop" may or may not keep the path, and "sorry" may be a mere apology.
        if not wanted or (first.corrected_by == Kind.SORRY and clause.joiner == Kind.FULL_STOP):
            plan.unsure.append(clause)
    elif first.move and not refused and is_one_choice(old):
        # "1, no, 2" gives up all that 1 stands for.
        plan.steps = wanted
    elif named:
        old[named[0] : named[0] + 1] = wanted
        if len(named) > 1 or not wanted:
            plan.unsure.append(clause)
    elif not wanted or clause.follows_on or (first.corrected_by == Kind.SORRY and not alike):
        old += wanted
        if first.corrected_by != Kind.SORRY:
            plan.unsure.append(clause)
    elif alike:
        _replace_from(plan, alike, wanted)
    else:
        # "Harpoon, no, rope" replaces the last step, but "actually, end" may add to it.
        is_closing = wanted[0].verbs == (decision.closing_move,)
        kept = [step for step in old if step.verbs == (decision.closing_move,)]
        rest = [step for step in old if step not in kept]
        is_added = is_closing or takes(rest[-1] if rest else first, Target.SPACE, decision)
        plan.steps = [*(rest if is_added else rest[:-1]), *wanted, *kept]
        is_instead = any(token.words == "instead" for token in clause.tokens) and len(rest) == 1
        if is_added or not is_instead:
            plan.unsure.append(clause)


def _replace_from(plan: StepList, alike: list[int], wanted: list[Step]) -> None:
    """Put new steps in the place of an earlier one of the same kind."""
    old, at = plan.steps, alike[0]
    if len(wanted) == 1:
        new = wanted[0] if wanted[0].verbs else replace(wanted[0], verbs=old[at].verbs)
        plan.steps = [new if n == at else step for n, step in enumerate(old) if n not in alike[1:]]
        # "Just row to d4" may drop the other steps.
        is_all = wanted[0].verbs and any(t.words in ("just", "only") for t in new.clause.tokens)
        is_clear = len(alike) == 1 and not is_all
    else:
        later = old[at + 1 :]
        is_clear = all(any(new.shares_a_verb(step.verbs) for new in wanted) for step in later)
        plan.steps = [*old[:at], *wanted]
    if not is_clear:
        plan.unsure.append(wanted[0].clause)


def _is_alike(new: Step, old: Step, decision: SeatContext) -> bool:
    if new.verbs:
        return new.shares_a_verb(old.verbs) or (old.is_stay and new.space is not None)
    if new.is_stay or new.direction:
        return takes(old, Target.SPACE, decision)
    if new.seat is not None:
        return takes(old, Target.SEAT, decision)
    return not takes(old, Target.SPACE, decision) and old.verbs != (decision.closing_move,)


def _is_meant(step: Step, refusal: Step, decision: SeatContext) -> bool:
    """Say whether "not e5" or "instead of the rope" speaks of this step."""
    target = split_move(step.move, decision)[1] if step.move else step.space
    if refusal.space or refusal.move:
        return refusal.space == target if refusal.space else refusal.move == step.move
    if refusal.seat is not None and not refusal.verbs:
        return refusal.seat == step.seat
    return step.shares_a_verb(refusal.verbs)
