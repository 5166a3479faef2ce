"""Old Maid's play."""

import random
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from cardlab.assignments.old_maid import endings as verdicts
from cardlab.assignments.old_maid.missed_steps import SLIPS
from cardlab.assignments.old_maid.models import OPENING
from cardlab.assignments.old_maid.observer import Watcher
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Mistake, Model
from cardlab.checking.faults import Attempt, Fault, Severity, wrong_type
from cardlab.checking.report import Row, cards_row
from cardlab.old_maid import make_deck
from cardlab.running.program import Outcome
from cardlab.running.source import Function

# A case is a seed for random. These give deals that are too rare to meet by luck.
EMPTY_HAND = [565, 1085]
SHORT_GAMES = [465, 686, 1691, 2112, 2362, 2499, 166, 186, 279, 287, 408, 419]

_REQUIRED = ("deal_cards", "remove_pairs", "display_cards", "get_valid_input")


@cache
def shared_values(seed: int) -> int:
    """Return how many pairs are still split between the hands after the opening discard."""
    deck = make_deck()
    random.Random(seed).shuffle(deck)
    values = [card[:-1] for card in deck[::2] if card[0] != "J"]
    return sum(values.count(value) % 2 for value in set(values))


def _replies(question: str, over: bool) -> list[str]:
    """Return what to say to a question of the play's own, in turn, until it is content."""
    if len(numbers := re.findall(r"\d+", question)) > 1:  # "Who starts, 0 or 1?"
        return numbers
    if over:  # "Play again?"
        return ["n", "no", "non", "N", "q", "0", "2", ""]
    if re.search(r"\b(y|yes|o|oui) ?(/|or|ou) ?n", question.lower()):
        return ["yes", "y"] if "yes" in question.lower() else ["y", "o", "oui"]
    return ["Human"] if re.search(r"\b(name|nom)\b", question.lower()) else ["", "y", "yes", "1"]


class _Examiner(Examiner):
    ordinary = "ordinary deals"
    spread = 6

    def __init__(self, exercise: Exercise, function: Function, own: Collection[str] = ()) -> None:
        self.exercise, self.function, self.own, own_helpers = exercise, function, own, bool(own)
        self._watcher = Watcher(function, own_helpers)
        self.program = self._watcher.program
        self._own_helpers = own_helpers
        self._finished: list[verdicts.Finished] = []
        self._played_on: dict[int, bool] = {}  # for each game that Robot won
        self._deals: set[frozenset[str]] = set()
        self._picks: list[tuple[str, list[str]]] = []

    def groups(self, thorough: bool) -> Groups:
        ordinary = sorted(range(600 if thorough else 50), key=shared_values)
        if self._own_helpers:  # the rare deals are only rare with a correct deal_cards
            return {"ordinary deals": ordinary}
        return {
            "ordinary deals": ordinary,
            "Human has no cards after the opening discard": EMPTY_HAND,
            "short games": SHORT_GAMES,
        }

    def _play(self, seed: int) -> Outcome:
        watcher, human = self._watcher, random.Random(seed)
        asked, tries = "", 0

        def answer() -> str:
            nonlocal asked, tries
            n, referee = watcher.asked_for, watcher.referee
            if watcher.inside == "get_valid_input":
                asked = ""
                return str(human.randint(1, max(n, 1)) if isinstance(n, int) else 1)
            if watcher.inside:
                return ""
            written = self.program.console.written
            question = written[-1] or "".join(written[-3:])
            asked, tries = question, tries + 1 if question == asked else 0
            replies = _replies(question, bool(referee and referee.seems_over))
            return replies[tries % len(replies)]

        random.seed(seed)
        return watcher.game(answer)

    def _attempt(self, case: int) -> Attempt:
        outcome = self._play(case)
        return Attempt(None, list(self._faults(case, outcome)), outcome)

    def _faults(self, seed: int, outcome: Outcome) -> Iterator[Fault]:
        watcher, problem = self._watcher, outcome.problem
        referee, foul = watcher.referee, watcher.foul
        unused = [name for name in _REQUIRED if name not in self.program.names]
        if (foul or problem or not referee) and unused and referee and not referee.table.winner:
            # A play that asks nothing after the opening's pause is only unfinished.
            asks = len(outcome.prompts) > 1
            if (problem.kind == "input" or "int()" in problem.error) if problem else asks:
                yield _unused(unused)
                return
        if foul:
            crash = f"\n{problem}" if problem and problem.kind not in ("input", "exit") else ""
            yield Fault(f"{foul.rule} {foul.detail}".strip() + crash, signs=foul.signs)
        elif problem and not (problem.kind == "exit" and referee):
            too_far = referee and referee.awaits_last_card and "IndexError" in problem.error
            yield Fault(
                str(problem), signs=["index"] if too_far else [], problem=problem, line=problem.line
            )
        elif not referee:
            yield _unused(["deal_cards"])
        else:
            cut, written = watcher.printed_by_last_question, outcome.written
            assert referee.table.winner
            before, after = "".join(written[:cut]), "".join(written[cut:])
            self._finished.append(verdicts.Finished(seed, referee.table.winner, before, after))
            self._picks += referee.picks
            self._deals.add(referee.dealt)
            if referee.table.winner == "Robot":
                self._played_on[seed] = referee.robot_played_on
            if any(piece.rstrip().endswith("None") for piece in written):
                yield Fault("It prints the word None.", signs=["None"], severity=Severity.CONTRACT)
            if outcome.value is not None:
                yield wrong_type(outcome.value, "nothing (None)")
            if problem:
                says = "It ends with exit(), which would shut down a notebook. return is enough."
                yield Fault(says, severity=Severity.REMARK)

    def overall(self) -> Iterator[Fault]:
        if len(self._deals) == 1:
            says = "Every game has the same deal. Is the deck shuffled, with no random.seed first?"
            yield Fault(says)
            return
        played_on = [seed for seed, did in self._played_on.items() if did]
        for fault in verdicts.announcements(self._finished):
            if fault.severity is Severity.RESULT and 2 * len(played_on) > len(self._played_on):
                says = (
                    "The game goes on after it should be over. When Human takes Robot's last "
                    "card, Robot has won. Yours gives Robot another turn."
                )
                fault = Fault(says, signs=["goes on"], example=played_on[0])
            yield fault
        yield from verdicts.unfair(self._picks)
        if unused := [name for name in _REQUIRED if name not in self._watcher.called]:
            yield _unused(unused)
        elif self._watcher.called["display_cards"] <= len(self._finished):
            if not self._watcher.hand_shown:
                says = "Human's hand is shown only in the opening. Human needs to see it each turn."
                yield Fault(says, severity=Severity.CONTRACT)

    def clearest(self, case: int, fault: Fault) -> tuple[int, Fault]:
        # With few cards, several slips lead to the same hands. With many, only one does.
        self._play(case)
        if self._watcher.foul and set(fault.signs) <= {"goes on"}:
            seeds = sorted(range(12), key=shared_values)
            faults = [(seed, each) for seed in seeds for each in self.attempt(seed).faults]
            slips = [(seed, each) for seed, each in faults if set(each.signs) & set(SLIPS)]
            if len({each.signs for _, each in slips}) == 1 and 2 * len(slips) >= len(faults):
                return slips[0]
        return case, fault

    def shown(self, case: int) -> Sequence[Row]:
        printed = self._play(case).printed.strip().split("\n")
        rows, referee = [], self._watcher.referee
        if referee:
            table = referee.table
            told = [
                f"{turn.taker} takes {turn.card}"
                + (f" and discards {' '.join(turn.pair)}" if turn.pair else "")
                for turn in table.turns
            ]
            rows = [
                Row("Turns so far", "\n".join(told) or "none"),
                cards_row("Human should hold", sorted(table.human)),
                cards_row("Robot should hold", sorted(table.robot)),
            ]
        rows.append(Row("Last lines printed", "\n".join(line[:100] for line in printed[-5:])))
        return rows

    def size(self, case: int) -> int:
        return shared_values(case)

    def call_for(self, case: int) -> Call:
        self._play(case)
        return Call([], self._watcher.answers, case)


def _unused(helpers: list[str]) -> Fault:
    return Fault(f"It never calls {' or '.join(helpers)}, as the handout asks.", signs=["helpers"])


def _known(sign: str, title: str, question: str) -> Mistake:
    return Mistake(title, question, sign=sign, always=sign in ("index", "goes on"))


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    return Exercise(
        models["play"],
        "10_playing_old_maid.ipynb",
        edition.renamed(OPENING + "\n    # Your code here\n"),
        _Examiner,
        "Robot picks fairly, the winner is announced, and the helpers are used properly",
        hints=[
            "Write one turn for Human first: show the hand, ask for a position, move that card from "
            "Robot's hand to Human's, and discard.",
            "Human counts from 1 and Python from 0. And remove_pairs gives back a new list"
            "you have to keep.",
            "Robot's turn is the same, with a random position in place of the question.",
            "Put one turn inside a loop, with a variable that says whose turn it is. Taking a card "
            "can empty either hand, so what must be true of both for the loop to go on?",
        ],
        mistakes=[
            _known(
                "goes on",
                "it does not notice an empty hand.",
                "A hand can be empty before the first turn, or because its last card was taken. "
                "Do you look at both hands before every turn?",
            ),
            _known(
                "stops early",
                "the game ends too soon.",
                "The game lasts until a hand is empty. What makes your loop stop?",
            ),
            _known(
                "card stays",
                "the card that is taken stays in the other hand too.",
                "Reading a card with [ ] leaves it in its list. Which line takes it out?",
            ),
            _known(
                "card lost",
                "the card that is taken never arrives.",
                "Which line adds the card to the taker's hand?",
            ),
            _known(
                "pair stays",
                "a pair stays in a hand.",
                "Do you call remove_pairs after every card? It returns a new list: do you keep it?",
            ),
            _known(
                "index",
                "Human's choice is used as an index.",
                "Human counts from 1. At which index is the first card of a list?",
            ),
            _known(
                "choice",
                "Human's choice does not decide the card.",
                "Follow the number that get_valid_input returns. How does it become an index?",
            ),
            _known(
                "range",
                "get_valid_input is given the wrong number.",
                "Whose cards does Human choose among, and how many are there at that moment?",
            ),
            _known(
                "twice",
                "the turn is not passed on.",
                "What says whose turn it is, and does it change after every turn?",
            ),
            _known(
                "shown",
                "Robot's hand is on the screen.",
                "Human must choose blind. Which line prints Robot's cards?",
            ),
            _known(
                "None",
                "the result of a function that returns nothing is printed.",
                "display_cards does its own printing. What does it give to a print around it?",
            ),
            _known(
                "wrong winner",
                "the wrong winner is named.",
                "In Old Maid, does the one with no cards left win or lose?",
            ),
            _known(
                "same ending",
                "the ending does not follow from who won.",
                "After the loop, how can you tell which hand is empty?",
            ),
            _known(
                "unfair",
                "Robot does not pick evenly from the whole hand.",
                "Which indexes can your pick be? Is every card of Human's as likely as the others?",
            ),
            _known(
                "helpers",
                "a helper's work is done again inside play.",
                "You have already written a function for that job. Where could you call it?",
            ),
        ],
        helpers={m.header.name: m for role, m in models.items() if role != "play"},
        edition=edition,
    )
