"""The activities of lesson 10."""

from cardlab.practice.activities import Block, Example, Order, Predict, Write, WrongVersion

# The real remove_pairs shuffles, and then two right answers could not be compared.
_REMOVE_PAIRS = """
    from cardlab import old_maid

    def remove_pairs(l):
        return sorted(old_maid.remove_pairs(l))
"""
_THREE = ["9♣", "J♢", "4♡"]

ACTIVITIES = [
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
            WrongVersion(
                "the choice is used as a position.",
                "Human counts from 1, and Python from 0. At which position is card number 1?",
                """
                def take_card(hand, choice):
                    return hand.pop(choice)
                """,
            ),
            WrongVersion(
                "the card stays in the hand.",
                "Square brackets only read a card. What takes it out as well?",
                """
                def take_card(hand, choice):
                    return hand[choice - 1]
                """,
            ),
            WrongVersion(
                "the card is taken out, but not returned.",
                "`pop` gives you the card, and `remove` does not. Do you return that card?",
                """
                def take_card(hand, choice):
                    hand.pop(choice - 1)
                """,
            ),
            WrongVersion(
                "it returns the hand, and not the card.",
                "`pop` gives you the card that it takes out. Where could you keep it?",
                """
                def take_card(hand, choice):
                    hand.pop(choice - 1)
                    return hand
                """,
            ),
            WrongVersion(
                "it looks for the number in the hand.",
                "`remove` wants the card itself. What takes a card out by its position?",
                """
                def take_card(hand, choice):
                    return hand.remove(choice - 1)
                """,
            ),
        ],
        hints=[
            "`pop` takes out the item at a position, and gives it to you.",
            "Choice 1 is position 0, and choice 2 is position 1. What is the position for any "
            "`choice`?",
        ],
        explanation=(
            "The position is one less than the choice, and `pop` both takes the card out and "
            "gives it to you."
        ),
    ),
    Predict(
        name="discard-the-pair",
        question="Human has just been given a second nine. What does this print?",
        setup=_REMOVE_PAIRS,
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
            "`remove_pairs` returns a new list, and this code throws it away. To keep it, write "
            "`human = remove_pairs(human)`."
        ),
    ),
    Order(
        name="build-robots-turn",
        question=(
            "Build Robot's turn. `position` has been picked at random, and counts from 0. Return "
            "Robot's new hand. Two blocks do not belong."
        ),
        setup=_REMOVE_PAIRS,
        header="def robots_turn(human, dealer, position):",
        blocks=[
            Block("Take the card at position", "card = human.pop(position)"),
            Block("Add it to Robot's cards", "hand = dealer + [card]"),
            Block("Discard any pair", "dealer = remove_pairs(hand)"),
            Block("Give back Robot's hand", "return dealer"),
        ],
        distractors=[
            Block(
                "Take the card at position - 1",
                "card = human.pop(position - 1)",
                why_not="Only Human counts from 1. `position` counts from 0 already.",
            ),
            Block(
                "Add it to Human's cards",
                "hand = human + [card]",
                why_not="On Robot's turn, the card goes to Robot, whose hand is `dealer`.",
            ),
        ],
        cases=[
            Example(["4♠", "9♡"], _THREE, 0),
            Example(["4♠", "9♡"], _THREE, 1),
            Example(["4♠", "J♠", "9♡"], ["9♣", "4♡"], 1),
        ],
        hints=[
            "It has the same three parts as Human's turn, in the same order, with the hands "
            "swapped."
        ],
        explanation="It is Human's turn in a mirror: the card leaves `human` and joins `dealer`.",
    ),
    Write(
        name="game-over",
        question="Write `game_over`, which returns `True` if the game has ended, or else `False`.",
        start='''
            def game_over(human, dealer):
                """Return True if somebody has won, or else False."""
                # Your code here
        ''',
        model="""
            def game_over(human, dealer):
                return len(human) == 0 or len(dealer) == 0
        """,
        cases=[
            Example([], ["J♢"]),
            Example(["J♢"], []),
            Example(["4♠"], ["J♢", "4♡"]),
            Example(["J♢", "4♡"], ["4♠"]),
            Example(["4♠", "9♡"], _THREE),
        ],
        wrong=[
            WrongVersion(
                "the game is never over.",
                "Do you wait for both hands to be empty? The loser always keeps the odd jack. Or "
                "do you compare a hand with 0, when you mean its length?",
                """
                def game_over(human, dealer):
                    return len(human) == 0 and len(dealer) == 0
                """,
            ),
            WrongVersion(
                "only Human's hand is looked at.",
                "Can Robot win too?",
                """
                def game_over(human, dealer):
                    return len(human) == 0
                """,
            ),
            WrongVersion(
                "it says whether the game goes on.",
                "That is the loop's condition. This function asks the opposite question: is it "
                "over?",
                """
                def game_over(human, dealer):
                    return len(human) > 0 and len(dealer) > 0
                """,
            ),
            WrongVersion(
                "a game that is not over gets no answer.",
                "What should be returned while both still have cards?",
                """
                def game_over(human, dealer):
                    if len(human) == 0 or len(dealer) == 0:
                        return True
                """,
            ),
        ],
        hints=[
            "A hand is empty when its length is 0.",
            "One empty hand is enough, whichever it is. Does that call for `and`, or for `or`?",
        ],
        explanation=(
            "The game goes on while both have cards, so it is over when either has none. If you "
            "copy this function into your workbook, your `play` can say "
            "`while not game_over(human, dealer):`."
        ),
    ),
]
