"""The activities of 00_start_here.ipynb."""

from cardlab.checking.faults import Mistake
from cardlab.practice.activities import Example, Kind, Predict, Write
from cardlab.practice.snippets import function_in

ACTIVITIES = [
    Predict(
        name="count-the-cards",
        question="`len` gives the length of a list. What does this print?",
        code="""
            hand = [["spades", 4], ["hearts", 9], ["clubs", 1]]
            print(len(hand))
        """,
        wrong={
            "6": (
                "That counts the suits and the numbers. `len` counts each inner list as one item, "
                "whatever is inside it."
            ),
            "2": (
                "That is the length of one card, or the last position. `len(hand)` counts all the "
                "items of the outer list."
            ),
            "14": "That is the sum of the numbers. `len` only counts them.",
        },
        hints=["Each pair of inner square brackets is one card."],
        explanation=(
            "The list holds three cards. Each is a list of its own, and counts as one item."
        ),
    ),
    Predict(
        name="ask-for-position-two",
        question="This hand has two cards. What happens when the code runs?",
        code="""
            hand = [["diamonds", 7], ["clubs", 8]]
            print(hand[2])
        """,
        choices=[
            "It prints the second card.",
            "It prints 8.",
            "It prints an empty line.",
            "It stops with an error.",
        ],
        in_words="It stops with an error.",
        wrong={
            "It prints the second card.": (
                "People count from 1, but positions count from 0. The second card is `hand[1]`."
            ),
            "It prints 8.": "8 is inside a card, so it needs two positions: `hand[1][1]`.",
            "It prints an empty line.": (
                "Python does not invent an answer when it cannot find what you ask for."
            ),
        },
        hints=["Write each card's position under it, starting from 0."],
        explanation=(
            "Two cards have the positions 0 and 1. There is no position 2, so Python stops with "
            "an `IndexError`. Index is another word for position."
        ),
    ),
    Write(
        name="mend-the-name",
        kind=Kind.MEND,
        question=(
            "Fix `cards_left`, so that it returns how many of the 52 cards are not in the hand."
        ),
        start="""
            def cards_left(hand):
                in_hand = len(hand)
                return 52 - inhand
        """,
        model="""
            def cards_left(hand):
                in_hand = len(hand)
                return 52 - in_hand
        """,
        cases=[Example([["clubs", 8]]), Example([["diamonds", 7], ["clubs", 8]]), Example([])],
        hints=[
            "The error in the report shows a name that Python does not know. Find that name "
            "in the function.",
            "Compare it, letter by letter, with the variable that line 2 makes.",
        ],
        explanation=(
            "To Python, `inhand` and `in_hand` are two different names. Every letter and every `_` "
            "must be the same."
        ),
    ),
    Write(
        name="suit-of",
        question="Write `suit_of`, which returns a card's suit.",
        start='''
            def suit_of(card):
                """Return the suit of card, such as "clubs"."""
                # Your code here
        ''',
        model="""
            def suit_of(card):
                return card[0]
        """,
        cases=[Example(["clubs", 8]), Example(["hearts", 12]), Example(["spades", 1])],
        wrong=[
            Mistake(
                "it always says clubs.",
                "It must work for any card. How can you take the suit out of `card`?",
                [
                    function_in("""
                def suit_of(card):
                    return "clubs"
                """)
                ],
            )
        ],
        hints=[
            'When the function is called, `card` is a list such as `["clubs", 8]`. You want its '
            "first item.",
            "One line is enough. It starts with four spaces and `return`, and uses square "
            "brackets.",
        ],
        explanation="The suit is the first item of a card, and the first position is 0.",
    ),
]
