"""The activities of 05b_writing_play.ipynb."""

from cardlab import twenty_one
from cardlab.checking.faults import Mistake
from cardlab.practice.activities import Block, Break, Notation, Order, Predict, Write
from cardlab.practice.lessons.setups import TWENTY_ONE, cards, too_short
from cardlab.practice.snippets import function_in
from cardlab.twenty_one import Card


def _why_the_order_is_harmless(deck: list[Card]) -> str:
    if twenty_one.score_hand(deck[0:4:2]) >= 15:
        return "The first and third cards give the player 15 or more, so the player never draws."
    return (
        "The draft is different from the rules only when the player is still under 15 after a "
        "third card. Give the player smaller cards."
    )


ACTIVITIES = [
    Predict(
        name="count-the-passes",
        question="What does this print?",
        code="""
            red = 0
            blue = 2
            while red < 4 or blue < 3:
                red = red + 1
                blue = blue + 1
            print(red)
        """,
        wrong={
            "1": (
                "That is the result with `and`. With `or`, one true side is enough for another "
                "pass."
            ),
            "3": "When `red` is 3, `red < 4` is still true. So there is one more pass.",
        },
        hints=["Before each pass, write down both values. Is at least one side of the `or` true?"],
        explanation=(
            "`blue < 3` is false after one pass. But with `or`, the loop stops only when both "
            "sides are false."
        ),
    ),
    Break(
        name="break-the-order",
        question=(
            "Here is draft 2. Find a deck on which it does not follow the rules. Type the top "
            "card first."
        ),
        setup=TWENTY_ONE + "\n    by_the_rules = play",
        draft="""
            def play(shuffled_deck):
                player_hand = []
                dealer_hand = []
                deal_card(shuffled_deck, player_hand)
                deal_card(shuffled_deck, dealer_hand)
                deal_card(shuffled_deck, player_hand)
                deal_card(shuffled_deck, dealer_hand)

                while score_hand(player_hand) < 15:
                    deal_card(shuffled_deck, player_hand)
                    if score_hand(player_hand) > 21:
                        return ["dealer", dealer_hand, player_hand]

                deal_card(shuffled_deck, dealer_hand)
                if score_hand(dealer_hand) > 21:
                    return ["player", player_hand, dealer_hand]

                if score_hand(player_hand) > score_hand(dealer_hand):
                    return ["player", player_hand, dealer_hand]
                return ["dealer", dealer_hand, player_hand]
        """,
        model="""
            def play(shuffled_deck):
                return by_the_rules(shuffled_deck)
        """,
        notation=Notation.TWENTY_ONE_CARDS,
        breaks="2 5 3 5 4 6 K",
        survives=["7 6 8 5 A", "10 5 4 5 3 9"],
        refuse=too_short,
        why_not=_why_the_order_is_harmless,
        hints=[
            "In your chart, what comes after the player's third card? What comes after it in the "
            "draft?",
            "The player gets the first, third and fifth cards. Make them add up to less than 15, "
            "and use about eight cards.",
        ],
        explanation=(
            "The draft lets the player finish before the dealer draws. By the rules the sixth "
            "card is the dealer's, and the draft gives it to the player."
        ),
    ),
    Order(
        name="build-play",
        question="Build `play` from its parts, following your chart. Two blocks are not needed.",
        setup=TWENTY_ONE,
        header="def play(deck):",
        blocks=[
            Block(
                "Rule 1: deal four cards",
                """
                player = []
                dealer = []
                deal_card(deck, player)
                deal_card(deck, dealer)
                deal_card(deck, player)
                deal_card(deck, dealer)
                """,
            ),
            Block(
                "Rule 6: while either needs a card",
                "while score_hand(player) < 15 or len(dealer) < 3:",
            ),
            Block(
                "Rules 2 and 3: one card for the player",
                """
                if score_hand(player) < 15:
                    deal_card(deck, player)
                    if score_hand(player) > 21:
                        return ["dealer", dealer, player]
                """,
                depth=1,
            ),
            Block(
                "Rules 4 and 5: one card for the dealer",
                """
                if len(dealer) < 3:
                    deal_card(deck, dealer)
                    if score_hand(dealer) > 21:
                        return ["player", player, dealer]
                """,
                depth=1,
            ),
            Block(
                "Rule 7: compare the scores",
                """
                if score_hand(player) > score_hand(dealer):
                    return ["player", player, dealer]
                return ["dealer", dealer, player]
                """,
            ),
        ],
        distractors=[
            Block(
                "Rule 6: while both need a card",
                "while score_hand(player) < 15 and len(dealer) < 3:",
                why_not=(
                    "With `and`, the drawing stops as soon as one of them has enough. Rule 6 says "
                    "“or”."
                ),
            ),
            Block(
                "Rules 2 and 3: cards for the player",
                """
                while score_hand(player) < 15:
                    deal_card(deck, player)
                    if score_hand(player) > 21:
                        return ["dealer", dealer, player]
                """,
                why_not=(
                    "This second `while` lets the player draw again before the dealer has had a "
                    "turn."
                ),
            ),
        ],
        cases=[
            cards(deck)
            for deck in (
                "7 6 8 5 A",
                "A 8 8 K K",
                "A 8 8 Q 2",
                "10 5 4 5 9 2",
                "3 J Q 9 7 A",
                "2 10 3 10 4 K A",
                "2 5 3 5 4 6 K",
                "2 5 3 5 9 6 K",
                "2 5 2 5 3 6 4 7",
            )
        ],
        wrong=[
            Mistake(
                "the game ends before rule 6 can go back.",
                "Rule 7 always returns, and `return` ends the function at once. Should that block "
                "be inside the loop, or after it?",
                [
                    function_in(
                        """
                def play(deck):
                    player = []
                    dealer = []
                    for hand in [player, dealer, player, dealer]:
                        deal_card(deck, hand)
                    if score_hand(player) < 15:
                        deal_card(deck, player)
                        if score_hand(player) > 21:
                            return ["dealer", dealer, player]
                    deal_card(deck, dealer)
                    if score_hand(dealer) > 21 or score_hand(player) > score_hand(dealer):
                        return ["player", player, dealer]
                    return ["dealer", dealer, player]
                """,
                        TWENTY_ONE,
                    )
                ],
            )
        ],
        hints=[
            "Rule 1 happens once at the start, and rule 7 once at the end. Which rules can happen "
            "again?",
            "A `while` goes above the blocks that it repeats, and they are indented under it.",
        ],
        explanation=(
            "One loop holds a turn for the player and a turn for the dealer. Rule 7 is outside it, "
            "so it runs only when nobody needs a card."
        ),
    ),
    Write(
        name="race-to",
        question="Write `race_to` from its five rules.",
        setup=TWENTY_ONE,
        start='''
            def race_to(deck, target):
                """Play one race. Return [winner, winner_hand]."""
                # Your code here
        ''',
        model="""
            def race_to(deck, target):
                player = []
                dealer = []
                while True:
                    deal_card(deck, player)
                    if score_hand(player) >= target:
                        return ["player", player]
                    deal_card(deck, dealer)
                    if score_hand(dealer) >= target:
                        return ["dealer", dealer]
        """,
        cases=[
            cards("K 9 2", n=8),
            cards("3 9 2", n=8),
            cards("8 9 2", n=8),
            cards("3 8 2", n=8),
            cards("5 6 7 8 2", n=12),
            cards("2 4 3 5 4 6 9", n=15),
        ],
        hints=[
            "Make two empty hands first. Rules 1 to 4 go inside one loop.",
            "Rule 5 always goes back, so `while True:` fits. Each `return` ends the loop and the "
            "function.",
        ],
        explanation=(
            "It has the shape of `play`: one loop, with a turn for each side, and a `return` "
            "wherever the game can end."
        ),
    ),
]
