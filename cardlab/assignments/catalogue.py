"""The two assignments: what is given, and what learners write."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType

from cardlab import old_maid, twenty_one
from cardlab.assignments.old_maid.exercises import (
    deal_cards,
    display_cards,
    get_valid_input,
    remove_pairs,
)
from cardlab.assignments.old_maid.exercises import play as play_old_maid
from cardlab.assignments.twenty_one.exercises import deal_card, score_hand
from cardlab.assignments.twenty_one.exercises import play as play_twenty_one
from cardlab.checking.exercise import Exercise, plain_code, same
from cardlab.errors import CardlabError
from cardlab.running.program import Program
from cardlab.running.source import Function, plain_function


@dataclass(frozen=True, eq=False)
class Assignment:
    name: str
    title: str
    module: ModuleType
    given: tuple[str, ...]
    exercises: Mapping[str, Exercise]
    filename: str
    ending: str = ""

    def given_code(self, name: str) -> str:
        """Return the source of a given function."""
        return plain_code(getattr(self.module, name))

    def starter(self) -> str:
        """Return the text of the blank assignment."""
        parts = [
            f"# {self.title}. Leave the given functions, and every def line, as they are.\n\n"
            "import random\n",
            *map(self.given_code, self.given),
            *(exercise.stub for exercise in self.exercises.values()),
        ]
        return "\n\n".join(parts + [f"{self.ending}\n"] * bool(self.ending))


def _by_name(*modules: ModuleType) -> dict[str, Exercise]:
    return {module.EXERCISE.name: module.EXERCISE for module in modules}


ASSIGNMENTS = {
    "twenty-one": Assignment(
        "twenty-one",
        "Twenty-one",
        twenty_one,
        ("generate_deck", "shuffle"),
        _by_name(deal_card, score_hand, play_twenty_one),
        "twenty_one.py",
    ),
    "old-maid": Assignment(
        "old-maid",
        "Old Maid",
        old_maid,
        ("wait_for_player", "make_deck", "shuffle_deck"),
        _by_name(deal_cards, remove_pairs, display_cards, get_valid_input, play_old_maid),
        "a3Part2.py",
        "play()",
    ),
}


def exercise_for(function: Function) -> Exercise:
    """Return the exercise that has function's name. Old Maid's play is the one with no deck."""
    name = plain_function(function).__name__
    if name == "play":
        game = "twenty-one" if inspect.signature(function).parameters else "old-maid"
        return ASSIGNMENTS[game].exercises[name]
    known = {n: e for assignment in ASSIGNMENTS.values() for n, e in assignment.exercises.items()}
    if name not in known:
        raise CardlabError(
            f"{name} is not one of the functions that you are asked to write. "
            f"They are known by their names: {', '.join(known)}."
        )
    return known[name]


def assignment_of(exercise: Exercise) -> Assignment:
    return next(each for each in ASSIGNMENTS.values() if each.module is exercise.game)


def given_fault(assignment: Assignment, name: str, function: Function) -> str | None:
    """Return how a given function no longer behaves as given, or None if it does."""
    model = getattr(assignment.module, name)
    make = twenty_one.generate_deck if assignment.module is twenty_one else old_maid.make_deck
    seen = []
    for candidate in (model, function):
        args = [make() for _ in inspect.signature(model).parameters]
        with Program(candidate) as program:
            outcome = program.call(*args, answers=[""])
        if outcome.problem:
            return f"{name} does not finish. {outcome.problem}"
        seen.append(
            {
                "returns something else": outcome.value,
                "leaves its argument in another state": args,
                "does not ask for input as it did": len(outcome.prompts),
                "does not print as it did": bool(outcome.written),
            }
        )
    differences = [what for what in seen[0] if not same(seen[0][what], seen[1][what])]
    return f"{name} {' and '.join(differences)}." if differences else None
