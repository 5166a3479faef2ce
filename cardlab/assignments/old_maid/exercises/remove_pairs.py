"""Old Maid's remove_pairs."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, permutations
from typing import Any

from cardlab.cards import RANKS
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
    stopped,
    wrong_type,
)
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.old_maid import remove_pairs

_SUITS = "♠♡♢♣"


def _values(cards: Sequence[str]) -> Counter[str]:
    return Counter(card[:-1] for card in cards)


@cache
def _groups() -> Groups:
    few = ["2♠", "2♡", "2♢", "2♣", "10♠", "10♣", "A♡", "A♢"]
    hands = [list(hand) for size in range(4) for hand in permutations(few, size)]
    hands += [[f"{a}♠", f"{b}♡"] for a in RANKS for b in RANKS]
    hands += [[rank + suit for suit in _SUITS[:size]] for rank in RANKS for size in (3, 4)]
    mixer = random.Random(0)
    hands += [mixer.sample(h, size) for size in range(4, 9) for h in combinations(few, size)]
    by_most: list[list[list[str]]] = [[] for _ in range(5)]
    for hand in sorted(hands, key=len):
        by_most[max(_values(hand).values(), default=0)].append(hand)
    dealt = [common.mixed_deck(seed)[: 5 + seed // 5] for seed in range(110)]
    return {
        "an empty hand": by_most[0],
        "no pairs": by_most[1],
        "pairs": by_most[2],
        "three of a kind": by_most[3],
        "four of a kind": by_most[4],
        "dealt hands": [*dealt, common.mixed_deck(0)],
    }


def _signs(hand: list[str], kept: list[str]) -> list[str]:
    before, after = _values(hand), _values(kept)
    wrong = {value for value in before if after[value] != before[value] % 2}
    last = {max(hand)[:-1], hand[-1][:-1]}
    signs = {
        "pair left": any(after[value] > 1 for value in wrong),
        "tens": wrong == {"10"},
        "triple kept": all(before[v] >= 3 and after[v] == before[v] for v in wrong),
        "triple dropped": all(before[v] == 3 and after[v] == 0 for v in wrong),
        "one of each": all(after[v] == 1 for v in before),
        "last kept": len(wrong) == 1 and wrong <= last and all(after[v] == 1 for v in wrong),
        "last lost": len(wrong) == 1 and wrong <= last and all(after[v] == 0 for v in wrong),
    }
    return [sign for sign, seen in signs.items() if seen]


class _Examiner(Examiner):
    def groups(self, thorough: bool) -> Groups:
        return _groups()

    def _attempt(self, case: list[str]) -> Attempt:
        hand = case[:]
        outcome = self.program.call(hand)
        value, odd = outcome.value, sorted(v for v, n in _values(case).items() if n % 2)
        expected = cards_row("Expected", [next(c for c in case if c[:-1] == v) for v in odd])
        if outcome.problem:
            at_empty = not case and outcome.problem.error.startswith("IndexError")
            return stopped(outcome, expected, signs=["empty crash"] * at_empty)
        if value is None:
            return no_result(outcome, expected)
        rows = [expected, cards_row("Yours returned", value)]
        if not _drawn_from(value, case):
            says = "It should return a list of cards that were in l, with none of them twice."
            return Attempt(repr(value), [Fault(says, rows)], outcome)
        faults = list(noise(outcome, allowed=True))
        kept = sorted(card[:-1] for card in value)
        if kept != odd:
            says = "Every pair should go. The order is free, and so is which of three stays."
            faults.append(Fault(says, rows, _signs(case, list(value))))
        elif not isinstance(value, list):
            faults.append(wrong_type(value, "a list"))
        if len(hand) != len(case) or not _drawn_from(hand, case):
            faults.append(changed("l", hand))
        elif value is hand and len(case) > 1:
            says = "It returns the very list that it was given, and not a new one."
            faults.append(Fault(says, kind="contract"))
        elif hand != case:
            says = "It reorders the list l that it was given. No card is lost, so this passes."
            faults.append(Fault(says, kind="remark"))
        return Attempt(kept, faults, outcome)

    def overall(self) -> Iterator[Fault]:
        hand = [f"{rank}♠" for rank in RANKS]
        orders = {repr(self.program.call(hand[:]).value) for _ in range(5)}
        if len(orders) == 1:
            says = "It should shuffle the cards that are left. Five calls gave the same order."
            yield Fault(says, [value_row("Given", hand)], ["unshuffled"], "contract")

    def clearest(self, case: list[str], fault: Fault) -> tuple[list[str], Fault]:
        # A crash on no cards is often a side effect of a mistake that real hands show.
        if not case and "no return" not in fault.signs:
            for hand in sorted(filter(None, chain(*_groups().values())), key=len):
                for other in self.attempt(hand).faults:
                    if other.kind == "result":
                        return hand, other
        return case, fault

    def given(self, case: list[str]) -> tuple[Sequence[Row], str]:
        return [cards_row("Hand", case)], f"remove_pairs({case})"


def _drawn_from(cards: Any, hand: list[str]) -> bool:
    """Return whether cards is a collection of different cards, all from hand."""
    return (
        isinstance(cards, list | tuple | set)
        and all(card in hand for card in cards)
        and len(set(cards)) == len(cards)
    )


def _wrong(body: str) -> str:
    """Return a remove_pairs whose middle is body. It can use the sorted cards s, and n(card)."""
    return (
        "def remove_pairs(l):\n"
        "    s, result = sorted(l), []\n"
        "    def n(card): return sum(other[:-1] == card[:-1] for other in l)\n"
        + "".join(f"    {line}\n" for line in body.split("\n"))
        + "    random.shuffle(result)\n    return result\n"
    )


_IN_TWOS = "for a, b in zip(s[::2], s[1::2]):\n    if a[:-1] != b[:-1]: result += [a, b]"
_ALL_BUT_LAST = (
    "i = 0\nwhile i < len(s) - 1:\n"
    "    if s[i][:-1] == s[i + 1][:-1]: i += 1\n    else: result.append(s[i])\n    i += 1"
)

EXERCISE = Exercise(
    remove_pairs,
    "08_pairs.ipynb",
    '''def remove_pairs(l):
    """Return a new, shuffled list of the cards of l that are left when its pairs are gone."""
    result = []
    # Your code here
    random.shuffle(result)
    return result
''',
    _Examiner,
    "returns a new, shuffled list and leaves the cards in l",
    hints=[
        "A card's value is everything but its last character: card[:-1]. That works for '10♣' too.",
        "Try three of a kind and four of a kind on paper. How many cards stay each time?",
        "sorted(l) is a new list in which cards of the same value lie side by side.",
        "Go through the sorted cards, and look at the last card in result. If the two are a pair, "
        "what should happen to result? If they are not, or result is empty, what then?",
    ],
    mistakes=[
        common.print_for_return(edited(remove_pairs, ("return result", "print(result)"))),
        common.no_return(edited(remove_pairs, ("return result", "return random.shuffle(result)"))),
        Mistake(
            "it cannot cope with an empty hand.",
            "A hand can be empty. Which line counts on there being at least one card?",
            [edited(remove_pairs, ("result = []", "result = []; first = l[0]"))],
            "empty crash",
        ),
        Mistake(
            "it compares only positions 0 and 1, then 2 and 3, and so on.",
            "When a single card comes before a pair, at which positions does that pair lie? "
            "How far should you move on after a card with no partner?",
            [_wrong(f"{_IN_TWOS}\nresult += s[len(s) // 2 * 2 :]"), _wrong(_IN_TWOS)],
        ),
        Mistake(
            "tens go wrong, and only tens.",
            "What is card[0] when the card is '10♣'? Is that the whole of its value?",
            [edited(remove_pairs, ("result[-1][:-1]", "result[-1][0]"))],
            "tens",
            always=True,
        ),
        Mistake(
            "it removes cards from the list that it is looping over.",
            "When a card is removed, the others move up one place. Which card does the loop "
            "look at next?",
            [
                _wrong(
                    "for card in s:\n"
                    "    mates = [c for c in s if c != card and c[:-1] == card[:-1]]\n"
                    "    if mates: s.remove(card); s.remove(mates[0])\nresult = s"
                )
            ],
            "removes while looping",
        ),
        Mistake(
            "the last card is always kept.",
            "What if the last card is the second half of a pair that you have just discarded?",
            [_wrong(f"{_ALL_BUT_LAST}\nresult += s[-1:]")],
            "last kept",
            always=True,
        ),
        Mistake(
            "the last card is never kept.",
            "Your loop stops before the last card, which has no neighbour. What becomes of it?",
            [_wrong(_ALL_BUT_LAST)],
            "last lost",
            always=True,
        ),
        Mistake(
            "all of three of a kind are kept.",
            "Is there a pair among three cards of one value? How many should stay?",
            [_wrong("result = [card for card in l if n(card) % 2 == 1]")],
            "triple kept",
            always=True,
        ),
        Mistake(
            "all of three of a kind are discarded.",
            "Cards are discarded two at a time. How many of three are left?",
            [_wrong("result = [card for card in l if n(card) == 1]")],
            "triple dropped",
            always=True,
        ),
        Mistake(
            "one card of each pair is kept.",
            "This removes the repeats. When two cards are a pair, how many of them should go?",
            [edited(remove_pairs, ("result.pop()", "pass"))],
            "one of each",
            always=True,
        ),
        common.return_in_loop(
            edited(remove_pairs, ("(card)\n", "(card)\n        return result\n"))
        ),
        common.changes_argument(
            edited(remove_pairs, ("return result", "l.append(''); return result")),
            edited(remove_pairs, ("return result", "l[:] = [''] * len(l); return result")),
        ),
        Mistake(
            "the result is not shuffled.",
            "If Robot's hand is always in order, Human can guess its cards. Is the shuffle from "
            "the starter still there, and does it get the list that you return?",
            [edited(remove_pairs, ("random.shuffle(result)", "pass"))],
            "unshuffled",
        ),
    ],
)
