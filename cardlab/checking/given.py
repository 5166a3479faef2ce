"""Whether a given function still does what it did in the starter."""

from collections.abc import Iterator
from functools import cache

from cardlab.cards import hand_text, is_hand
from cardlab.checking.assignment import Assignment
from cardlab.checking.faults import same
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function
from cardlab.running.values import written

_Tried = tuple[Outcome, list[list[object]]]  # with the arguments as the call left them


def given_fault(assignment: Assignment, name: str, function: Function) -> str | None:
    """Return how a given function no longer behaves as given, or None if it does."""
    deck = assignment.deck
    ours, our_args = as_given(assignment, name)
    theirs, their_args = _tried(assignment, name, function)
    if theirs.problem:
        return f"{name} does not finish. {theirs.problem}"
    differences = list(_of_cards("returns", ours.value, theirs.value, deck()))
    for our_cards, their_cards in zip(our_args, their_args, strict=True):
        if our_cards == deck() and not same(their_cards, our_cards):
            differences.append("changes the list that it is given")
        else:
            differences += _of_cards("leaves", our_cards, their_cards, deck())
    if len(theirs.prompts) != len(ours.prompts):
        differences.append(f"calls input() {len(theirs.prompts)} times, not {len(ours.prompts)}")
    elif theirs.printed.strip() and not ours.written:
        differences.append("prints, and the given one does not")
    return f"{name} {', and '.join(differences)}." if differences else None


@cache
def as_given(assignment: Assignment, name: str) -> _Tried:
    """Return what a given function does in the starter."""
    return _tried(assignment, name, assignment.given[name].as_written())


def _tried(assignment: Assignment, name: str, function: Function) -> _Tried:
    args = [assignment.deck() for _ in assignment.given[name].header.parameters]
    with Program(function) as program:
        return program.call(*args, answers=[""]), args


def _of_cards(verb: str, ours: object, theirs: object, deck: list[object]) -> Iterator[str]:
    """Yield how theirs differs. Their order is free, as long as a shuffle shuffles."""
    if not (isinstance(ours, list) and isinstance(theirs, list) and is_hand(theirs)):
        if not same(ours, theirs):
            due = "a list of cards" if isinstance(ours, list) else repr(ours)
            yield f"{verb} {written(theirs, 80)} in place of {due}"
        return
    extra = list(theirs)
    missing = [card for card in ours if card not in extra]
    for card in ours:
        if card in extra:
            extra.remove(card)
    if missing or extra:
        lacks = [f"it lacks {_few(missing)}"] if missing else []
        has = [f"{_few(extra)} should not be there"] if extra else []
        yield f"{verb} another deck: {', and '.join(lacks + has)}"
    elif theirs == deck != ours:
        yield f"{verb} the cards unshuffled"


def _few(cards: list[object]) -> str:
    return hand_text(cards[:6]) + (f" and {len(cards) - 6} more" if len(cards) > 6 else "")
