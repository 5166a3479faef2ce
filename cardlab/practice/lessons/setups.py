"""What the activities of several lessons share."""

from collections.abc import Callable

from cardlab import twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.judging import judge
from cardlab.checking.report import Report
from cardlab.practice.activities import Example
from cardlab.practice.typed_cards import read_deck
from cardlab.running.source import Function
from cardlab.twenty_one import Card

# These run first, as those lessons' own cells do.
TWENTY_ONE = """
    from cardlab.twenty_one import deal_card, play, score_hand

    def spades(numbers):
        return [["spades", number] for number in numbers]
"""
# The real remove_pairs shuffles, and then two right answers could not be compared.
OLD_MAID = """
    from cardlab import old_maid

    def remove_pairs(l):
        return sorted(old_maid.remove_pairs(l))
"""


def cards(*typed: str, n: int | None = None) -> Example:
    """Return a case whose arguments are lists of twenty-one's cards, and then n if it is given."""
    lists = [read_deck(text) for text in typed]
    return Example(*lists) if n is None else Example(*lists, n)


def as_in_the_workbook(game: str, name: str) -> Callable[[Function], Report]:
    """Return a judge that gives the report of `check` on one of an assignment's functions."""
    return lambda function: judge(ASSIGNMENTS[game].exercises[name], function)


def too_short(deck: list[Card]) -> str:
    """Return why no game can be played with deck, or "" if one can."""
    try:
        twenty_one.play(list(deck))
    except IndexError:
        return "The deck is empty before the game is over. Add more cards at the end."
    return ""
