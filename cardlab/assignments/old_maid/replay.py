"""Playing a blocking Old Maid from buttons: run it again from its seed, with the answers so far."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from cardlab.assignments.old_maid.position import Cards, Turn
from cardlab.assignments.old_maid.referee.drafts import unfinished
from cardlab.assignments.old_maid.referee.game import Game, Helper
from cardlab.assignments.old_maid.referee.replies import best_game
from cardlab.assignments.old_maid.referee.screen import Screen
from cardlab.assignments.old_maid.referee.violations import Wrong
from cardlab.assignments.old_maid.referee.wrong_step import recorded, wrong_step
from cardlab.assignments.old_maid.rules import Who
from cardlab.checking.exercise import Exercise
from cardlab.checking.runner import Runner
from cardlab.running.problems import Problem
from cardlab.running.program import Program
from cardlab.running.source import Function, plain_function


class Waiting(Enum):
    CARD = auto()
    TEXT = auto()


@dataclass(frozen=True)
class HumansView:
    """What Human may see of a game."""

    human: Cards
    robot_count: int
    turns: Sequence[Turn]
    printed: str
    waiting: Waiting | None
    winner: Who | None
    problem: Problem | None
    wrong: Wrong | None
    next_part: str  # what to write next, if play has ended because it is not finished


def replay(exercise: Exercise, play: Function, seed: int, answers: Sequence[str]) -> HumansView:
    """Return how play stands, with its own helpers, at the first question beyond the answers."""
    with Runner(exercise, play) as checked:  # to tell a menu from a choice of a card
        replies = best_game(checked, seed, {}, set()).replies
    runner, left = Runner(exercise, play, own=exercise.helpers), iter(answers)
    pauses = _pauses_in(
        plain_function(play).__globals__.get(exercise.helper(Helper.ASK).header.name)
    )

    def typist(game: Game) -> str | None:
        passed_over = game.helper is Helper.WAIT or (game.helper and game.tries < pauses)
        return "" if passed_over else next(left, None)

    with runner:
        game = Game(runner, seed, replies, typist, the_last=True).play()
    waiting = None
    if game.waiting:
        waiting = Waiting.CARD if game.is_choice and game.tries <= pauses else Waiting.TEXT

    wrong, next_part = game.violation and game.violation.wrong, ""
    if wrong in (Wrong.HANDS, Wrong.STOPS_EARLY) and (run := recorded(runner, game)):
        wrong = found.violation.wrong if (found := wrong_step(game, run)) else wrong
        if game.finished and (draft := unfinished(game, run, wrong)):
            next_part = draft.says

    human, robot_count, turns = (), 0, ()  # type: Cards, int, Sequence[Turn]
    if game.referee:
        human, robot, _, turns = game.referee.position
        robot_count = len(robot)
    if wrong or not game.referee:  # The referee has lost the game, so take the play's own word.
        recent = "".join(game.outcome.written[game.answered_at :])
        human = max(Screen(recent).rows[::-1], key=len, default=human)
        if waiting is Waiting.CARD and type(game.n) is int:
            robot_count = max(game.n, 0)
    printed, winner = game.outcome.printed, game.winner
    return HumansView(
        human, robot_count, turns, printed, waiting, winner, game.problem, wrong, next_part
    )


def _pauses_in(get_valid_input: object) -> int:
    """Return how many answers the learner's own helper takes before the one that counts."""
    if not inspect.isfunction(get_valid_input):
        return 0
    with Program(get_valid_input) as program:
        choice = program.call(40, answers=[10, 20, 30]).value
    return {20: 1, 30: 2}.get(choice, 0) if type(choice) is int else 0
