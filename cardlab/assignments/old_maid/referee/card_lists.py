"""Finding the lists of cards in a running play's variables."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from cardlab.assignments.old_maid.position import Cards
from cardlab.assignments.old_maid.rules import CARDS, VALUES
from cardlab.running.values import fields_of

LARGEST_HAND = len(VALUES) + 1  # one of each value, and the card that has just been taken

_DECK = frozenset(CARDS)
_COLLECTIONS = (list, tuple, set, frozenset, deque)
_PLAIN = {str, int, bool, float, type(None)}
_DEEPEST = 3


def cards_in(value: Any) -> Cards | None:
    """Return the cards of a collection that holds nothing else."""
    try:
        is_cards = isinstance(value, _COLLECTIONS) and _DECK.issuperset(value)
    except TypeError:  # it holds lists
        return None
    return tuple(value) if is_cards else None


def hands_among(values: Iterable[Any], depth: int = 0) -> list[Cards]:
    """Return what could be a hand, in its own order, also inside lists, dictionaries and objects.

    >>> hands_among([3, ['2♠'], {'Robot': ('K♡', '5♣')}, ['no card']])
    [('2♠',), ('K♡', '5♣')]
    """
    found: list[Cards] = []
    for value in values:
        if type(value) in _PLAIN or callable(value):
            continue
        parts: Iterable[object]
        if isinstance(value, _COLLECTIONS):
            if len(value) > LARGEST_HAND:
                continue
            if (cards := cards_in(value)) is not None:
                found.append(cards)
                if isinstance(value, set | frozenset):  # a choice is made from it in some order
                    found.append(tuple(sorted(cards)))
                continue
            parts = value
        else:
            parts = (value if isinstance(value, dict) else fields_of(value)).values()
        if depth < _DEEPEST:
            found += hands_among(parts, depth + 1)
    return found
