"""Twenty-one's deal_card."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from cardlab.assignments.twenty_one.cases import CARDS
from cardlab.cards import face
from cardlab.checking.cases import Case, Groups
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import (
    Fault,
    Mistake,
    did_not_finish,
    same,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.report import cards_row
from cardlab.checking.runner import Runner
from cardlab.twenty_one import Card

_ORDINARY = "deals to hands of up to three cards"
_MIXED = [[*CARDS.values()][(9 + 31 * i) % 52] for i in range(52)]  # in no order of suit or number


def case_of(deck: list[Card], hand: list[Card]) -> Case:
    # With one card, the top of the deck is its bottom too, and shows less.
    size = len(deck) + len(hand) + (2 if len(deck) == 1 else 0)
    return Case((deck, hand), size, leaves=(deck[1:], [*hand, deck[0]]))


def _of_sizes(sizes: Iterable[tuple[int, int]]) -> list[Case]:
    return [case_of(_MIXED[:deck], _MIXED[deck : deck + hand]) for deck, hand in sizes]


@cache
def _cases(thorough: bool) -> Groups:
    usual = sorted(((deck, hand) for deck in range(2, 50) for hand in range(4)), key=sum)
    return {
        _ORDINARY: _of_sizes(usual),
        "dealing to a long hand": _of_sizes((deck, 8) for deck in range(2, 45)),
        "dealing from a full deck": _of_sizes([(50, 1), (51, 0), (52, 0)]),
        "dealing the last card": _of_sizes((1, hand) for hand in range(9)),
    }


def _faults(runner: Runner, case: Case) -> Iterator[Fault]:
    outcome, lists = runner.run(case)
    if outcome.problem:
        yield did_not_finish(outcome.problem)
        return
    yield from unexpected_output(outcome)
    if not same(lists, case.leaves):
        assert case.leaves
        rows = [
            row
            for name, due, left in zip(("Deck", "Hand"), case.leaves, lists, strict=True)
            if not same(due, left)
            for row in (cards_row(f"{name} should be", due), cards_row(f"{name} is", left))
        ]
        says = "After the call, the first card of the deck should be the last card of the hand."
        split = same(lists[1], [*case.args[1], *case.args[0][0]])
        yield Fault(
            says,
            rows,
            rule="the card is not moved",
            got=lists,
            mistake=_SPLIT if split else None,
            advice=_first_difference(case, *lists),
            about_sharing=not face(lists[1]),  # a suit and a number would be drawn as a card
        )
    elif outcome.value is not None:
        yield wrong_type(outcome.value, "nothing (None)")


def _first_difference(case: Case, deck: list[object], hand: list[object]) -> str:
    """Return the first thing that is wrong with the two lists, with where to look."""
    (before, held), first = case.args, face(case.args[0][0])
    gained, lost = len(hand) - len(held), len(before) - len(deck)
    if gained > 1 or lost > 1:
        name = "`hand` gains" if gained > 1 else "`deck` loses"
        return f"One call deals exactly one card, but {name} more. See where in the table."
    if gained == 1 and not any(same(card, before[0]) for card in hand):
        return (
            f"`hand` should get {first}, which is at position 0 when the call begins. Find the "
            "line in the table that adds something else. Where does that value come from?"
        )
    return f"Follow {first} through the table. It must leave `deck`, and be last in `hand`."


_SPLIT = Mistake(
    "the card's suit and number are added as two items.",
    "A card is itself a list. Add that whole list to `hand` as one item, with one `append`.",
)
_MISTAKES = [
    Mistake(
        "the card is copied, and the caller's deck keeps it.",
        "Reading a card leaves it in its list. Assigning to `deck` does not change the caller's "
        "list either. Which list method takes a card out?",
        [lambda deck, hand: hand.append(deck[0])],
    ),
    Mistake(
        "the card comes from the bottom of the deck.",
        "At which position is the top card? Which position does your code take?",
        [lambda deck, hand: hand.append(deck.pop())],
    ),
    Mistake(
        "the card never reaches the caller's hand.",
        "Assigning to `hand` does not change the caller's list. Which list method adds to it?",
        [lambda deck, hand: deck.pop(0)],
    ),
    Mistake(
        "the caller's two lists do not change.",
        "Assigning to a parameter, or returning a new list, does not change the caller's list. "
        "Which list methods change a list in place?",
        [lambda deck, hand: None],
    ),
    Mistake(
        "the card goes to the front of the hand.",
        "A hand keeps its cards in the order dealt. Where should the newest card go?",
        [lambda deck, hand: hand.insert(0, deck.pop(0))],
    ),
]

_STUB = '''def deal_card(deck, hand):
    """Move the first card of deck to the end of hand."""
    # Your code here
'''


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    return Exercise(
        model=models["deal_card"],
        cases=_cases,
        faults_in_case=_faults,
        ordinary=_ORDINARY,
        exact=True,
        labels=["Deck before", "Hand before"],
        contract="returns None and prints nothing",
        idea="The job has two parts: take the card at position 0 out of `deck`, and add that "
        "card to the end of `hand`. A list has a method for each.",
        stub=edition.renamed(_STUB),
        lesson="02_dealing.ipynb",
        hints=[
            "There are two jobs: take a card out of deck, and put that same card into hand.",
            "The caller only sees changes made to its own lists. Assigning to deck or hand makes "
            "a new list, so use list methods instead.",
            "One list method removes the item at a position and gives it to you. Another adds "
            "one item at the end. Which position is the top of the deck?",
        ],
        parts=["Take the top card out of the deck", "Add that card to the end of the hand"],
        mistakes=_MISTAKES,
        edition=edition,
    )
