"""Old Maid's remove_pairs."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from itertools import combinations, permutations
from typing import Any

from cardlab.assignments.old_maid.rules import Rules
from cardlab.cards import RANKS, SUITS
from cardlab.checking import common_mistakes as common
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Mistake, Model
from cardlab.checking.faults import (
    Attempt,
    Fault,
    Severity,
    no_result,
    remark,
    same,
    stopped,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.running.source import Function

_ORDINARY = "hands from real games"


class _Sign(Enum):
    EMPTY_CRASH = auto()
    ONLY_TENS = auto()
    LAST_KEPT = auto()
    LAST_LOST = auto()
    TRIPLE_KEPT = auto()
    TRIPLE_DROPPED = auto()
    UNSHUFFLED = auto()


def _values(cards: Sequence[str]) -> Counter[str]:
    return Counter(card[:-1] for card in cards)


@cache
def _unpaired(cards: tuple[str, ...]) -> list[str]:
    odd = set[str]()
    for card in cards:
        odd ^= {card[:-1]}
    return sorted(odd)


@cache
def _groups(rules: Rules) -> Groups:
    few = ["2♠", "2♡", "2♢", "2♣", "10♠", "10♣", "A♡", "A♢"]
    hands = [list(hand) for size in range(4) for hand in permutations(few, size)]
    hands += [[f"{a}♠", f"{b}♡"] for a in RANKS for b in RANKS]
    hands += [[rank + s for s in SUITS.values()][:size] for rank in RANKS for size in (3, 4)]
    mixer = random.Random(0)
    hands += [mixer.sample(h, size) for size in range(4, 9) for h in combinations(few, size)]
    hands += [rules.mixed_deck(seed)[: 5 + seed // 4] for seed in range(80)] + [rules.deck()]
    by_most: list[list[list[str]]] = [[] for _ in range(5)]
    for hand in sorted(hands, key=len):
        by_most[max(_values(hand).values(), default=0)].append(hand)
        _unpaired(tuple(hand))  # now, so that processes which share the cases share this too
    real = []
    for seed in range(25):  # a hand as it is dealt, and one that has just taken a card
        deck = rules.mixed_deck(seed)
        singles = list({card[:-1]: card for card in deck[1:]}.values())
        real += [deck[seed % 2 :: 2], [*mixer.sample(singles, 1 + seed % 7), deck[0]]]
    return {
        _ORDINARY: sorted(real, key=len),
        "no pairs": by_most[1],
        "pairs": by_most[2],
        "three of a kind": by_most[3],
        "four of a kind": by_most[4],
        "an empty hand": by_most[0],
    }


def _signs(hand: list[str], kept: list[str]) -> list[_Sign]:
    before, after = _values(hand), _values(kept)
    wrong = {value for value in before if after[value] != before[value] % 2}
    only_last = len(wrong) == 1 and wrong <= {max(hand)[:-1], hand[-1][:-1]}
    seen = {
        _Sign.ONLY_TENS: wrong == {"10"},
        _Sign.TRIPLE_KEPT: all(before[v] >= 3 and after[v] == before[v] for v in wrong),
        _Sign.TRIPLE_DROPPED: all(before[v] == 3 and after[v] == 0 for v in wrong),
        _Sign.LAST_KEPT: only_last and all(after[v] == 1 for v in wrong),
        _Sign.LAST_LOST: only_last and all(after[v] == 0 for v in wrong),
    }
    return [sign for sign in seen if seen[sign]]


class _Examiner(Examiner):
    ordinary = _ORDINARY

    def groups(self, thorough: bool) -> Groups:
        return _groups(self.exercise.rules)

    def call_for(self, case: list[str]) -> Call:
        return Call([case[:]])

    def all_right(self, cases: Sequence[list[str]]) -> bool:
        hands = list(map(list.copy, cases))
        outcome = self.run_each(hands)
        if outcome.problem or outcome.written or not same(hands, list(cases)):
            return False
        return len(outcome.value) == len(hands) and all(
            type(kept) is list
            and kept is not hand
            and set(map(type, kept)) <= {str}
            and set(kept).issubset(hand)
            and sorted([card[:-1] for card in kept]) == _unpaired(tuple(hand))
            for hand, kept in zip(hands, outcome.value, strict=True)
        )

    def _attempt(self, case: list[str]) -> Attempt:
        hand, name = case[:], self.exercise.parameters[0]
        outcome = self.run(Call([hand]))
        value, odd = outcome.value, _unpaired(tuple(case))
        if type(value) is list and value is not hand and hand == case and not outcome.written:
            if _drawn_from(value, case) and sorted([card[:-1] for card in value]) == odd:
                if not outcome.problem:
                    return Attempt(odd, (), outcome)
        expected = cards_row("Expected", [next(c for c in case if c[:-1] == v) for v in odd])
        if outcome.problem:
            at_empty = not case and outcome.problem.error_type is IndexError
            return stopped(outcome, expected, signs=[_Sign.EMPTY_CRASH] if at_empty else [])
        if value is None:
            return no_result(outcome, odd, expected)
        rows = [expected, cards_row("Yours returned", value)]
        if not _drawn_from(value, case):
            says = f"It should return a list of cards that were in {name}, with none of them twice."
            return Attempt(rows[-1].text, [Fault(says, rows)], outcome)
        faults = list(unexpected_output(outcome, allowed=True))
        kept = sorted(card[:-1] for card in value)
        if kept != odd:
            says = (
                "Every pair should go, and every other card should stay. "
                "The order is free, and so is which of three stays."
            )
            faults.append(Fault(says, rows, _signs(case, list(value))))
        elif not isinstance(value, list):
            faults.append(wrong_type(value, "a list"))
        if value is hand and len(case) > 1:
            says = "It returns the very list that it was given, and not a new one."
            faults.append(Fault(says, severity=Severity.CONTRACT))
        elif hand != case:
            says = f"It changes the list {name} that it was given. That passes, but a caller who "
            faults.append(remark(f"{says}looks at that list again will get a surprise."))
        return Attempt(kept, faults, outcome)

    def overall(self) -> Iterator[Fault]:
        hand = [f"{rank}♠" for rank in RANKS]
        if self.attempt(hand).wrong:
            return
        outcomes = [self.run(Call([hand[:]], seed=seed)) for seed in range(5)]
        if all(same(each.value, outcomes[0].value) for each in outcomes):
            says = "It should shuffle the cards that are left. Five calls gave the same order."
            rows = [value_row("Yours returned", outcomes[0].value)]
            yield Fault(says, rows, [_Sign.UNSHUFFLED], Severity.CONTRACT, example=hand)

    def shown(self, case: list[str]) -> Sequence[Row]:
        return [cards_row("Hand", case)]

    def size(self, case: list[str]) -> int:
        # A crash on no cards is often a side effect of a mistake that a real hand shows better.
        return len(case) or len(RANKS) * len(SUITS)


def _drawn_from(cards: Any, hand: list[str]) -> bool:
    """Return whether cards is a collection of different cards, all from hand."""
    return (
        isinstance(cards, list | tuple | set)
        and all(card in hand for card in cards)
        and len(set(cards)) == len(cards)
    )


def _keeping(count: Callable[[int], int]) -> Function:
    """Return a remove_pairs that keeps count(n) of n cards of one value."""

    def remove_pairs(hand: list[str]) -> list[str]:
        alike = [[card for card in hand if card[:-1] == value] for value in _values(hand)]
        return [card for cards in alike for card in cards[: count(len(cards))]]

    return remove_pairs


def _in_twos(hand: list[str]) -> list[str]:
    cards = sorted(hand)
    twos = zip(cards[::2], cards[1::2], strict=False)
    return [card for two in twos if len(_values(two)) == 2 for card in two]


def _unsorted_pile(hand: list[str]) -> list[str]:
    pile: list[str] = []
    for card in hand:
        if pile and pile[-1][:-1] == card[:-1]:
            pile.pop()
        else:
            pile.append(card)
    return pile


_MISTAKES = [
    common.PRINT_FOR_RETURN,
    common.NO_RETURN,
    common.ASKS,
    Mistake(
        "it cannot cope with an empty hand.",
        "A hand can be empty. Which line counts on there being at least one card?",
        sign=_Sign.EMPTY_CRASH,
    ),
    Mistake(
        "it compares only positions 0 and 1, then 2 and 3, and so on.",
        "When a single card comes before a pair, at which positions does that pair lie? "
        "How far should you move on after a card with no partner?",
        [_in_twos, lambda hand: _in_twos(hand) + sorted(hand)[len(hand) // 2 * 2 :]],
    ),
    Mistake(
        "no pair is ever discarded.",
        "'2♠' and '2♡' are different strings. Do you compare whole cards, or only their values? "
        "And what happens to two cards that do match?",
        [_keeping(lambda n: n)],
    ),
    Mistake(
        "a pair is missed when another card lies between its two.",
        "What would bring the cards of one value side by side, before your loop begins?",
        [_unsorted_pile],
    ),
    Mistake(
        "tens go wrong, and only tens.",
        "What is card[0] when the card is '10♣'? Is that the whole of its value?",
        sign=_Sign.ONLY_TENS,
    ),
    common.REMOVES_WHILE_LOOPING,
    common.RETURN_IN_LOOP,
    Mistake(
        "the last card is always kept.",
        "What if the last card is the second half of a pair that you have just discarded?",
        sign=_Sign.LAST_KEPT,
    ),
    Mistake(
        "the last card is never kept.",
        "Does your loop reach the last card, which has no neighbour? What becomes of it?",
        sign=_Sign.LAST_LOST,
    ),
    Mistake(
        "all of three of a kind are kept.",
        "Is there a pair among three cards of one value? How many should stay?",
        sign=_Sign.TRIPLE_KEPT,
    ),
    Mistake(
        "all of three of a kind are discarded.",
        "Cards are discarded two at a time. How many of three are left?",
        sign=_Sign.TRIPLE_DROPPED,
    ),
    Mistake(
        "only one card of a pair goes.",
        "When two cards are a pair, how many of them should go? What becomes of each in your code?",
        [_keeping(lambda n: 1), _keeping(lambda n: (n + 1) // 2)],
    ),
    Mistake(
        "the result is not shuffled.",
        "If Robot's hand is always in order, Human can guess its cards. Is the shuffle from "
        "the starter still there, and does it get the list that you return?",
        sign=_Sign.UNSHUFFLED,
    ),
    common.REMEMBERS,
]

_STUB = '''def remove_pairs(l):
    """Return a new, shuffled list of l without its pairs."""
    result = []
    # Your code here
    random.shuffle(result)
    return result
'''


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    name = edition.headers["remove_pairs"].parameters[0]
    return Exercise(
        models["remove_pairs"],
        "08_pairs.ipynb",
        edition.renamed(_STUB),
        _Examiner,
        "returns a new, shuffled list",
        hints=[
            "A card's value is everything but its last character: card[:-1]. "
            "That works for '10♣' too.",
            "Try three of a kind and four of a kind on paper. How many cards stay each time?",
            f"sorted({name}) is a new list in which cards of the same value lie side by side.",
            "Go through the sorted cards, and look at the last card in result. If the two are a "
            "pair, what should happen to result? If they are not, or result is empty, what then?",
        ],
        parts=[
            "Start with an empty pile",
            "Go through the cards in sorted order",
            "If a card pairs with the top of the pile, take that one off",
            "If not, put the card on the pile",
            "Shuffle the pile and return it",
        ],
        mistakes=_MISTAKES,
        edition=edition,
    )
