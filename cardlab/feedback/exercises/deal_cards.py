"""Old Maid's deal_cards."""

from collections.abc import Sequence

from cardlab.feedback.exercise import (
    Attempt,
    Examiner,
    Exercise,
    Fault,
    Groups,
    Mistake,
    edited,
    no_result,
    noise,
    stopped,
    wrong_type,
)
from cardlab.feedback.exercises import common
from cardlab.feedback.report import Row, cards_row, value_row
from cardlab.old_maid import deal_cards


class _Examiner(Examiner):
    def groups(self, thorough: bool) -> Groups:
        deck = common.mixed_deck(0)
        return {
            "an odd number of cards": [deck[:size] for size in range(1, 51, 2)],
            "an even number of cards, or none": [deck[:size] for size in range(0, 51, 2)],
            "whole shuffled decks": [common.mixed_deck(seed) for seed in range(20)],
        }

    def _attempt(self, case: list[str]) -> Attempt:
        packet, (dealer, other) = case[:], deal_cards(case)
        outcome = self.program.call(packet)
        value = outcome.value
        rows = [cards_row("Expected dealer", dealer), cards_row("Expected other", other)]
        if outcome.problem:
            odd = len(case) % 2 and outcome.problem.error.startswith("IndexError")
            return stopped(outcome, *rows, signs=["odd crash"] if odd else [])
        if value is None:
            return no_result(outcome, *rows)
        if not isinstance(value, tuple | list) or [type(hand) for hand in value] != [list, list]:
            rows.append(value_row("Yours returned", value))
            return Attempt(value, [Fault("It should return a tuple of two lists.", rows)], outcome)
        faults = list(noise(outcome, allowed=True))
        first, second = value
        if (first, second) != (dealer, other):
            signs = {
                "halves": case in (first + second, second + first),
                "last lost": (first, second) == deal_cards(case[:-1]),
            }
            rows += [cards_row("Your dealer", first), cards_row("Your other", second)]
            says = "The cards go out one each in turn, from the front, and other gets the first."
            faults.append(Fault(says, rows, [sign for sign, seen in signs.items() if seen]))
        elif not isinstance(value, tuple):
            faults.append(wrong_type(value, "a tuple"))
        if packet != case:
            says = "It changes the list p. The game does not use p again, so this passes."
            faults.append(Fault(says, kind="remark"))
        return Attempt((first, second), faults, outcome)

    def given(self, case: list[str]) -> tuple[Sequence[Row], str]:
        return [cards_row("Cards", case)], f"deal_cards({case})"


_RETURN = "return (dealer, other)"

EXERCISE = Exercise(
    deal_cards,
    "07_old_maid_deck.ipynb",
    '''def deal_cards(p):
    """Deal all of p, taking turns, to the other player first. Return (dealer, other)."""
    dealer = []
    other = []
    # Your code here
    return (dealer, other)
''',
    _Examiner,
    "returns a tuple",
    hints=[
        "Deal five cards on paper. Which positions go to other, and which to dealer?",
        "Loop over the positions of p, not over its cards, so that you know where you are.",
        "position % 2 is 0 for an even position and 1 for an odd one. Use it to choose a hand.",
    ],
    mistakes=[
        common.print_for_return(edited(deal_cards, (_RETURN, "print(dealer, other)"))),
        common.return_in_loop(edited(deal_cards, (_RETURN, f"    {_RETURN}"))),
        common.no_return(edited(deal_cards, (_RETURN, "pass"))),
        Mistake(
            "the dealer gets the first card.",
            "Who should get position 0? And is the tuple that you return in the right order?",
            [edited(deal_cards, ("== 0", "== 1"))],
        ),
        Mistake(
            "the deck is cut into two halves.",
            "A dealer gives one card to each in turn. Who should get the second card?",
            [edited(deal_cards, ("position % 2 == 0", "position < len(p) / 2"))],
            "halves",
            always=True,
        ),
        Mistake(
            "the last card is never dealt.",
            "There are 51 cards, an odd number. What is the last position that your loop reaches?",
            [edited(deal_cards, ("len(p)", "len(p) // 2 * 2"))],
            "last lost",
            always=True,
        ),
        Mistake(
            "the cards are dealt from the end of the list.",
            "Which end of p is the top of the deck? Which end do you take from?",
            [
                edited(deal_cards, ("p[position]", "p.pop()")),
                edited(deal_cards, ("p[position]", "p.pop()"), ("== 0", "== 1")),
            ],
        ),
        Mistake(
            "it deals two cards at a time, even when only one is left.",
            "What happens the last time round your loop, when the number of cards is odd?",
            [
                """
                def deal_cards(p):
                    starts = range(0, len(p), 2)
                    return [p[i + 1] for i in starts], [p[i] for i in starts]
                """
            ],
            "odd crash",
            always=True,
        ),
    ],
)
