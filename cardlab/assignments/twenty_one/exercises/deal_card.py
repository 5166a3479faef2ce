"""Twenty-one's deal_card."""

from collections.abc import Iterable, Mapping, Sequence

from cardlab.assignments.twenty_one.cases import CARDS, shared_cards
from cardlab.checking import common_mistakes as common
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Mistake, Model
from cardlab.checking.faults import (
    Attempt,
    Fault,
    Sign,
    same,
    stopped,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.report import Row, cards_row
from cardlab.twenty_one import Card

Lists = tuple[list[Card], list[Card]]  # the deck and the hand

_MIXED = [[*CARDS.values()][(9 + 31 * i) % 52] for i in range(52)]  # in no order of suit or number


def _of_sizes(sizes: Iterable[tuple[int, int]]) -> list[Lists]:
    return [(_MIXED[:deck], _MIXED[deck : deck + hand]) for deck, hand in sizes]


def _lists(case: Lists) -> Lists:
    return list(map(list.copy, case[0])), list(map(list.copy, case[1]))


class _Examiner(Examiner):
    ordinary = "deals to hands of up to three cards"

    def groups(self, thorough: bool) -> Groups:
        usual = sorted(((deck, hand) for deck in range(2, 50) for hand in range(4)), key=sum)
        return {
            self.ordinary: _of_sizes(usual),
            "dealing to a long hand": _of_sizes((deck, 8) for deck in range(2, 45)),
            "dealing from a full deck": _of_sizes([(50, 1), (51, 0), (52, 0)]),
            "dealing the last card": _of_sizes((1, hand) for hand in range(9)),
        }

    def call_for(self, case: Lists) -> Call:
        return Call(_lists(case))

    def all_right(self, cases: Sequence[Lists]) -> bool:
        decks, hands = ([cards[:] for cards in column] for column in zip(*cases, strict=True))
        with shared_cards() as unchanged:
            outcome = self.run_each(decks, hands)
            due = [(deck[1:], [*hand, deck[0]]) for deck, hand in cases]
            right = unchanged() and same(list(zip(decks, hands, strict=True)), due)
        return right and not outcome.written and same(outcome.value, [None] * len(cases))

    def _attempt(self, case: Lists) -> Attempt:
        (deck, hand), (first, *rest), held = _lists(case), *case
        outcome = self.run(Call([deck, hand]))
        if outcome.problem:
            return stopped(outcome)
        faults = list(unexpected_output(outcome))
        if (deck, hand) != (rest, [*held, first]):
            rows = [
                cards_row("Deck should be", rest),
                cards_row("Your deck", deck),
                cards_row("Hand should be", [*held, first]),
                cards_row("Your hand", hand),
            ]
            says = "After the call, the first card of the deck should be the last of the hand."
            faults.append(Fault(says, rows))
        elif outcome.value is not None:
            faults.append(wrong_type(outcome.value, "nothing (None)"))
        return Attempt((deck, hand), faults, outcome)

    def shown(self, case: Lists) -> Sequence[Row]:
        deck, hand = _lists(case)
        return [cards_row("Deck before", deck), cards_row("Hand before", hand)]

    def size(self, case: Lists) -> int:
        # With one card, the top of the deck is its bottom too, and shows less.
        return sum(map(len, case)) + (2 if len(case[0]) == 1 else 0)


_MISTAKES = [
    Mistake(
        "the card is copied, and the caller's deck keeps it.",
        "Reading a card leaves it where it is, and a line like deck = deck[1:] only makes a new "
        "list. What would change the caller's list itself?",
        [lambda deck, hand: hand.append(deck[0])],
    ),
    Mistake(
        "the card comes off the bottom of the deck.",
        "At which position is the top card? Which card does pop take if you give it no position?",
        [lambda deck, hand: hand.append(deck.pop())],
    ),
    Mistake(
        "the card never reaches the caller's hand.",
        "Assigning to hand only makes a new list. What would add to the caller's own list?",
        [lambda deck, hand: deck.pop(0)],
    ),
    Mistake(
        "neither of the caller's lists changes.",
        "Assigning to a parameter, or returning new lists, leaves the caller's alone. "
        "Which list methods change a list in place?",
        [lambda deck, hand: None],
    ),
    Mistake(
        "the card is taken apart into its suit and its number.",
        "A card is itself a list. Do you add that list as one item, or each item in it?",
        [lambda deck, hand: hand.extend(deck.pop(0))],
    ),
    Mistake(
        "the card goes to the front of the hand.",
        "A hand keeps its cards in the order dealt. Where does the newest belong?",
        [lambda deck, hand: hand.insert(0, deck.pop(0))],
    ),
    Mistake(
        "it returns something.",
        "The two lists have already changed. What is left for the caller to need?",
        sign=Sign.WRONG_TYPE,
    ),
    common.PRINT_LEFT_IN,
    common.ASKS,
]

_STUB = '''def deal_card(deck, hand):
    """Move the first card of deck to the end of hand."""
    # Your code here
'''


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    return Exercise(
        models["deal_card"],
        "02_dealing.ipynb",
        edition.renamed(_STUB),
        _Examiner,
        "returns None and prints nothing",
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
