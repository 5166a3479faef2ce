"""Old Maid's get_valid_input."""

from collections.abc import Sequence

from cardlab.checking import common_mistakes as common
from cardlab.checking.exercise import (
    Attempt,
    Examiner,
    Exercise,
    Fault,
    Groups,
    Mistake,
    edited,
    stopped,
    wrong_type,
)
from cardlab.checking.report import Row, value_row
from cardlab.old_maid import get_valid_input

Dialogue = tuple[int, ...]  # n, and then the answers, of which only the last is valid

_SIZES = (5, 1, 2, 9, 10, 13, 25)


class _Examiner(Examiner):
    def groups(self, thorough: bool) -> Groups:
        return {
            "a valid first answer": [(n, k) for n in _SIZES for k in range(1, n + 1)],
            "an answer that is too low": [(n, low, n) for n in _SIZES for low in (0, -1, -n - 1)],
            "an answer that is too high": [(n, n + k, 1) for n in _SIZES for k in (1, 2, 100)],
            "several bad answers": [
                (n, *bad, min(2, n))
                for size in (1, 2, 10)
                for n in _SIZES
                for bad in ((0, n + 1) * size, (n + 1, 0) * size)
            ],
        }

    def _attempt(self, case: Dialogue) -> Attempt:
        n, *answers = case
        outcome = self.program.call(n, answers=answers)
        value, asked, valid = outcome.value, len(outcome.prompts), answers[-1]
        rows = [value_row("Expected", valid)]
        if asked > len(answers):
            says = f"It asks again after {valid}, which is a valid answer when n is {n}."
            return Attempt("asks again", [Fault(says, rows)], outcome)
        if outcome.problem:
            return stopped(outcome, *rows, signs=["text"] * ("'str'" in outcome.problem.error))
        rows.append(value_row("Yours returned", value))
        faults = []
        if value is None:
            faults.append(Fault("It returns None.", rows, ["no return"]))
        elif asked == 0 and n == 1 and type(value) is int and value == 1:
            pass  # nobody need ask for a choice of one
        elif asked == 0:
            faults.append(Fault("It never calls input().", rows))
        elif asked < len(answers):
            says = f"It stops asking after {answers[asked - 1]}, which is not from 1 to {n}."
            faults.append(Fault(says, rows))
        elif value not in (valid, str(valid)):
            signs = ["minus one"] * (value == valid - 1)
            faults.append(Fault("It should return the valid number that was typed.", rows, signs))
        elif type(value) is not int:
            faults.append(wrong_type(value, "an int"))
        return Attempt((value, asked), faults, outcome)

    def given(self, case: Dialogue) -> tuple[Sequence[Row], str]:
        n, *answers = case
        typed = ", then ".join(map(str, answers))
        rows = [value_row("n", n), Row("Human types", typed)]
        return rows, f"get_valid_input({n})  # and type {typed}"


def _accepting(*conditions: str) -> list[str]:
    return [edited(get_valid_input, ("1 <= choice <= n", each)) for each in conditions]


EXERCISE = Exercise(
    get_valid_input,
    "09_asking_the_player.ipynb",
    '''def get_valid_input(n):
    """Ask until the user types a whole number from 1 to n. Return that number."""
    # Your code here
''',
    _Examiner,
    "returns an int",
    hints=[
        "input() gives you text, even when digits were typed. int() makes a number of it.",
        "There are two ways for a number to be wrong. What are they? Are 1 and n themselves right?",
        "You cannot know how many tries Human will need, so an if is not enough. Which kind of "
        "loop goes on until something is true, and what must happen again inside it?",
    ],
    mistakes=[
        common.no_return(edited(get_valid_input, ("return choice", "break"))),
        Mistake(
            "it returns the choice minus 1.",
            "Turning a position into an index is play's job. What does the contract say that "
            "this function returns?",
            [edited(get_valid_input, ("return choice", "return choice - 1"))],
            "minus one",
        ),
        Mistake(
            "the answer is never checked.",
            "Can your test for a bad answer ever be true? No number is both too low and too high.",
            _accepting("True"),
        ),
        Mistake(
            "a number that is too low gets through.",
            "Which is the lowest position that Human may choose?",
            _accepting("choice <= n", "0 <= choice <= n"),
        ),
        Mistake(
            "a number that is too high gets through.",
            "Which is the highest position that Human may choose?",
            _accepting("choice >= 1", "1 <= choice <= n + 1"),
        ),
        Mistake(
            "a number at the very end of the range is refused.",
            "1 and n are both valid. Does your comparison, or your range, include them?",
            _accepting("1 <= choice < n", "1 < choice <= n", "1 < choice < n"),
        ),
        Mistake(
            "it asks again only once.",
            "What if the second answer is bad too? What repeats for as long as it needs to?",
            [
                """
                def get_valid_input(n):
                    choice = int(input())
                    if choice < 1 or choice > n:
                        choice = int(input())
                    return choice
                """
            ],
        ),
        Mistake(
            "the answer is still text.",
            "What kind of value does input() give you? Is every answer turned into a number?",
            [edited(get_valid_input, ("int(answer)", "answer"))],
            "text",
        ),
    ],
)
