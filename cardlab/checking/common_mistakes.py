"""The mistakes that functions of any game can make."""

from cardlab.checking.exercise import Mistake
from cardlab.checking.faults import Sign

PRINT_FOR_RETURN = Mistake(
    "print instead of return.",
    "Printing shows a value to a person. How does the code that called you get hold of it?",
    sign=Sign.PRINT_FOR_RETURN,
)
NO_RETURN = Mistake(
    "the function can end without returning its answer.",
    "Follow this example through your code. Which return does it reach, and with what?",
    sign=Sign.NO_RETURN,
    always=False,
)
PRINT_LEFT_IN = Mistake(
    "a print is left in.",
    "Was it there to help you debug? The handout forbids print inside these functions.",
    sign=Sign.PRINTS,
)
ASKS = Mistake(
    "it asks the user.",
    "The handout forbids input here. Can the function work it out from what it is given?",
    sign=Sign.ASKS,
    always=False,
)
RETURN_IN_LOOP = Mistake(
    "return is inside the loop.",
    "return ends the function at once. How many times does your loop go round? "
    "Look at how far the return is indented.",
    sign=Sign.RETURN_IN_LOOP,
    always=False,
)
REMOVES_WHILE_LOOPING = Mistake(
    "it removes cards from the list that it is looping over.",
    "When a card is removed, the others move up one place. Which card does the loop look at next?",
    sign=Sign.REMOVES_WHILE_LOOPING,
    always=False,
)
CHANGES_ARGUMENT = Mistake(
    "the caller's list is changed.",
    "Your parameter is the caller's own list, not a copy. Which line changes it, "
    "and could that line work on something of your own?",
    sign=Sign.CHANGES_ARGUMENT,
)
REMEMBERS = Mistake(
    "something is kept from one call to the next.",
    "Does a variable that you change get its first value outside the function? "
    "What is in it when the second call begins?",
    sign=Sign.REMEMBERS,
    always=False,
)
HELPER_UNUSED = Mistake(
    "a helper's work is done again here.",
    "You have already written a function for that job. Where could you call it?",
    sign=Sign.HELPER_UNUSED,
    always=False,
)
SWAPPED_PARAMETERS = Mistake(
    "the parameters are in the other order.",
    "Arguments go to parameters by position, whatever their names. Which should come first?",
)
