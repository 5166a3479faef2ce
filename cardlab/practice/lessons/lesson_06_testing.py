"""The activities of lesson 06."""

from dataclasses import replace
from typing import Any

from cardlab import twenty_one
from cardlab.cards import face
from cardlab.checking.report import Note, Report
from cardlab.practice.activities import (
    Break,
    Example,
    Kind,
    Notation,
    Trace,
    Write,
    WrongCell,
    WrongVersion,
)
from cardlab.practice.lessons.setups import TWENTY_ONE, too_short
from cardlab.practice.typed_cards import read_deck
from cardlab.running.program import Program
from cardlab.running.source import Function, plain_function
from cardlab.twenty_one import Card, score_hand

_NO_TIE = WrongVersion(
    "the game is not a tie.",
    "The dealer always takes a third card. What are the two scores after that?",
    """
    def tie_test(play):
        assert play(spades([10, 10, 8, 8, 2]))[0] == "dealer"
    """,
)
_REFUSES_THE_RIGHT_PLAY = WrongVersion(
    "it expects something that the rules do not give.",
    'Who wins a tie? The winner is `result[0]`, which is "player" or "dealer".',
    """
    def tie_test(play):
        assert play(spades([10, 10, 8, 5, 3]))[0] == "player"
    """,
)
_CANNOT_FAIL = WrongVersion(
    "the assert does not look at who won.",
    "Your deck is a tie. What must `result[0]` be equal to?",
    """
    def tie_test(play):
        assert play(spades([10, 10, 8, 5, 3]))
    """,
)
_DECK_RUNS_OUT = WrongVersion(
    "the deck runs out.",
    "The dealer always takes a third card, and the player draws below 15. How many cards does "
    "your game need?",
    """
    def tie_test(play):
        assert play(spades([10, 10, 8, 8]))[0] == "dealer"
    """,
)


def _judge_tie_test(test: Function) -> Report:
    """Return whether a test passes the right play, and fails one that gives ties to the player."""
    ties: list[bool] = []
    short: list[str] = []
    not_cards: list[object] = []

    def right(deck: list[Card]) -> list[Any]:
        not_cards.extend(card for card in deck if not face(card))
        short.append(too_short(deck))
        result = twenty_one.play(deck)
        ties.append(score_hand(result[1]) == score_hand(result[2]))
        return result

    def ties_to_the_player(deck: list[Card]) -> list[Any]:
        result = right(deck)
        return ["player", result[2], result[1]] if ties[-1] else result

    def failed(says: str, wrong: WrongVersion | None = None) -> Report:
        report = Report(name, "failed", "", says)
        return (
            replace(report, mistake=wrong.title, advice=Note(wrong.question)) if wrong else report
        )

    name = plain_function(test).__name__
    with Program(test) as program:
        problem = program.call(right).problem
        if not_cards:
            return failed("Give spades the numbers 1 to 13, with no quotes. A king is 13.")
        if problem and any(short):
            return failed("The game cannot be finished with your deck.", _DECK_RUNS_OUT)
        if problem and problem.error_type is not AssertionError:
            return failed(str(problem))
        if not ties:
            return failed("Your test never calls play.")
        if not any(ties):
            return failed("With your deck, the two scores are not equal at the end.", _NO_TIE)
        if problem:
            return failed("Your test fails a play that is right.", _REFUSES_THE_RIGHT_PLAY)
        if not program.call(ties_to_the_player).problem:
            return failed("Your test passes a play that gives ties to the player.", _CANNOT_FAIL)
    says = "It passes the right play, and catches one that gives ties to the player."
    return Report(name, "passed", "", says)


def _why_the_edge_is_missed(deck: list[Card]) -> str:
    winner, first, second = twenty_one.play(list(deck))
    player, dealer = (first, second) if winner == "player" else (second, first)
    return (
        f"The player ends on {score_hand(player)} and the dealer on {score_hand(dealer)}. Read "
        "each `<` and `>` in the code beside its rule. Which score would it treat wrongly?"
    )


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
        hints=["On each pass, which list is `hand` tied to?"],
        explanation=(
            "`hand` is tied to each list in turn. Appending to `hand` changes that very list."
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
        judge=_judge_tie_test,
        wrong=[_NO_TIE, _REFUSES_THE_RIGHT_PLAY, _CANNOT_FAIL, _DECK_RUNS_OUT],
        hints=[
            "Give the player 15 or more with the first and third cards, so that the player never "
            "draws.",
            "The dealer then gets the second, fourth and fifth cards. Make those add up to the "
            "player's score.",
            "Rule 7 says who wins a tie. Compare `result[0]` with that word, in quotes.",
        ],
        explanation="A good test does both: it lets right code through, and it stops wrong code.",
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
            "Read each `<`, `>` and `>=` aloud. Does a hand go bust on 21, or only over 21?",
            "If the player does not draw, the dealer gets the second, fourth and fifth cards.",
        ],
        explanation=(
            "`>=` makes a dealer with exactly 21 go bust. Only a deck that lands right on that "
            "edge can show it."
        ),
    ),
    Write(
        name="repair-the-suspect",
        kind=Kind.MEND,
        question="Mend `suspect_copy`, so that it follows all seven rules.",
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
            Example(read_deck(deck))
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
            )
        ],
        wrong=[
            WrongVersion(
                "the player finishes drawing before the dealer draws.",
                "The dealer's third card comes straight after the player's third. Where must the "
                "player's later cards be dealt?",
                """
                def suspect_copy(deck):
                    player = []
                    dealer = []
                    for hand in [player, dealer, player, dealer]:
                        deal_card(deck, hand)
                    while score_hand(player) < 15:
                        deal_card(deck, player)
                        if score_hand(player) > 21:
                            return ["dealer", dealer, player]
                    deal_card(deck, dealer)
                    if score_hand(dealer) > 21 or score_hand(player) > score_hand(dealer):
                        return ["player", player, dealer]
                    return ["dealer", dealer, player]
                """,
            ),
            WrongVersion(
                "a later card can take the player over 21 unnoticed.",
                "Rule 3 follows every card that rule 2 deals. Does your loop ask it?",
                """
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
                    if score_hand(player) > score_hand(dealer):
                        return ["player", player, dealer]
                    return ["dealer", dealer, player]
                """,
            ),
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
]
