"""Old Maid's deal_cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from cardlab.assignments.old_maid.rules import Deal, Rules
from cardlab.checking.cases import Case, Groups
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import (
    Fault,
    Mistake,
    did_not_finish,
    remark,
    returns_none,
    same,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.report import cards_row, value_row
from cardlab.checking.runner import Runner
from cardlab.old_maid import deal_cards
from cardlab.running.values import written

_ORDINARY = "whole shuffled decks"


def case_of(cards: list[str]) -> Case:
    return Case((cards,), len(cards), deal_cards(cards))


@cache
def _cases(rules: Rules, thorough: bool) -> Groups:
    """A game only ever deals 51 cards. So those decide whether a deal is wrong."""
    return {_ORDINARY: [case_of(rules.mixed_deck(seed)) for seed in range(100, 120)]}


def _faults(runner: Runner, case: Case) -> Iterator[Fault]:
    outcome, (left,) = runner.run(case)
    (cards,), value, name = case.args, outcome.value, runner.exercise.parameters[0]
    if type(value) is tuple and same(value, case.returns) and same(left, cards):
        yield from unexpected_output(outcome, allowed=True)
        return
    rows = list(map(cards_row, ("Expected dealer", "Expected other"), case.returns))
    if outcome.problem:
        yield did_not_finish(outcome.problem, *rows)
    elif value is None:
        yield returns_none(outcome, *rows)
    elif not (isinstance(value, tuple | list) and [type(hand) for hand in value] == [list, list]):
        rows.append(value_row("Yours returned", value))
        says = "It should return a tuple of two lists."
        advice = (
            "Look at what it returns above. `dealer` and `other` must both stay lists of cards."
        )
        yield Fault(says, rows, rule="it returns no two hands", advice=advice)
    elif not any(same(tuple(value), deal) for deal in _right_deals(runner.exercise.rules, cards)):
        rows += map(cards_row, ("Your dealer", "Your other"), value)
        says = "It should deal all the cards, one to each hand in turn."
        if runner.exercise.rules.deal is Deal.OTHER_FIRST:
            says += " `other` gets the first card."
        if not same(left, cards) and len(left) == len(cards) and all(c in left for c in cards):
            says += f" Yours also changes the order of the cards in `{name}`."
        is_cut = len(cards) > 2 and any(
            same(a + b, left) for a, b in (value, value[::-1]) if len(a) > 1 < len(b)
        )
        yield Fault(
            says,
            rows,
            rule="the cards are not dealt in turn",
            got=tuple(value),
            advice=_first_difference(case, value),
            mistake=_HALVES if is_cut else None,
        )
    else:
        yield from unexpected_output(outcome, allowed=True)
        if not isinstance(value, tuple):
            yield wrong_type(value, "a tuple")
        if not same(left, cards):
            yield remark(f"It changes the list `{name}`, which the game does not use again.")


def _first_difference(case: Case, hands: Any) -> str:
    """Return the first thing that is wrong in two hands, with where to look."""
    (cards,), named = case.args, dict(zip(("dealer", "other"), hands, strict=True))
    for name, hand in named.items():
        for item in hand:
            if not any(same(item, card) for card in cards):
                says = (
                    f"`{written(item, 40)}` is in the {name} hand, and it is not one of the cards."
                )
                return f"{says} Find the line in the table that adds it. It should add one card."
    for card in cards:
        due = "dealer" if card in case.returns[0] else "other"
        holders = [name for name, hand in named.items() for item in hand if item == card]
        if holders != [due]:
            first, second = (holders.count(name) for name in named)
            return (
                f"{card} belongs in `{due}`, and the result is `(dealer, other)`. The first list "
                f"that yours returns has {first} of that card, and the second has {second}. "
                "Follow it through the table."
            )
    return "Each hand has the right cards, but not in the order dealt. Which line changes it?"


def _right_deals(rules: Rules, cards: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The handout lets the deal start from either end of the list."""
    for dealer, other in (deal_cards(cards), deal_cards(cards[::-1])):
        yield dealer, other
        if rules.deal is Deal.EITHER:
            yield other, dealer


def _with_fewer_cards(runner: Runner) -> Iterator[Fault]:
    whole = runner.exercise.rules.mixed_deck(0)
    if not runner.failure(case_of(whole)):
        if any(runner.failure(case_of(whole[:size])) for size in (0, 1, 2, 3, 4, 5, 26, 50)):
            yield remark(f"It goes wrong with some shorter lists. A game deals {len(whole)} cards.")


def _clarify(runner: Runner, fault: Fault) -> Fault:
    """Return the same failure on the fewest cards, if a whole deck is not needed to show it."""
    assert fault.case
    with runner:
        for size in (3, 5) if fault.runaway else range(3, fault.case.size, 2):
            small = runner.failure(replace(case_of(fault.case.args[0][:size]), seed=0))
            if small and (small.kind, small.mistake) == (fault.kind, fault.mistake):
                return small
            if small and small.runaway:
                break
    return fault


_HALVES = Mistake(
    "the deck is cut into two parts.",
    "A dealer gives one card to each hand in turn. Who should get the second card?",
)
_MISTAKES = [
    Mistake(
        "the dealer gets the first card.",
        "Who should get the first card? And is the tuple that you return in the right order?",
        [lambda cards: deal_cards(cards)[::-1], lambda cards: deal_cards(cards[::-1])[::-1]],
    ),
    Mistake(
        "one hand gets every card.",
        "What decides who gets a card? Does it change from one card to the next?",
        [lambda cards: (cards, []), lambda cards: ([], cards)],
    ),
    Mistake(
        "the positions are dealt, and not the cards.",
        "0, 1, 2 and so on are positions. How do you get the card that is at a position?",
        [lambda cards: deal_cards(list[Any](range(len(cards))))],
    ),
    Mistake(
        "the last card is never dealt.",
        "There are 51 cards, an odd number. Which positions does your code reach?",
        [lambda cards: deal_cards(cards[:-1]), lambda cards: deal_cards(cards[:-1])[::-1]],
    ),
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
        model=models["deal_cards"],
        cases=partial(_cases, rules),
        faults_in_case=_faults,
        faults_over_all=_with_fewer_cards,
        clarify=_clarify,
        ordinary=_ORDINARY,
        sample_size=2,
        labels=["Cards"],
        contract="returns a tuple",
        idea="Use one loop over all the positions. Add each card to one hand with `append`: an "
        "even position to one hand, and an odd position to the other.",
        stub=edition.renamed(stub),
        lesson="07_old_maid_deck.ipynb",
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
