"""The activities of 10_playing_old_maid.ipynb."""

from cardlab.checking.faults import Mistake
from cardlab.practice.activities import Example, Kind, Predict, Write
from cardlab.practice.lessons.setups import OLD_MAID
from cardlab.practice.snippets import function_in

_THREE = ["9♣", "J♢", "4♡"]

ACTIVITIES = [
    Predict(
        name="discard-the-pair",
        question="Human has just been given a second nine. What does this print?",
        setup=OLD_MAID,
        code="""
            human = ["4♠", "9♡", "K♢", "9♣"]
            remove_pairs(human)
            print(len(human))
        """,
        wrong={
            "2": (
                "That is the length of the list that `remove_pairs` returns. But does any line "
                "keep that list?"
            ),
            "3": (
                "A pair leaves two at a time. And does `remove_pairs` change the list that it is "
                "given?"
            ),
        },
        hints=["Does `remove_pairs` work in place, or does it return a new list?"],
        explanation=(
            "`remove_pairs` returns a new list, and this code does not keep it. To keep it, write "
            "`human = remove_pairs(human)`."
        ),
    ),
    Write(
        name="take-card",
        question="Write `take_card`, which takes the chosen card out of `hand`, and returns it.",
        start='''
            def take_card(hand, choice):
                """Take a card out of hand, and return it. 1 is the first."""
                # Your code here
        ''',
        model="""
            def take_card(hand, choice):
                return hand.pop(choice - 1)
        """,
        cases=[Example(_THREE, 1), Example(_THREE, 2), Example(_THREE, 3), Example(["J♢"], 1)],
        wrong=[
            Mistake(
                "the choice is used as a position.",
                "Human counts from 1, and Python from 0. At which position is card number 1?",
                [
                    function_in("""
                def take_card(hand, choice):
                    return hand.pop(choice)
                """)
                ],
            )
        ],
        hints=[
            "`pop` takes out the item at a position, and gives it to you.",
            "Choice 1 is position 0, and choice 2 is position 1. What is the position for any "
            "`choice`?",
        ],
        explanation=(
            "The position is one less than the choice, and `pop` takes the card out and returns it."
        ),
    ),
    Write(
        name="finish-take-turns",
        kind=Kind.COMPLETE,
        question=(
            "Fill in the two conditions, so that the game stops at the right time and names the "
            "winner."
        ),
        setup=OLD_MAID,
        start='''
            def take_turns(human, dealer):
                """Play to the end. Return "Human" or "Robot", the winner."""
                humans_turn = True
                while ...:
                    if humans_turn:
                        card = dealer.pop(0)
                        human = remove_pairs(human + [card])
                    else:
                        card = human.pop(0)
                        dealer = remove_pairs(dealer + [card])
                    humans_turn = not humans_turn
                if ...:
                    return "Human"
                return "Robot"
        ''',
        model="""
            def take_turns(human, dealer):
                humans_turn = True
                while len(human) > 0 and len(dealer) > 0:
                    if humans_turn:
                        card = dealer.pop(0)
                        human = remove_pairs(human + [card])
                    else:
                        card = human.pop(0)
                        dealer = remove_pairs(dealer + [card])
                    humans_turn = not humans_turn
                if len(human) == 0:
                    return "Human"
                return "Robot"
        """,
        cases=[
            Example(["4♠"], ["4♡", "J♢"]),
            Example(["J♢", "4♠"], ["4♡"]),
            Example(["4♠", "9♡"], _THREE),
            Example([], ["J♢"]),
            Example(["J♢"], []),
        ],
        hints=[
            "The `while` needs the condition for another turn. What must be true of each hand?",
            "After the loop, one hand is empty. Whose hand is it when Human has won?",
        ],
        explanation=(
            "The loop looks at both hands before every turn, the first turn too. After it, the "
            "empty hand shows who won."
        ),
    ),
    Write(
        name="fix-add-card",
        kind=Kind.MEND,
        question="Fix `add_card`, so that it returns the hand after the new card and the discard.",
        setup=OLD_MAID,
        start='''
            def add_card(hand, card):
                """Return a new hand: hand and card, without any pair."""
                bigger = hand + card
                remove_pairs(bigger)
                return bigger
        ''',
        model="""
            def add_card(hand, card):
                bigger = hand + [card]
                return remove_pairs(bigger)
        """,
        cases=[Example(["4♠", "9♡"], "9♣"), Example(["4♠"], "4♡"), Example([], "J♢")],
        hints=[
            "`+` can join a list only to another list. What type of value is `card`?",
            "When the error is gone, the pair is still there. What happens to the list that "
            "`remove_pairs` returns?",
        ],
        explanation=(
            "The first bug was hiding the second. Fix one bug, run the code again, and read the "
            "new report."
        ),
    ),
    Write(
        name="knock-out",
        question="Write `knock_out` from its four rules.",
        start='''
            def knock_out(human, dealer):
                """Play to the end. Return "Human" or "Robot", the winner."""
                # Your code here
        ''',
        model="""
            def knock_out(human, dealer):
                humans_turn = True
                while len(human) > 0 and len(dealer) > 0:
                    if humans_turn:
                        card = dealer.pop(0)
                    else:
                        card = human.pop(0)
                    if card != 1:
                        humans_turn = not humans_turn
                if len(dealer) == 0:
                    return "Human"
                return "Robot"
        """,
        cases=[
            Example([5], [8]),
            Example([5], [8, 3]),
            Example([5], [1, 3]),
            Example([5, 7], [8, 3]),
            Example([1, 7], [8, 3]),
            Example([5, 7, 2], [8, 1, 1, 4, 9]),
            Example([], [8]),
            Example([5], []),
        ],
        hints=[
            "Write one turn first: take the first card out of the other hand, and keep it in a "
            "variable.",
            "Use a flag for whose turn it is. Change the flag only if the card is not 1.",
            "Look at both hands before every turn. In this game, the empty hand loses.",
        ],
        explanation=(
            "Most games with turns have this shape: a flag, a loop that looks at both hands, and a "
            "decision after the loop."
        ),
    ),
]
