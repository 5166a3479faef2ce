"""Judging the tests that a learner writes, by giving them right and wrong functions."""

from collections.abc import Callable
from typing import Any

from cardlab import twenty_one
from cardlab.cards import face, hand_text
from cardlab.checking.report import Report
from cardlab.practice.lessons.setups import too_short
from cardlab.running.program import Program
from cardlab.running.source import Function, plain_function
from cardlab.twenty_one import Card, score_hand

_NOT_CARDS = "Give `spades` a list of numbers from 1 to 13, with no quotes. A king is 13."


def judge_tie_test(test: Function) -> Report:
    """Return whether a test accepts the right play, and catches one that gives away ties."""
    says = "It accepts the right play, and catches one that gives ties to the player."
    return _report(test, _fault_of_tie_test(test), says)


def judge_score_test(test: Function) -> Report:
    """Return whether a test accepts the right score_hand, and catches three wrong ones."""
    says = "It accepts the right function, and catches all three wrong ones."
    return _report(test, _fault_of_score_test(test), says)


def _report(test: Function, fault: str, praise: str) -> Report:
    name = plain_function(test).__name__
    return Report(name, "failed" if fault else "passed", "", fault or praise)


def _are_cards(given: object) -> bool:
    return isinstance(given, list) and all(map(face, given))


def _fault_of_tie_test(test: Function) -> str:
    """Return what is wrong with the test, or "" if nothing is."""
    ties: list[bool] = []
    refusals: list[str] = []

    def right(deck: list[Card]) -> list[Any]:
        if refusal := too_short(deck) if _are_cards(deck) else _NOT_CARDS:
            refusals.append(refusal)
            return ["dealer", [], []]
        result = twenty_one.play(deck)
        ties.append(score_hand(result[1]) == score_hand(result[2]))
        return result

    def ties_to_the_player(deck: list[Card]) -> list[Any]:
        result = right(deck)
        return ["player", result[2], result[1]] if ties[-1] else result

    with Program(test) as program:
        problem = program.call(right).problem
        if refusals:
            return refusals[0]
        if problem and problem.error_type is not AssertionError:
            return str(problem)
        if not ties:
            return "Your test never calls `play`."
        if not any(ties):
            return (
                "With your deck, the two scores are not equal at the end. Remember that the "
                "dealer always takes a third card."
            )
        if problem:
            return (
                "Your test rejects a `play` that is right. `result` is a list, and `result[0]` "
                "is who won. By rule 7, who wins a tie?"
            )
        if not program.call(ties_to_the_player).problem:
            return "Your test accepts a `play` that gives ties to the player. Test `result[0]`."
    return ""


def _jack_is_eleven(hand: list[Card]) -> int:
    return score_hand(hand) + sum(number == 11 for _, number in hand)


def _never_reaches_21_with_an_ace(hand: list[Card]) -> int:
    lowest = sum(min(number, 10) for _, number in hand)
    return lowest if lowest == 11 else score_hand(hand)


def _decides_too_early(hand: list[Card]) -> int:
    total = 0
    for _, number in hand:
        total += 11 if number == 1 and total <= 10 else min(number, 10)
    return total


_WRONG_SCORERS: dict[str, Callable[[list[Card]], int]] = {
    "bug 1: a jack is worth 11": _jack_is_eleven,
    "bug 2: an ace is 11 only if the total is less than 21": _never_reaches_21_with_an_ace,
    "bug 3: the value of an ace is decided before the later cards": _decides_too_early,
}


def _fault_of_score_test(test: Function) -> str:
    """Return what is wrong with the test, or "" if nothing is."""
    hands: list[Any] = []

    def right(hand: list[Card]) -> int:
        hands.append(hand)
        return score_hand(hand) if _are_cards(hand) else 0

    with Program(test) as program:
        problem = program.call(right).problem
        if not all(map(_are_cards, hands)):
            return f"`score` needs a list of cards, which `spades` makes. {_NOT_CARDS}"
        if problem and problem.error_type is not AssertionError:
            return str(problem)
        if not hands:
            return "Your test never calls `score`, the function that it must test."
        if problem:
            return (
                f"Your test rejects a function that is right, at line {problem.line}. The last "
                f"hand that it scored is [{hand_text(hands[-1])}], which is worth "
                f"{score_hand(hands[-1])}."
            )
        for bug, scorer in _WRONG_SCORERS.items():
            if not program.call(scorer).problem:
                return f"Your test does not catch {bug}. Add an `assert` for it."
    return ""
