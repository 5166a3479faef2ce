"""The activities of 03_scoring.ipynb."""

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
from cardlab.practice.lessons.setups import as_in_the_workbook, cards
from cardlab.twenty_one import Card

_B_SHARES = "a and b → [4, 9]   |   c → [4, 7]"
_ALL_SHARE = "a, b and c → [4, 7, 9]"
_NONE_SHARE = "a → [4]   |   b → [4, 9]   |   c → [4, 7]"
_C_SHARES = "a and c → [4, 7]   |   b → [4, 9]"


def _why_it_scores_rightly(hand: list[Card]) -> str:
    if all(number != 1 for _, number in hand):
        return "This hand has no ace, and the draft is right for all other cards."
    return (
        "Each ace got the right value. What if 11 fits when the loop reaches the ace, and more "
        "cards come after it?"
    )


ACTIVITIES = [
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
            _NONE_SHARE: "`b = a` does not copy the list. It gives the list a second name.",
            _ALL_SHARE: "`+` builds a new list, so `c` does not point to the same list as `a`.",
            _C_SHARES: ("It is the opposite: `+` builds a new list, and `=` alone never does."),
        },
        hints=["Draw it on paper, one line at a time. Which lines build a new list?"],
        explanation=(
            "`b = a` gives the first list a second name, so both names see the 9. `a + [7]` built "
            "a new list, and only `c` points to it."
        ),
    ),
    Break(
        name="break-the-aces",
        question="Here is draft 3. Find a hand that gets the wrong score.",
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
            "When the loop reaches an ace, which cards has it not seen yet?",
            "Put an ace first. Then add cards until 11 is too much for it.",
        ],
        explanation=(
            "The draft decides about an ace when it reaches it. It does not know the later cards, "
            "and it never changes its decision."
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
                2,
                "total",
                "1",
                "`total` is not set to 0 again. It keeps its value from the first pass.",
            ),
            WrongCell(
                3,
                "has_ace",
                "False",
                "This card is not an ace, but no line in the loop sets `has_ace` to `False`.",
            ),
        ],
        hints=["A variable keeps its value until a line changes it."],
        explanation=(
            "`total` grows on every pass. `has_ace` changes once, and then remembers the ace to "
            "the end."
        ),
    ),
    Write(
        name="finish-score-hand",
        kind=Kind.COMPLETE,
        question="Write step 2 in the two gaps.",
        start='''
            def score_hand(hand):
                """Return the points in hand."""
                # Step 1: count every ace as 1, and remember any ace
                total = 0
                has_ace = False
                for card in hand:
                    number = card[1]
                    if number > 10:
                        total = total + 10
                    else:
                        total = total + number
                    if number == 1:
                        has_ace = True
                # Step 2: change one ace from 1 to 11, if you can
                if ...:
                    ...
                return total
        ''',
        model="""
            def score_hand(hand):
                total = 0
                has_ace = False
                for card in hand:
                    number = card[1]
                    if number > 10:
                        total = total + 10
                    else:
                        total = total + number
                    if number == 1:
                        has_ace = True
                if has_ace and total + 10 <= 21:
                    total = total + 10
                return total
        """,
        judge=as_in_the_workbook("twenty-one", "score_hand"),
        hints=[
            "The ace is already in `total`, as 1. How many more points make it 11?",
            "Two things must be true: there is an ace, and the new total is 21 or less. Join them "
            "with `and`.",
        ],
        explanation=(
            "The decision comes after the loop, when every card is counted. So the order of the "
            "cards does not matter."
        ),
    ),
    Write(
        name="fix-count-faces",
        kind=Kind.MEND,
        question="Fix `count_faces`, so that it returns the number of face cards in the hand.",
        start='''
            def count_faces(hand):
                """Return how many jacks, queens and kings are in hand."""
                faces = 0
                for card in hand:
                    if card > 10:
                        faces = faces + 1
                return faces
        ''',
        model="""
            def count_faces(hand):
                faces = 0
                for card in hand:
                    if card[1] > 10:
                        faces = faces + 1
                return faces
        """,
        cases=[cards("K"), cards("10"), cards("J 4 Q"), cards("A K K 9"), Example([])],
        hints=[
            "What is on the left of `>`: a number, or a list?",
            "Which position of a card holds its number?",
        ],
        explanation=(
            "`card` is a list, and `card[1]` is a number. Only the number can be compared with 10."
        ),
    ),
    Write(
        name="score-hearts",
        question=(
            "Write `score_hearts`. Add the numbers of the hearts, and double the total if the hand "
            "has a queen."
        ),
        start='''
            def score_hearts(hand):
                """Return the points of hand in the hearts game."""
                # Your code here
        ''',
        model="""
            def score_hearts(hand):
                total = 0
                has_queen = False
                for card in hand:
                    if card[0] == "hearts":
                        total = total + card[1]
                    if card[1] == 12:
                        has_queen = True
                if has_queen:
                    total = total * 2
                return total
        """,
        cases=[
            cards(hand)
            for hand in ("4h", "9c", "4h 9c 3h", "4h Qs", "4h Qs 3h", "Qh", "Qs 5h Qc", "Kh Js")
        ],
        hints=[
            "First ignore the queens. Keep a running total, and add only the hearts.",
            "A queen can be anywhere in the hand. Remember her with a flag, and decide after the "
            "loop.",
            "The queen of hearts is a heart and also a queen. So use two separate `if` lines.",
        ],
        explanation=(
            "The loop collects two facts about the hand. The decision comes after it, and is made "
            "only once."
        ),
    ),
]
