"""The activities of 11_who_wins.ipynb."""

from cardlab.checking.faults import Mistake
from cardlab.practice.activities import Example, Kind, Predict, Write
from cardlab.practice.lessons.setups import TWENTY_ONE
from cardlab.practice.snippets import function_in
from cardlab.practice.typed_cards import read_deck

_TIE = ["dealer", read_deck("10 5 3"), read_deck("9 9")]
_DEALER_HIGHER = ["dealer", read_deck("10 5 4"), read_deck("9 8")]
_PLAYER_HIGHER = ["player", read_deck("K Q"), read_deck("2 3 4")]
_ANA_BETTER = "Ana's way is better."
_SAME = "The two ways are equally good."
_CANNOT_TELL = "These games cannot tell us."
_THREE = ["9♣", "J♢", "4♡"]
_LOSER_BUST = ["player", read_deck("10 7"), read_deck("10 6 K")]

ACTIVITIES = [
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
        hints=[
            "A hand is empty when its length is 0.",
            "One empty hand is enough, and it can be either one. Do you need `and`, or `or`?",
        ],
        explanation=(
            "The game continues while both have cards. So it is over when one of them has none."
        ),
    ),
    Predict(
        name="noise-or-not",
        question=(
            "Ana and Ben each have a way of playing, and each plays 100 games. Ana wins 64, and "
            "Ben wins 58. What can you conclude?"
        ),
        code="""
            difference = (64 - 58) / 100
            print("difference:", difference)
        """,
        choices=[_ANA_BETTER, _SAME, _CANNOT_TELL],
        in_words=_CANNOT_TELL,
        wrong={
            _ANA_BETTER: (
                "She won more this time. But how much noise can a share from 100 games have? "
                "Compare that with the difference."
            ),
            _SAME: "They might be. But the noise could also hide a real difference.",
        },
        hints=["Could luck alone make a difference of this size?"],
        explanation=(
            "The difference is 0.06, and each share can be wrong by 0.1. Luck alone could do that, "
            "so they need many more games."
        ),
    ),
    Write(
        name="mend-the-share",
        kind=Kind.MEND,
        question=(
            "Fix `dealer_share`, so that it returns the share of the games that the dealer won."
        ),
        start='''
            def dealer_share(winners):
                """Return the share of the list that is "dealer"."""
                for winner in winners:
                    wins = 0
                    if winner == "dealer":
                        wins = wins + 1
                return wins / len(winners)
        ''',
        model="""
            def dealer_share(winners):
                wins = 0
                for winner in winners:
                    if winner == "dealer":
                        wins = wins + 1
                return wins / len(winners)
        """,
        cases=[
            Example(["dealer", "player"]),
            Example(["dealer", "dealer"]),
            Example(["player", "player"]),
            Example(["dealer", "player", "dealer", "dealer"]),
        ],
        hints=[
            'Trace it for `["dealer", "dealer"]`. What is `wins` after each pass?',
            "One line has to move, and be indented less.",
        ],
        explanation=(
            "A count starts once, before its loop. Inside the loop it would forget every game but "
            "the last."
        ),
    ),
    Write(
        name="tie-share",
        question="Write `tie_share`, which returns the share of the games that were ties.",
        setup=TWENTY_ONE,
        start='''
            def tie_share(results):
                """Return the share of the results that are ties."""
                # Your code here
        ''',
        model="""
            def tie_share(results):
                ties = 0
                for result in results:
                    if score_hand(result[1]) == score_hand(result[2]):
                        ties = ties + 1
                return ties / len(results)
        """,
        cases=[
            Example([_TIE]),
            Example([_DEALER_HIGHER]),
            Example([_LOSER_BUST]),
            Example([_TIE, _PLAYER_HIGHER]),
            Example([_DEALER_HIGHER, _TIE, _PLAYER_HIGHER, _TIE]),
        ],
        wrong=[
            Mistake(
                "no game is ever counted as a tie.",
                'The winner is never "tie", and the two hands are never the same cards. What is '
                "equal in a tie?",
                [
                    function_in(
                        """
                def tie_share(results):
                    return 0 / len(results)
                """,
                        TWENTY_ONE,
                    )
                ],
            )
        ],
        hints=[
            "Start a count, loop over the results, and divide at the end.",
            "The two hands are `result[1]` and `result[2]`. Give each to `score_hand`, and "
            "compare the scores.",
        ],
        explanation=(
            "To try it on real games, add a cell with the + button, and run "
            "`tie_share(play_games(10000))`. How close is it to the exact answer?"
        ),
    ),
]
