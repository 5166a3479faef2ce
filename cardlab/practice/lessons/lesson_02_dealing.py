"""The activities of lesson 02."""

from cardlab.practice.activities import (
    Example,
    Kind,
    Predict,
    Trace,
    Write,
    WrongCell,
    WrongVersion,
)

_TEN, _TWO, _EIGHT = ["spades", 10], ["hearts", 2], ["clubs", 8]

_B_SHARES = "a and b → [4, 9]   |   c → [4, 7]"
_ALL_SHARE = "a, b and c → [4, 7, 9]"
_NONE_SHARE = "a → [4]   |   b → [4, 9]   |   c → [4, 7]"
_C_SHARES = "a and c → [4, 7]   |   b → [4, 9]"

ACTIVITIES = [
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
                2, "card", "3", "The 3 was at position 1, but it moved up to 0 when the 6 left."
            ),
            WrongCell(3, "card", "6", "The 6 has gone. Look at what is first in `deck` now."),
        ],
        hints=["Each pass works on the deck that the pass before it left."],
        explanation=(
            "When an item leaves, those behind it move up. So `pop(0)` gives a new card every time."
        ),
    ),
    Predict(
        name="pick-the-diagram",
        question="Which diagram shows the names and the lists after these lines?",
        code="""
            a = [4]
            b = a
            c = a + [7]
            b.append(9)
            print("a:", a, " b:", b, " c:", c)
        """,
        choices=[_NONE_SHARE, _ALL_SHARE, _B_SHARES, _C_SHARES],
        in_words=_B_SHARES,
        wrong={
            _NONE_SHARE: "`b = a` does not copy the list. It ties a second tag to it.",
            _ALL_SHARE: "`+` builds a new list, so `c` is not tied to the same list as `a`.",
            _C_SHARES: (
                "It is the other way round: `+` builds a new list, and `=` alone never does."
            ),
        },
        hints=["Draw it on paper, one line at a time. Which lines build a new list?"],
        explanation=(
            "`b = a` ties a second tag to the first list, so the 9 shows through both. `a + [7]` "
            "built a new list, which only `c` is tied to."
        ),
    ),
    Write(
        name="mend-take-back",
        kind=Kind.MEND,
        question="Mend `take_back`, so that the card really arrives in the caller's deck.",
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
            WrongVersion(
                "a new deck is built, which the caller never sees.",
                "`+` builds a new list. What changes the list that is already there?",
                """
                def take_back(hand, deck):
                    deck = deck + [hand.pop()]
                """,
            ),
            WrongVersion(
                "the card is wrapped in another list.",
                "`+` needs a list on each side, but `append` takes the item itself. Do you still "
                "need the square brackets?",
                """
                def take_back(hand, deck):
                    deck.append([hand.pop()])
                """,
            ),
        ],
        hints=[
            "One of the two lines changes a list in place. The other only moves a tag. Which is "
            "which?",
            "In the table above, find a line like `deck = deck + [card]`. What stands beside it?",
        ],
        explanation=(
            "`append` changes the very list that the caller has. `deck = ...` only moved the "
            "function's own tag."
        ),
    ),
    Write(
        name="burn-card",
        question="Write `burn_card`, which moves the first card of the deck to its end.",
        start='''
            def burn_card(deck):
                """Move the first card of deck to its end. Return nothing."""
                # Your code here
        ''',
        model="""
            def burn_card(deck):
                card = deck.pop(0)
                deck.append(card)
        """,
        cases=[Example([_TEN, _TWO]), Example([_TEN, _TWO, _EIGHT]), Example([_TEN])],
        wrong=[
            WrongVersion(
                "the caller's deck ends up as it began.",
                "Do you take the last card and put it straight back? Or build a new list with "
                "`=`, which the caller never sees?",
                """
                def burn_card(deck):
                    deck.append(deck.pop())
                """,
            ),
            WrongVersion(
                "the card is copied, and not moved.",
                "Reading `deck[0]` leaves the card where it is. What takes it out?",
                """
                def burn_card(deck):
                    deck.append(deck[0])
                """,
            ),
            WrongVersion(
                "the card is taken out, and never put back.",
                "Keep the card in a variable. What adds it to the end of the caller's list?",
                """
                def burn_card(deck):
                    deck.pop(0)
                """,
            ),
        ],
        hints=[
            "There are two steps: take the first card out, and then add that card at the end.",
            "Use `pop` for the first step and `append` for the second. You need no `return`.",
        ],
        explanation=(
            "`pop` and `append` both work in place, so the caller's deck changes and there is "
            "nothing to return."
        ),
    ),
]
