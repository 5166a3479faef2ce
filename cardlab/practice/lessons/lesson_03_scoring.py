"""The activities of lesson 03."""

from cardlab.practice.activities import (
    Block,
    Break,
    Example,
    Notation,
    Order,
    Predict,
    Trace,
    Write,
    WrongCell,
    WrongVersion,
)
from cardlab.twenty_one import Card


def _why_it_scores_rightly(hand: list[Card]) -> str:
    if all(number != 1 for _, number in hand):
        return "This hand has no ace, and aces are all that the draft has to decide about."
    return (
        "Each ace was given the value that it should have. What if an 11 fits when the loop meets "
        "the ace, and stops fitting later?"
    )


ACTIVITIES = [
    Predict(
        name="score-by-hand",
        question="This hand is an ace, a king and another ace. What should its score be?",
        setup="from cardlab.twenty_one import score_hand",
        code="""
            hand = [["spades", 1], ["clubs", 13], ["hearts", 1]]
            print(score_hand(hand))
        """,
        wrong={
            "22": (
                "That counts one ace as 11. But an ace is 11 only if the whole hand stays at 21 "
                "or less."
            ),
            "32": (
                "That counts both aces as 11. An ace is 11 only if the whole hand stays at 21 or "
                "less."
            ),
            "21": "Every card counts. That is an ace and the king, with the other ace left out.",
            "15": "13 only says which card the king is. It is worth 10.",
            "25": "13 only says which card the king is. It is worth 10, and the aces must fit.",
        },
        hints=[
            "Try each way to count the aces: both 11, one 11, neither. Which totals are 21 or less?"
        ],
        explanation=(
            "With even one ace as 11, the hand would be 11 + 10 + 1 = 22. So both aces are 1, and "
            "the score is 12."
        ),
    ),
    Write(
        name="card-points",
        question=(
            "Write `card_points`. A jack, queen or king is worth 10. For now, an ace is worth 1."
        ),
        start='''
            def card_points(card):
                """Return the points of one card, counting an ace as 1."""
                # Your code here
        ''',
        model="""
            def card_points(card):
                if card[1] > 10:
                    return 10
                return card[1]
        """,
        cases=[Example(["spades", number]) for number in range(1, 14)],
        wrong=[
            WrongVersion(
                "a face card counts as its number.",
                "A king's number is 13. What is it worth?",
                """
                def card_points(card):
                    return card[1]
                """,
            ),
            WrongVersion(
                "the jack is not counted as a face card.",
                "The jack's number is 11. Is your condition true for 11?",
                """
                def card_points(card):
                    if card[1] > 11:
                        return 10
                    return card[1]
                """,
            ),
            WrongVersion(
                "only the king is counted as a face card.",
                "The jack is 11 and the queen is 12. Can one `>` find all three face cards?",
                """
                def card_points(card):
                    if card[1] == 13:
                        return 10
                    return card[1]
                """,
            ),
            WrongVersion(
                "it changes the card itself.",
                "`card[1] = 10` turns the caller's king into a ten. Can you return 10 without "
                "putting it in the card?",
                """
                def card_points(card):
                    if card[1] > 10:
                        card[1] = 10
                    return card[1]
                """,
            ),
            WrongVersion(
                "only the face cards get an answer.",
                "What should be returned when your condition is false?",
                """
                def card_points(card):
                    if card[1] > 10:
                        return 10
                """,
            ),
            WrongVersion(
                "every card is worth 10.",
                "Is your condition always true? One like `number == 11 or 12` is, as Python tests "
                "the 12 by itself. Can one `>` find all three face cards?",
                """
                def card_points(card):
                    return 10
                """,
            ),
        ],
        hints=[
            "The card's number is `card[1]`. The face cards are 11, 12 and 13.",
            "If the number is more than 10, return 10. What should be returned otherwise?",
        ],
        explanation="Only 11, 12 and 13 need changing, and one comparison finds all three.",
    ),
    Break(
        name="break-the-aces",
        question="Here is draft 3. Find a hand that it scores wrongly.",
        draft="""
            def score_hand(hand):
                total = 0
                for card in hand:
                    number = card[1]
                    if number > 10:
                        total = total + 10
                    elif number == 1 and total + 11 <= 21:
                        total = total + 11
                    else:
                        total = total + number
                return total
        """,
        setup="from cardlab import twenty_one",
        model="""
            def score_hand(hand):
                return twenty_one.score_hand(hand)
        """,
        notation=Notation.TWENTY_ONE_CARDS,
        breaks="A 8 6",
        survives=["K 5", "A K", "A A", "8 6 A"],
        why_not=_why_it_scores_rightly,
        hints=[
            "When the loop meets an ace, which cards has it not seen yet?",
            "Put an ace first. Then add cards until 11 is too much for it.",
        ],
        explanation=(
            "The draft decides about an ace as soon as it meets it. It cannot know what is still "
            "to come, and it never goes back."
        ),
    ),
    Trace(
        name="trace-the-total",
        question=(
            "Fill in both variables as they are at the end of each pass. `has_ace` is `True` or "
            "`False`."
        ),
        code="""
            total = 0
            has_ace = False
            for number in [12, 1, 5]:
                if number > 10:
                    total = total + 10
                else:
                    total = total + number
                if number == 1:
                    has_ace = True
        """,
        given=["number"],
        variables=["total", "has_ace"],
        wrong=[
            WrongCell(1, "total", "12", "12 is more than 10, so the first branch runs."),
            WrongCell(
                2, "total", "21", "No line here adds 11. The ace's number is added as it is."
            ),
            WrongCell(
                2, "total", "1", "`total` is not set to 0 again. It keeps what the first pass left."
            ),
            WrongCell(
                3,
                "has_ace",
                "False",
                "This card is no ace, but no line in the loop sets `has_ace` back.",
            ),
        ],
        hints=["A variable keeps its value until a line changes it."],
        explanation=(
            "`total` grows on every pass. `has_ace` changes once, and then remembers the ace to "
            "the end."
        ),
    ),
    Order(
        name="count-the-aces",
        question=(
            "Build `count_aces`, which returns how many aces a hand has. One block does not belong."
        ),
        header="def count_aces(hand):",
        blocks=[
            Block("Start the count", "aces = 0"),
            Block("Look at each card", "for card in hand:"),
            Block("Test its position 1", "if card[1] == 1:", depth=1),
            Block("Count one more", "aces = aces + 1", depth=2),
            Block("Give the answer", "return aces"),
        ],
        distractors=[
            Block(
                "Test its position 0",
                "if card[0] == 1:",
                why_not="`card[0]` is the suit, which is never 1.",
            )
        ],
        cases=[
            Example([["clubs", 1]]),
            Example([["clubs", 9]]),
            Example([["clubs", 1], ["hearts", 1]]),
            Example([["clubs", 9], ["clubs", 1], ["hearts", 1], ["hearts", 5]]),
            Example([]),
        ],
        wrong=[
            WrongVersion(
                "it returns after looking at one card.",
                "`return` ends the function at once. What should it line up with, to run after "
                "the loop?",
                """
                def count_aces(hand):
                    aces = 0
                    for card in hand:
                        if card[1] == 1:
                            aces = aces + 1
                        return aces
                """,
            ),
            WrongVersion(
                "the count starts again for every card.",
                "Should the count be set to 0 once, or on every pass?",
                """
                def count_aces(hand):
                    for card in hand:
                        aces = 0
                        if card[1] == 1:
                            aces = aces + 1
                    return aces
                """,
            ),
        ],
        hints=[
            "What must happen once before the loop, what for every card, and what once at the end?",
            "A block that belongs to a `for` or an `if` is indented one step further than that "
            "line.",
        ],
        explanation="The count starts before the loop, grows inside it, and is returned after it.",
    ),
]
