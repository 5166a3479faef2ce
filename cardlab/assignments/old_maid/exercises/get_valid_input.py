"""Old Maid's get_valid_input."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from cardlab.checking.cases import Case, Groups
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import Fault, Mistake, did_not_finish, same, wrong_type
from cardlab.checking.report import value_row
from cardlab.checking.runner import Runner
from cardlab.running.program import Outcome
from cardlab.running.source import Function

Place = tuple[tuple[str, int], ...]  # of a call of input() in the code

_SIZES = (5, 3, 9, 10, 13, 25)
_MOST_PAUSES = 4  # for each number that is typed


def case_of(n: int, *numbers: int) -> Case:
    """Of the numbers that Human types, only the last is valid."""
    return Case((n,), len(numbers) + 1, numbers[-1], answers=numbers, detail=numbers)


@cache
def _cases(thorough: bool) -> Groups:
    return {
        "a valid first answer": [case_of(n, k) for n in _SIZES for k in range(2, n)],
        "the first or the last position": [
            case_of(n, k) for n in (*_SIZES, 2, 1) for k in sorted({1, n})
        ],
        "an answer that is too low": [case_of(n, k, 2) for n in _SIZES for k in (0, -1, -n - 1)],
        "an answer that is too high": [case_of(n, n + k, 2) for n in _SIZES for k in (1, 2, 100)],
        "several bad answers": [
            case_of(n, *bad, min(n, 2))
            for size in (1, 2, 10)
            for n in (*_SIZES, 1)
            for bad in ((0, n + 1) * size, (n + 1, 0) * size)
        ],
    }


def _talk(
    runner: Runner, case: Case, fixed: Mapping[Place, object]
) -> tuple[Outcome, list[tuple[Place, object]]]:
    """Return the outcome, and each question with its reply: None if no number was left.

    A question at one of the `fixed` places gets that reply, and any other gets the next number.
    """
    numbers, asked = iter(case.detail), list[tuple[Place, object]]()

    def reply(prompt: str) -> object:
        place = tuple((each.f_code.co_name, each.f_lasti) for each in runner.program.frames()[:2])
        too_many = len(asked) > (_MOST_PAUSES + 1) * len(case.detail)
        typed = fixed[place] if place in fixed else next(numbers, None)
        asked.append((place, None if too_many else typed))
        return asked[-1][1]

    return runner.run(case, reply)[0], asked


def _pauses(runner: Runner) -> dict[Place, object]:
    """Return the places where what is typed makes no difference. These only wait for Enter."""
    found: dict[Place, object] = {}
    for usual in (3, 9):  # with five cards, one is valid and the other is not
        case = Case((5,), detail=(usual,) * 6, seed=0)

        def course(fixed: Mapping[Place, object], case: Case = case) -> tuple[Any, ...]:
            outcome, asked = _talk(runner, case, fixed)
            crash = outcome.problem and outcome.problem.error
            return [place for place, _ in asked[:5]], crash, outcome.value

        places, crash, _ = usually = course({})
        # A crash just after a question may be what keeps its answer from being used.
        for place in set(places[:-1] if crash else places):
            if all(same(course({place: other}), usually) for other in ("", 2)):
                found[place] = ""
    return found


def _faults(runner: Runner, case: Case) -> Iterator[Fault]:
    outcome, asked = _talk(runner, case, runner.memo.get(_pauses, {}))
    fault = _fault(case, outcome, [reply for _, reply in asked])
    if fault and _pauses not in runner.memo and asked and not fault.runaway:
        runner.memo[_pauses] = _pauses(runner)
        yield from _faults(runner, case)
    elif fault:
        typed = [reply for _, reply in asked if reply is not None]
        yield replace(fault, case=replace(case, answers=typed) if "" in typed else case)


def _fault(case: Case, outcome: Outcome, replies: Sequence[object]) -> Fault | None:
    (n,), numbers, valid, value = case.args, case.detail, case.returns, outcome.value
    asked = len(replies) - replies.count("")
    rows, got = [value_row("Expected", valid)], (value, asked)

    def fault(rule: str, says: str, advice: str, got: object = None) -> Fault:
        return Fault(says, rows, rule=rule, got=got, advice=advice)

    keep = "Assign what `input` returns to a name, and use that name."
    if None in replies and replies.index(None) - replies.count("") < len(numbers):
        says = "It asks again and again, and what is typed makes no difference."
        return fault("it does not use the answer", says, keep)
    if asked > len(numbers):
        says = f"It asks again after {valid}, which is a valid answer when `n` is {n}."
        advice = f"Find what the table shows after {valid} is typed. Why does it ask again?"
        return fault("a valid answer is refused", says, advice, "asks again")
    if outcome.problem:
        return did_not_finish(outcome.problem, *rows)
    rows.append(value_row("Yours returned", value))
    if not replies and n == 1 and same(value, 1):
        return None  # nobody needs to ask for a choice of one
    if not replies:
        advice = "The number must come from `input`. Make sure that a line with `input` runs."
        return fault("it does not ask", "It ends without asking anything.", advice, got)
    if not asked:
        says = "It asks, but what is typed makes no difference to its result."
        advice = "Follow the typed number through the table. It should be tested, and returned."
        return fault("it does not use the answer", says, advice, got)
    if asked < len(numbers):
        says = f"It stops asking after {numbers[asked - 1]}, which is not from 1 to {n}."
        advice = f"Find {numbers[asked - 1]} in the table. Which condition accepts it?"
        return fault("a bad answer is accepted", says, advice, got)
    if not (same(value, valid) or same(value, str(valid))):
        says = "It should return the valid number that was typed."
        advice = f"Which name in the table holds {valid}? Is that what the function returns?"
        return fault("the valid answer is not returned", says, advice, got)
    return None if type(value) is int else wrong_type(value, "an int")


def _accepting(valid: Callable[[int, int], bool], tries: int = 100, less: int = 0) -> Function:
    def get_valid_input(n: int) -> int:
        for _ in range(tries):
            if valid(choice := int(input()), n):
                break
        return choice - less

    return get_valid_input


_MISTAKES = [
    Mistake(
        "it returns the choice minus 1.",
        "Human counts from 1, and so does this function. Which number should it return?",
        [_accepting(lambda k, n: 1 <= k <= n, less=1), _accepting(lambda k, n: True, less=1)],
    ),
    Mistake(
        "no answer is ever refused.",
        "Which line should notice that this answer is bad, and ask again?",
        [_accepting(lambda k, n: True)],
    ),
    Mistake(
        "a number that is too low is accepted.",
        "Which is the lowest position that Human may choose?",
        [_accepting(lambda k, n: k <= n), _accepting(lambda k, n: 0 <= k <= n)],
    ),
    Mistake(
        "a number that is too high is accepted.",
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
]

_STUB = '''def get_valid_input(n):
    """Ask until given a whole number from 1 to n. Return it."""
    # Your code here
'''


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    return Exercise(
        model=models["get_valid_input"],
        cases=_cases,
        faults_in_case=_faults,
        labels=[edition.headers["get_valid_input"].parameters[0], "Human types"],
        contract="returns an int",
        idea="Ask with `input`, and make a number with `int`. Use one `while` loop that asks "
        "again as long as that number is below 1 or above `n`. Then return the number.",
        stub=edition.renamed(_STUB),
        lesson="09_asking_the_player.ipynb",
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
