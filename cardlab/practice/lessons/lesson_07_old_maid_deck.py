"""The activities of lesson 07."""

from cardlab.practice.activities import Break, Example, Kind, Notation, Predict, Write, WrongVersion

_SEVEN = ["2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠"]


def _why_the_values_are_right(hand: list[str]) -> str:
    return (
        "For each of these cards, the first character is the whole value. Is that so for every "
        "card of the deck?"
    )


ACTIVITIES = [
    Break(
        name="break-the-values",
        question="`values` should list the value of each card. Find a card that it gets wrong.",
        draft="""
            def values(hand):
                result = []
                for card in hand:
                    result.append(card[0])
                return result
        """,
        model="""
            def values(hand):
                return [card[:-1] for card in hand]
        """,
        notation=Notation.OLD_MAID_CARDS,
        breaks="10",
        survives=["7", "A K Q"],
        why_not=_why_the_values_are_right,
        hints=["Go through the thirteen values. Are they all the same length?"],
        explanation=(
            "A ten's value has two characters, so `card[0]` is only the 1, and `card[1]` is not "
            "the suit."
        ),
    ),
    Write(
        name="value-of",
        question="Write `value_of`, which returns a card's value without its suit.",
        start='''
            def value_of(card):
                """Return the value of card, as a string."""
                # Your code here
        ''',
        model="""
            def value_of(card):
                return card[:-1]
        """,
        cases=[Example("7♠"), Example("Q♡"), Example("10♣"), Example("A♢"), Example("10♡")],
        wrong=[
            WrongVersion(
                "only the first character is taken.",
                "The suit is always one character, at the end. Which slice is everything before "
                "it?",
                """
                def value_of(card):
                    return card[0]
                """,
            ),
            WrongVersion(
                "it returns the suit.",
                "`card[-1]` is the last character. What does a colon before the -1 change?",
                """
                def value_of(card):
                    return card[-1]
                """,
            ),
            WrongVersion(
                "the value is turned into a number.",
                "J, Q, K and A are not numbers. Can the value stay a string?",
                """
                def value_of(card):
                    return int(card[:-1])
                """,
            ),
        ],
        hints=[
            "You want all of the string but its last character.",
            "Look at what was done to `word`, just above.",
        ],
        explanation=(
            "`card[:-1]` drops the suit, however long the value is. You will use it whenever you "
            "compare cards."
        ),
    ),
    Write(
        name="deal-to-three",
        kind=Kind.COMPLETE,
        question="Fill in the two conditions, so that three players are dealt to in turn.",
        start='''
            def deal_to_three(p):
                """Deal all of p in turn. Return (first, second, third)."""
                first = []
                second = []
                third = []
                for position in range(len(p)):
                    if ...:
                        first.append(p[position])
                    elif ...:
                        second.append(p[position])
                    else:
                        third.append(p[position])
                return (first, second, third)
        ''',
        model="""
            def deal_to_three(p):
                first = []
                second = []
                third = []
                for position in range(len(p)):
                    if position % 3 == 0:
                        first.append(p[position])
                    elif position % 3 == 1:
                        second.append(p[position])
                    else:
                        third.append(p[position])
                return (first, second, third)
        """,
        cases=[Example(_SEVEN[:size]) for size in (3, 4, 5, 7, 1, 0)],
        wrong=[
            WrongVersion(
                "the cards go to only two players.",
                "`% 2` gives only 0 or 1. What gives 0, 1 or 2?",
                """
                def deal_to_three(p):
                    return (p[0::2], p[1::2], [])
                """,
            ),
            WrongVersion(
                "only the first round is dealt in turn.",
                "The first player gets positions 0, 3, 6 and so on. What do those numbers have in "
                "common?",
                """
                def deal_to_three(p):
                    return (p[:1], p[1:2], p[2:])
                """,
            ),
            WrongVersion(
                "the turns are counted from 1.",
                "The first card is at position 0. What is `0 % 3`?",
                """
                def deal_to_three(p):
                    return (p[1::3], p[2::3], p[0::3])
                """,
            ),
        ],
        hints=[
            "The first player gets positions 0, 3 and 6. The second gets 1, 4 and 7.",
            "Divide each of those positions by 3. What remainder is left?",
        ],
        explanation="`position % 3` goes 0, 1, 2, 0, 1, 2, and so names the players in turn.",
    ),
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
            "7-\nQ-\nA": "The dash takes the place of the new line. It is not added to it.",
            "7-Q-A-": (
                "The last `print` has no `end=` of its own, so it ends the line in the usual way."
            ),
        },
        hints=["Write down what each of the three calls of `print` adds, one after another."],
        explanation=(
            "`end` is what `print` puts after its text, in place of a new line. So all three "
            "share one line."
        ),
    ),
    Write(
        name="display-values",
        question="Write `display_values`, which prints the cards' values on one line.",
        start='''
            def display_values(p):
                """Print the values of the cards on one line. Return nothing."""
                # Your code here
        ''',
        model="""
            def display_values(p):
                for card in p:
                    print(card[:-1], end=" ")
                print()
        """,
        cases=[Example(["7♠", "Q♡"]), Example(["7♠", "Q♡", "10♣"]), Example(["A♢"])],
        wrong=[
            WrongVersion(
                "each value gets a line of its own.",
                "`print` ends the line unless you tell it otherwise. Which `print` inside your "
                "loop does that?",
                """
                def display_values(p):
                    for card in p:
                        print(card[:-1])
                """,
            ),
            WrongVersion(
                "the line is never ended.",
                "Whatever is printed next would join this line. What ends it, once the loop is "
                "over?",
                """
                def display_values(p):
                    for card in p:
                        print(card[:-1], end=" ")
                """,
            ),
            WrongVersion(
                "the suits are printed too.",
                "Which slice is a card without its suit?",
                """
                def display_values(p):
                    print(" ".join(p))
                """,
            ),
            WrongVersion(
                "a ten loses its 0.",
                "`card[0]` is one character. Which slice is the whole value?",
                """
                def display_values(p):
                    print(*[card[0] for card in p])
                """,
            ),
            WrongVersion(
                "the hand is sliced, and not each card.",
                "`p[:-1]` is the list without its last card. How do you get at the cards one by "
                "one?",
                """
                def display_values(p):
                    print(*p[:-1])
                """,
            ),
        ],
        hints=[
            "Loop over the cards, and print each one's value: the card without its last character.",
            'Give that `print` an `end=" "`. After the loop, a `print()` with nothing in it ends '
            "the line.",
        ],
        explanation=(
            "The values share one line, and the line is ended, so whatever is printed next starts "
            "afresh."
        ),
    ),
]
