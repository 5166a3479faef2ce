"""Old Maid's remove_pairs."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, permutations
from typing import Any

from cardlab.assignments.old_maid.rules import Rules
from cardlab.cards import RANKS, SUITS
from cardlab.checking.cases import Case, Groups
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import (
    Fault,
    Mistake,
    Severity,
    did_not_finish,
    remark,
    returns_none,
    same,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.report import cards_row, value_row
from cardlab.checking.runner import Runner
from cardlab.running.source import Function
from cardlab.running.values import written

_ORDINARY = "hands from real games"
_GAMES = 8


def _values(cards: Sequence[str]) -> Counter[str]:
    return Counter(card[:-1] for card in cards)


def _unpaired(cards: Sequence[str]) -> list[str]:
    """Return one right result: a card of each value of which there is an odd number."""
    counts = _values(cards)
    return sorted({card[:-1]: card for card in cards[::-1] if counts[card[:-1]] % 2}.values())


def case_of(hand: list[str]) -> Case:
    # A crash on no cards is often a side effect of a mistake that a real hand shows better.
    size = len(hand) or len(RANKS) * len(SUITS)
    return Case((hand,), size, detail=sorted(card[:-1] for card in _unpaired(hand)))


def _hands_of_a_game(rules: Rules, seed: int) -> Iterator[list[str]]:
    """Yield each hand that remove_pairs is given in one game."""
    deck, chance = rules.mixed_deck(seed), random.Random(seed)
    yield from (deck[::2], deck[1::2])
    taker, giver = _unpaired(deck[::2]), _unpaired(deck[1::2])
    while taker and giver:
        hand = [*chance.sample(taker, len(taker)), giver.pop(chance.randrange(len(giver)))]
        yield hand
        taker, giver = giver, _unpaired(hand)


@cache
def _cases(rules: Rules, thorough: bool) -> Groups:
    few = ["2♠", "2♡", "2♢", "2♣", "10♠", "10♣", "A♡", "A♢"]
    hands = [list(hand) for size in range(4) for hand in permutations(few[1:], size)]
    hands += [[f"{a}♠", f"{b}♡"] for a in RANKS for b in RANKS]
    hands += [[rank + s for s in SUITS.values()][:size] for rank in RANKS for size in (3, 4)]
    mixer = random.Random(0)
    hands += [mixer.sample(h, size) for size in range(4, 9) for h in combinations(few, size)]
    hands += [rules.mixed_deck(seed)[: 5 + seed // 2] for seed in range(40)] + [rules.deck()]
    by_most: list[list[list[str]]] = [[] for _ in range(5)]
    for hand in sorted(hands, key=len):
        by_most[max(_values(hand).values(), default=0)].append(hand)
    real = [hand for seed in range(_GAMES) for hand in _hands_of_a_game(rules, seed)]
    groups = {
        _ORDINARY: sorted(real, key=len),
        "no pairs": by_most[1],
        "pairs": by_most[2],
        "three of a kind": by_most[3],
        "four of a kind": by_most[4],
        "an empty hand": by_most[0],
    }
    return {name: list(map(case_of, hands)) for name, hands in groups.items()}


def _faults(runner: Runner, case: Case) -> Iterator[Fault]:
    outcome, (left,) = runner.run(case)
    (hand,), value, name = case.args, outcome.value, runner.exercise.parameters[0]
    if not _is_from(value, hand) or sorted([card[:-1] for card in value]) != case.detail:
        expected = cards_row("Expected, in any order", _unpaired(hand))
        rows = [expected, cards_row("Yours returned", value)]
        if outcome.problem:
            yield did_not_finish(outcome.problem, expected)
        elif value is None:
            yield returns_none(outcome, expected)
        elif not _is_from(value, hand):
            says, advice = _not_cards_of(value, hand)
            yield Fault(says, rows, rule="it returns other cards", advice=advice)
        else:
            got = sorted(card[:-1] for card in value)
            says, advice = _wrongly_kept(hand, list(value))
            yield Fault(says, rows, rule="the wrong cards stay", got=got, advice=advice)
        return
    yield from unexpected_output(outcome, allowed=True)
    if not isinstance(value, list):
        yield wrong_type(value, "a list")
    if value is left and len(hand) > 1:
        says = "It returns the same list that it was given. It should return a new list."
        yield Fault(says, (), Severity.CONTRACT, "it returns no new list", about_sharing=True)
    elif not same(left, hand):
        yield remark(f"It changes the list `{name}`. That passes, but it is the caller's own list.")


def _is_from(cards: Any, hand: list[str]) -> bool:
    """Return whether cards is a collection of different cards, all from hand."""
    return (
        isinstance(cards, list | tuple | set)
        and set(map(type, cards)) <= {str}
        and len(set(cards).intersection(hand)) == len(cards)
    )


def _not_cards_of(value: object, hand: list[str]) -> tuple[str, str]:
    """Return what is wrong with a result that is no part of hand, and where to look."""
    if not isinstance(value, list | tuple | set):
        return "It should return a list of cards.", "Look at each of your `return` lines."
    items = sorted(value, key=repr) if isinstance(value, set) else value
    for item in items:
        if not (type(item) is str and item in hand):
            says = f"The result has `{written(item, 40)}`, which is not one of the hand's cards."
            return (
                says,
                "Find the line in the table that adds it. It should add a card of the hand.",
            )
    twice = next(card for card in hand if items.count(card) > 1)
    says = f"The hand has one {twice}, but the result has it {items.count(twice)} times."
    return says, f"Find the steps in the table that add {twice}. Why does that happen again?"


def _wrongly_kept(hand: list[str], kept: list[str]) -> tuple[str, str]:
    """Return which cards are wrongly kept or left out, and where to look."""
    before, after = _values(hand), _values(kept)
    value = next(value for value in before if after[value] != before[value] % 2)
    cards = " ".join(card for card in hand if card[:-1] == value)
    advice = f"Follow {cards} through the table. Which condition decides what stays, and why?"
    if before[value] == 1:
        return f"{cards} is not part of a pair, so it should stay. It is not in the result.", advice
    due = "one of them should stay" if before[value] % 2 else "none of them should stay"
    return (
        f"The hand has {cards}, so {due}. The result has {after[value] or 'none'} of them.",
        advice,
    )


def _unshuffled(runner: Runner) -> Iterator[Fault]:
    case = case_of([f"{rank}♠" for rank in RANKS])
    if runner.failure(case):
        return
    first, *others = (runner.run(replace(case, seed=seed))[0].value for seed in range(5))
    if all(same(each, first) for each in others):
        says = "It should shuffle the cards that are left. Five calls gave the same order."
        rows = [value_row("Yours returned", first)]
        yield Fault(says, rows, Severity.CONTRACT, mistake=_UNSHUFFLED, case=case)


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


def _with_the_last(keep: bool) -> Function:
    """Return a remove_pairs that is right, but for the card that sorts last."""

    def remove_pairs(hand: list[str]) -> list[str]:
        rest = [card for card in _unpaired(hand) if card[:-1] != max(hand)[:-1]]
        return [*rest, max(hand)] if keep and hand else rest

    return remove_pairs


_UNSHUFFLED = Mistake(
    "the result is not shuffled.",
    "If Robot's hand is always in order, Human can guess its cards. Is `random.shuffle` called, "
    "and is it given the list that you return?",
)
_MISTAKES = [
    Mistake(
        "it compares only positions 0 and 1, then 2 and 3, and so on.",
        "When a single card comes before a pair, at which positions is that pair? "
        "How far should you move on after a card that is not part of a pair?",
        [_in_twos, lambda hand: _in_twos(hand) + sorted(hand)[len(hand) // 2 * 2 :]],
    ),
    Mistake(
        "no pair is ever discarded.",
        "'2♠' and '2♡' are different strings, so compare the values, `card[:-1]`. Then make sure "
        "that neither card of a pair is left in the result.",
        [_keeping(lambda n: n)],
    ),
    Mistake(
        "a pair is missed when another card is between its two cards.",
        "What would put the cards of one value next to each other, before your loop begins?",
        [_unsorted_pile],
    ),
    Mistake(
        "the card that sorts last is always kept.",
        "What if that card is the second half of a pair that you have just discarded?",
        [_with_the_last(keep=True)],
    ),
    Mistake(
        "the card that sorts last is never kept.",
        "The last card has no card after it. After the loop, add it if it is left over.",
        [_with_the_last(keep=False)],
    ),
    Mistake(
        "all of three of a kind are kept.",
        "Is there a pair among three cards of one value? How many should stay?",
        [_keeping(lambda n: 0 if n == 2 else n), _keeping(lambda n: n * (n % 2))],
    ),
    Mistake(
        "all of three of a kind are discarded.",
        "Cards are discarded two at a time. How many of three are left?",
        [_keeping(lambda n: n == 1)],
    ),
    Mistake(
        "only one card of a pair is discarded.",
        "When two cards are a pair, both should go. What happens to each of them in your code?",
        [_keeping(lambda n: 1), _keeping(lambda n: (n + 1) // 2)],
    ),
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
        model=models["remove_pairs"],
        cases=partial(_cases, edition.rules),
        faults_in_case=_faults,
        faults_over_all=_unshuffled,
        ordinary=_ORDINARY,
        luck=0.25,
        labels=["Hand"],
        contract="returns a new, shuffled list",
        idea="A card's value is `card[:-1]`, and two cards with the same value are a pair. Go "
        "through all the cards, and keep one card of each value that has an odd count.",
        stub=edition.renamed(_STUB),
        lesson="08_pairs.ipynb",
        hints=[
            "A card's value is everything but its last character: card[:-1]. "
            "That works for '10♣' too.",
            "Try three of a kind and four of a kind on paper. How many cards stay each time?",
            f"sorted({name}) is a new list in which cards of one value are next to each other.",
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
