"""Playing a blocking Old Maid from buttons: run it again from its seed, with the answers so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cardlab.assignments.old_maid.observer import Watcher
from cardlab.assignments.old_maid.position import Turn, Who
from cardlab.running.problems import Problem
from cardlab.running.source import Function

__all__ = ["Position", "Turn", "replay"]


@dataclass(frozen=True)
class Position:
    """What Human may see of a game."""

    human: list[str]
    robot_count: int
    turns: list[Turn]
    printed: str
    waiting: Literal["card", "text"] | None
    winner: Who | None
    problem: Problem | None
    fault: str


def replay(play: Function, seed: int, answers: Sequence[str]) -> Position:
    """Return how play stands, with its own helpers, at the first question beyond the answers."""
    watcher, left = Watcher(play, own_helpers=True, stop_at_foul=False, seed=seed), iter(answers)
    unanswered = False

    def answer() -> str | None:
        nonlocal unanswered
        text = "" if watcher.inside == "wait_for_player" else next(left, None)
        unanswered = text is None
        return text

    with watcher.program:
        outcome = watcher.game(answer)
    waiting: Literal["card", "text"] | None = None
    if unanswered:
        waiting = "card" if watcher.inside == "get_valid_input" else "text"
    table = watcher.referee.table if watcher.referee else None
    if table and not watcher.foul and waiting != "text":
        human, count = sorted(table.human), len(table.robot)
    else:  # The referee is behind the game, or has lost it, so take the play's own word.
        held = watcher.variable("human")
        human = watcher.displayed if held is None else held
        count = len(watcher.variable("dealer") or (table.robot if table else ()))
        if waiting == "card" and isinstance(watcher.asked_for, int):
            count = min(max(watcher.asked_for, 0), 51)
    problem = outcome.problem
    if waiting or (problem and problem.kind == "exit" and not watcher.foul):
        problem = None
    return Position(
        human,
        count,
        list(table.turns) if table else [],
        outcome.printed,
        waiting,
        table.winner if table and not (waiting or problem or watcher.foul) else None,
        problem,
        watcher.foul.rule if watcher.foul else "",
    )
