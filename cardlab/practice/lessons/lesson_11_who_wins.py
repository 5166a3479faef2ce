"""The activities of lesson 11."""

from cardlab.practice.activities import Example, Kind, Predict, Write, WrongVersion
from cardlab.practice.lessons.setups import TWENTY_ONE
from cardlab.practice.typed_cards import read_deck

_TIE = ["dealer", read_deck("10 5 3"), read_deck("9 9")]
_DEALER_HIGHER = ["dealer", read_deck("10 5 4"), read_deck("9 8")]
_PLAYER_HIGHER = ["player", read_deck("K Q"), read_deck("2 3 4")]

_ANA_BETTER = "Ana's way is better."
_SAME = "The two ways are equally good."
_CANNOT_TELL = "These games cannot tell us."

ACTIVITIES = [
    Write(
        name="mend-the-share",
        kind=Kind.MEND,
        question=(
            "Mend `dealer_share`, so that it returns the share of the games that the dealer won."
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
        wrong=[
            WrongVersion(
                "the count starts again for every game.",
                "How many times should `wins` be set to 0?",
                """
                def dealer_share(winners):
                    for winner in winners:
                        wins = int(winner == "dealer")
                    return wins / len(winners)
                """,
            ),
            WrongVersion(
                "it returns after the first game.",
                "`return` ends the function at once. Should it be inside the loop, or after it?",
                """
                def dealer_share(winners):
                    return int(winners[0] == "dealer") / len(winners)
                """,
            ),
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
    Predict(
        name="noise-or-not",
        question=(
            "Ana and Ben each have a way of playing, and each plays 100 games. Ana wins 64, and "
            "Ben wins 58. What can you conclude?"
        ),
        code="""
            gap = (64 - 58) / 100
            error = 1 / 10  # 10 is the square root of 100
            print("gap:", gap, " error:", error)
        """,
        choices=[_ANA_BETTER, _SAME, _CANNOT_TELL],
        in_words=_CANNOT_TELL,
        wrong={
            _ANA_BETTER: (
                "She won more this time. But how far out can a share from 100 games be? Compare "
                "that with the gap."
            ),
            _SAME: "They might be. But a real difference could be hiding in the noise, too.",
        },
        hints=["Could luck alone make a gap of this size?"],
        explanation=(
            "The gap is 0.06, and each share can be 0.1 out. Luck alone could do that, so they "
            "need many more games."
        ),
    ),
    Predict(
        name="estimate-the-ties",
        question=(
            "Out of every 100 games, about how many end in a tie? You are right if you come "
            "within 2."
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
                "For a tie, the dealer must hit the player's very score, out of all that are "
                "possible."
            ),
        },
        hints=[
            "Start from the two figures above. In about how many games out of 100 does nobody go "
            "bust?",
            "In those games, the dealer ends on one of about ten likely scores. Only one of them "
            "is a tie.",
        ],
        explanation=(
            "Nobody goes bust in about 54 games out of 100, and about one in nine of those is a "
            "tie."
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
            Example([_TIE, _PLAYER_HIGHER]),
            Example([_DEALER_HIGHER, _TIE, _PLAYER_HIGHER, _TIE]),
        ],
        wrong=[
            WrongVersion(
                "no game is ever counted as a tie.",
                'The winner is never "tie", and the two hands are never the same cards. What is '
                "equal in a tie?",
                """
                def tie_share(results):
                    return 0 / len(results)
                """,
            ),
            WrongVersion(
                "it returns the count, and not the share.",
                "What do you divide the number of ties by?",
                """
                def tie_share(results):
                    return sum(score_hand(a) == score_hand(b) for _, a, b in results)
                """,
            ),
        ],
        hints=[
            "It has the same plan as `dealer_share`: start a count, loop over the results, and "
            "divide at the end.",
            "The two hands are `result[1]` and `result[2]`. Give each to `score_hand`, and "
            "compare the scores.",
        ],
        explanation=(
            "To try it on real games, add a cell with the + button, and run "
            "`tie_share(play_games(10000))`. How close is it to the exact answer?"
        ),
    ),
]
