"""Twenty-one's score_hand."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations

from cardlab.cards import SUITS
from cardlab.checking import common_mistakes as common
from cardlab.checking.exercise import (
    Attempt,
    Examiner,
    Exercise,
    Fault,
    Groups,
    Mistake,
    changed,
    edited,
    no_result,
    noise,
    same,
    stopped,
    wrong_type,
)
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.running.source import Function
from cardlab.twenty_one import Card, score_hand

Scored = tuple[list[Card], int]

# A rank's second, third and fourth cards, and each rank's first, take different suits.
_CARDS = [[[[*SUITS][(n + i) % 4], n] for i in range(4)] for n in range(14)]
_DECK = [card for rank in _CARDS[1:] for card in rank]


def reachable() -> list[list[Card]]:
    """Return every hand, by rank, that is not bust before its highest card. Ranks rise."""
    hands = []
    level: list[tuple[list[Card], int, int, int]] = [([], 0, 1, 0)]
    while level:
        hands += [hand for hand, *_ in level]
        level = [
            ([*hand, _CARDS[n][seen]], low + min(n, 10), n, seen + 1)
            for hand, low, last, run in level
            if low <= 21
            for n in range(last, 14)
            if (seen := run if n == last else 0) < 4
        ]
    return hands


@cache
def _groups() -> Groups:
    numbers: list[Scored] = []
    faces: list[Scored] = []
    one_ace: list[Scored] = []
    aces: list[Scored] = []
    for hand in reachable()[1:]:
        if hand[0][1] != 1:
            group = faces if hand[-1][1] > 10 else numbers
        else:
            group = aces if len(hand) > 1 and hand[1][1] == 1 else one_ace
        score = score_hand(hand)
        if len(hand) <= 3:
            orders = {tuple(c[1] for c in order): list(order) for order in permutations(hand)}
            group += [(order, score) for order in orders.values()]
        else:
            group.append((hand, score))
            if hand[0][1] == 1:
                group.append((hand[::-1], score))
    return {
        "number cards": numbers,
        "face cards": faces,
        "one ace, early and late": one_ace,
        "several aces, early and late": aces,
    }


class _Examiner(Examiner):
    def __init__(self, function: Function, own_helpers: bool = False) -> None:
        super().__init__(function)
        self._breaches: dict[tuple[bool, bool], int] = {}  # the smallest hand that showed each

    def groups(self, thorough: bool) -> Groups:
        return _groups()

    def all_right(self, cases: Sequence[Scored]) -> bool:
        dealt, scores = map(list, zip(*cases, strict=True))
        # Copying every card of every hand would take a third of the time. So the hands share the
        # 52 cards, which are compared afterwards and put back as they were.
        hands, faces = list(map(list.copy, dealt)), list(map(list.copy, _DECK))
        try:
            outcome = self.program.call_each(hands)
            right = same((outcome.value, hands, _DECK), (scores, dealt, faces))
        finally:
            for card, face in zip(_DECK, faces, strict=True):
                card[:] = face
        return (
            right
            and set(map(type, outcome.value)) == {int}
            and not (outcome.problem or outcome.written)
        )

    def _attempt(self, case: Scored) -> Attempt:
        cards, score = case
        hand = list(map(list.copy, cards))
        outcome = self.program.call(hand)
        value = outcome.value
        if type(value) is int and value == score and not outcome.problem:
            if hand == cards and not outcome.written:
                return Attempt(value, (), outcome)
            # Describing the same breach for thousands of larger hands would only take time.
            breach = (hand == cards, not outcome.written)
            if len(cards) >= self._breaches.get(breach, 52):
                return Attempt(value, (), outcome)
            self._breaches[breach] = len(cards)
        expected = value_row("Expected", score)
        if outcome.problem:
            return stopped(outcome, expected)
        if value is None:
            return no_result(outcome, expected)
        faults = list(noise(outcome))
        if hand != cards:
            faults.append(changed("hand", hand))
        if value not in (score, str(score)):
            all_high = sum(11 if n == 1 else min(n, 10) for _, n in cards)
            signs = ["all aces high"] * (value == all_high)
            rows = [expected, value_row("Yours returned", value)]
            faults.append(Fault("This is the smallest hand that it scores wrongly.", rows, signs))
        elif type(value) is not int:
            faults.append(wrong_type(value, "an int"))
        return Attempt(value, faults, outcome)

    def overall(self) -> Iterator[Fault]:
        if not same(self.attempt(([], 0)).behaviour, 0):
            says = "It does not give 0 for an empty hand. No game needs that, so it passes."
            yield Fault(says, kind="remark")

    def given(self, case: Scored) -> tuple[Sequence[Row], str]:
        return [cards_row("Hand", case[0])], f"score_hand({case[0]})"

    def size(self, case: Scored) -> int:
        return len(case[0])


_ACE_RULE = "has_ace and total + 10 <= 21"


def _aces_last(rule: str) -> str:
    return f"""
        def score_hand(hand):
            total = sum(min(card[1], 10) for card in hand if card[1] != 1)
            aces = sum(1 for card in hand if card[1] == 1)
            {rule}
            return total
    """


EXERCISE = Exercise(
    score_hand,
    "03_scoring.ipynb",
    '''def score_hand(hand):
    """Return the points in hand. A face card is 10. An ace is 11 if that fits, or else 1."""
    # Your code here
''',
    _Examiner,
    "returns an int, prints nothing and leaves the hand as it is",
    hints=[
        "Start with hands that have no aces. Keep a running total of each card's number, "
        "card[1]. What should 11, 12 and 13 add?",
        "You cannot know what an ace is worth until you have seen the whole hand. "
        "So make that decision after the loop.",
        "Two aces at 11 would be 22, so at most one ace is ever 11.",
        "Count every ace as 1, and remember whether you met one. Afterwards, how many more "
        "points would turn one ace into 11, and when is there room for them?",
    ],
    mistakes=[
        common.print_for_return(edited(score_hand, ("return total", "print(total)"))),
        common.no_return(edited(score_hand, ("    return total", "        return total"))),
        common.return_in_loop(
            edited(score_hand, ("has_ace = True\n", "has_ace = True\n        return total\n"))
        ),
        Mistake(
            "an ace is always 1.",
            "Would this hand be better, and still 21 or less, with its ace as 11?",
            [edited(score_hand, (_ACE_RULE, "False"))],
        ),
        Mistake(
            "an ace is always 11.",
            "What should happen to an ace when 11 would take the hand over 21?",
            [_aces_last("total += 11 * aces")],
        ),
        Mistake(
            "face cards are worth 11, 12 and 13.",
            "11, 12 and 13 say which card it is. How many points is each of them worth?",
            [
                edited(score_hand, ("number > 10", "False")),
                edited(score_hand, ("number > 10", "False"), (_ACE_RULE, "False")),
            ],
        ),
        Mistake(
            "an ace takes 11 and leaves no room for the next.",
            "When you make the first ace 11, have you counted the aces that are still to come?",
            [_aces_last("for _ in range(aces): total += 11 if total + 11 <= 21 else 1")],
        ),
        Mistake(
            "an ace is settled before the rest of the hand has been seen.",
            "When your loop meets the ace, does it know about the cards after it? "
            "When could you decide instead?",
            [
                """
                def score_hand(hand):
                    total = 0
                    for card in hand:
                        total += 11 if card[1] == 1 and total + 11 <= 21 else min(card[1], 10)
                    return total
                """
            ],
        ),
        Mistake(
            "exactly 21 is taken for too much.",
            "Is 21 itself over 21? Look at the comparison that decides the ace.",
            [edited(score_hand, ("<= 21", "< 21"))],
        ),
        Mistake(
            "the aces are all 11 or all 1.",
            "Can one ace be 11 while another in the same hand is 1?",
            [_aces_last("total += 11 * aces if total + 11 * aces <= 21 else aces")],
        ),
        Mistake(
            "when nothing that it tries fits, every ace is 11.",
            "When no ace can be 11, what is the lowest total that this hand can have?",
            [_aces_last("total += aces + 10 if aces and total + aces <= 11 else 11 * aces")],
            "all aces high",
            always=True,
        ),
        common.print_left_in(edited(score_hand, ("has_ace = True", "has_ace = True; print(1)"))),
        common.changes_argument(edited(score_hand, ("total = 0", "total = 0; hand.sort()"))),
        common.remembers(
            "total = 0\n" + edited(score_hand, ("total = 0", "global total")),
        ),
    ],
)
