"""The activities of 04_playing_twenty_one.ipynb."""

from cardlab.checking.faults import Mistake
from cardlab.practice import wiring
from cardlab.practice.activities import Block, Kind, Order, Predict, Write
from cardlab.practice.lessons.setups import TWENTY_ONE, cards
from cardlab.practice.snippets import function_in

_DEALER_BUSTS = "The dealer gets it, and the player wins."
_PLAYER_TAKES = "The player gets it, and the dealer wins."
_PLAYER_WINS = "The player gets it, and the player wins."
_NOT_DEALT = "Nobody gets it, and the dealer wins."

ACTIVITIES = [
    Predict(
        name="score-by-hand",
        question="This hand is an ace, a king and another ace. What should its score be?",
        setup="from cardlab.twenty_one import score_hand",
        code="""
            hand = [["spades", 1], ["clubs", 13], ["hearts", 1]]
            print(score_hand(hand))
        """,
        wrong={
            "22": (
                "That counts one ace as 11. But an ace is 11 only if the whole hand stays at 21 "
                "or less."
            ),
            "32": (
                "That counts both aces as 11. An ace is 11 only if the whole hand stays at 21 or "
                "less."
            ),
            "21": "Every card counts. That is an ace and the king, without the other ace.",
            "15": "13 only says which card the king is. It is worth 10.",
            "25": "13 only says which card the king is. It is worth 10, and the aces must fit.",
        },
        hints=[
            "Try each way to count the aces: both 11, one 11, neither. Which totals are 21 or less?"
        ],
        explanation=(
            "With only one ace as 11, the hand would be 11 + 10 + 1 = 22. So both aces are 1, and "
            "the score is 12."
        ),
    ),
    Predict(
        name="who-gets-the-king",
        question=(
            "The deck is 2, 10, 3, 10, 4, king, ace. Follow the rules on paper. Who gets the "
            "king, and who wins?"
        ),
        setup=TWENTY_ONE,
        code="""
            result = play(spades([2, 10, 3, 10, 4, 13, 1]))
            print("The", result[0], "wins with", result[1])
            print("The loser has", result[2])
        """,
        choices=[_PLAYER_TAKES, _PLAYER_WINS, _DEALER_BUSTS, _NOT_DEALT],
        in_words=_DEALER_BUSTS,
        wrong={
            _PLAYER_TAKES: (
                "That lets the player draw twice before the dealer draws. After the player's 4, "
                "rule 3 is followed by rule 4, and not by rule 2."
            ),
            _PLAYER_WINS: (
                "The player does need another card after the 4. But only rule 6 goes back to rule "
                "2, and rule 4 comes before it."
            ),
            _NOT_DEALT: (
                "The dealer has 20 and would like to stop. But rule 4 counts cards, and not points."
            ),
        },
        hints=[
            "After rule 1 the player has 2 and 3, and the dealer has two tens. Take rules 2, 3, 4 "
            "and 5 in that order."
        ],
        explanation=(
            "The player gets the 4. Then rule 4 gives the king to the dealer, who has 30 and is "
            "bust. The two take turns: one card each, at most, before rule 6 goes back."
        ),
    ),
    wiring.PLAYER_TURN,
    Order(
        name="build-player-turn",
        question=(
            'Build rules 2 and 3 as a function. It returns "dealer wins" if the player goes bust, '
            'and otherwise "go on". One block is not needed.'
        ),
        setup=TWENTY_ONE,
        header="def player_turn(deck, hand):",
        blocks=[
            Block("Is the player under 15?", "if score_hand(hand) < 15:"),
            Block("Deal the player a card", "deal_card(deck, hand)", depth=1),
            Block("Is the player over 21?", "if score_hand(hand) > 21:", depth=1),
            Block("The dealer wins", 'return "dealer wins"', depth=2),
            Block("Go on to rule 4", 'return "go on"'),
        ],
        distractors=[
            Block(
                "While the player is under 15",
                "while score_hand(hand) < 15:",
                why_not=(
                    "A `while` deals again and again. Rule 2 deals one card at most, and then it "
                    "is the dealer's turn."
                ),
            )
        ],
        cases=[
            cards("5", "10 8"),
            cards("5", "10 4"),
            cards("K", "10 4"),
            cards("7", "10 4"),
            cards("9", "10 5"),
            cards("4 K", "2 3"),
        ],
        wrong=[
            Mistake(
                "a player with 15 or more gets no answer.",
                "In your chart, both “no” arrows lead to rule 4. How far should that block be "
                "indented, for both to reach it?",
                [
                    function_in(
                        """
                def player_turn(deck, hand):
                    if score_hand(hand) < 15:
                        deal_card(deck, hand)
                        if score_hand(hand) > 21:
                            return "dealer wins"
                        return "go on"
                """,
                        TWENTY_ONE,
                    )
                ],
            )
        ],
        hints=[
            "Follow your chart from the start. Each box is one block.",
            "The steps after a “yes” arrow are indented under their `if`.",
        ],
        explanation=(
            "Each diamond became an `if`. There is no arrow back in this part of the chart, so "
            "there is no loop."
        ),
    ),
    Write(
        name="fix-the-tie",
        kind=Kind.MEND,
        question="Fix `winner`, so that it follows rule 7 for every two hands.",
        setup=TWENTY_ONE,
        start='''
            def winner(player_hand, dealer_hand):
                """Return "player" or "dealer", by rule 7."""
                if score_hand(player_hand) > score_hand(dealer_hand):
                    return "player"
                if score_hand(dealer_hand) > score_hand(player_hand):
                    return "dealer"
        ''',
        model="""
            def winner(player_hand, dealer_hand):
                if score_hand(player_hand) > score_hand(dealer_hand):
                    return "player"
                return "dealer"
        """,
        cases=[cards("10 9", "10 5 3"), cards("10 7", "10 5 3"), cards("10 8", "10 5 3")],
        hints=[
            "Calculate the two scores in the report. Is either condition true?",
            "Rule 7 asks only one question. Who wins when the answer is no?",
        ],
        explanation=(
            "In a tie neither score is higher, so neither `return` ran. Rule 7 gives a tie to the "
            "dealer."
        ),
    ),
    Write(
        name="draw-until",
        question="Write `draw_until` from its four rules.",
        setup=TWENTY_ONE,
        start='''
            def draw_until(deck, hand, target):
                """Follow the four rules. Return "stand" or "bust"."""
                # Your code here
        ''',
        model="""
            def draw_until(deck, hand, target):
                while score_hand(hand) < target:
                    deal_card(deck, hand)
                    if score_hand(hand) > 21:
                        return "bust"
                return "stand"
        """,
        cases=[
            cards("5 9", "10 8", n=17),
            cards("5 9", "10 4", n=17),
            cards("K 9", "10 4", n=17),
            cards("5 9", "10 7", n=17),
            cards("7 9", "10 4", n=17),
            cards("8 9", "10 4", n=17),
            cards("4 3 9", "2 3", n=12),
            cards("4 6 K 9", "2 3", n=19),
        ],
        hints=[
            "Rule 4 goes back, so you need a `while`. It repeats while the score is less than "
            "`target`.",
            "Rules 2 and 3 go inside the loop. Call `score_hand` again each time that you need the "
            "score.",
        ],
        explanation=(
            "The rule that goes back became a `while`, and each of the two ends became a `return`."
        ),
    ),
]
