"""The activities of 05_flowcharts.ipynb."""

from cardlab.checking.faults import Mistake
from cardlab.practice import wiring
from cardlab.practice.activities import Example, Kind, Predict, Write
from cardlab.practice.lessons.setups import TWENTY_ONE, cards
from cardlab.practice.snippets import function_in

ACTIVITIES = [
    Predict(
        name="an-old-score",
        question=(
            "`spades` makes cards from numbers, as in lesson 4. The hand is a 9 and a 5, and then "
            "it gets a 6. What does this print?"
        ),
        setup=TWENTY_ONE,
        code="""
            deck = spades([6, 2])
            hand = spades([9, 5])
            score = score_hand(hand)
            deal_card(deck, hand)
            print(score)
        """,
        wrong={
            "20": (
                "That is what the hand is worth now. But `score` was calculated before the card "
                "was dealt, and no line calculates it again."
            ),
            "16": (
                "`deal_card` deals the first card, the 6. And look at when `score` is calculated."
            ),
        },
        hints=["Which line gives `score` its value? Which cards are in the hand at that moment?"],
        explanation=(
            "`score` holds the number 14. It does not change when the hand changes. So call "
            "`score_hand` again each time that you need the score."
        ),
    ),
    wiring.DEAD_END,
    wiring.PLAY,
    Write(
        name="go-back",
        kind=Kind.COMPLETE,
        question=(
            "Fill in rule 6's condition, so that `go_back` returns `True` when somebody still "
            "needs a card."
        ),
        setup=TWENTY_ONE,
        start='''
            def go_back(player_hand, dealer_hand):
                """Return True if rule 6 goes back to rule 2, or else False."""
                if ...:
                    return True
                return False
        ''',
        model="""
            def go_back(player_hand, dealer_hand):
                if score_hand(player_hand) < 15 or len(dealer_hand) < 3:
                    return True
                return False
        """,
        cases=[
            cards("10 4", "9 8"),
            cards("10 8", "9 8"),
            cards("10 4", "9 8 2"),
            cards("10 8", "9 8 2"),
            cards("10 5", "9 8 2"),
            cards("10 8", "2 3 4"),
            cards("A 7", "9 8 2"),
            cards("2 3 4", "9 8 2"),
        ],
        wrong=[
            Mistake(
                "it goes back only when both need a card.",
                "One of them needing a card is enough. Which word says that: `and`, or `or`?",
                [
                    function_in(
                        """
                def go_back(player_hand, dealer_hand):
                    return score_hand(player_hand) < 15 and len(dealer_hand) < 3
                """,
                        TWENTY_ONE,
                    )
                ],
            )
        ],
        hints=[
            "The rule has two parts. Write each as a comparison, and join them with one word.",
            "The player's points are `score_hand(player_hand)`. The number of the dealer's cards "
            "is `len(dealer_hand)`.",
        ],
        explanation=(
            "The rule looks at the player's points and at the number of the dealer's cards. One "
            "true side is enough. In the next lesson this becomes the condition of a `while`."
        ),
    ),
    Write(
        name="count-chips",
        question="Write `count_chips` from its flowchart.",
        start='''
            def count_chips(amount):
                """Return how many chips pay amount."""
                # Your code here
        ''',
        model="""
            def count_chips(amount):
                chips = 0
                while amount > 0:
                    if amount >= 5:
                        amount = amount - 5
                    else:
                        amount = amount - 1
                    chips = chips + 1
                return chips
        """,
        cases=[Example(amount) for amount in (0, 1, 3, 4, 5, 6, 12, 20)],
        hints=[
            "An arrow leads back to one of the two diamonds. That one is a `while`. The other is "
            "an `if` with an `else`.",
            "Both branches lead to “Add 1 to chips”. So that line is inside the loop, and lines up "
            "with the `if`.",
        ],
        explanation=(
            "Each box became one line. The arrows told you the order, and how far to indent."
        ),
    ),
]
