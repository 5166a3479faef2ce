"""Telling a play that is not finished from one that is wrong."""

import ast
from collections.abc import Iterator

from cardlab.assignments.old_maid.referee.game import Game
from cardlab.assignments.old_maid.referee.violations import Wrong
from cardlab.assignments.old_maid.referee.wrong_step import robot_played
from cardlab.assignments.old_maid.rules import Who
from cardlab.checking.faults import Fault
from cardlab.checking.report import Group
from cardlab.running.recording import Recording

PARTS = (
    "Deal, show Human's hand, and discard the pairs",
    "Human's turn: show the hand, ask for a position, take that card, discard",
    "Robot's turn: take a card at random, discard",
    "Repeat the turns, and stop as soon as a hand is empty",
    "Say who won",
)


def draft(*done: bool) -> Fault:
    """Return the fault of a play that has the opening, and some of the parts after it."""
    parts = [True, *done, *[False] * (len(PARTS) - 1 - len(done))]
    return Fault(
        f"It is not finished. This comes next.\n{PARTS[parts.index(False)]}.",
        rule="it is not finished",
        parts=[Group(part, 0, is_done or None) for part, is_done in zip(PARTS, parts, strict=True)],
    )


def unfinished(game: Game, run: Recording, wrong: Wrong | None) -> Fault | None:
    """Return what comes next, if all that went wrong is that some part is not written yet.

    `wrong` is how the game broke the rules. None: it only went on and on.
    """
    assert game.referee
    if _has_idle_code(run) and wrong is not Wrong.GOES_ON:
        return None
    loops = [node for node in ast.walk(run.source.node) if isinstance(node, ast.While | ast.For)]
    if wrong is Wrong.GOES_ON:
        return draft(True, True) if any(map(_has_no_exit, loops)) else None
    takers = [turn.taker for turn in game.referee.position.turns]
    if wrong is Wrong.TWICE and game.waiting and not (takers or robot_played(game)):
        return draft(True)
    if game.choice and not takers and game.view and game.view.discards:
        return None  # Human's turn is written, and has no effect
    if wrong in (Wrong.STOPS_EARLY, Wrong.NO_MOVE, None) and len(takers) == len(set(takers)):
        if len(takers) < 2 or not any(isinstance(loop, ast.While) for loop in loops):
            return draft(Who.HUMAN in takers, Who.ROBOT in takers)
    return None


def _has_no_exit(loop: ast.While | ast.For) -> bool:
    exits = (part for part in ast.walk(loop) if isinstance(part, ast.Break | ast.Return))
    return isinstance(loop, ast.While) and isinstance(loop.test, ast.Constant) and not any(exits)


def _has_idle_code(run: Recording) -> bool:
    """Return whether a line that could move a card never ran. It may be the missing part."""
    ran = {(step.function, step.line) for step in run.every_step}
    for source in {step.function: step.source for step in run.every_step}.values():
        for node in ast.walk(source.node):
            if isinstance(node, ast.Assign | ast.Expr) and set(_called(node)) - {"print", "len"}:
                if (source.node.name, node.lineno) not in ran:
                    return True
    return False


def _called(statement: ast.stmt) -> Iterator[str]:
    return (ast.unparse(node.func) for node in ast.walk(statement) if isinstance(node, ast.Call))
