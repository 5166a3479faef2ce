"""Old Maid's deal_cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardlab.checking import common_mistakes as common
from cardlab.checking.exercise import (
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
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.old_maid import deal_cards

_WHOLE = common.mixed_deck(0)


class _Examiner(Examiner):
    """A game only ever deals 51 cards. So those settle whether a deal is wrong, and how."""

    _only_whole = False

    def groups(self, thorough: bool) -> Groups:
        whole = {"whole shuffled decks": [common.mixed_deck(seed) for seed in range(20)]}
        packets = [_WHOLE[:size] for size in range(51)]
        self._only_whole = not self._wrong(_WHOLE) and any(map(self._wrong, packets))
        if self._only_whole:
            return whole
        return {
            "an odd number of cards": packets[1::2],
            "an even number of cards, or none": packets[::2],
            **whole,
        }

    def overall(self) -> Iterator[Fault]:
        if self._only_whole:
            says = "It goes wrong with some smaller packets. A game deals 51, so this passes."
            yield Fault(says, kind="remark")

    def _wrong(self, case: list[str]) -> bool:
        return any(fault.kind == "result" for fault in self.attempt(case).faults)

    def _attempt(self, case: list[str]) -> Attempt:
        attempt = self._deal(case)
        if any(f.kind == "result" for f in attempt.faults) and len(case) < len(_WHOLE):
            signs = [sign for fault in self._deal(_WHOLE).faults for sign in fault.signs]
            if "odd crash" not in signs:  # the one sign that depends on the size
                return attempt._replace(faults=[replace(f, signs=signs) for f in attempt.faults])
        return attempt

    def clearest(self, case: list[str], fault: Fault) -> tuple[list[str], Fault]:
        # Code that is written for exactly 51 cards crashes on fewer, and that tells nothing.
        whole = self._deal(_WHOLE)
        if self._deal(case).outcome.problem and not whole.outcome.problem:
            return _WHOLE, next((f for f in whole.faults if f.kind == "result"), fault)
        return case, fault

    def _deal(self, case: list[str]) -> Attempt:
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
                "swapped": (second, first) == (dealer, other),
                "from the end": deal_cards(case[::-1]) in ((first, second), (second, first)),
                "halves": any(
                    first + second == cut or second + first == cut for cut in (case, case[:-1])
                ),
                "last lost": deal_cards(case[:-1]) in ((first, second), (second, first)),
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
            "swapped",
        ),
        Mistake(
            "the deck is cut into two halves.",
            "A dealer gives one card to each in turn. Who should get the second card?",
            [edited(deal_cards, ("position % 2 == 0", "position < len(p) / 2"))],
            "halves",
        ),
        Mistake(
            "the last card is never dealt.",
            "There are 51 cards, an odd number. What is the last position that your loop reaches?",
            [edited(deal_cards, ("len(p)", "len(p) // 2 * 2"))],
            "last lost",
        ),
        Mistake(
            "the cards are dealt from the end of the list.",
            "Which end of p is the top of the deck? Which end do you take from?",
            [
                edited(deal_cards, ("p[position]", "p.pop()")),
                edited(deal_cards, ("p[position]", "p.pop()"), ("== 0", "== 1")),
            ],
            "from the end",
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
