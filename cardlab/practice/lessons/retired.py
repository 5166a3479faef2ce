"""Activities that no lesson shows now. Learners' older copies of the lessons still call them."""

from cardlab import twenty_one
from cardlab.checking.faults import Mistake
from cardlab.practice.activities import (
    Block,
    Break,
    Example,
    Kind,
    Notation,
    Order,
    Predict,
    Write,
)
from cardlab.practice.lessons.setups import OLD_MAID, TWENTY_ONE, cards, too_short
from cardlab.practice.snippets import function_in
from cardlab.twenty_one import Card, score_hand

_THREE = ["9♣", "J♢", "4♡"]
_SEVEN = ["2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠"]
_TEN, _TWO, _EIGHT = ["spades", 10], ["hearts", 2], ["clubs", 8]


def _why_the_edge_is_missed(deck: list[Card]) -> str:
    winner, first, second = twenty_one.play(list(deck))
    player, dealer = (first, second) if winner == "player" else (second, first)
    return (
        f"The player ends on {score_hand(player)} and the dealer on {score_hand(dealer)}. Read "
        "each `<` and `>` in the code beside its rule. Which score would it treat wrongly?"
    )


ACTIVITIES = [
    Predict(
        name="estimate-the-ties",
        question=(
            "Out of every 100 games, about how many end in a tie? You are right if your estimate "
            "is wrong by 2 or less."
        ),
        setup="from cardlab import odds",
        code="""
            exact = odds.twenty_one()
            print(round(100 * exact.tie))
        """,
        within=2,
        wrong={
            "1": (
                "Most hands end on one of only a few scores, so equal scores are not as rare as "
                "that."
            ),
            "14": (
                "That would be about right if nobody ever went bust. But a bust game cannot be a "
                "tie."
            ),
            "50": (
                "For a tie, the dealer must get exactly the player's score, and many scores are "
                "possible."
            ),
        },
        hints=[
            "Start from the two numbers above. In about how many games out of 100 does nobody go "
            "bust?",
            "In those games, the dealer ends on one of about ten likely scores. Only one of them "
            "is a tie.",
        ],
        explanation=(
            "Nobody goes bust in about 54 games out of 100, and about one in nine of those is a "
            "tie."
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
            "A, C": "`except` deals with the error, and then the program continues below.",
            "A, C, B, D": "Python does not go back into the `try`. The rest of it is skipped.",
            "C, D": (
                "The lines under `try` run as usual until one fails. What is printed stays printed."
            ),
        },
        hints=["`int` accepts only a whole number. Where does Python jump to when a line fails?"],
        explanation=(
            "A is printed, and then `int` fails. Python skips B, runs the `except`, and continues "
            "with D."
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
        hints=[
            "There are two steps: take the first card out, and then add that card at the end.",
            "Use `pop` for the first step and `append` for the second. You need no `return`.",
        ],
        explanation=(
            "`pop` and `append` both work in place, so the caller's deck changes and there is "
            "nothing to return."
        ),
    ),
    Order(
        name="build-robots-turn",
        question=(
            "Build Robot's turn. `position` has been picked at random, and counts from 0. Return "
            "Robot's new hand. Two blocks are not needed."
        ),
        setup=OLD_MAID,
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
        explanation=(
            "It is like Human's turn, with the hands swapped: the card leaves `human` and joins "
            "`dealer`."
        ),
    ),
    Break(
        name="break-the-edge",
        question=(
            "One character is wrong in this `play`. Find a deck that shows it. Type the top card "
            "first."
        ),
        setup=TWENTY_ONE + "\n    by_the_rules = play",
        draft="""
            def play(deck):
                player = []
                dealer = []
                for hand in [player, dealer, player, dealer]:
                    deal_card(deck, hand)
                while score_hand(player) < 15 or len(dealer) < 3:
                    if score_hand(player) < 15:
                        deal_card(deck, player)
                        if score_hand(player) > 21:
                            return ["dealer", dealer, player]
                    if len(dealer) < 3:
                        deal_card(deck, dealer)
                        if score_hand(dealer) >= 21:
                            return ["player", player, dealer]
                if score_hand(player) > score_hand(dealer):
                    return ["player", player, dealer]
                return ["dealer", dealer, player]
        """,
        model="""
            def play(deck):
                return by_the_rules(deck)
        """,
        notation=Notation.TWENTY_ONE_CARDS,
        breaks="10 10 8 5 6",
        survives=["7 6 8 5 A", "10 10 8 5 7", "10 5 4 5 7 3"],
        refuse=too_short,
        why_not=_why_the_edge_is_missed,
        hints=[
            "Look at each `<`, `>` and `>=`. Does a hand go bust on 21, or only over 21?",
            "If the player does not draw, the dealer gets the second, fourth and fifth cards.",
        ],
        explanation=(
            "`>=` makes a dealer with exactly 21 go bust. Only a deck that gives exactly 21 can "
            "show it."
        ),
    ),
    Write(
        name="repair-the-suspect",
        kind=Kind.MEND,
        question="Fix `suspect_copy`, so that it follows all seven rules.",
        setup=TWENTY_ONE,
        start="""
            def suspect_copy(deck):
                player = []
                dealer = []
                for hand in [player, dealer, player, dealer]:
                    deal_card(deck, hand)
                if score_hand(player) < 15:
                    deal_card(deck, player)
                    if score_hand(player) > 21:
                        return ["dealer", dealer, player]
                deal_card(deck, dealer)
                if score_hand(dealer) > 21:
                    return ["player", player, dealer]
                if score_hand(player) > score_hand(dealer):
                    return ["player", player, dealer]
                return ["dealer", dealer, player]
        """,
        model="""
            def suspect_copy(deck):
                player = []
                dealer = []
                for hand in [player, dealer, player, dealer]:
                    deal_card(deck, hand)
                if score_hand(player) < 15:
                    deal_card(deck, player)
                    if score_hand(player) > 21:
                        return ["dealer", dealer, player]
                deal_card(deck, dealer)
                if score_hand(dealer) > 21:
                    return ["player", player, dealer]
                while score_hand(player) < 15:
                    deal_card(deck, player)
                    if score_hand(player) > 21:
                        return ["dealer", dealer, player]
                if score_hand(player) > score_hand(dealer):
                    return ["player", player, dealer]
                return ["dealer", dealer, player]
        """,
        cases=[
            cards(deck)
            for deck in (
                "7 6 8 5 A 9",
                "A 8 8 K K 9",
                "10 10 8 5 6 9",
                "10 5 4 5 9 2",
                "3 J Q 9 7 A 9",
                "2 5 3 5 4 6 K 9",
                "2 10 3 10 4 K A 9",
                "2 5 3 5 4 6 6 9",
                "2 5 3 5 9 6 K 9",
                "2 5 3 5 9 6 7 9",
                "2 5 2 5 3 6 4 7 9",
                "10 5 4 5 7 2",
                "10 5 4 5 8 2",
                "10 10 8 5 7",
                "2 5 3 5 6 6 K",
                "2 5 3 5 7 6 K",
            )
        ],
        hints=[
            "It is right as far as rule 5. Rule 6 is missing. By then the dealer has three cards, "
            "so who can still need one?",
            "Add a loop just before the scores are compared. While the player is under 15, do "
            "rules 2 and 3 again.",
        ],
        explanation=(
            "It now goes back for as long as the player needs a card. There is more than one "
            "right way to write a function, and good tests accept them all."
        ),
    ),
    Write(
        name="deal-to-three",
        kind=Kind.COMPLETE,
        question="Fill in the two conditions, so that three players are dealt to in turn.",
        start='''
            def deal_to_three(p):
                """Deal all of p in turn. Return (first, second, third)."""
                first = []
                second = []
                third = []
                for position in range(len(p)):
                    if ...:
                        first.append(p[position])
                    elif ...:
                        second.append(p[position])
                    else:
                        third.append(p[position])
                return (first, second, third)
        ''',
        model="""
            def deal_to_three(p):
                first = []
                second = []
                third = []
                for position in range(len(p)):
                    if position % 3 == 0:
                        first.append(p[position])
                    elif position % 3 == 1:
                        second.append(p[position])
                    else:
                        third.append(p[position])
                return (first, second, third)
        """,
        cases=[Example(_SEVEN[:size]) for size in (3, 4, 5, 7, 1, 0)],
        hints=[
            "The first player gets positions 0, 3 and 6. The second gets 1, 4 and 7.",
            "Divide each of those positions by 3. What remainder is left?",
        ],
        explanation="`position % 3` goes 0, 1, 2, 0, 1, 2, and so names the players in turn.",
    ),
    Write(
        name="display-values",
        question="Write `display_values`, which prints the cards' values on one line.",
        start='''
            def display_values(p):
                """Print the values of the cards on one line. Return nothing."""
                # Your code here
        ''',
        model="""
            def display_values(p):
                for card in p:
                    print(card[:-1], end=" ")
                print()
        """,
        cases=[Example(["7♠", "Q♡"]), Example(["7♠", "Q♡", "10♣"]), Example(["A♢"])],
        wrong=[
            Mistake(
                "the line starts with a space.",
                "Do you put a space before each value, or after it?",
                [
                    function_in("""
                def display_values(p):
                    print("", *[card[:-1] for card in p])
                """)
                ],
            )
        ],
        hints=[
            "Loop over the cards, and print each one's value: the card without its last character.",
            'Give that `print` an `end=" "`. After the loop, a `print()` with nothing in it ends '
            "the line.",
        ],
        explanation=(
            "The values share one line, and the line is ended, so whatever is printed next starts "
            "on a new line."
        ),
    ),
    Write(
        name="card-points",
        question=(
            "Write `card_points`. A jack, queen or king is worth 10. For now, an ace is worth 1."
        ),
        start='''
            def card_points(card):
                """Return the points of one card, counting an ace as 1."""
                # Your code here
        ''',
        model="""
            def card_points(card):
                if card[1] > 10:
                    return 10
                return card[1]
        """,
        cases=[Example(["spades", number]) for number in range(1, 14)],
        hints=[
            "The card's number is `card[1]`. The face cards are 11, 12 and 13.",
            "If the number is more than 10, return 10. What should be returned otherwise?",
        ],
        explanation="Only 11, 12 and 13 need changing, and one comparison finds all three.",
    ),
    Order(
        name="count-the-aces",
        question=(
            "Build `count_aces`, which returns how many aces a hand has. One block is not needed."
        ),
        header="def count_aces(hand):",
        blocks=[
            Block("Start the count", "aces = 0"),
            Block("Look at each card", "for card in hand:"),
            Block("Test its position 1", "if card[1] == 1:", depth=1),
            Block("Count one more", "aces = aces + 1", depth=2),
            Block("Give the answer", "return aces"),
        ],
        distractors=[
            Block(
                "Test its position 0",
                "if card[0] == 1:",
                why_not="`card[0]` is the suit, which is never 1.",
            )
        ],
        cases=[
            Example([["clubs", 1]]),
            Example([["clubs", 9]]),
            Example([["clubs", 1], ["hearts", 1]]),
            Example([["clubs", 9], ["clubs", 1], ["hearts", 1], ["hearts", 5]]),
            Example([]),
        ],
        hints=[
            "What must happen once before the loop, what for every card, and what once at the end?",
            "A block that belongs to a `for` or an `if` is indented one step further than that "
            "line.",
        ],
        explanation="The count starts before the loop, grows inside it, and is returned after it.",
    ),
    Write(
        name="is-pair",
        question=(
            "Write `is_pair`, which returns `True` if two cards have the same value, or else "
            "`False`."
        ),
        start='''
            def is_pair(first, second):
                """Return True if the two cards have the same value."""
                # Your code here
        ''',
        model="""
            def is_pair(first, second):
                return first[:-1] == second[:-1]
        """,
        cases=[
            Example("7♠", "7♡"),
            Example("7♠", "8♡"),
            Example("8♠", "7♠"),
            Example("10♣", "10♢"),
            Example("10♣", "A♣"),
            Example("K♡", "K♣"),
        ],
        hints=[
            "A card's value is all of it but the last character.",
            "Compare `first[:-1]` with the same slice of `second`.",
        ],
        explanation=(
            "Only the values count, and not the suits. A comparison is already `True` or `False`, "
            "so you can return it with no `if`: `return first[:-1] == second[:-1]`."
        ),
    ),
    Write(
        name="unpaired",
        kind=Kind.COMPLETE,
        question=(
            "Fill in the three gaps, so that `unpaired` returns the values that are left without "
            "a partner."
        ),
        start='''
            def unpaired(values):
                """Return the values that are left when the pairs are gone."""
                waiting = []
                for value in values:
                    if ...:
                        ...
                    else:
                        ...
                return waiting
        ''',
        model="""
            def unpaired(values):
                waiting = []
                for value in values:
                    if value in waiting:
                        waiting.remove(value)
                    else:
                        waiting.append(value)
                return waiting
        """,
        cases=[
            Example(values)
            for values in ([5], [5, 5], [5, 9], [5, 9, 5], [5, 5, 5], [5, 9, 5, 5, 2, 5], [])
        ],
        hints=[
            "The first gap asks whether `value` is in `waiting`.",
            "One of the other gaps uses `remove`, and one uses `append`. Both work on `waiting`.",
        ],
        explanation=(
            "Each value either cancels a partner or waits for one. The loop goes over `values` "
            "and changes only `waiting`, so nothing is skipped."
        ),
    ),
]
