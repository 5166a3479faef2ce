"""Old Maid's display_cards."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, partial

from cardlab.assignments.old_maid.rules import Rules
from cardlab.checking.cases import Case, Groups
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import (
    Fault,
    Mistake,
    changes_argument,
    did_not_finish,
    printed_row,
    same,
    wrong_type,
)
from cardlab.checking.report import Row, value_row
from cardlab.checking.runner import Runner

_ORDINARY = "hands of several cards"
_COLOURS = re.compile(r"\x1b\[[\d;]*m")

_RETURNS = Mistake(
    "it returns a value, and prints nothing.",
    "This function is for a person to read. A returned value does not appear during a game. "
    "What shows text on the screen?",
)


@cache
def _cases(rules: Rules, thorough: bool) -> Groups:
    deck = rules.mixed_deck(0)
    return {
        "one card": [Case(([card],), 1) for card in deck],
        _ORDINARY: [Case((deck[:size],), size) for size in range(2, len(deck) + 1)],
        "no error with no cards": [
            Case(([],), len(deck))
        ],  # a case apart, which shows less than any other
    }


def _faults(runner: Runner, case: Case) -> Iterator[Fault]:
    outcome, args = runner.run(case)
    (cards,), value = case.args, outcome.value
    expected = Row("Expected", " ".join(cards) or "(nothing)")
    if outcome.problem:
        yield did_not_finish(outcome.problem, expected)
        return
    lines = [line.split() for line in _COLOURS.sub("", outcome.printed).split("\n") if line.strip()]
    # What to say about an empty hand is the writer's choice.
    if cards and lines != [cards]:
        rows = [expected, printed_row(outcome)]
        rows += [] if value is None else [value_row("Yours returned", value)]
        yield Fault(
            "It should print the cards in order, on one line, with spaces between them.",
            rows,
            rule="it prints the wrong text",
            got=lines,
            advice="Compare the two texts above. Then find the line in the table that shows the "
            "part that differs. It should show only the cards, with a space between them.",
            mistake=_RETURNS if value is not None and not lines else None,
        )
    elif value is not None:
        yield wrong_type(value, "nothing (None)")
    if not same(args, case.args):
        yield changes_argument(runner.exercise.parameters[0], args[0])


_MISTAKES = [
    Mistake(
        "it prints the whole list, with its brackets.",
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
        "`print` ends the line each time that it is called. Give it another ending, with `end=`.",
        [lambda cards: print(*cards, sep="\n")],
    ),
]

_STUB = '''def display_cards(p):
    """Print the cards of p on one line, with spaces between them."""
    # Your code here
'''


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    name = edition.headers["display_cards"].parameters[0]
    return Exercise(
        model=models["display_cards"],
        cases=partial(_cases, edition.rules),
        faults_in_case=_faults,
        ordinary=_ORDINARY,
        sample_size=10,
        labels=["Cards"],
        contract="returns None and leaves the hand as it is",
        idea="Use a loop that prints one card in each pass, and not a list. Give `print` an "
        "`end=` that keeps the cards on one line.",
        stub=edition.renamed(_STUB),
        lesson="07_old_maid_deck.ipynb",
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
