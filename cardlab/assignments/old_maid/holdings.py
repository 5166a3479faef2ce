"""Finding the lists of cards in a running play's variables, however it keeps them."""

from collections import deque
from collections.abc import Iterable, Mapping
from types import FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from cardlab.assignments.old_maid.position import Cards
from cardlab.assignments.old_maid.rules import CARDS
from cardlab.running.budget import Budget

# A variable's scope, its name, and the keys, indexes and attributes that lead on from it.
Place = tuple[object, ...]
Holdings = dict[Place, Cards]

_DECK = frozenset(CARDS)
_SEQUENCES = (list, tuple, set, frozenset, deque)
_CARDLESS = {int, bool, float, type(None), FunctionType, ModuleType, MethodType, range, Budget}
_DEPTH, _MOST_ITEMS = 5, 120


def holdings(frames: Iterable[FrameType], variables: Mapping[str, object]) -> Holdings:
    """Return each collection of cards, in its own order, in frames and in global variables."""
    found: Holdings = {}
    scopes: list[tuple[object, Mapping[str, Any]]] = [(None, variables)]
    scopes += [(frame, frame.f_locals) for frame in frames]
    for scope, names in scopes:
        for name, value in names.items():
            # The commonest kinds are settled here, since this runs at every turn.
            if (kind := type(value)) in _CARDLESS or (kind is str and " " not in value):
                continue
            if (
                kind is list
                and len(value) <= _MOST_ITEMS
                and (cards := cards_in(value)) is not None
            ):
                found[scope, name] = cards
            elif kind is tuple and len(value) == 2 and (hands := _two_hands(value)):
                found[scope, name, 0], found[scope, name, 1] = hands
            else:
                _search(value, (scope, name), found)
    return found


def cards_in(value: Any) -> Cards | None:
    """Return the cards in a collection that holds nothing else."""
    try:
        return tuple(value) if isinstance(value, _SEQUENCES) and _DECK.issuperset(value) else None
    except TypeError:  # it holds lists
        return None


def _two_hands(pair: tuple[object, object]) -> tuple[Cards, Cards] | None:
    """Return the cards of two lists, as a deal gives them."""
    one, other = pair
    if type(one) is list and type(other) is list and len(one) + len(other) <= _MOST_ITEMS:
        if (first := cards_in(one)) is not None and (second := cards_in(other)) is not None:
            return first, second
    return None


def _search(value: Any, place: Place, found: Holdings) -> None:
    if isinstance(value, str):
        if " " in value and (words := cards_in(value.split())):
            found[place] = words
        return
    items: Iterable[tuple[object, object]]
    if isinstance(value, (*_SEQUENCES, dict)) and len(value) > _MOST_ITEMS:
        return
    if isinstance(value, _SEQUENCES):
        if (cards := cards_in(value)) is not None:
            found[place] = cards
            if isinstance(value, set | frozenset):  # it has no order but the one that it is given
                found[*place, sorted] = tuple(sorted(cards))
            return
        if any(isinstance(item, str) and item in _DECK for item in value):
            found[place] = tuple(item if isinstance(item, str) else _kind(item) for item in value)
        items = ((key, item) for key, item in enumerate(value) if not isinstance(item, str))
    elif isinstance(value, dict):
        if (cards := cards_in(list(value.values())) or cards_in(list(value))) is not None:
            found[place] = cards
            return
        items = value.items()
    else:
        slots = getattr(type(value), "__slots__", ())
        items = [(slot, getattr(value, slot, None)) for slot in slots]
        items += getattr(value, "__dict__", {}).items()
    if len(place) <= _DEPTH:
        for key, item in items:
            if type(item) not in _CARDLESS and not callable(item):
                _search(item, (*place, key), found)


def _kind(item: object) -> str:
    return repr(item) if item is None or type(item) is int else f"<{type(item).__name__}>"
