"""The activities of lesson 03."""

from cardlab.practice.activities import (
    Block,
    Break,
    Call,
    Notation,
    Order,
    Predict,
    Slip,
    Trace,
    Write,
    WrongVersion,
)
from cardlab.twenty_one import Card


def _why_it_scores_rightly(hand: list[Card]) -> str:
    if all(number != 1 for _, number in hand):
        return "This hand has no ace, so the line about aces never matters."
    return "Here an ace can be 11 without taking the hand over 21."


ACTIVITIES = [
    Predict(
        name="add-the-numbers",
        question="What does this print?",
        code="""
            hand = [['spades', 4], ['hearts', 12]]
            print(hand[0][1] + hand[1][1])
        """,
        wrong={"14": "That is the hand's score, but nothing here makes a queen worth 10."},
        hints=["`hand[0]` is the first card. What is at position 1 of that card?"],
        explanation="A queen's number is 12, and the code adds the numbers as they are.",
    ),
    Trace(
        name="trace-the-total",
        question="Fill in `total` as it is at the end of each pass of the loop.",
        code="""
            total = 0
            for number in [7, 12, 3]:
                if number > 10:
                    total = total + 10
                else:
                    total = total + number
        """,
        given=["number"],
        variables=["total"],
        wrong=[Slip(2, "total", "19", "12 is more than 10, so the first branch runs.")],
        explanation="`total` keeps its value from one pass to the next, and each pass adds to it.",
    ),
    Write(
        name="card-points",
        question="Write `card_points`. A jack, queen or king is worth 10, and an ace 1.",
        start="""
            def card_points(card):
                # Your code here
                pass
        """,
        model="""
            def card_points(card):
                if card[1] > 10:
                    return 10
                return card[1]
        """,
        cases=[Call(["spades", number]) for number in range(1, 14)],
        wrong=[
            WrongVersion(
                "a picture card counts as its number.",
                "A king's number is 13. What is it worth?",
                """
                def card_points(card):
                    return card[1]
                """,
            )
        ],
        hints=["The card's number is `card[1]`.", "Which numbers are worth less than they say?"],
        explanation="Only 11, 12 and 13 need changing, and one comparison finds all three.",
    ),
    Order(
        name="count-the-aces",
        question="Build `count_aces`, which returns how many aces a hand has.",
        header="def count_aces(hand):",
        blocks=[
            Block("Start the count", "aces = 0"),
            Block("Look at each card", "for card in hand:"),
            Block("Count an ace", "if card[1] == 1:\n    aces = aces + 1", depth=1),
            Block("Give the answer", "return aces"),
        ],
        distractors=[
            Block(
                "Count an ace",
                "if card[0] == 1:\n    aces = aces + 1",
                why_not="`card[0]` is the suit, which is never 1.",
            )
        ],
        cases=[Call([]), Call([["clubs", 1]]), Call([["clubs", 1], ["clubs", 9], ["hearts", 1]])],
        hints=["What must happen once, and what for every card?"],
        explanation="The count starts before the loop, and is returned after it.",
    ),
    Break(
        name="break-the-aces",
        question="Find a hand that this draft scores wrongly.",
        draft="""
            def score_hand(hand):
                total = 0
                for card in hand:
                    if card[1] == 1:
                        total = total + 11
                    else:
                        total = total + min(card[1], 10)
                return total
        """,
        setup="from cardlab import twenty_one",
        model="""
            def score_hand(hand):
                return twenty_one.score_hand(hand)
        """,
        notation=Notation.TWENTY_ONE_CARDS,
        breaks="A A",
        survives=["K 5", "A K"],
        why_not=_why_it_scores_rightly,
        hints=["When should an ace count as 1?"],
        explanation="The draft makes every ace 11, even when that takes the hand over 21.",
    ),
]
