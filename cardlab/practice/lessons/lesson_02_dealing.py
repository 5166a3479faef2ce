"""The activities of 02_dealing.ipynb."""

from cardlab.checking.faults import Mistake
from cardlab.practice.activities import (
    Example,
    Kind,
    Predict,
    Trace,
    Write,
    WrongCell,
)
from cardlab.practice.lessons.setups import as_in_the_workbook, cards
from cardlab.practice.snippets import function_in

_TEN, _TWO, _EIGHT = ["spades", 10], ["hearts", 2], ["clubs", 8]

ACTIVITIES = [
    Predict(
        name="keep-what-shuffle-returns",
        question="What does this print?",
        code="""
            import random

            numbers = [1, 2, 3]
            numbers = random.shuffle(numbers)
            print(numbers)
        """,
        choices=["The three numbers, shuffled", "[1, 2, 3]", "None"],
        wrong={
            "The three numbers, shuffled": (
                "The list does get shuffled. But then `=` assigns the return value of "
                "`random.shuffle` to `numbers`, and that is not a list."
            ),
            "[1, 2, 3]": (
                "`numbers` does not keep its list, because `=` gives it whatever `random.shuffle` "
                "returns."
            ),
        },
        hints=[
            "`random.shuffle` changes the list that it is given. Does it need to return anything?"
        ],
        explanation=(
            "`random.shuffle` works in place and returns nothing. Python's word for nothing is "
            "`None`, and `=` put that in `numbers`. So call it on a line of its own."
        ),
    ),
    Trace(
        name="follow-the-pops",
        question=(
            "Fill in `card` and `deck` as they are at the end of each pass of the loop. Type a "
            "list with its brackets, like `[4, 7]`."
        ),
        code="""
            deck = [6, 3, 9, 5]
            for position in [0, 1, 0]:
                card = deck.pop(position)
        """,
        given=["position"],
        variables=["card", "deck"],
        wrong=[
            WrongCell(
                1, "card", "0", "0 is the position. `pop` gives the item that is at that position."
            ),
            WrongCell(
                1, "deck", "[6, 3, 9, 5]", "`pop` takes the item out, so the list gets shorter."
            ),
            WrongCell(
                2,
                "card",
                "3",
                "The 3 was at position 1, but it moved to position 0 when the 6 was taken out.",
            ),
            WrongCell(3, "card", "6", "The 6 has gone. Look at what is first in `deck` now."),
        ],
        hints=["Each pass starts with the deck from the end of the pass before it."],
        explanation=(
            "When an item is taken out, the items after it move one position to the left. So "
            "`pop(0)` gives a new card every time."
        ),
    ),
    Write(
        name="mend-take-back",
        kind=Kind.MEND,
        question="Fix `take_back`, so that the card really arrives in the caller's deck.",
        start='''
            def take_back(hand, deck):
                """Move the last card of hand to the end of deck."""
                card = hand.pop()
                deck = deck + [card]
        ''',
        model="""
            def take_back(hand, deck):
                card = hand.pop()
                deck.append(card)
        """,
        cases=[Example([_TEN], [_TWO]), Example([_TEN, _EIGHT], [_TWO]), Example([_TEN, _TWO], [])],
        wrong=[
            Mistake(
                "the card is put inside another list.",
                "`+` needs a list on each side, but `append` takes the item itself. Do you still "
                "need the square brackets?",
                [
                    function_in("""
                def take_back(hand, deck):
                    deck.append([hand.pop()])
                """)
                ],
            )
        ],
        hints=[
            "One of the two lines changes a list in place. The other only moves an arrow. Which is "
            "which?",
            "`+` makes a new list. Which method adds an item to the list that is already there?",
        ],
        explanation=(
            "`append` changes the caller's list in place. `deck = ...` only moved the function's "
            "own arrow."
        ),
    ),
    Write(
        name="finish-deal-card",
        kind=Kind.COMPLETE,
        question="Fill in the two gaps, so that `deal_card` changes both of the caller's lists.",
        start='''
            def deal_card(deck, hand):
                """Move the first card of deck to the end of hand."""
                # Take the first card out of the deck
                card = ...
                # Add it to the hand
                ...
        ''',
        model="""
            def deal_card(deck, hand):
                card = deck.pop(0)
                hand.append(card)
        """,
        judge=as_in_the_workbook("twenty-one", "deal_card"),
        hints=[
            "Both lines must work in place. Which method takes an item out? Which one adds an "
            "item?",
            "`pop` needs the position of the first card. `append` needs the card.",
        ],
        explanation="Both lines change a shared list in place, so there is nothing to return.",
    ),
    Write(
        name="cut-deck",
        question="Write `cut_deck`, which moves the first `n` cards of the deck to its end.",
        start='''
            def cut_deck(deck, n):
                """Move the first n cards of deck to its end. Return nothing."""
                # Your code here
        ''',
        model="""
            def cut_deck(deck, n):
                for count in range(n):
                    card = deck.pop(0)
                    deck.append(card)
        """,
        cases=[
            cards("10 2", n=1),
            cards("10 2 8", n=2),
            cards("10 2 8 5 K", n=3),
            cards("10 2", n=0),
        ],
        hints=[
            "First move only one card. Take it out of the deck, and then add it to the same deck.",
            "`for count in range(n):` repeats the lines under it `n` times. Do not assign to "
            "`deck`: the caller does not see that.",
        ],
        explanation=(
            "Every step works in place, so the caller sees the change. `deck = deck[n:] + "
            "deck[:n]` makes the right list, but the caller never gets it."
        ),
    ),
]
