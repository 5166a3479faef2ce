"""Twenty-one's deal_card."""

from collections.abc import Sequence

from cardlab.checking import common_mistakes as common
from cardlab.checking.exercise import (
    Attempt,
    Examiner,
    Exercise,
    Fault,
    Groups,
    Mistake,
    edited,
    noise,
    stopped,
    wrong_type,
)
from cardlab.checking.report import Row, cards_row
from cardlab.twenty_one import Card, deal_card, generate_deck

Sizes = tuple[int, int]  # of the deck and of the hand


def _lists(case: Sizes) -> tuple[list[Card], list[Card]]:
    deck = generate_deck()
    cards = [deck[(9 + 31 * i) % 52] for i in range(52)]  # in no order of suit or number
    return cards[: case[0]], cards[case[0] : sum(case)]


class _Examiner(Examiner):
    def groups(self, thorough: bool) -> Groups:
        return {
            "dealing to an empty hand": [(deck, 0) for deck in range(2, 53)],
            "dealing to a hand that has cards": [(d, h) for d in range(2, 44) for h in (1, 2, 8)],
            "dealing the last card": [(1, hand) for hand in range(9)],
        }

    def _attempt(self, case: Sizes) -> Attempt:
        (deck, hand), (first, *rest), held = _lists(case), *_lists(case)
        outcome = self.program.call(deck, hand)
        if outcome.problem:
            return stopped(outcome)
        faults = list(noise(outcome))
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

    def given(self, case: Sizes) -> tuple[Sequence[Row], str]:
        deck, hand = _lists(case)
        call = f"deck = {deck}\nhand = {hand}\ndeal_card(deck, hand)\nprint(deck, hand)"
        return [cards_row("Deck before", deck), cards_row("Hand before", hand)], call

    def size(self, case: Sizes) -> int:
        return sum(case)


_TAKE, _ADD = "card = deck.pop(0)", "hand.append(card)"
_SLICED, _JOINED = "card = deck[0]\n    deck = deck[1:]", "hand = hand + [card]"

EXERCISE = Exercise(
    deal_card,
    "02_dealing.ipynb",
    '''def deal_card(deck, hand):
    """Move the first card of deck to the end of hand. Return nothing."""
    # Your code here
''',
    _Examiner,
    "returns None and prints nothing",
    hints=[
        "There are two jobs: take a card out of deck, and put that same card into hand.",
        "The caller only sees changes made to its own lists. Assigning to deck or hand makes "
        "a new list, so use list methods instead.",
        "One list method removes the item at a position and gives it to you. Another adds "
        "one item at the end. Which position is the top of the deck?",
    ],
    mistakes=[
        Mistake(
            "the card is copied, and the caller's deck keeps it.",
            "A line like deck = deck[1:] makes a new list and leaves the caller's as it was. "
            "What would change the list itself?",
            [edited(deal_card, (_TAKE, _SLICED))],
        ),
        Mistake(
            "the card comes off the bottom of the deck.",
            "Which card does pop take when you give it no position? Which do you want?",
            [edited(deal_card, ("pop(0)", "pop()"))],
        ),
        Mistake(
            "the card never reaches the caller's hand.",
            "Assigning to hand makes a new list. What would add to the caller's own list?",
            [edited(deal_card, (_ADD, _JOINED))],
        ),
        Mistake(
            "neither of the caller's lists changes.",
            "Assigning to a parameter, or returning new lists, leaves the caller's alone. "
            "Which list methods change a list in place?",
            [edited(deal_card, (_TAKE, _SLICED), (_ADD, _JOINED))],
        ),
        Mistake(
            "the card is taken apart into its suit and its number.",
            "A card is itself a list. Do you add that list as one item, or each item in it?",
            [edited(deal_card, (_ADD, "hand += card"))],
        ),
        Mistake(
            "the card goes to the front of the hand.",
            "A hand keeps its cards in the order dealt. Where does the newest belong?",
            [edited(deal_card, (_ADD, "hand.insert(0, card)"))],
        ),
        Mistake(
            "it returns something.",
            "The two lists have already changed. What is left for the caller to need?",
            [edited(deal_card, (_ADD, f"{_ADD}\n    return hand"))],
            "type",
        ),
        common.print_left_in(edited(deal_card, (_ADD, f"{_ADD}\n    print(card)"))),
    ],
)
