"""Running Old Maid's play, and writing down what can be seen of the game.

The play's helpers are wrapped, and its variables are searched for cards whenever Human is asked
to choose and at the end. Nothing is judged here.
"""

import linecache
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import StrEnum
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE, CO_GENERATOR
from types import CodeType, FrameType
from typing import Any, NamedTuple

from cardlab.assignments.old_maid.holdings import Holdings, cards_in, holdings
from cardlab.assignments.old_maid.position import Cards
from cardlab.checking.runner import Runner
from cardlab.running.problems import ProblemKind
from cardlab.running.program import Outcome
from cardlab.running.source import Function

_MOST_CHANGES = 2_000
# Any other frame has the same callers for as long as it runs.
_RESUMABLE = CO_GENERATOR | CO_COROUTINE | CO_ASYNC_GENERATOR


class Helper(StrEnum):
    """The roles of the functions that play calls."""

    MAKE = "make_deck"
    SHUFFLE = "shuffle_deck"
    WAIT = "wait_for_player"
    DEAL = "deal_cards"
    DISCARD = "remove_pairs"
    DISPLAY = "display_cards"
    ASK = "get_valid_input"


class Line(NamedTuple):
    """A line of the learner's code."""

    within: CodeType
    number: int

    def __str__(self) -> str:
        return f"line {self.number} (in {self.within.co_name})"

    @property
    def text(self) -> str:
        return linecache.getline(self.within.co_filename, self.number).strip()


class Change(NamedTuple):
    """A line that changed some list of cards, and all the lists afterwards."""

    line: Line
    lists: Holdings


@dataclass
class Stretch:
    """What happened up to one call of get_valid_input, or up to the end, since the one before."""

    lists: Holdings = field(default_factory=dict)  # at its end
    printed: str = ""
    end: int = 0  # how many pieces of output there are by its end
    discards: list[tuple[Cards, Cards]] = field(default_factory=list)  # before and after
    # Only in a traced game.
    changes: list[Change] = field(default_factory=list)
    prints: list[tuple[Line, str]] = field(default_factory=list)
    # The question that ends it, if one does.
    line: Line | None = None
    n: object = None
    choice: int = 0  # counting from 1; 0 if none was typed
    number: int = 0  # how many calls of get_valid_input came before the stretch began


@dataclass
class GameRecord:
    """All that was seen of one call of play."""

    outcome: Outcome = field(default_factory=lambda: Outcome(None, None, [], []))
    dealt: tuple[Cards, Cards] | None = None  # Robot's hand and Human's
    stretches: list[Stretch] = field(default_factory=lambda: [Stretch()])
    answers: list[str] = field(default_factory=list)
    called: set[Helper] = field(default_factory=set)
    # Each call of a helper that returns nothing, and how much had been written when it returned.
    silent_calls: list[tuple[Line, int]] = field(default_factory=list)
    own_questions: int = 0  # asked after the deal with input(), and not through a helper
    last_reply: str = ""  # to a question of the play's own, if Human has not chosen since
    waiting: bool = False  # whether it ended at a question that got no answer
    dealt_again: bool = False

    @property
    def finished(self) -> bool:
        """Whether the play brought its game to an end, rightly or not."""
        problem = self.outcome.problem
        return not problem or problem.kind is ProblemKind.EXIT or self.dealt_again


class Observer:
    """Plays games of a runner's play."""

    def __init__(self, runner: Runner) -> None:
        self.game = GameRecord()
        self.inside: Helper | None = None  # the helper that is running
        self.program, runner.watcher = runner.program, self._spy
        self._frames: dict[FrameType, None] = {}  # those seen since the last choice
        self._read = 0  # how many pieces of the output belong to earlier stretches
        self._one_game = True

    def play(
        self,
        seed: int,
        answer: Callable[[str], str | None],
        *,
        traced: bool = False,
        one_game: bool = True,
    ) -> GameRecord:
        """Play once, inside `with self.program`. answer may look at `inside` and `game`."""
        game = self.game = GameRecord()
        self.inside, self._frames, self._read, self._one_game = None, {}, 0, one_game

        def typed(prompt: str) -> str | None:
            text = answer(prompt)
            if text is None:
                game.waiting = True
                return None
            game.answers.append(text)
            if self.inside is Helper.ASK:
                number = text.strip().isdecimal() and len(text) < 10
                game.stretches[-1].choice, game.last_reply = int(text) if number else 0, ""
            elif not self.inside:
                game.last_reply = text
                game.own_questions += bool(game.dealt)
                self._see_frames()
            return text

        tracing = sys.gettrace()
        if traced:
            sys.settrace(self._tracer())
        try:
            game.outcome = self.program.call(answers=typed, seed=seed)
        finally:
            if traced:
                sys.settrace(tracing)
        if not game.stretches[-1].line:
            self._close_stretch()
        self._frames = {}
        return game

    def _spy(
        self, name: str, helper: Function, args: tuple[Any, ...], named: dict[str, Any]
    ) -> Any:
        role, game = Helper(name), self.game
        asks, deals, discards = role is Helper.ASK, role is Helper.DEAL, role is Helper.DISCARD
        if self.inside:
            return helper(*args, **named)
        if deals:
            self._before_deal()
        elif asks:
            self._frames = {}
        game.called.add(role)
        frame = sys._getframe(2)
        if frame not in self._frames or frame.f_code.co_flags & _RESUMABLE:
            frame = self._see_frames()
        argument = args[0] if args else next(iter(named.values()), None)
        given = cards_in(argument) if discards else None
        if asks:
            self._close_stretch()
            game.stretches[-1].line = Line(frame.f_code, frame.f_lineno)
            game.stretches[-1].n = argument
        self.inside = role
        try:
            result = helper(*args, **named)
        except Exception:
            self.inside = None
            raise
        self.inside = None
        if asks:
            game.stretches.append(Stretch(number=len(game.stretches)))
            self._read = len(self.program.console.written)
        elif deals and isinstance(result, tuple | list) and len(result) == 2:
            robot, human = map(cards_in, result)
            game.dealt = None if robot is None or human is None else (robot, human)
        elif given is not None:
            game.stretches[-1].discards.append((given, cards_in(result) or ()))
        elif result is None:
            caller = Line(frame.f_code, frame.f_lineno)
            game.silent_calls.append((caller, len(self.program.console.written)))
        return result

    def _before_deal(self) -> None:
        """End the run, or forget the game so far, if this deal begins another."""
        game = self.game
        asked = game.own_questions or len(game.stretches) > 1
        if game.dealt and asked:
            if self._one_game:
                game.dealt_again = True
                self.program.budget.stop(ProblemKind.INPUT)
            game.stretches, game.last_reply, game.own_questions = [Stretch()], "", 0
            self._read = len(self.program.console.written)

    def _see_frames(self) -> FrameType:
        """Keep the frames that are running, which outlive their calls. Return the innermost."""
        running = self.program.frames() or [sys._getframe()]
        for frame in running:
            self._frames[frame] = None
        if len(self._frames) > 200:
            self._frames = dict.fromkeys(running)
        return running[0]

    def _lists(self, frames: Collection[FrameType]) -> Holdings:
        everything, names = self.program.namespace, self.program.names
        return holdings(frames, {n: everything[n] for n in sorted(names.intersection(everything))})

    def _close_stretch(self) -> None:
        stretch = self.game.stretches[-1]
        stretch.lists = self._lists(self._frames)
        written = self.program.console.written
        stretch.printed, stretch.end = "".join(written[self._read :]), len(written)

    def _tracer(self) -> Function:
        """Return a trace function that notes each line after which some list of cards differs."""
        last: Line | None = None
        lists: Holdings = {}
        left, read = _MOST_CHANGES, 0

        def trace(frame: FrameType, event: str, arg: object) -> Function | None:
            nonlocal last, lists, left, read
            if self.inside or not left or not self.program.budget.is_learners(frame):
                return None
            if event in ("line", "return"):
                left -= 1
                running = self.program.frames()
                now = self._lists(running)
                if last and now != lists:
                    self.game.stretches[-1].changes.append(Change(last, now))
                written = self.program.console.written
                if last and len(written) > read:
                    self.game.stretches[-1].prints.append((last, "".join(written[read:])))
                read = len(written)
                at = running[1] if event == "return" and running[1:] else frame
                last, lists = Line(at.f_code, at.f_lineno), now
            return trace

        return trace
