"""What exercises share. Each mistake here takes wrong solutions that make it."""

import random

from cardlab.checking.exercise import Mistake
from cardlab.old_maid import make_deck


def print_for_return(*wrong: str) -> Mistake:
    return Mistake(
        "print instead of return.",
        "Printing shows a value to a person. How does the code that called you get hold of it?",
        wrong,
        "print for return",
        always=True,
    )


def no_return(*wrong: str) -> Mistake:
    return Mistake(
        "the function can end without returning its answer.",
        "Follow this example through your code. Which return does it reach?",
        wrong,
        "no return",
    )


def print_left_in(*wrong: str) -> Mistake:
    return Mistake(
        "a print is left in.",
        "Was it there to help you debug? The handout forbids print inside these functions.",
        wrong,
        "prints",
    )


def return_in_loop(*wrong: str) -> Mistake:
    return Mistake(
        "return is inside the loop.",
        "return ends the function at once. How many times does your loop go round? "
        "Look at how far the return is indented.",
        wrong,
        "return in loop",
    )


def changes_argument(*wrong: str) -> Mistake:
    return Mistake(
        "the caller's list is changed.",
        "Your parameter is the caller's own list, not a copy. Which line changes it, "
        "and could that line work on something of your own?",
        wrong,
        "changes",
    )


def remembers(*wrong: str) -> Mistake:
    return Mistake(
        "something is kept from one call to the next.",
        "Does a variable that you change get its first value outside the function? "
        "What is in it when the second call begins?",
        wrong,
        "remembers",
    )


def mixed_deck(seed: int) -> list[str]:
    """Return Old Maid's deck in the order that a seed gives."""
    return random.Random(seed).sample(make_deck(), 51)
