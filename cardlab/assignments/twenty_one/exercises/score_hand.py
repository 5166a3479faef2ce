"""Twenty-one's score_hand."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import permutations

from cardlab.assignments.twenty_one.cases import CARDS, shuffled_games
from cardlab.assignments.twenty_one.engine import engine_for
from cardlab.assignments.twenty_one.rules import STANDARD, Rules
from cardlab.cards import SUITS, face
from cardlab.checking.cases import Case, Groups
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import (
    Fault,
    Mistake,
    changes_argument,
    did_not_finish,
    remark,
    returns_none,
    same,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.report import value_row
from cardlab.checking.runner import Runner
from cardlab.checking.spelling import listed
from cardlab.running.source import Function
from cardlab.twenty_one import Card

# A rank's second, third and fourth cards, and each rank's first, take different suits.
_OF_RANK = {n: [CARDS[[*SUITS][(n + i) % 4], n] for i in range(4)] for n in range(1, 14)}
_ORDINARY = "hands from real games"


def case_of(rules: Rules, hand: list[Card]) -> Case:
    args = (hand,)
    return Case(args, len(hand), rules.score(hand), args)


_TWO = case_of(STANDARD, [["spades", 2]])


def reachable(limit: int) -> list[list[Card]]:
    """Return every hand, by rank, that is not bust before its highest card. Ranks rise."""
    hands = []
    level: list[tuple[list[Card], int, int, int]] = [([], 0, 1, 0)]
    while level:
        hands += [hand for hand, *_ in level]
        level = [
            ([*hand, _OF_RANK[n][seen]], low + min(n, 10), n, seen + 1)
            for hand, low, last, run in level
            if low <= limit
            for n in range(last, 14)
            if (seen := run if n == last else 0) < 4
        ]
    return hands


@cache
def _cases(rules: Rules, thorough: bool) -> Groups:
    """Up to three cards come in every order. Of longer hands that are alike, one is enough."""
    groups: list[list[list[Card]]] = [[], [], [], []]
    seen = set()
    for hand in reachable(rules.limit)[1:]:
        (others, aces), has_face = _apart(hand), hand[-1][1] > 10
        group = groups[1 + min(aces, 2) if aces else has_face]
        if len(hand) <= 3:
            group += {
                tuple(c[1] for c in order): list(order) for order in permutations(hand)
            }.values()
        elif thorough or (len(hand), others, aces, has_face) not in seen:
            seen.add((len(hand), others, aces, has_face))
            group += [hand, hand[::-1]] if aces else [hand]
    real = [
        hand[:size]
        for game in shuffled_games(rules)[::4]
        for hand in engine_for(rules).walk(game.deck).hands.values()
        for size in range(2, len(hand) + 1)
    ]
    names = _ORDINARY, "number cards", "face cards", "one ace", "several aces"
    return {
        name: [case_of(rules, hand) for hand in hands]
        for name, hands in zip(names, [sorted(real, key=len), *groups], strict=True)
    }


def _faults(runner: Runner, case: Case) -> Iterator[Fault]:
    outcome, args = runner.run(case)
    value, score = outcome.value, case.returns
    if outcome.problem:
        yield did_not_finish(outcome.problem, value_row("Expected", score))
        return
    if value is None:
        yield returns_none(outcome, value_row("Expected", score))
        return
    yield from unexpected_output(outcome)
    if not same(args, case.args):
        yield changes_argument(runner.exercise.parameters[0], args[0])
    if not (same(value, score) or same(value, str(score))):
        rows = [value_row("Expected", score), value_row("Yours returned", value)]
        rule = f"a hand with {'an' if _apart(case.args[0])[1] else 'no'} ace gets the wrong score"
        yield Fault("It gives this hand the wrong score.", rows, rule=rule, got=value)
    elif type(value) is not int:
        yield wrong_type(value, "an int")


def _clarify(runner: Runner, fault: Fault) -> Fault:
    """Return a wrong score with the sum that gives the right one."""
    if fault.got is None or not fault.case:
        return fault
    if not isinstance(fault.got, int | float):
        return replace(fault, advice="It must return a number for every hand, even a bust one.")
    (hand,), score = fault.case.args, fault.case.returns
    points = [min(card[1], 10) for card in hand]
    while sum(points) < score:
        points[points.index(1)] = 11
    worth = listed([f"{face(card)} is worth {n}" for card, n in zip(hand, points, strict=True)])
    advice = f"Here {worth}. Find where the table adds each card. Which one is missing or wrong?"
    return replace(fault, advice=advice)


def _over_all(runner: Runner) -> Iterator[Fault]:
    if runner.failure(case_of(runner.exercise.rules, [])) and not runner.failure(_TWO):
        yield remark("It does not give 0 for an empty hand. No game needs that.")


def _apart(hand: list[Card]) -> tuple[int, int]:
    """Return the points of the cards that are not aces, and the number of aces."""
    numbers = [card[1] for card in hand]
    return sum(min(n, 10) for n in numbers if n != 1), numbers.count(1)


def _with_aces(points: Callable[[int, int], int]) -> Function:
    """Return a score_hand whose result follows from the other cards' points and the aces."""
    return lambda hand: points(*_apart(hand))


def _mistakes(rules: Rules) -> Iterator[Mistake]:
    limit = rules.limit

    def as_met(hand: list[Card]) -> int:
        total = 0
        for _, number in hand:
            total += 11 if number == 1 and total + 11 <= limit else min(number, 10)
        return total

    def aces_as_met(hand: list[Card]) -> int:
        return as_met(sorted(hand, key=lambda card: card[1] == 1))

    def faces_high(hand: list[Card], ace: int) -> int:
        total: int = sum(number for _, number in hand)
        return total + ace if _apart(hand)[1] and total + ace <= limit else total

    yield Mistake(
        "an ace is always 1.",
        f"Would this hand be better, and still {limit} or less, with its ace as 11?",
        [_with_aces(lambda others, aces: others + aces)],
    )
    yield Mistake(
        "an ace is always 11.",
        f"What should happen to an ace when 11 would take the hand over {limit}?",
        [_with_aces(lambda others, aces: others + 11 * aces)],
    )
    yield Mistake(
        "face cards are worth 11, 12 and 13.",
        "11, 12 and 13 say which card it is. How many points is each of them worth?",
        [lambda hand: faces_high(hand, 10), lambda hand: faces_high(hand, 0)],
    )
    yield Mistake(
        "an ace takes 11 and leaves no room for the next.",
        "When you make the first ace 11, have you counted the aces that are still to come?",
        [aces_as_met],
    )
    yield Mistake(
        "an ace gets its value before the rest of the hand has been seen.",
        "When your loop meets the ace, does it know about the cards after it? "
        "When could you decide instead?",
        [as_met],
    )
    yield Mistake(
        f"exactly {limit} counts as too much.",
        f"Is {limit} itself over {limit}? Look at the comparison that decides the ace.",
        [Rules(limit=limit - 1).score],
    )
    if limit != STANDARD.limit:
        yield Mistake(
            f"an ace is fitted to {STANDARD.limit}, as in the lessons.",
            "Which score may a hand reach in your own assignment?",
            [STANDARD.score],
        )
    yield Mistake(
        "the aces are all 11 or all 1.",
        "One ace can be 11 while another in the same hand is 1. Decide about one ace at a time.",
        [_with_aces(lambda n, aces: n + 11 * aces if n + 11 * aces <= limit else n + aces)],
    )
    yield Mistake(
        "only one ace is ever lowered from 11 to 1.",
        f"What if the hand is still over {limit} after one ace has been lowered?",
        [_with_aces(lambda n, aces: n + 11 * aces - (10 if aces and n + 11 * aces > limit else 0))],
    )


_STUB = '''def score_hand(hand):
    """Return the best score of hand. Each ace counts as 1 or 11."""
    # Your code here
'''


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    rules: Rules = edition.rules
    if rules.limit < 22:
        aces = "Two aces at 11 would be 22, so at most one ace is ever 11."
        last = (
            "Count every ace as 1, and remember whether you met one. Afterwards, how many more "
            "points would turn one ace into 11, and when is there room for them?"
        )
    else:
        aces = f"Two aces at 11 make 22, which fits within {rules.limit}. So count your aces."
        last = (
            "Count every ace as 1 at first. Afterwards, once for each ace: how many more points "
            "would turn it into 11, and is there room for them?"
        )
    return Exercise(
        model=models["score_hand"],
        cases=partial(_cases, rules),
        faults_in_case=_faults,
        clarify=_clarify,
        faults_over_all=_over_all,
        ordinary=_ORDINARY,
        luck=0.1,
        exact=True,
        sample_size=150,
        labels=["Hand"],
        contract="returns an int, prints nothing and leaves the hand as it is",
        idea="A hand is a list of cards, and a card is a list: `[suit, number]`. Use one loop "
        "over the cards, add each card's points to a total, and return it after the loop.",
        stub=edition.renamed(_STUB),
        lesson="03_scoring.ipynb",
        hints=[
            "Start with hands that have no aces. Keep a running total of each card's number, "
            "card[1]. What should 11, 12 and 13 add?",
            "You cannot know what an ace is worth until you have seen the whole hand. "
            "So make that decision after the loop.",
            aces,
            last,
        ],
        parts=[
            "Start the total, with no ace seen yet",
            "Add each card's points, an ace as 1, and note any ace",
            f"Make an ace 11 if the total stays within {rules.limit}",
            "Return the total",
        ],
        mistakes=list(_mistakes(rules)),
        edition=edition,
    )
