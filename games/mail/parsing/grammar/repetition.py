"""Tells a move that is said twice from one that is to be played twice."""

import re
from dataclasses import replace

from games.engine.contract.vocabulary import Aim, Target
from games.engine.refusals import UnreadableMove
from games.mail.parsing.context import SeatContext
from games.mail.parsing.grammar.corrections import StepList
from games.mail.parsing.grammar.english import Kind
from games.mail.parsing.grammar.steps import (
    Step,
    has_an_article,
    is_a_bare_card,
    is_one_choice,
    lacks_a_card,
    split_move,
    takes,
)


def merge_repeats(plan: StepList, decision: SeatContext) -> None:
    """Leave one step in the plan for each move that is meant, in the order of play."""
    _drop_restatement(plan, decision)
    _count_a_pair_once(plan)
    exact = [step for step in plan.steps if not step.is_hint]
    merged: list[Step] = []
    for step in plan.steps:
        if plan.ruled_out and lacks_a_card(step, decision):
            # "I do not need the rope, so discard it".
            no = plan.ruled_out[-1]
            named = sorted(no.verb_words.intersection(decision.vocabulary.verbs))
            step.card = next(iter([*named, *no.verbs]), None)
            plan.unsure.append(step.clause)
    for step in plan.steps:
        # "Attack! Row to e5 and harpoon" has no third move.
        is_summary = step.is_hint and any(step.shares_a_verb(other.verbs) for other in exact)
        is_added = step.clause.follows_on and merged and step.verbs != (decision.closing_move,)
        if is_summary and not is_added:
            # "Attack and rope" may name two.
            is_paired = any(one.clause.joiner == Kind.AND for one in plan.steps[1:2])
            if is_paired and step is plan.steps[0] and decision.takes_several_moves:
                plan.unsure.append(step.clause)
            continue
        if not (merged and _absorb(merged, step, plan, decision)):
            merged.append(step)
    plan.steps = merged
    _reorder(plan, decision)


def _count_a_pair_once(plan: StepList) -> None:
    """In "both harpoons, the plain one and then the rope", the other steps say which two."""
    steps = plan.steps
    for at, pair in enumerate(steps):
        if pair.count != 2 or not (pair.clause.says("both") or pair.verbs[1:]):
            continue
        named = [one for one in steps[at + 1 : at + 3] if one.shares_a_verb(pair.verbs)]
        if named and named[0] is steps[at + 1] and not named[0].clause.follows_on:
            others = tuple(verb for verb in pair.verbs if verb not in named[0].verbs)
            other = replace(pair, count=None, verbs=others or pair.verbs, is_hint=False)
            is_first = named[1:] or named[0].clause.says("first")
            steps[at : at + 1 + len(named)] = [*named, other][:2] if is_first else [other, *named]
        elif not pair.verbs and at > 1 and all(_is_a_card(one) for one in steps[at - 2 : at]):
            del steps[at]
        else:
            continue
        plan.unsure.append(pair.clause)
        return


def _is_a_card(step: Step) -> bool:
    return bool(step.verb_words) and not (step.space or step.direction or step.count)


def _drop_restatement(plan: StepList, decision: SeatContext) -> None:
    """Take "2, row to e5 and harpoon" once, when that is what the number or the "yes" means."""
    numbered = [step for step in plan.steps if step.move]
    chosen = [step for step in numbered if step.clause is numbered[0].clause]
    if not chosen:
        return
    at, is_yes = plan.steps.index(chosen[0]), chosen[0].clause.has(Kind.YES)
    rest = plan.steps[at + len(chosen) :]
    if not (is_yes or is_one_choice(chosen)):
        # "3 4" may go on after the turn has ended.
        plan.unsure += [one.clause for one in chosen[:-1] if one.move == decision.closing_move]
    elif chosen[-1].move == decision.closing_move:
        _check_whole_turn(plan, plan.steps[:at], chosen, rest, decision)
    elif not at and (is_yes or chosen[1:]):
        _add_to_choice(plan, chosen, rest, decision)


def _check_whole_turn(
    plan: StepList, before: list[Step], chosen: list[Step], rest: list[Step], decision: SeatContext
) -> None:
    """Nothing can follow a choice that ends the turn, so all other words must agree with it."""
    number, named = chosen[0].clause, {word for one in chosen for word in (one.move or "").split()}
    plan.unsure += [
        no.clause for no in plan.ruled_out if no.space or not no.verbs or named & {*no.verbs}
    ]
    if before and (number.follows_on or not chosen[1:]):
        plan.unsure += [step.clause for step in rest]
        return
    is_said_twice = [step.move for step in rest] == [step.move for step in chosen]
    words = [*before, *([] if is_said_twice else rest)]
    at_odds = [step for step in words if not _agrees(step, chosen, decision)]
    # "Harpoon, 2" may be a count, "2, and a harpoon" one more, and "1. Harpoon" a list.
    at_odds += [] if number.has(Kind.CHOICE, Kind.YES) else before
    for step in rest[:1]:
        is_listed = number.says("1") and step.clause.joiner == Kind.FULL_STOP
        is_listed = is_listed and not (number.is_exclaimed and step.is_hint)
        is_added = step.clause.follows_on and step.verbs != chosen[-1].verbs
        at_odds += [step] if is_added or (is_listed and len(rest) < len(chosen)) else []
    plan.unsure += [step.clause for step in at_odds]
    # Where they differ, what was said first is the likelier.
    plan.steps = before if before[1:] and at_odds else chosen


def _add_to_choice(
    plan: StepList, chosen: list[Step], rest: list[Step], decision: SeatContext
) -> None:
    """After a choice that leaves the turn open, words may say it again and then go on."""
    for one in chosen:
        if not rest or rest[0].move or rest[0].count or not _restated([one], rest[0], decision):
            break
        if one is chosen[0] and rest[0].clause.follows_on:
            break
        rest.pop(0)
    for step in rest:
        is_new = step.is_again or not any(step.shares_a_verb(one.verbs) for one in chosen)
        if not (step.verbs == (decision.closing_move,) or (is_new and rest[0].clause.follows_on)):
            plan.unsure.append(step.clause)
    plan.steps = chosen + rest


def _agrees(step: Step, chosen: list[Step], decision: SeatContext) -> bool:
    """Say whether a step only says a part of a whole turn again."""
    if step.move:
        return False
    words, position = decision.vocabulary, decision.position
    here = words.own_space(position)
    if step.direction and not step.space and takes(chosen[0], Target.SPACE, decision):
        # "3, run away".
        aim, stay = Aim(step.direction, step.seat), f"{words.travel_verb} {here}"
        gain = words.fit(position, chosen[0].move or "", aim) - words.fit(position, stay, aim)
        return gain > 0 and step.verbs in ((), chosen[0].verbs) and step.clause.joiner != Kind.BUT
    if step.is_stay:
        going = [one for one in chosen if takes(one, Target.SPACE, decision)]
        return all(split_move(one.move or "", decision)[1] == here for one in going)
    times = sum(bool(_restated([one], step, decision)) for one in chosen)
    changes_it = step.is_again or step.clause.joiner == Kind.BUT or step.clause.says("only", "just")
    return times > 0 and step.count in (None, times) and not (changes_it)


def _reorder(plan: StepList, decision: SeatContext) -> None:
    """Follow "harpoon, but row first" and "harpoon after rowing", though only as a proposal."""
    steps = plan.steps
    for at, step in enumerate(steps[1:], start=1):
        words = {token.words for token in step.clause.tokens[1:]}
        is_same_clause = steps[at - 1].clause is step.clause
        # In "row, harpoon first, then rope" the order is as written.
        goes_on = any(
            later.clause.joiner == Kind.THEN and later.verbs != (decision.closing_move,)
            for later in steps[at + 1 : at + 2]
        )
        says_first = "first" in words or step.clause.tokens[0].words in ("first", "but first")
        if "after" in words if is_same_clause else says_first and not goes_on:
            steps.insert(at - 1 if is_same_clause else 0, steps.pop(at))
            plan.unsure.append(step.clause)


def _absorb(merged: list[Step], step: Step, plan: StepList, decision: SeatContext) -> bool:
    """Fold a step into those before it if it adds no move of its own, and say whether it did."""
    last = merged[-1]
    if last.is_stay and step.is_stay and step.space:
        merged.pop()
    if last.direction and not last.verbs and step.space:
        merged[-1] = step
        return True
    if not (step.verbs or step.is_stay):
        return _complete(merged, step, plan, decision)
    if step.is_stay:
        return last.is_stay and not step.space
    is_listed = step.clause.joiner == Kind.AND or (
        step.clause.joiner == Kind.COMMA and has_an_article(step)
    )
    if last.card and is_listed and is_a_bare_card(step, decision):
        # "Discard the sprint and the rope". With no "the", the rope might be thrown.
        merged.append(replace(last, card=step.verbs[0], count=step.count))
        plan.unsure += [] if has_an_article(step) else [step.clause]
        return True
    if lacks_a_card(step, decision) and is_a_bare_card(last, decision):
        # "The rope card, discard it".
        merged[-1] = replace(step, card=last.verbs[0])
        plan.unsure.append(step.clause)
        return True
    if step.move and not last.move and _is_an_ordinal(step):
        # After "harpoon", "and the last one" is a card and no numbered choice.
        merged.append(replace(last, clause=step.clause, count=None))
        plan.unsure.append(step.clause)
        return True
    return not (step.is_again or step.move) and _is_a_repeat(merged, step, plan, decision)


def _is_a_repeat(merged: list[Step], step: Step, plan: StepList, decision: SeatContext) -> bool:
    """Fold a step into the last if it only says that one again, and say whether it did."""
    last = merged[-1]
    chosen = [one for one in merged if one.move and one.clause is last.clause]
    if chosen and not step.clause.follows_on and (said := _restated(chosen, step, decision)):
        # "2, row to e5" says what 2 is. "2, harpoon" might also throw a second one.
        if (
            step.space is None
            and decision.takes_several_moves
            and said.move != decision.closing_move
        ):
            plan.unsure.append(step.clause)
        return True
    if not step.shares_a_verb(last.verbs):
        return False
    if takes(step, Target.SPACE, decision):
        if (last.move is None and None in (last.space, step.space)) or last.space == step.space:
            merged[-1] = _combined(last, step)
            return True
        if not (step.clause.follows_on or _is_notation(step, decision)):
            plan.unsure.append(step.clause)
        return False
    if step.verbs == (decision.closing_move,) or not decision.takes_several_moves:
        return True
    is_another = step.seat not in (None, last.seat) and last.seat is not None
    if step.clause.follows_on or is_another or step.card != last.card:
        return False
    if _is_notation(step, decision) or step.clause is last.clause:
        return False
    merged[-1] = _combined(last, step)
    plan.unsure.append(step.clause)
    return True


def _complete(merged: list[Step], step: Step, plan: StepList, decision: SeatContext) -> bool:
    """Use a step that has no verb: "twice", "and again", "and Cy", "toward the Whale"."""
    last = merged[-1]
    if step.direction or step.distance:
        if takes(last, Target.SPACE, decision) and not (last.space and step.clause.follows_on):
            merged[-1] = _combined(last, step)
            return True
        return False
    names_the_target = step.seat is not None and last.seat is None and not step.is_again
    is_one_more = step.count == 1 and step.seat not in (None, last.seat)
    if (step.is_again or step.clause.follows_on or is_one_more) and not names_the_target:
        seat = last.seat if step.seat is None else step.seat
        merged.append(replace(last, clause=step.clause, seat=seat, count=step.count))
        is_counted = step.count and not (is_one_more and step.clause.follows_on)
        if not step.is_again and (is_counted or not takes(last, Target.SEAT, decision)):
            plan.unsure.append(step.clause)
    else:
        merged[-1] = _combined(last, step)
    return True


def _is_an_ordinal(step: Step) -> bool:
    choices = (token.words for token in step.clause.tokens if token.kind == Kind.CHOICE)
    return any(re.fullmatch(r"(?!option|number|choice)\w+( one)?", words) for words in choices)


def _combined(one: Step, other: Step) -> Step:
    names = ("space", "seat", "direction", "distance", "count", "number")
    added = {name: getattr(other, name) for name in names if getattr(other, name) is not None}
    verbs = tuple(verb for verb in one.verbs if verb in other.verbs) or one.verbs
    return replace(one, verbs=verbs, is_hint=one.is_hint and other.is_hint, **added)


def _restated(chosen: list[Step], step: Step, decision: SeatContext) -> Step | None:
    """The part of a numbered choice that a step says in words."""
    for one in chosen:
        verb, target = split_move(one.move or "", decision)
        said = {str(part) for part in (step.space, step.card) if part is not None}
        if takes(step, Target.SEAT, decision) and step.seat is not None:
            said.add(str(step.seat))
        if verb in step.verbs and said <= {target}:
            return one
    return None


def _is_notation(step: Step, decision: SeatContext) -> bool:
    """Someone who writes "harpoon, harpoon" in notation means each one."""
    words = [token.words for token in step.clause.tokens if token.kind != Kind.COURTESY]
    try:
        decision.title.words.read_move(decision.position, " ".join(words[:8]))
    except UnreadableMove:
        return False
    return True
