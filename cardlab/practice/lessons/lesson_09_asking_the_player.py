"""The activities of lesson 09."""

from cardlab.practice.activities import Example, Kind, Predict, Write, WrongVersion

ACTIVITIES = [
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
            "6": "That would need two numbers. `input` gives text, even when the text is digits.",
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
            "An `if` gives one second chance, and never looks at the second answer. So 8 is "
            "returned, though there are only 5 cards."
        ),
    ),
    Write(
        name="mend-the-wait",
        kind=Kind.MEND,
        question='Mend `wait_for_go`, so that it keeps asking until Human types "go".',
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
        wrong=[
            WrongVersion(
                "it asks again, but does not keep the new answer.",
                "The loop's condition looks at `answer`. Which line gives `answer` a new value?",
                """
                def wait_for_go():
                    answer = input("Type go to start: ")
                    while answer != "go":
                        input("Type go to start: ")
                """,
            ),
            WrongVersion(
                "it gives only one second chance.",
                "Human may get it wrong many times. Which repeats: `if`, or `while`?",
                """
                def wait_for_go():
                    answer = input("Type go to start: ")
                    if answer != "go":
                        answer = input("Type go to start: ")
                """,
            ),
        ],
        hints=[
            "A `while` ends only when its condition turns false. Can anything inside this loop "
            "change `answer`?",
            "Add one line inside the loop, indented like the `print`.",
        ],
        explanation=(
            "Something inside a `while` must change what its condition looks at. Here that is "
            "asking again, and keeping the answer."
        ),
    ),
    Predict(
        name="try-and-except",
        question="Which letters does this print?",
        code="""
            try:
                print("A")
                number = int("2.5")
                print("B")
            except ValueError:
                print("C")
            print("D")
        """,
        choices=["A, B, D", "A, C", "A, C, D", "A, C, B, D", "C, D"],
        in_words="A, C, D",
        wrong={
            "A, B, D": '"2.5" is not a whole number, so `int` fails on it.',
            "A, C": "`except` deals with the error, and then the program carries on below.",
            "A, C, B, D": "Python does not go back into the `try`. The rest of it is skipped.",
            "C, D": (
                "The lines under `try` run as usual until one fails. What is printed stays printed."
            ),
        },
        hints=["`int` accepts only a whole number. Where does Python jump to when a line fails?"],
        explanation=(
            "A is printed, and then `int` fails. Python skips B, runs the `except`, and carries "
            "on with D."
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
        ],
        wrong=[
            WrongVersion(
                "anything but yes is taken for no.",
                "There are three kinds of answer. What should happen after one that is neither "
                "yes nor no?",
                """
                def ask_yes_no():
                    return input("Play again? ") == "yes"
                """,
            ),
            WrongVersion(
                "it returns the text that was typed.",
                'The caller wants `True` or `False`. Which of them goes with "yes"?',
                """
                def ask_yes_no():
                    while True:
                        answer = input("Play again? ")
                        if answer == "yes" or answer == "no":
                            return answer
                """,
            ),
            WrongVersion(
                "no answer ever ends the loop.",
                'Is your condition `answer != "yes" or answer != "no"`? Every answer differs from '
                "at least one of them. When should it ask again?",
                """
                def ask_yes_no():
                    answer = input("Play again? ")
                    while answer != "yes" or answer != "no":
                        answer = input("Play again? ")
                """,
            ),
            WrongVersion(
                "each test asks a question of its own.",
                "Every `input` asks again. Where could you keep one answer, to test it twice?",
                """
                def ask_yes_no():
                    while True:
                        if input("Play again? ") == "yes":
                            return True
                        if input("Play again? ") == "no":
                            return False
                """,
            ),
            WrongVersion(
                "it asks only before the loop.",
                "After a bad answer, which line inside the loop gets a new one?",
                """
                def ask_yes_no():
                    answer = input("Play again? ")
                    while True:
                        if answer == "yes":
                            return True
                        if answer == "no":
                            return False
                """,
            ),
        ],
        hints=[
            "Start with `while True:`, and ask inside that loop. No `int` or `try` is needed, as "
            "the answer is text.",
            'If the answer equals "yes", return `True`. Then do the same for "no". Any other '
            "answer just goes round again.",
        ],
        explanation=(
            "Only a good answer leads out of the loop. You can check any kind of answer with this "
            "plan."
        ),
    ),
]
