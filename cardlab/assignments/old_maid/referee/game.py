"""One call of Old Maid's play, with its helpers watched and a referee beside it."""

import sys
from collections.abc import Callable, Mapping
from enum import StrEnum
from types import FrameType
from typing import Any, NamedTuple

from cardlab.assignments.old_maid.position import Cards
from cardlab.assignments.old_maid.referee.card_lists import cards_in, hands_among
from cardlab.assignments.old_maid.referee.screen import Screen
from cardlab.assignments.old_maid.referee.turns import Referee, View
from cardlab.assignments.old_maid.referee.violations import Violation
from cardlab.assignments.old_maid.rules import Who
from cardlab.checking.faults import same
from cardlab.checking.runner import Runner
from cardlab.running.problems import Problem, ProblemKind
from cardlab.running.source import Function


class Helper(StrEnum):
    """The roles of the functions that play calls."""

    MAKE = "make_deck"
    SHUFFLE = "shuffle_deck"
    WAIT = "wait_for_player"
    DEAL = "deal_cards"
    DISCARD = "remove_pairs"
    DISPLAY = "display_cards"
    ASK = "get_valid_input"


_ROLES = {role.value: role for role in Helper}  # quicker than Helper(name)


class Question(NamedTuple):
    """A line of the learner's code that asks something, and the helper that it does so with."""

    function: str
    line: int
    helper: Helper | None  # None for input() itself


class Reply(NamedTuple):
    """What is always typed at one question, and whether that chooses one of Robot's cards."""

    text: str
    chooses: bool = False


# A question that is not listed is a choice of a card if get_valid_input asks it, or else a pause.
Replies = Mapping[Question, Reply]
# Returns what to type at the game's `question`, or None to stop the game there.
Typist = Callable[["Game"], str | None]


class Game:
    """One game, to `play` inside `with runner`.

    A play that deals again is stopped there, unless `the_last` game is the one to follow.
    """

    def __init__(
        self, runner: Runner, seed: int, replies: Replies, typist: Typist, the_last: bool = False
    ) -> None:
        self.seed, self.replies = seed, replies
        self.referee: Referee | None = None  # from the deal on
        self.helper: Helper | None = None  # the one that is running
        self.called: set[Helper] = set()
        self.question: Question | None = None  # the latest
        self.n: object = None  # the argument of get_valid_input, if that asks it
        self.tries = 0  # how many answers it has had, in this call of the helper
        self.asked: dict[Question, object] = {}  # each with its n, unless that varies
        self.answers: list[str] = []
        self.since_choice = 0  # how many of the answers came after the last choice of a card
        self.choice = 0  # the last that kept to the rules
        self.chosen_at = 0  # how many pieces of output there were by then
        self.answered_at = 0  # and by the latest answer of any kind
        self.view: View | None = None  # the referee's latest
        self.judged = 0  # how many of the answers came before that
        self.waiting = False  # whether it stopped at a question
        self.dealt_again = False
        self._runner, self._typist, self._the_last = runner, typist, the_last
        self._frames: dict[FrameType, None] = {}  # seen since the last choice; some have returned
        self._discards: list[tuple[Cards, Cards]] = []
        self._globals = sorted(runner.program.names.difference(runner.exercise.helpers))

    def play(self) -> "Game":
        self._runner.watcher = self._helper_called
        self.outcome = self._runner.program.call(answers=self._asked, seed=self.seed)
        if self.referee and not (self.violation or (self.waiting and self.is_choice)):
            self.referee.at_end(self._view(asks=False), self.finished)
        self._frames = {}
        return self

    @property
    def is_choice(self) -> bool:
        """Whether the latest question asks for one of Robot's cards."""
        if self.question and self.question in self.replies:
            return self.replies[self.question].chooses
        return bool(self.question and self.question.helper is Helper.ASK)

    @property
    def finished(self) -> bool:
        """Whether play brought its game to an end, rightly or not."""
        problem = self.outcome.problem
        return not problem or problem.kind is ProblemKind.EXIT or self.dealt_again

    @property
    def problem(self) -> Problem | None:
        """The crash or the runaway that ended it."""
        return None if self.finished or self.waiting else self.outcome.problem

    @property
    def violation(self) -> Violation | None:
        return self.referee.violation if self.referee else None

    @property
    def winner(self) -> Who | None:
        """None unless the cards moved by the rules, and play then ended."""
        if self.referee and self.finished and not self.violation:
            return self.referee.position.winner
        return None

    def _asked(self, prompt: str) -> str | None:
        if not self.helper and (running := self._runner.program.frames()):
            self._frames.update(dict.fromkeys(running))
            self._new_question(running[0], None)
        if self.referee and self.is_choice and not (self.tries or self.violation):
            # A call that has returned may still hold an old copy of a hand.
            self._frames = dict.fromkeys(self._runner.program.frames())
            self.referee.before_choice(self._view(asks=True), self.n)
        text = self._typist(self)
        if text is None:
            self.waiting = True
            return None
        self.answers.append(text)
        self.tries, self.since_choice = self.tries + 1, self.since_choice + 1
        self.answered_at = len(self._runner.program.console.written) + 1  # with its echo
        if self.is_choice and not self.helper:
            self._chosen(text)
        return text

    def _chosen(self, text: str) -> None:
        if self.referee and not self.violation:
            self.choice = int(text) if text.isdecimal() else 0
            self.referee.after_choice(self.choice)
            self.chosen_at, self.since_choice, self._discards = self.answered_at, 0, []

    def _new_question(self, frame: FrameType, n: object) -> None:
        self.question = Question(frame.f_code.co_name, frame.f_lineno, self.helper)
        self.n, self.tries = n, 0
        self.asked[self.question] = n if same(self.asked.get(self.question, n), n) else None

    def _helper_called(
        self, name: str, helper: Function, args: tuple[Any, ...], named: dict[str, Any]
    ) -> Any:
        if self.helper:  # one of the learner's own helpers calls another
            return helper(*args, **named)
        role, caller = _ROLES[name], sys._getframe(2)
        if role is Helper.DEAL and self.referee and not self._the_last:
            if self.referee.choices or self.since_choice:  # or else it only repeats the deal
                self.dealt_again = True
                self._runner.program.budget.stop(ProblemKind.INPUT)
        if caller not in self._frames:
            self._frames.update(dict.fromkeys(self._runner.program.frames()))
        self.called.add(role)
        self.helper, argument = role, args[0] if args else next(iter(named.values()), None)
        if role is Helper.ASK or role is Helper.WAIT:
            self._new_question(caller, argument)
        given = cards_in(argument) if role is Helper.DISCARD else None
        try:
            result = helper(*args, **named)
        finally:
            self.helper = None
        if given is not None:
            self._discards.append((given, cards_in(result) or ()))
        elif role is Helper.ASK and self.is_choice and self.tries:
            typed = next((t for t in self.answers[: -self.tries - 1 : -1] if t.isdecimal()), "")
            self._chosen(typed)
        elif role is Helper.DEAL:
            self._dealt(result)
        return result

    def _dealt(self, hands: object) -> None:
        if isinstance(hands, tuple | list) and len(hands) == 2:
            robot, human = map(cards_in, hands)
            if robot is not None and human is not None:
                dealt, texts = {Who.HUMAN: human, Who.ROBOT: robot}, self._runner.program.texts
                self.referee = Referee(self._runner.exercise.rules, dealt, texts)
                self.since_choice = 0

    def _view(self, asks: bool) -> View:
        program = self._runner.program
        values = [program.namespace[name] for name in self._globals if name in program.namespace]
        for frame in self._frames:
            values += frame.f_locals.values()
        written = program.console.written
        screen = Screen("".join(written[self.chosen_at :]))
        self.view = View(hands_among(values), screen, self._discards, len(written), asks)
        self.judged = len(self.answers)
        return self.view
