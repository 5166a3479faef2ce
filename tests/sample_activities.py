"""One activity of each kind, so that the tests of the kinds do not depend on any lesson."""

from cardlab.checking.faults import Mistake
from cardlab.practice.activities import (
    Block,
    Break,
    Example,
    Kind,
    Notation,
    Order,
    Predict,
    Trace,
    Write,
    WrongCell,
)
from cardlab.practice.snippets import function_in

TYPED = Predict(
    name="sample-typed",
    question="What does this print?",
    code="hand = [4, 12]\nprint(hand[0] + hand[1])",
    wrong={"14": "Nothing makes a queen worth 10."},
    hints=["Look at `hand[1]`."],
    explanation="The numbers are added as they are.",
)
CHOSEN = Predict(
    name="sample-chosen",
    question="What does this show?",
    code="hand = ['2♠', '3♡']\nhand.pop()\nhand",
    choices=["['3♡']", "['2♠']", "['2♠', '3♡']"],
    wrong={"['3♡']": "That is `pop(0)`.", "['2♠', '3♡']": "`pop` changes the list."},
    explanation="With no position, the last goes.",
)
TRACE = Trace(
    name="sample-trace",
    question="Fill in the table.",
    code="""
        total = 0
        big = []
        for number in [7, 12, 3]:
            if number > 10:
                total = total + 10
                big.append(number)
            else:
                total = total + number
    """,
    given=["number"],
    variables=["total", "big"],
    wrong=[WrongCell(2, "total", "19", "Twelve takes the first branch.")],
    hints=["Start from the row above."],
    explanation="Each pass adds to what was there.",
)
ORDER = Order(
    name="sample-order",
    question="Build `mean`.",
    header="def mean(numbers):",
    blocks=[
        Block("Start the sum", "total = 0"),
        Block("Count them", "size = len(numbers)"),
        Block("Visit each", "for number in numbers:"),
        Block("Add it", "total = total + number", depth=1),
        Block("Divide", "return total / size"),
    ],
    distractors=[Block("Keep going", "while numbers:", why_not="Nothing empties `numbers`.")],
    cases=[Example([4]), Example([1, 3]), Example([1, 2, 6])],
    hints=["What happens only once?"],
    explanation="The sum is finished before it is divided.",
)
WRITE = Write(
    name="sample-write",
    question="Write `worth`.",
    start="def worth(number):\n    pass",
    model="def worth(number):\n    if number > 10:\n        return 10\n    return number",
    cases=[Example(number) for number in range(1, 14)],
    wrong=[
        Mistake("a king is 13.", "What is it worth?", [function_in("def worth(n):\n    return n")])
    ],
    hints=["Which numbers are too big?"],
    explanation="One comparison finds all three.",
)
MEND = Write(
    name="sample-mend",
    kind=Kind.MEND,
    question="Mend `ask`.",
    start="def ask():\n    return input('Yes or no? ')",
    model="""
        def ask():
            answer = input('Yes or no? ')
            while answer not in ['yes', 'no']:
                answer = input('Again: ')
            return answer
    """,
    cases=[Example(typed=["yes"]), Example(typed=["what", "", "no"])],
    any_wording=True,
    explanation="The loop asks again.",
)
BREAK = Break(
    name="sample-break",
    question="Find a hand that this gets wrong.",
    draft="def values(hand):\n    return [card[0] for card in hand]",
    model="def values(hand):\n    return [card[:-1] for card in hand]",
    notation=Notation.OLD_MAID_CARDS,
    breaks="10 7",
    survives=["2 K"],
    refuse=lambda hand: "Three cards are enough." if len(hand) > 3 else "",
    why_not=lambda hand: "Each value is one sign long.",
    hints=["Where does the suit start?"],
    explanation="Ten has two digits.",
)
