"""The activities of 09_asking_the_player.ipynb."""

from cardlab.checking.faults import Mistake
from cardlab.practice.activities import Example, Kind, Predict, Write
from cardlab.practice.lessons.setups import as_in_the_workbook
from cardlab.practice.snippets import function_in

ACTIVITIES = [
    Predict(
        name="how-many-stay",
        question="A right `remove_pairs` is used here. How many cards stay?",
        setup="from cardlab.old_maid import remove_pairs",
        code="""
            hand = ["8♠", "3♡", "8♢", "Q♣", "3♠", "8♣", "6♡", "A♠"]
            print(len(remove_pairs(hand)))
        """,
        wrong={
            "2": "That is how many pairs go. How many cards are left after that?",
            "3": "Cards leave two at a time. Of the three eights, one has no partner left.",
            "6": "Three cards of one value include a pair, and that pair goes.",
            "5": "That keeps one card of every value. But both cards of a pair go.",
        },
        hints=["Count the cards of each value. Then remove them, two at a time."],
        explanation=(
            "Both threes go, and two of the eights go. One eight, the queen, the 6 and the ace "
            "stay."
        ),
    ),
    Predict(
        name="text-or-number",
        question="What does the last line print?",
        code="""
            first = input()
            second = input()
            print(first + second)
        """,
        typed=["4", "2"],
        choices=["6", "42", "4 2", "An error"],
        in_words="42",
        wrong={
            "6": ("That would need two numbers. `input` gives text, even when the text is digits."),
            "4 2": "`+` puts nothing between the pieces that it joins.",
            "An error": "Both are text, and `+` can join two pieces of text.",
        },
        hints=['What is `"Ro" + "bot"`?'],
        explanation='`first` is the text "4" and `second` is the text "2". With text, `+` joins.',
    ),
    Predict(
        name="one-second-chance",
        question=("Here is draft 2, with three answers ready for it. Which number is returned?"),
        code="""
            def get_valid_input(n):
                choice = int(input("Which card? "))
                if choice < 1 or choice > n:
                    choice = int(input("Try again: "))
                return choice

            print("Returned", get_valid_input(5))
        """,
        typed=["0", "8", "3"],
        choices=["0", "8", "3", "None"],
        in_words="8",
        wrong={
            "0": "0 is less than 1, so the `if` asks again, and `choice` gets a new value.",
            "3": "That is what should happen. But count how many times this code can ask.",
            "None": "`return choice` is not inside the `if`, so it always runs.",
        },
        hints=["Follow it line by line. Does anything test the second answer?"],
        explanation=(
            "An `if` asks again only once, and never tests the second answer. So 8 is returned, "
            "though there are only 5 cards."
        ),
    ),
    Write(
        name="finish-get-valid-input",
        kind=Kind.COMPLETE,
        question="Write the missing lines, so that the function asks until the choice is valid.",
        start='''
            def get_valid_input(n):
                """Ask until given a whole number from 1 to n. Return it."""
                choice = int(input("Which card? "))
                # As long as the choice is not valid, ask again
                ...
                return choice
        ''',
        model="""
            def get_valid_input(n):
                choice = int(input("Which card? "))
                while choice < 1 or choice > n:
                    choice = int(input("Try again: "))
                return choice
        """,
        judge=as_in_the_workbook("old-maid", "get_valid_input"),
        hints=[
            "The gap needs two lines. Which kind of loop repeats while a condition is true?",
            "Inside the loop, ask again, make a number of the answer, and assign it to `choice`.",
        ],
        explanation="The loop tests every answer, so only a valid choice reaches the `return`.",
    ),
    Write(
        name="mend-the-wait",
        kind=Kind.MEND,
        question='Fix `wait_for_go`, so that it keeps asking until Human types "go".',
        start='''
            def wait_for_go():
                """Ask until Human types go. Return nothing."""
                answer = input("Type go to start: ")
                while answer != "go":
                    print("That was not go.")
        ''',
        model="""
            def wait_for_go():
                answer = input("Type go to start: ")
                while answer != "go":
                    print("That was not go.")
                    answer = input("Type go to start: ")
        """,
        any_wording=True,
        cases=[
            Example(typed=["go"]),
            Example(typed=["no", "go"]),
            Example(typed=["no", "", "stop", "go"]),
        ],
        hints=[
            "A `while` ends only when its condition becomes false. Can anything inside this loop "
            "change `answer`?",
            "Add one line inside the loop, indented like the `print`.",
        ],
        explanation=(
            "Something inside a `while` must change what its condition looks at. Here that is "
            "asking again, and keeping the answer."
        ),
    ),
    Write(
        name="ask-yes-no",
        question=(
            'Write `ask_yes_no`. It returns `True` for "yes" and `False` for "no", and asks again '
            "after anything else."
        ),
        start='''
            def ask_yes_no():
                """Ask until Human types yes or no. Return True or False."""
                # Your code here
        ''',
        model="""
            def ask_yes_no():
                while True:
                    answer = input("Play again? ")
                    if answer == "yes":
                        return True
                    if answer == "no":
                        return False
        """,
        any_wording=True,
        cases=[
            Example(typed=["yes"]),
            Example(typed=["no"]),
            Example(typed=["maybe", "yes"]),
            Example(typed=["maybe", "no"]),
            Example(typed=["what", "", "7", "yes"]),
            Example(typed=["yesterday", "nothing", "no"]),
        ],
        wrong=[
            Mistake(
                "no answer ever ends the loop.",
                'Is your condition `answer != "yes" or answer != "no"`? Every answer differs from '
                "at least one of them. When should it ask again?",
                [
                    function_in("""
                def ask_yes_no():
                    answer = input("Play again? ")
                    while answer != "yes" or answer != "no":
                        answer = input("Play again? ")
                """)
                ],
            ),
            Mistake(
                "each `if` asks its own question.",
                "Every `input` asks again. Where could you keep one answer, to test it twice?",
                [
                    function_in("""
                def ask_yes_no():
                    while True:
                        if input("Play again? ") == "yes":
                            return True
                        if input("Play again? ") == "no":
                            return False
                """)
                ],
            ),
        ],
        hints=[
            "Start with `while True:`, and ask inside that loop. You do not need `int`, because "
            "the answer is text.",
            'If the answer equals "yes", return `True`. Then do the same for "no". Any other '
            "answer starts the next pass.",
        ],
        explanation=(
            "Only a good answer leads out of the loop. You can check any kind of answer with this "
            "plan."
        ),
    ),
]
