"""Making the one failure of Old Maid's play that a report shows as clear as it can be."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlab.assignments.old_maid import deals
from cardlab.assignments.old_maid.exercises.play_help import mistake_of
from cardlab.assignments.old_maid.referee.drafts import unfinished
from cardlab.assignments.old_maid.referee.game import Game, Replies
from cardlab.assignments.old_maid.referee.replies import played
from cardlab.assignments.old_maid.referee.screen import CARD, plain
from cardlab.assignments.old_maid.referee.turns import Pick
from cardlab.assignments.old_maid.referee.violations import Unsure, Violation, Wrong
from cardlab.assignments.old_maid.referee.wrong_step import (
    WrongStep,
    none_printed,
    recorded,
    wrong_step,
)
from cardlab.assignments.old_maid.rules import Who
from cardlab.checking.faults import Fault
from cardlab.checking.report import Row, cards_row
from cardlab.checking.runner import Runner
from cardlab.running.recording import Recording, Step

_RARE = "This deal is rare: one hand has only pairs. That happens once in about 4,000 games."
_READ_THE_TABLE = (
    "In each turn, one card leaves the other player's hand and is added to the taker's hand. Then "
    "the taker's pairs are removed. Which line in the table does something else?"
)
_LAST_LINES = 3


@dataclass(frozen=True)
class Example:
    """What it takes, beside its seed, to see a failure again. It is the detail of its Case."""

    replies: Replies
    wrong: Wrong | None = None
    pick: Pick | None = None  # of Robot's, if that is not fair
    rival: int | None = None  # for an ending: the seed of a game to compare it with


def clarify(runner: Runner, fault: Fault) -> Fault:
    """Return fault with the step at which its game went wrong, and what that step did."""
    assert fault.case and runner.exercise.edition
    example = fault.case.detail or Example({})
    with runner:
        game = played(runner, fault.case.seed or 0, example.replies)
    typed = [int(text) if text.isdecimal() else text for text in game.answers]
    fault = replace(fault, case=replace(fault.case, answers=typed))
    run = recorded(runner, game)
    found = _found(runner, game, run, example)
    wrong = found.violation.wrong if found else None
    if run and game.referee and (wrong or fault.runaway):
        if draft := unfinished(game, run, wrong):
            return replace(draft, case=None if fault.runaway else fault.case)
    if not found or (fault.parts and wrong is example.wrong):
        return fault
    says = f"{fault.says if wrong is example.wrong else found.violation.wrong.value}\n"
    says = (says + found.violation.detail).strip()
    if not deals.cards_left(tuple(runner.exercise.rules.deck()), game.seed):
        says += f"\n{_RARE}"
    is_sure = found.step and wrong in (Wrong.ROBOT_SEEN, Wrong.PRINTS_NONE)
    return replace(
        fault,
        says=says,
        rows=[*found.rows, *fault.rows],
        rule=found.violation.wrong.value.rstrip("."),
        mistake=mistake_of(found.violation.wrong, runner.exercise.edition),
        advice=_READ_THE_TABLE if wrong is Wrong.HANDS else "",
        step=found.step.number if found.step else None,
        line=found.step.line if found.step and is_sure else 0,
        parts=(),
    )


def _found(runner: Runner, game: Game, run: Recording | None, example: Example) -> WrongStep | None:
    wrong, referee = example.wrong, game.referee
    steps = run.every_step if run else ()
    if wrong is Wrong.KEEPS_ASKING:
        return WrongStep(Violation(wrong), None, [_last_lines(game.outcome.printed)])
    if not referee:
        return None
    if game.problem or wrong in (Wrong.HANDS, Wrong.STOPS_EARLY) or example.rival:
        found = wrong_step(game, run) if run else None
        # A wrong ending can come from a turn too many. Any other last turn may be left undone.
        if found and (not example.rival or found.violation.wrong is Wrong.GOES_ON):
            return found
    if wrong is None:
        return None
    if game.violation:
        at_end = not game.waiting
        step = _last_exit(steps) if at_end else _first_with(steps, len(game.outcome.written))
        when = "when it stops" if wrong is Wrong.STOPS_EARLY else "by the rules"
        rows = [cards_row(f"{who}'s hand {when}", referee.position.hand(who)) for who in Who]
        return WrongStep(game.violation, step, [] if wrong is Wrong.HANDS else rows)
    if example.rival and game.winner:
        detail = f"In this game {game.winner} is the first to have no cards, and so wins."
        if Unsure.CUT_SHORT in referee.unsure:
            detail = f"The turns that are left would make {game.winner} the winner."
            return WrongStep(Violation(Wrong.STOPS_EARLY, detail), _last_exit(steps))
        return WrongStep(Violation(wrong, detail), None, [_last_lines(game.outcome.printed)])
    if wrong is Wrong.PRINTS_NONE:
        step = none_printed(run, runner)
        return WrongStep(Violation(wrong), step, [_last_lines(step.printed)] if step else [])
    if wrong in referee.on_screen:
        return _on_screen(game, steps, referee.on_screen[wrong])
    return WrongStep(Violation(wrong), _step_of_pick(steps, example.pick))


def _on_screen(game: Game, steps: Sequence[Step], violation: Violation) -> WrongStep:
    step = _first_with(steps, violation.written)
    if violation.wrong is Wrong.ROBOT_SEEN:
        secret = CARD.findall(violation.detail)[0]
        before = [each for each in steps[: step.number + 1 if step else 0] if not each.calls]
        step = next((each for each in before[::-1] if secret in plain(each.printed)), None)
    printed = "".join(game.outcome.written[: step.written if step else violation.written])
    return WrongStep(violation, step, [_last_lines(printed)])


def _step_of_pick(steps: Sequence[Step], pick: Pick | None) -> Step | None:
    """Return the step at which the hand that Robot picks from loses its card."""
    for step in steps if pick else ():
        for change in step.changes:
            if pick and change.before and sorted(change.before.cards) == sorted(pick.hand):
                if len(change.after.cards) < len(pick.hand):
                    return step
    return None


def _first_with(steps: Sequence[Step], written: int) -> Step | None:
    """Return the step by whose end there were so many pieces of output."""
    return next((step for step in steps if step.written >= written), None)


def _last_exit(steps: Sequence[Step]) -> Step | None:
    exits = (step for step in steps[::-1] if isinstance(step.node, ast.While | ast.Break))
    return next(exits, None)


def _last_lines(printed: str) -> Row:
    lines = [line[:100] for line in printed.split("\n") if line.strip()]
    return Row("Last lines printed", "\n".join(lines[-_LAST_LINES:]) or "(nothing)")
