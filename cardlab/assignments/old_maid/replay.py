"""Playing a blocking Old Maid from buttons: run it again from its seed, with the answers so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from cardlab.assignments.old_maid.fouls import Breach
from cardlab.assignments.old_maid.observer import GameRecord, Helper, Observer
from cardlab.assignments.old_maid.parting import parting
from cardlab.assignments.old_maid.position import Cards, Turn
from cardlab.assignments.old_maid.referee import Ruling, rule_on
from cardlab.assignments.old_maid.rules import Who
from cardlab.assignments.old_maid.screen import plain, rows_of_cards
from cardlab.checking.exercise import Exercise
from cardlab.checking.runner import Runner
from cardlab.running.problems import Problem
from cardlab.running.source import Function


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
    breach: Breach | None


def replay(exercise: Exercise, play: Function, seed: int, answers: Sequence[str]) -> HumansView:
    """Return how play stands, with its own helpers, at the first question beyond the answers."""
    observer = Observer(Runner(exercise, play, own=exercise.helpers))

    def played(traced: bool) -> tuple[GameRecord, Ruling | None]:
        left = iter(answers)

        def answer(prompt: str) -> str | None:
            return "" if observer.inside is Helper.WAIT else next(left, None)

        with observer.program:
            game = observer.play(seed, answer, traced=traced, one_game=False)
        return game, rule_on(game, exercise.rules, None) if game.dealt else None

    game, ruling = played(traced=False)
    waiting = None
    if game.waiting:
        waiting = Waiting.CARD if observer.inside is Helper.ASK else Waiting.TEXT
    problem = None if waiting or game.finished else game.outcome.problem
    foul = ruling.foul if ruling else None
    if foul and foul.breach is Breach.HANDS and not (problem and problem.runaway):
        _, traced = played(traced=True)
        foul = (parting(traced) if traced else None) or foul

    human, robot_count, turns = (), 0, ()  # type: Cards, int, Sequence[Turn]
    if ruling:
        human, robot_count, turns = (
            ruling.position.human,
            len(ruling.position.robot),
            ruling.position.turns,
        )
    if foul or not ruling:  # The referee has lost the game, so take the play's own word.
        rows = rows_of_cards(plain(game.stretches[-1].printed))
        human = tuple(sorted(rows, key=len)[-1]) if rows else human
    if waiting is Waiting.CARD and type(n := game.stretches[-1].n) is int:
        robot_count = max(n, 0)
    winner = ruling.position.winner if ruling and not (waiting or problem or foul) else None
    breach = foul.breach if foul else None
    printed = game.outcome.printed
    return HumansView(human, robot_count, turns, printed, waiting, winner, problem, breach)
