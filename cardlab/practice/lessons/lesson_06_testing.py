"""The activities of 06_testing.ipynb."""

from cardlab.practice.activities import Kind, Trace, Write, WrongCell
from cardlab.practice.lessons.judging_tests import judge_score_test, judge_tie_test
from cardlab.practice.lessons.setups import TWENTY_ONE, cards

ACTIVITIES = [
    Trace(
        name="loop-over-hands",
        question="Fill in both lists as they are at the end of each pass. An empty list is `[]`.",
        code="""
            deck = [7, 6, 8]
            player = []
            dealer = []
            for hand in [player, dealer, player]:
                hand.append(deck.pop(0))
        """,
        variables=["player", "dealer"],
        wrong=[
            WrongCell(
                1,
                "player",
                "[]",
                "`hand` is not a copy. On this pass it is a second name for `player`'s list.",
            ),
            WrongCell(
                1, "dealer", "[6]", "One pass deals one card. The dealer's comes on the next pass."
            ),
            WrongCell(2, "player", "[7, 6]", "On this pass `hand` is a name for `dealer`'s list."),
            WrongCell(
                3,
                "player",
                "[8]",
                "It is the same list as on the first pass, and `append` only adds to it.",
            ),
        ],
        hints=["On each pass, which list does `hand` point to?"],
        explanation=(
            "`hand` points to each list in turn, and `append` changes that list in place."
        ),
    ),
    Write(
        name="tie-test",
        kind=Kind.COMPLETE,
        question="Fill in a deck that ends in a tie, and a condition that says who must win it.",
        setup=TWENTY_ONE,
        start='''
            def tie_test(play):
                """Stop with an error if play gets a tie wrong."""
                deck = spades([...])
                result = play(deck)
                assert ...
        ''',
        model="""
            def tie_test(play):
                deck = spades([10, 10, 8, 5, 3])
                result = play(deck)
                assert result[0] == "dealer"
        """,
        judge=judge_tie_test,
        hints=[
            "Give the player 15 or more with the first and third cards, so that the player never "
            "draws.",
            "The dealer then gets the second, fourth and fifth cards. Make those add up to the "
            "player's score.",
            "Rule 7 says who wins a tie. Compare `result[0]` with that word, in quotes.",
        ],
        explanation="A good test does both: it accepts right code, and it catches wrong code.",
    ),
    Write(
        name="fix-the-copy",
        kind=Kind.MEND,
        question="Fix `who_wins`, so that the caller's deck does not change.",
        setup=TWENTY_ONE,
        start='''
            def who_wins(deck):
                """Return who wins with deck. Do not change deck."""
                spare = deck
                result = play(spare)
                return result[0]
        ''',
        model="""
            def who_wins(deck):
                spare = list(deck)
                result = play(spare)
                return result[0]
        """,
        cases=[cards("7 6 8 5 A"), cards("A 8 8 Q 2 9")],
        hints=[
            "Draw the names `deck` and `spare`, with their arrows. How many lists are there?",
            "`=` never makes a copy. What makes one?",
        ],
        explanation=(
            "`spare = deck` gave the same list a second name. With a real copy, `play` takes its "
            "cards from the copy."
        ),
    ),
    Write(
        name="score-test",
        question=(
            "Write `score_test`. It must accept a right scoring function, and catch three wrong "
            "ones."
        ),
        setup=TWENTY_ONE,
        start='''
            def score_test(score):
                """Stop with an error if score gets a hand wrong."""
                # Your code here
        ''',
        model="""
            def score_test(score):
                assert score(spades([11, 5])) == 15
                assert score(spades([1, 13])) == 21
                assert score(spades([1, 8, 6])) == 15
        """,
        judge=judge_score_test,
        hints=[
            "Write one `assert` for each bug. Call `score` with a hand, and compare the result "
            "with the right score.",
            "For each bug, choose a hand where the bug changes the score. Find the right score "
            "on paper.",
        ],
        explanation=(
            "Each `assert` aims at one bug. You found the right answers from the rules, and not "
            "from the code."
        ),
    ),
]
