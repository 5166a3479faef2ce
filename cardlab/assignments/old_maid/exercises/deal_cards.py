"""Old Maid's deal_cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cache
from typing import Any

from cardlab.assignments.old_maid.rules import Deal, Rules
from cardlab.checking import common_mistakes as common
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Mistake, Model
from cardlab.checking.faults import (
    Attempt,
    Fault,
    no_result,
    remark,
    stopped,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.old_maid import deal_cards

DealtHands = tuple[list[str], list[str]]


class _Sign(Enum):
    DEALER_FIRST = auto()
    HALVES = auto()
    ALL_TO_ONE = auto()
    LAST_LOST = auto()
    ODD_CRASH = auto()


def _is_two_hands(value: object) -> bool:
    return (
        isinstance(value, tuple | list)
        and [type(hand) for hand in value] == [list, list]
        and all(isinstance(card, str) for hand in value for card in hand)
    )


def _signs(packet: list[str], hands: DealtHands) -> list[_Sign]:
    first, second = hands
    either_end, either_order = (packet, packet[::-1]), (hands, (second, first))
    even = abs(len(first) - len(second)) <= 1
    seen = {
        _Sign.DEALER_FIRST: (second, first) in map(deal_cards, either_end),
        _Sign.HALVES: even and any(a + b in (packet, packet[:-1]) for a, b in either_order),
        _Sign.ALL_TO_ONE: any((cards, []) in either_order for cards in either_end),
        _Sign.LAST_LOST: any(deal_cards(cards[:-1]) in either_order for cards in either_end),
    }
    return [sign for sign in seen if seen[sign]]


@cache
def _decks(rules: Rules) -> list[list[str]]:
    return [rules.mixed_deck(seed) for seed in range(20)]


class _Examiner(Examiner):
    """A game only ever deals 51 cards. So those settle whether a deal is wrong, and how."""

    ordinary = "whole shuffled decks"

    def groups(self, thorough: bool) -> Groups:
        return {self.ordinary: _decks(self.exercise.rules)}

    def call_for(self, case: list[str]) -> Call:
        return Call([case[:]])

    def _right_deals(self, packet: list[str]) -> list[DealtHands]:
        dealer, other = deal_cards(packet)
        either = self.exercise.rules.deal is Deal.EITHER
        return [(dealer, other), (other, dealer)] if either else [(dealer, other)]

    def _attempt(self, case: list[str]) -> Attempt:
        packet, (dealer, other), name = case[:], deal_cards(case), self.exercise.parameters[0]
        outcome = self.run(Call([packet]))
        value = outcome.value
        if type(value) is tuple and _is_two_hands(value) and value == (dealer, other):
            if packet == case and not (outcome.problem or outcome.written):
                return Attempt(value, (), outcome)
        rows = [cards_row("Expected dealer", dealer), cards_row("Expected other", other)]
        if outcome.problem:
            return stopped(outcome, *rows)
        if value is None:
            return no_result(outcome, case, *rows)
        if not _is_two_hands(value):
            rows.append(value_row("Yours returned", value))
            fault = Fault("It should return a tuple of two lists of cards.", rows, cause=tuple)
            return Attempt(rows[-1].text, [fault], outcome)
        faults, hands = list(unexpected_output(outcome, allowed=True)), (value[0], value[1])
        if hands not in self._right_deals(case) + self._right_deals(case[::-1]):
            rows += [cards_row("Your dealer", hands[0]), cards_row("Your other", hands[1])]
            says = "All the cards should go out, one each in turn."
            if self.exercise.rules.deal is Deal.OTHER_FIRST:
                says += " other gets the first."
            return Attempt(hands, [*faults, Fault(says, rows, _signs(case, hands))], outcome)
        if hands not in self._right_deals(case):
            faults.append(remark(f"It deals from the end of {name}. The handout allows that."))
        if not isinstance(value, tuple):
            faults.append(wrong_type(value, "a tuple"))
        if packet != case:
            faults.append(remark(f"It changes the list {name}, which the game does not use again."))
        return Attempt(hands, faults, outcome)

    def overall(self) -> Iterator[Fault]:
        whole = self.exercise.rules.mixed_deck(0)
        if not self.attempt(whole).wrong:
            if any(self.attempt(whole[:size]).wrong for size in range(len(whole))):
                yield remark(f"It goes wrong with some smaller packets. A game deals {len(whole)}.")

    def clearest(self, case: list[str], fault: Fault) -> tuple[list[str], Fault]:
        if fault.runaway:
            return case, fault
        signs = list(fault.signs)
        if fault.problem and fault.problem.error_type is IndexError:
            if not any(self.attempt(case[:size]).wrong for size in (2, len(case) - 1)):
                signs.append(_Sign.ODD_CRASH)
        # Code that is written for exactly 51 cards fails on fewer in some other way.
        for size in range(1, len(case), 2):
            small = self.attempt(case[:size]).wrong
            if small and small.runaway:
                break
            if small and small.cause == fault.cause and set(fault.signs) <= set(small.signs):
                return case[:size], replace(small, signs=signs)
        return case, replace(fault, signs=signs)

    def shown(self, case: list[str]) -> Sequence[Row]:
        return [cards_row("Cards", case)]


def _known(sign: _Sign, title: str, question: str) -> Mistake:
    return Mistake(title, question, sign=sign, always=False)


_MISTAKES = [
    common.PRINT_FOR_RETURN,
    common.RETURN_IN_LOOP,
    common.NO_RETURN,
    common.ASKS,
    _known(
        _Sign.DEALER_FIRST,
        "the dealer gets the first card.",
        "Who should get the first card? And is the tuple that you return in the right order?",
    ),
    _known(
        _Sign.HALVES,
        "the deck is cut into two halves.",
        "A dealer gives one card to each in turn. Who should get the second card?",
    ),
    _known(
        _Sign.ALL_TO_ONE,
        "one hand gets every card.",
        "What decides who gets a card, and does it change from one card to the next?",
    ),
    Mistake(
        "the positions are dealt, and not the cards.",
        "Your loop counts 0, 1, 2 and so on. How do you get the card that is at such a position?",
        [lambda packet: deal_cards(list[Any](range(len(packet))))],
    ),
    _known(
        _Sign.LAST_LOST,
        "one card is never dealt.",
        "There are 51 cards, an odd number. Which positions does your loop reach?",
    ),
    _known(
        _Sign.ODD_CRASH,
        "it deals two cards at a time, even when only one is left.",
        "What happens the last time round your loop, when the number of cards is odd?",
    ),
    common.REMOVES_WHILE_LOOPING,
    common.REMEMBERS,
]


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    rules: Rules = edition.rules
    first = ", to the other player first" if rules.deal is Deal.OTHER_FIRST else ""
    stub = f'''def deal_cards(p):
    """Deal all of p, taking turns{first}.

    Return (dealer, other).
    """
    dealer = []
    other = []
    # Your code here
    return (dealer, other)
'''
    name = edition.headers["deal_cards"].parameters[0]
    return Exercise(
        models["deal_cards"],
        "07_old_maid_deck.ipynb",
        edition.renamed(stub),
        _Examiner,
        "returns a tuple",
        hints=[
            "Deal five cards on paper. Which positions go to other, and which to dealer?",
            f"Loop over the positions of {name}, not its cards, so that you know where you are.",
            "position % 2 is 0 for an even position and 1 for an odd one. Use it to choose a hand.",
        ],
        parts=[
            "Start with two empty hands",
            "Go through every position",
            "Give an even position to other, and an odd one to dealer",
            "Return both hands",
        ],
        mistakes=_MISTAKES,
        edition=edition,
    )
