"""The activities of lesson 08."""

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
    WrongVersion,
)


def _why_the_count_is_right(hand: list[str]) -> str:
    if max(Counter(card[:-1] for card in hand).values(), default=0) < 2:
        return "This hand has no pair, so there is none to miss."
    return (
        "Once sorted, each pair here starts at an even position. What would push a pair one place "
        "along?"
    )


ACTIVITIES = [
    Predict(
        name="how-many-stay",
        question="A right `remove_pairs` is used here. How many cards stay?",
        setup="from cardlab.old_maid import remove_pairs",
        code="""
            hand = ["8♠", "3♡", "8♢", "Q♣", "3♠", "8♣", "6♡", "A♠"]
            print(len(remove_pairs(hand)))
        """,
        wrong={
            "2": "That is how many pairs go. How many cards are left after that?",
            "3": "Cards leave two at a time. Of the three eights, one has no partner left.",
            "6": "Three of a kind holds a pair too, and that pair goes.",
            "5": "That keeps one card of every value. But both cards of a pair go.",
        },
        hints=["Count the cards of each value. Then cross them out, two at a time."],
        explanation=(
            "The threes go, and so do two of the eights. One eight, the queen, the 6 and the ace "
            "stay."
        ),
    ),
    Write(
        name="is-pair",
        question=(
            "Write `is_pair`, which returns `True` if two cards have the same value, or else "
            "`False`."
        ),
        start='''
            def is_pair(first, second):
                """Return True if the two cards have the same value."""
                # Your code here
        ''',
        model="""
            def is_pair(first, second):
                return first[:-1] == second[:-1]
        """,
        cases=[
            Example("7♠", "7♡"),
            Example("7♠", "8♡"),
            Example("7♠", "8♠"),
            Example("10♣", "10♢"),
            Example("10♣", "A♣"),
            Example("K♡", "K♣"),
        ],
        wrong=[
            WrongVersion(
                "the whole cards are compared.",
                "The two cards of a pair have different suits. How do you leave the suit out?",
                """
                def is_pair(first, second):
                    return first == second
                """,
            ),
            WrongVersion(
                "the suits are compared.",
                "`card[-1]` is the suit. Which slice is the value?",
                """
                def is_pair(first, second):
                    return first[-1] == second[-1]
                """,
            ),
            WrongVersion(
                "only a pair gets an answer.",
                "What should be returned when the values differ?",
                """
                def is_pair(first, second):
                    if first[:-1] == second[:-1]:
                        return True
                """,
            ),
            WrongVersion(
                "the answer is in quotes.",
                "Quotes make a string. How are `True` and `False` written?",
                """
                def is_pair(first, second):
                    return str(first[:-1] == second[:-1])
                """,
            ),
        ],
        hints=[
            "A card's value is all of it but the last character.",
            "Compare `first[:-1]` with the same slice of `second`.",
        ],
        explanation=(
            "Only the values count, and not the suits. A comparison is already `True` or `False`, "
            "so you can return it with no `if`: `return first[:-1] == second[:-1]`."
        ),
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
            "It compares positions 0 and 1, and then 2 and 3. Which neighbours does it never "
            "compare?",
            "Three cards are enough. Make the pair land at positions 1 and 2 once they are sorted.",
        ],
        explanation=(
            "One single card puts every pair after it out of step, so that its two cards are "
            "never compared."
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
            "On each pass, compare `value` with the last item of the pile as the pass before left "
            "it."
        ],
        explanation=(
            "The first two fives cancel, and the third starts afresh. Three and four of a kind "
            "need no code of their own."
        ),
    ),
    Write(
        name="unpaired",
        kind=Kind.COMPLETE,
        question=(
            "Fill in the three gaps, so that `unpaired` returns the values that are left without "
            "a partner."
        ),
        start='''
            def unpaired(values):
                """Return the values that are left when the pairs are gone."""
                waiting = []
                for value in values:
                    if ...:
                        ...
                    else:
                        ...
                return waiting
        ''',
        model="""
            def unpaired(values):
                waiting = []
                for value in values:
                    if value in waiting:
                        waiting.remove(value)
                    else:
                        waiting.append(value)
                return waiting
        """,
        cases=[
            Example(values)
            for values in ([5], [5, 5], [5, 9], [5, 9, 5], [5, 5, 5], [5, 9, 5, 5, 2, 5], [])
        ],
        wrong=[
            WrongVersion(
                "the last value to arrive is taken out, and not the partner.",
                "The values are not sorted, so the partner may be anywhere in `waiting`. What "
                "takes out an item that you name?",
                """
                def unpaired(values):
                    waiting = []
                    for value in values:
                        if value in waiting:
                            waiting.pop()
                        else:
                            waiting.append(value)
                    return waiting
                """,
            ),
            WrongVersion(
                "one of each pair stays.",
                "When a partner arrives, both must go. What happens to the one that was waiting?",
                """
                def unpaired(values):
                    return list(dict.fromkeys(values))
                """,
            ),
            WrongVersion(
                "it looks for the partner in the wrong list.",
                "Every value is in `values`. In which list would its partner be waiting?",
                """
                def unpaired(values):
                    waiting = []
                    for value in values:
                        if value in values:
                            waiting.remove(value)
                    return waiting
                """,
            ),
            WrongVersion(
                "the value is used as a position.",
                "`pop(5)` takes whatever is at position 5. What takes out the 5 itself?",
                """
                def unpaired(values):
                    waiting = []
                    for value in values:
                        if value in waiting:
                            waiting.pop(value)
                        else:
                            waiting.append(value)
                    return waiting
                """,
            ),
            WrongVersion(
                "what `remove` returns is kept.",
                "`remove` works in place, and returns `None`. Does its line need an `=`?",
                """
                def unpaired(values):
                    waiting = []
                    for value in values:
                        if value in waiting:
                            waiting = waiting.remove(value)
                        else:
                            waiting.append(value)
                    return waiting
                """,
            ),
        ],
        hints=[
            "The first gap asks whether `value` is in `waiting`.",
            "One of the other gaps uses `remove`, and one uses `append`. Both work on `waiting`.",
        ],
        explanation=(
            "Each value either cancels a partner or waits for one. The loop goes over `values` "
            "and changes only `waiting`, so nothing is skipped."
        ),
    ),
]
