"""The activities of 08_pairs.ipynb."""

from collections import Counter

from cardlab.practice.activities import (
    Break,
    Example,
    Kind,
    Notation,
    Predict,
    Trace,
    Write,
    WrongCell,
)
from cardlab.practice.lessons.setups import as_in_the_workbook


def _why_the_count_is_right(hand: list[str]) -> str:
    if max(Counter(card[:-1] for card in hand).values(), default=0) < 2:
        return "This hand has no pair, so there is none to miss."
    return (
        "After sorting, each pair here starts at an even position. What could move a pair one "
        "position to the right?"
    )


ACTIVITIES = [
    Predict(
        name="print-with-end",
        question="What does this print?",
        code="""
            for value in ["7", "Q"]:
                print(value, end="-")
            print("A")
        """,
        wrong={
            "7-Q\nA": (
                '`end="-"` comes after every value, the last one too. Nothing has ended the line '
                'when "A" is printed.'
            ),
            "7-Q-\nA": "A `print` starts where the last one stopped, and that was after a dash.",
            "7 - Q - A": "Nothing here prints a space: `end` is the dash alone.",
            "7-QA": '`end="-"` comes after every value, the last one too.',
            "7-\nQ-\nA": "The dash replaces the new line.",
            "7-Q-A-": (
                "The last `print` has no `end=` of its own, so it ends the line in the usual way."
            ),
        },
        hints=["Write down what each of the three calls of `print` adds, one after another."],
        explanation=(
            "`end` is what `print` puts after its text, instead of a new line. So all three "
            "share one line."
        ),
    ),
    Write(
        name="fix-the-skipping",
        kind=Kind.MEND,
        question="Fix `without_suit`, so that no card of that suit stays.",
        start='''
            def without_suit(hand, suit):
                """Return a new list of the cards that do not have this suit."""
                result = list(hand)
                for card in result:
                    if card[-1] == suit:
                        result.remove(card)
                return result
        ''',
        model="""
            def without_suit(hand, suit):
                result = list(hand)
                for card in hand:
                    if card[-1] == suit:
                        result.remove(card)
                return result
        """,
        cases=[
            Example(["5♠", "9♡"], "♠"),
            Example(["5♠", "7♠"], "♠"),
            Example(["5♠", "2♡", "10♡", "K♣"], "♡"),
        ],
        hints=[
            "Which list does the loop go through? Which list does `remove` change?",
            "Go through a list that does not change. Or start with an empty list, and add the "
            "cards that stay.",
        ],
        explanation="The loop now goes through a list that does not change, so it sees every card.",
    ),
    Break(
        name="break-two-by-two",
        question="This draft should count a hand's pairs. Find a hand in which it misses one.",
        setup="def is_pair(first, second): return first[:-1] == second[:-1]",
        draft="""
            def count_pairs(hand):
                cards = sorted(hand)
                pairs = 0
                position = 0
                while position + 1 < len(cards):
                    if is_pair(cards[position], cards[position + 1]):
                        pairs = pairs + 1
                    position = position + 2
                return pairs
        """,
        model="""
            def count_pairs(hand):
                values = [card[:-1] for card in hand]
                return sum(values.count(value) // 2 for value in set(values))
        """,
        notation=Notation.OLD_MAID_CARDS,
        breaks="2 5 5",
        survives=["2 5", "5 5", "5 5 9", "5 9 5 9"],
        why_not=_why_the_count_is_right,
        hints=[
            "It compares positions 0 and 1, and then 2 and 3. Which two positions next to each "
            "other does it never compare?",
            "Three cards are enough. Choose them so that the pair is at positions 1 and 2 after "
            "sorting.",
        ],
        explanation=(
            "One single card moves the pairs after it by one position. Then the two cards of a "
            "pair are never compared."
        ),
    ),
    Trace(
        name="trace-the-pile",
        question=(
            "Fill in `pile` as it is at the end of each pass. Type a list with its brackets, like "
            "`[4, 7]`."
        ),
        code="""
            pile = []
            for value in [2, 5, 5, 5, 9]:
                if len(pile) > 0 and pile[-1] == value:
                    pile.pop()
                else:
                    pile.append(value)
        """,
        given=["value"],
        variables=["pile"],
        wrong=[
            WrongCell(
                3,
                "pile",
                "[2, 5, 5]",
                "This 5 matches the top of the pile, so the `if` branch runs, and the `else` does "
                "not.",
            ),
            WrongCell(
                3,
                "pile",
                "[2, 5]",
                "The new 5 is not added, and `pop` takes the old one off as well.",
            ),
            WrongCell(3, "pile", "[5]", "`pop()` takes the last item, and not the first."),
            WrongCell(
                4,
                "pile",
                "[2]",
                "The first two fives have gone. What is on top when this one arrives?",
            ),
        ],
        hints=[
            "On each pass, compare `value` with the last item of the pile from the pass before."
        ],
        explanation=(
            "The first two fives are discarded, and the third goes on the pile. Three or four "
            "equal values need no extra code."
        ),
    ),
    Write(
        name="finish-remove-pairs",
        kind=Kind.COMPLETE,
        question="Fill in the three gaps, so that `remove_pairs` follows the plan.",
        setup="import random",
        start='''
            def remove_pairs(l):
                """Return a new, shuffled list of l without its pairs."""
                result = []
                for card in sorted(l):
                    # Does the card have the same value as the top of the pile?
                    if ...:
                        ...
                    else:
                        ...
                random.shuffle(result)
                return result
        ''',
        model="""
            def remove_pairs(l):
                result = []
                for card in sorted(l):
                    if len(result) > 0 and result[-1][:-1] == card[:-1]:
                        result.pop()
                    else:
                        result.append(card)
                random.shuffle(result)
                return result
        """,
        judge=as_in_the_workbook("old-maid", "remove_pairs"),
        hints=[
            "Start from the code that you traced. The pile is now called `result`.",
            "Two cards of a pair have different suits. So remove the suit on both sides of `==`.",
        ],
        explanation=(
            "Each card removes its partner from the pile, or waits on the pile. This also works "
            "for three and four cards of one value."
        ),
    ),
    Write(
        name="remove-triples",
        question="Write `remove_triples`, which discards equal numbers three at a time.",
        start='''
            def remove_triples(numbers):
                """Return a new, sorted list of numbers without its triples."""
                # Your code here
        ''',
        model="""
            def remove_triples(numbers):
                pile = []
                for number in sorted(numbers):
                    if len(pile) > 1 and pile[-2] == number:
                        pile.pop()
                        pile.pop()
                    else:
                        pile.append(number)
                return pile
        """,
        cases=[
            Example(numbers)
            for numbers in (
                [5],
                [5, 5],
                [5, 5, 5],
                [9, 2],
                [5, 9, 5, 5],
                [5, 5, 5, 5],
                [7, 2, 7, 2, 7],
                [4, 4, 8, 4, 4, 4, 4],
                [],
            )
        ],
        hints=[
            "Put the sorted numbers on a pile. When does a new number make a triple?",
            "`pile[-2]` is the item under the top. It exists only if the pile has two items or "
            "more.",
            "The new number is not on the pile yet. So how many items must you take off?",
        ],
        explanation="It is the same plan as for pairs, but it looks two items into the pile.",
    ),
]
