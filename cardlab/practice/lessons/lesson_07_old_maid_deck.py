"""The activities of 07_old_maid_deck.ipynb."""

from cardlab.checking.faults import Mistake
from cardlab.practice.activities import Break, Example, Kind, Notation, Predict, Write
from cardlab.practice.lessons.setups import as_in_the_workbook
from cardlab.practice.snippets import function_in


def _why_the_values_are_right(hand: list[str]) -> str:
    return (
        "For each of these cards, the first character is the whole value. Is that true for "
        "every card of the deck?"
    )


ACTIVITIES = [
    Predict(
        name="slice-a-list",
        question="What does this print?",
        code="""
            numbers = [4, 7, 9, 2]
            part = numbers[:2]
            part.append(5)
            print(len(part), len(numbers))
        """,
        choices=["3 4", "3 5", "4 4", "5 5"],
        wrong={
            "3 5": "A slice is a new list. `append` changes only that new list.",
            "4 4": "`numbers[:2]` stops before position 2.",
            "5 5": "`part` is not a second name for `numbers`. A slice is a new list.",
        },
        hints=["Which items are in the slice? Is it a new list?"],
        explanation=(
            "The slice is a new list with the 4 and the 7. It gets the 5, and `numbers` does not "
            "change."
        ),
    ),
    Break(
        name="break-the-values",
        question="`values` should list the value of each card. Find a hand that it gets wrong.",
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
        hints=["Look at all thirteen values. Are they all the same length?"],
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
            Mistake(
                "only the first character is taken.",
                "The suit is always one character, at the end. Which slice is everything before "
                "it?",
                [
                    function_in("""
                def value_of(card):
                    return card[0]
                """)
                ],
            )
        ],
        hints=[
            "You want all of the string but its last character.",
            "`word[:-2]` leaves out the last two characters. How many must you leave out?",
        ],
        explanation=(
            "`card[:-1]` removes the suit, for a value of any length. You will use it whenever you "
            "compare cards."
        ),
    ),
    Write(
        name="finish-deal-cards",
        kind=Kind.COMPLETE,
        question="Fill in the three gaps, so that the cards are dealt in turn.",
        start='''
            def deal_cards(p):
                """Deal all of p in turn, other first. Return (dealer, other)."""
                dealer = []
                other = []
                for position in range(len(p)):
                    if ...:
                        ...
                    else:
                        ...
                return (dealer, other)
        ''',
        model="""
            def deal_cards(p):
                dealer = []
                other = []
                for position in range(len(p)):
                    if position % 2 == 0:
                        other.append(p[position])
                    else:
                        dealer.append(p[position])
                return (dealer, other)
        """,
        judge=as_in_the_workbook("old-maid", "deal_cards"),
        hints=[
            "The other player gets positions 0, 2, 4 and so on. What is the remainder when you "
            "divide these by 2?",
            "`position` is a number. The card at that position is `p[position]`.",
        ],
        explanation=(
            "Every pass deals one card, so no card is lost. The remainder says who gets it."
        ),
    ),
    Write(
        name="fix-display-cards",
        kind=Kind.MEND,
        question="Fix `display_cards`, so that it prints all the cards on one line.",
        start='''
            def display_cards(p):
                """Print the cards of p on one line, with spaces between them."""
                for card in p:
                    print(card, " ")
        ''',
        model="""
            def display_cards(p):
                for card in p:
                    print(card, end=" ")
                print()
        """,
        judge=as_in_the_workbook("old-maid", "display_cards"),
        hints=[
            "This `print` shows the card, then a space, and then it ends the line. How do you "
            "choose another ending?",
            "End the line once, after the loop.",
        ],
        explanation=(
            "Each card is followed by a space instead of a new line. End with `print()`, so that "
            "the next text starts on its own line."
        ),
    ),
    Write(
        name="split-by-value",
        question="Write `split_by_value`, which separates the cards of one value from the rest.",
        start='''
            def split_by_value(p, value):
                """Return (the cards that have this value, the other cards)."""
                # Your code here
        ''',
        model="""
            def split_by_value(p, value):
                same = []
                rest = []
                for card in p:
                    if card[:-1] == value:
                        same.append(card)
                    else:
                        rest.append(card)
                return (same, rest)
        """,
        cases=[
            Example(["7♠", "Q♡"], "7"),
            Example(["7♠", "Q♡", "7♣"], "7"),
            Example(["10♢", "7♠", "K♣"], "10"),
            Example(["2♠", "A♡"], "K"),
            Example([], "K"),
        ],
        hints=[
            "Start with two empty lists. Every card goes to one of them.",
            "Compare the card without its suit with `value`. After the loop, return both lists in "
            "a tuple.",
        ],
        explanation="One loop fills two lists, and a tuple returns both.",
    ),
]
