"""Old Maid's display_cards."""

from collections.abc import Sequence

from cardlab.checking import common_mistakes as common
from cardlab.checking.exercise import (
    Attempt,
    Examiner,
    Exercise,
    Fault,
    Groups,
    Mistake,
    changed,
    stopped,
    wrong_type,
)
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.old_maid import display_cards


class _Examiner(Examiner):
    def groups(self, thorough: bool) -> Groups:
        deck = common.mixed_deck(0)
        return {
            "no cards, or one": [[], *([card] for card in deck)],
            "several cards": [deck[:size] for size in range(2, 52)],
        }

    def _attempt(self, case: list[str]) -> Attempt:
        hand = case[:]
        outcome = self.program.call(hand)
        expected = Row("Expected", " ".join(case) or "(nothing)")
        if outcome.problem:
            return stopped(outcome, expected)
        lines = [line.split() for line in outcome.printed.split("\n") if line.strip()]
        faults = []
        # What to say about an empty hand is the writer's choice.
        if case and lines != [case]:
            rows = [expected, Row("Yours printed", outcome.printed.strip()[:300] or "(nothing)")]
            if outcome.value is not None:
                rows.append(value_row("Yours returned", outcome.value))
            signs = ["return for print"] * (not lines and outcome.value is not None)
            says = "It should print the cards in order, on one line, with spaces between them."
            faults.append(Fault(says, rows, signs))
        elif outcome.value is not None:
            faults.append(wrong_type(outcome.value, "nothing (None)"))
        if hand != case:
            faults.append(changed("p", hand))
        return Attempt(lines, faults, outcome)

    def given(self, case: list[str]) -> tuple[Sequence[Row], str]:
        return [cards_row("Cards", case)], f"display_cards({case})"


def _wrong(*bodies: str) -> list[str]:
    return [f"def display_cards(p):\n    {body}\n" for body in bodies]


EXERCISE = Exercise(
    display_cards,
    "07_old_maid_deck.ipynb",
    '''def display_cards(p):
    """Print the cards of p on one line, with spaces between them. Return nothing."""
    # Your code here
''',
    _Examiner,
    "returns None and leaves the hand as it is",
    hints=[
        "print(p) shows brackets, quotes and commas. You want only the cards.",
        "print ends with a new line, unless you give it another ending with end=.",
        "Print the cards one by one in a loop. What should follow each, and what should follow "
        "the last?",
    ],
    mistakes=[
        Mistake(
            "it prints the list itself.",
            "The brackets and quotes belong to the list. How could you print only what is in it?",
            _wrong("print(p)"),
        ),
        Mistake(
            "there are no spaces between the cards.",
            "What do you put after each card, or between them?",
            _wrong("print(''.join(p))"),
        ),
        Mistake(
            "each card is on a line of its own.",
            "What does print put after its text, unless it is told otherwise?",
            _wrong("for card in p: print(card)"),
        ),
        Mistake(
            "return instead of print.",
            "This function is for a person to read. Does a returned value appear during a game?",
            _wrong("return ' '.join(p)"),
            "return for print",
            always=True,
        ),
        common.changes_argument(*_wrong("print(*p); p.sort()")),
    ],
)
