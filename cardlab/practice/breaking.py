"""Judging a hand or a deck that is meant to make a draft go wrong."""

from typing import Any

from cardlab.cards import face
from cardlab.checking.by_example import exercise_from
from cardlab.checking.cases import Case
from cardlab.checking.explaining import case_rows
from cardlab.checking.report import value_row
from cardlab.checking.runner import Runner
from cardlab.errors import CardlabError
from cardlab.practice.activities import Break, Notation
from cardlab.practice.snippets import function_in
from cardlab.practice.typed_cards import read_deck
from cardlab.practice.verdict import Verdict, no_answer


def judge_input(activity: Break, answer: str) -> Verdict:
    """Return whether the draft goes wrong on some cards, with what it and the model give."""
    try:
        cards: list[Any] = read_deck(answer)
    except CardlabError as error:
        return no_answer(str(error))
    if activity.notation is Notation.OLD_MAID_CARDS:
        cards = [str(face(card)) for card in cards]
    if activity.refuse and (refusal := activity.refuse(cards)):
        return no_answer(refusal)
    exercise = exercise_from(function_in(activity.model, activity.setup), [Case((cards,))])
    ((case,),) = exercise.cases(False).values()
    with Runner(exercise, function_in(activity.draft, activity.setup)) as runner:
        fault = runner.failure(case)
    rows = list(case_rows(exercise, case))
    if fault:
        says = f"The draft fails on this input. {fault.problem or fault.says}"
        return Verdict(True, says, [*rows, *fault.rows])
    rows.append(value_row("Draft returned", case.returns))
    return Verdict(False, f"The draft is right on this input. {activity.why_not(cards)}", rows)
