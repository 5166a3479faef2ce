"""Old Maid's get_valid_input."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

from cardlab.checking import common_mistakes as common
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Mistake, Model
from cardlab.checking.faults import Attempt, Fault, Sign, stopped, wrong_type
from cardlab.checking.report import Row, value_row
from cardlab.running.program import Outcome
from cardlab.running.source import Function

Dialogue = tuple[int, ...]  # n, and then the answers, of which only the last is valid

_SIZES = (5, 3, 9, 10, 13, 25)
# A question that only waits, such as the given one. It gets Enter, and none of the numbers.
_PAUSE = re.compile(
    r"\D*\b(press|hit|appuy\w+)\b\D{0,12}\b(enter|return|entr[ée]e|key|touche)\b\D*"
)


class _Sign(Enum):
    MINUS_ONE = auto()


@lru_cache(maxsize=64)
def _is_pause(question: str) -> bool:
    return bool(_PAUSE.fullmatch(question.lower()))


class _Examiner(Examiner):
    def groups(self, thorough: bool) -> Groups:
        return {
            "a valid first answer": [(n, k) for n in _SIZES for k in range(2, n)],
            "the first or the last position": [
                (n, k) for n in (*_SIZES, 2, 1) for k in sorted({1, n})
            ],
            "an answer that is too low": [(n, low, 2) for n in _SIZES for low in (0, -1, -n - 1)],
            "an answer that is too high": [(n, n + k, 2) for n in _SIZES for k in (1, 2, 100)],
            "several bad answers": [
                (n, *bad, min(n, 2))
                for size in (1, 2, 10)
                for n in (*_SIZES, 1)
                for bad in ((0, n + 1) * size, (n + 1, 0) * size)
            ],
        }

    def _dialogue(self, case: Dialogue) -> tuple[Outcome, list[int | str | None]]:
        """Return the outcome, and the reply to each question: None if no number was left."""
        numbers, replies = iter(case[1:]), list[int | str | None]()

        def reply(prompt: str) -> int | str | None:
            asked = prompt or "".join(self.program.console.written[-3:])
            replies.append("" if _is_pause(asked) else next(numbers, None))
            return replies[-1]

        return self.program.call(case[0], answers=reply), replies

    def call_for(self, case: Dialogue) -> Call:
        return Call([case[0]], [each for each in self._dialogue(case)[1] if each is not None])

    def _attempt(self, case: Dialogue) -> Attempt:
        (n, *answers), (outcome, replies) = case, self._dialogue(case)
        value, asked, valid = outcome.value, len(replies) - replies.count(""), answers[-1]
        if type(value) is int and (value, asked) == (valid, len(answers)) and not outcome.problem:
            return Attempt((value, asked), (), outcome)
        rows = [value_row("Expected", valid)]
        if asked > len(answers):
            says = f"It asks again after {valid}, which is a valid answer when n is {n}."
            return Attempt("asks again", [Fault(says, rows)], outcome)
        if outcome.problem:
            return stopped(outcome, *rows)
        rows.append(value_row("Yours returned", value))
        faults = []
        if value is None:
            faults.append(Fault("It returns None.", rows, [Sign.NO_RETURN]))
        elif asked == 0 and n == 1 and type(value) is int and value == 1:
            pass  # nobody need ask for a choice of one
        elif asked == 0:
            faults.append(Fault("It never calls input().", rows))
        elif asked < len(answers):
            says = f"It stops asking after {answers[asked - 1]}, which is not from 1 to {n}."
            faults.append(Fault(says, rows))
        elif value not in (valid, str(valid)):
            signs = [_Sign.MINUS_ONE] if value == valid - 1 else []
            faults.append(Fault("It should return the valid number that was typed.", rows, signs))
        elif type(value) is not int:
            faults.append(wrong_type(value, "an int"))
        return Attempt((value, asked), faults, outcome)

    def shown(self, case: Dialogue) -> Sequence[Row]:
        return [value_row("n", case[0]), Row("Human types", ", then ".join(map(str, case[1:])))]


def _accepting(valid: Callable[[int, int], bool], tries: int = 100, less: int = 0) -> Function:
    def get_valid_input(n: int) -> int:
        for _ in range(tries):
            if valid(choice := int(input()), n):
                break
        return choice - less

    return get_valid_input


_MISTAKES = [
    common.NO_RETURN,
    Mistake(
        "it returns the choice minus 1.",
        "Turning a position into an index is not this function's job. What should it return?",
        [_accepting(lambda k, n: True, less=1)],
        _Sign.MINUS_ONE,
    ),
    Mistake(
        "no answer is ever refused.",
        "Can your test for a bad answer ever be true? Try it by hand with this answer.",
        [_accepting(lambda k, n: True)],
    ),
    Mistake(
        "a number that is too low gets through.",
        "Which is the lowest position that Human may choose?",
        [_accepting(lambda k, n: k <= n), _accepting(lambda k, n: 0 <= k <= n)],
    ),
    Mistake(
        "a number that is too high gets through.",
        "Which is the highest position that Human may choose?",
        [_accepting(lambda k, n: k >= 1), _accepting(lambda k, n: 1 <= k <= n + 1)],
    ),
    Mistake(
        "a number at the very end of the range is refused.",
        "1 and n are both valid. Does your comparison, or your range, include them?",
        [
            _accepting(lambda k, n: 1 <= k < n),
            _accepting(lambda k, n: 1 < k <= n),
            _accepting(lambda k, n: 1 < k < n),
        ],
    ),
    Mistake(
        "it asks again only once.",
        "What if the second answer is bad too? What repeats for as long as it needs to?",
        [_accepting(lambda k, n: 1 <= k <= n, tries=2)],
    ),
    Mistake(
        "the answer is still text.",
        "What kind of value does input() give you? Is every answer turned into a number?",
        sign=Sign.STILL_TEXT,
        always=False,
    ),
]

_STUB = '''def get_valid_input(n):
    """Ask until given a whole number from 1 to n. Return it."""
    # Your code here
'''


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    return Exercise(
        models["get_valid_input"],
        "09_asking_the_player.ipynb",
        edition.renamed(_STUB),
        _Examiner,
        "returns an int",
        hints=[
            "input() gives you text, even when digits were typed. int() makes a number of it.",
            "There are two ways for a number to be wrong. What are they? Are 1 and n themselves "
            "right?",
            "You cannot know how many tries Human will need, so an if is not enough. Which kind of "
            "loop goes on until something is true, and what must happen again inside it?",
        ],
        parts=[
            "Keep going until an answer is good",
            "Ask, and turn the text into a number",
            "Return the number if it is from 1 to n",
            "If not, say what is wrong",
        ],
        mistakes=_MISTAKES,
        edition=edition,
    )
