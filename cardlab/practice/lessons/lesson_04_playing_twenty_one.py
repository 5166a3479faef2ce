"""The activities of lesson 04."""

from cardlab.practice import wiring
from cardlab.practice.activities import Block, Example, Kind, Order, Predict, Write, WrongVersion
from cardlab.practice.lessons.setups import TWENTY_ONE
from cardlab.practice.typed_cards import read_deck

_DEALER_BUSTS = "The dealer gets it, and the player wins."
_PLAYER_TAKES = "The player gets it, and the dealer wins."
_PLAYER_WINS = "The player gets it, and the player wins."
_NOT_DEALT = "Nobody gets it, and the dealer wins."


def _cards(*typed: str) -> Example:
    return Example(*map(read_deck, typed))


ACTIVITIES = [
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
                "That lets the player draw twice in a row. After the player's 4, rule 3 is "
                "followed by rule 4, and not by rule 2."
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
            "and 5 strictly in order."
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
            'Build rules 2 and 3 as code. It returns "dealer wins" if the player goes bust, and '
            'otherwise "go on". One block does not belong.'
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
            _cards("5", "10 8"),
            _cards("5", "10 4"),
            _cards("K", "10 4"),
            _cards("7", "10 4"),
            _cards("9", "10 5"),
            _cards("4 K", "2 3"),
        ],
        wrong=[
            WrongVersion(
                "a player with 15 or more gets no answer.",
                "In your chart, both of the no arrows lead on to rule 4. How far should that "
                "block be indented, for both to reach it?",
                """
                def player_turn(deck, hand):
                    if score_hand(hand) < 15:
                        deal_card(deck, hand)
                        if score_hand(hand) > 21:
                            return "dealer wins"
                        return "go on"
                """,
            ),
            WrongVersion(
                "a bust is never noticed.",
                "Rule 3 says “is now over 21”. Does anything ask that after the card is dealt?",
                """
                def player_turn(deck, hand):
                    if score_hand(hand) < 15:
                        deal_card(deck, hand)
                    return "go on"
                """,
            ),
        ],
        hints=[
            "Follow your chart from the start. Each box is one block.",
            "What a yes arrow leads to is indented under its `if`.",
        ],
        explanation=(
            "Each diamond became an `if`. There is no arrow back in this part of the chart, so "
            "there is no loop."
        ),
    ),
    Predict(
        name="an-old-score",
        question="The hand is a 9 and a 5, and then it is dealt a 6. What does this print?",
        setup=TWENTY_ONE,
        code="""
            deck = spades([6, 2])
            hand = spades([9, 5])
            score = score_hand(hand)
            deal_card(deck, hand)
            print(score)
        """,
        wrong={
            "20": (
                "That is what the hand is worth now. But `score` was worked out before the card "
                "was dealt, and no line works it out again."
            ),
            "16": (
                "`deal_card` deals the first card, the 6. And look at when `score` is worked out."
            ),
        },
        hints=["Which line gives `score` its value? Which cards are in the hand at that moment?"],
        explanation=(
            "`score` holds the number 14, and knows nothing of the hand. A kept score is out of "
            "date after the next card, so call `score_hand` afresh each time you need it."
        ),
    ),
    Write(
        name="go-back",
        kind=Kind.COMPLETE,
        question=(
            "Fill in rule 6's condition, so that `go_back` returns `True` when somebody still "
            "needs a card."
        ),
        setup=TWENTY_ONE,
        start='''
            def go_back(player_hand, dealer_hand):
                """Return True if rule 6 goes back to rule 2, or else False."""
                if ...:
                    return True
                return False
        ''',
        model="""
            def go_back(player_hand, dealer_hand):
                if score_hand(player_hand) < 15 or len(dealer_hand) < 3:
                    return True
                return False
        """,
        cases=[
            _cards("10 4", "9 8"),
            _cards("10 8", "9 8"),
            _cards("10 4", "9 8 2"),
            _cards("10 8", "9 8 2"),
            _cards("10 5", "9 8 2"),
            _cards("10 8", "2 3 4"),
            _cards("A 7", "9 8 2"),
            _cards("2 3 4", "9 8 2"),
        ],
        wrong=[
            WrongVersion(
                "it goes back only when both need a card.",
                "One of them needing a card is enough. Which word says that: `and`, or `or`?",
                """
                def go_back(player_hand, dealer_hand):
                    return score_hand(player_hand) < 15 and len(dealer_hand) < 3
                """,
            ),
            WrongVersion(
                "the player draws on exactly 15.",
                "The rule says “less than 15”. Is 15 less than 15?",
                """
                def go_back(player_hand, dealer_hand):
                    return score_hand(player_hand) <= 15 or len(dealer_hand) < 3
                """,
            ),
            WrongVersion(
                "the dealer's cards are not counted.",
                "The rule asks how many cards the dealer has, and not how many points. What gives "
                "the length of a list?",
                """
                def go_back(player_hand, dealer_hand):
                    return score_hand(player_hand) < 15
                """,
            ),
        ],
        hints=[
            "The rule has two halves. Write each as a comparison, and join them with one word.",
            "The player's points are `score_hand(player_hand)`. The number of the dealer's cards "
            "is `len(dealer_hand)`.",
        ],
        explanation=(
            "The player is tested on points and the dealer on cards, and either is enough. In the "
            "next lesson this becomes the condition of a `while`."
        ),
    ),
]
