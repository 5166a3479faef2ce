"""Old Maid's display_cards."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from cardlab.checking import common_mistakes as common
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Mistake, Model
from cardlab.checking.faults import Attempt, Fault, changed, stopped, wrong_type
from cardlab.checking.report import Row, cards_row, value_row

_COLOURS = re.compile(r"\x1b\[[\d;]*m")


class _Sign(Enum):
    RETURN_FOR_PRINT = auto()


class _Examiner(Examiner):
    ordinary = "hands of several cards"

    def groups(self, thorough: bool) -> Groups:
        deck = self.exercise.rules.mixed_deck(0)
        return {
            "one card": [[card] for card in deck],
            self.ordinary: [deck[:size] for size in range(2, len(deck) + 1)],
            "no cards": [[]],
        }

    def call_for(self, case: list[str]) -> Call:
        return Call([case[:]])

    def _attempt(self, case: list[str]) -> Attempt:
        hand = case[:]
        outcome = self.run(Call([hand]))
        expected = Row("Expected", " ".join(case) or "(nothing)")
        if outcome.problem:
            return stopped(outcome, expected)
        printed, faults = _COLOURS.sub("", outcome.printed), []
        lines = [line.split() for line in printed.split("\n") if line.strip()]
        # What to say about an empty hand is the writer's choice.
        if case and lines != [case]:
            rows = [expected, Row("Yours printed", printed.strip()[:300] or "(nothing)")]
            if outcome.value is not None:
                rows.append(value_row("Yours returned", outcome.value))
            signs = [_Sign.RETURN_FOR_PRINT] if not lines and outcome.value is not None else []
            says = "It should print the cards in order, on one line, with spaces between them."
            faults.append(Fault(says, rows, signs))
        elif outcome.value is not None:
            faults.append(wrong_type(outcome.value, "nothing (None)"))
        if hand != case:
            faults.append(changed(self.exercise.parameters[0], hand))
        return Attempt(lines, faults, outcome)

    def shown(self, case: list[str]) -> Sequence[Row]:
        return [cards_row("Cards", case)]


_MISTAKES = [
    Mistake(
        "it prints the list itself.",
        "The brackets and quotes belong to the list. How could you print only what is in it?",
        [lambda cards: print(cards)],
    ),
    Mistake(
        "there are no spaces between the cards.",
        "What do you put after each card, or between them?",
        [lambda cards: print(*cards, sep="")],
    ),
    Mistake(
        "each card is on a line of its own.",
        "What does print put after its text, unless it is told otherwise?",
        [lambda cards: print(*cards, sep="\n")],
    ),
    Mistake(
        "return instead of print.",
        "This function is for a person to read. Does a returned value appear during a game?",
        sign=_Sign.RETURN_FOR_PRINT,
    ),
    common.CHANGES_ARGUMENT,
    common.REMEMBERS,
]

_STUB = '''def display_cards(p):
    """Print the cards of p on one line, with spaces between them."""
    # Your code here
'''


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    name = edition.headers["display_cards"].parameters[0]
    return Exercise(
        models["display_cards"],
        "07_old_maid_deck.ipynb",
        edition.renamed(_STUB),
        _Examiner,
        "returns None and leaves the hand as it is",
        hints=[
            f"print({name}) shows brackets, quotes and commas. You want only the cards.",
            "print ends with a new line, unless you give it another ending with end=.",
            "Print the cards one by one in a loop. What should follow each, and what should follow "
            "the last?",
        ],
        parts=["Print the cards with a space after each, or between them", "End the line"],
        mistakes=_MISTAKES,
        edition=edition,
    )
