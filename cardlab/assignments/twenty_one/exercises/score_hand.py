"""Twenty-one's score_hand."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from itertools import permutations

from cardlab.assignments.twenty_one.cases import CARDS, shared_cards, shuffled_games
from cardlab.assignments.twenty_one.engine import engine_for
from cardlab.assignments.twenty_one.rules import STANDARD, Rules
from cardlab.cards import SUITS
from cardlab.checking import common_mistakes as common
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Mistake, Model
from cardlab.checking.faults import (
    Attempt,
    Fault,
    changed,
    no_result,
    remark,
    same,
    stopped,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.running.source import Function
from cardlab.twenty_one import Card

# A rank's second, third and fourth cards, and each rank's first, take different suits.
_OF_RANK = {n: [CARDS[[*SUITS][(n + i) % 4], n] for i in range(4)] for n in range(1, 14)}
_ORDINARY = "hands from real games"


class Scored(list[Card]):
    """A hand that knows its score. As 30,000 pairs, the cases would take twice the memory."""

    __slots__ = ("score",)

    def __init__(self, cards: Iterable[Card], score: int) -> None:
        self[:], self.score = cards, score


class _Sign(Enum):
    ALL_ACES_HIGH = auto()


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
def _groups(rules: Rules) -> Groups:
    numbers: list[Scored] = []
    faces: list[Scored] = []
    one_ace: list[Scored] = []
    aces: list[Scored] = []
    for hand in reachable(rules.limit)[1:]:
        if hand[0][1] != 1:
            group = faces if hand[-1][1] > 10 else numbers
        else:
            group = aces if len(hand) > 1 and hand[1][1] == 1 else one_ace
        score = rules.score(hand)
        if len(hand) <= 3:
            orders = {tuple(c[1] for c in order): order for order in permutations(hand)}
            group += [Scored(order, score) for order in orders.values()]
        else:
            group.append(Scored(hand, score))
            if hand[0][1] == 1:
                group.append(Scored(hand[::-1], score))
    real = [
        Scored(hand, rules.score(hand))
        for game in shuffled_games(rules)[::2]
        for hand in engine_for(rules).walk(game.deck).hands.values()
    ]
    return {
        _ORDINARY: sorted(real, key=len),
        "number cards": numbers,
        "face cards": faces,
        "one ace, early and late": one_ace,
        "several aces, early and late": aces,
    }


class _Examiner(Examiner):
    ordinary = _ORDINARY

    def __init__(self, exercise: Exercise, function: Function, own: Collection[str] = ()) -> None:
        super().__init__(exercise, function, own)
        # The smallest hands on which it has been seen to. Longer ones need not be told of.
        self._prints_with = self._changes_with = len(CARDS)

    def groups(self, thorough: bool) -> Groups:
        return _groups(self.exercise.rules)

    def call_for(self, case: Scored) -> Call:
        return Call([list(map(list.copy, case))])

    def all_right(self, cases: Sequence[Scored]) -> bool:
        hands, scores = list(map(list.copy, cases)), [case.score for case in cases]
        with shared_cards() as cards_unchanged:
            outcome = self.run_each(hands)
            unchanged = cards_unchanged() and same(hands, list(cases))
        return (
            same(outcome.value, scores)
            and set(map(type, outcome.value)) == {int}
            and not outcome.problem
            and (unchanged or len(cases[0]) >= self._changes_with)
            and (not outcome.written or len(cases[0]) >= self._prints_with)
        )

    def _attempt(self, case: Scored) -> Attempt:
        hand, score = list(map(list.copy, case)), case.score
        outcome = self.run(Call([hand]))
        value = outcome.value
        if outcome.written:
            self._prints_with = min(self._prints_with, len(case))
        if hand != case:
            self._changes_with = min(self._changes_with, len(case))
        expected = value_row("Expected", score)
        if outcome.problem:
            return stopped(outcome, expected)
        if value is None:
            return no_result(outcome, [score], expected)
        faults = list(unexpected_output(outcome))
        if hand != case:
            faults.append(changed(self.exercise.parameters[0], hand))
        if value not in (score, str(score)):
            others, aces = _apart(case)
            signs = [_Sign.ALL_ACES_HIGH] if aces and value == others + 11 * aces else []
            rows = [expected, value_row("Yours returned", value)]
            faults.append(Fault("It scores this hand wrongly.", rows, signs))
        elif type(value) is not int:
            faults.append(wrong_type(value, "an int"))
        return Attempt(value, faults, outcome)

    def overall(self) -> Iterator[Fault]:
        two, nothing = Scored([["spades", 2]], 2), Scored([], 0)
        if not (self.attempt(two).wrong or same(self.attempt(nothing).behaviour, 0)):
            yield remark("It does not give 0 for an empty hand. No game needs that.")

    def shown(self, case: Scored) -> Sequence[Row]:
        return [cards_row("Hand", case)]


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

    yield from (common.PRINT_FOR_RETURN, common.NO_RETURN, common.RETURN_IN_LOOP, common.ASKS)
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
        "an ace is settled before the rest of the hand has been seen.",
        "When your loop meets the ace, does it know about the cards after it? "
        "When could you decide instead?",
        [as_met],
    )
    yield Mistake(
        f"exactly {limit} is taken for too much.",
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
        "Can one ace be 11 while another in the same hand is 1?",
        [_with_aces(lambda n, aces: n + 11 * aces if n + 11 * aces <= limit else n + aces)],
    )
    yield Mistake(
        "every ace counts 11 in a hand that has no room for that.",
        "When an ace cannot be 11, what is the lowest total that this hand can have?",
        sign=_Sign.ALL_ACES_HIGH,
    )
    yield from (common.PRINT_LEFT_IN, common.CHANGES_ARGUMENT, common.REMEMBERS)


_STUB = '''def score_hand(hand):
    """Return the points in hand. An ace is 11 if that fits, or 1."""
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
        models["score_hand"],
        "03_scoring.ipynb",
        edition.renamed(_STUB),
        _Examiner,
        "returns an int, prints nothing and leaves the hand as it is",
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
