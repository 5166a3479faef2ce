"""Running Old Maid's play with a referee looking on."""

import re
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from types import FrameType, ModuleType
from typing import Any

from cardlab import old_maid
from cardlab.assignments.old_maid.referee import Foul, Referee
from cardlab.running.budget import STEPS
from cardlab.running.problems import ProblemKind
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function

MODELS: dict[str, Function] = {
    name: getattr(old_maid, name) for name in old_maid.__all__ if name != "play"
} | {"display_cards": lambda p: print(*p)}  # the handout's takes any list, such as of positions
CARD = re.compile("(?:10|[2-9JQKA])[♠♡♢♣]")
_SUIT = re.compile(
    r"[♠♡♢♣♥♦♤♧]|spade|heart|diamond|club|pique|c(?:oe|œ)ur|carreau|trèfle|[\dJQKA][SHDC]\b",
    re.IGNORECASE,
)
_DECK = frozenset(old_maid.make_deck())
_HANDS = (list, tuple, set, deque)
_CARDLESS = (str, int, ModuleType)


class Watcher:
    """Plays games of one play. Its attributes describe the game in progress, or the last one."""

    def __init__(
        self, play: Function, own_helpers: bool, stop_at_foul: bool = True, seed: int = 0
    ) -> None:
        self.called: Counter[str] = Counter()  # over all games
        self.hand_shown = False  # whether a large hand was ever printed between two questions
        self._stop_at_foul = stop_at_foul
        spies = {name: self._spy(name) for name in MODELS}
        steps = STEPS if own_helpers else STEPS // 5  # our helpers take none
        self.program = Program(play, spies, seed=seed, steps=steps)
        self._helpers = {name: self.program.own(name) for name in MODELS} if own_helpers else MODELS

    def game(self, answer: Callable[[], str | None]) -> Outcome:
        """Play once, inside `with self.program`. answer may look at `inside` and `asked_for`."""
        self.referee: Referee | None = None
        self.foul: Foul | None = None
        self.inside = ""  # the helper that is running
        self.asked_for: Any = None  # the n of the last get_valid_input
        self.displayed: list[str] = []
        self.answers: list[str] = []
        self.printed_by_last_question = 0
        self._printed: set[str] = set()  # the cards in the first _read pieces of output
        self._read = 0
        self._frames: list[FrameType] = []
        self._asked_itself = False  # whether the last question was the play's own
        self._began_again = False

        def typed(prompt: str) -> str | None:
            text = answer()
            if text is not None:
                self.answers.append(text)
                self._asked_itself = not self.inside
                if self.inside == "get_valid_input" and re.fullmatch(r"\s*\d{1,9}\s*", text):
                    self._tell(Referee.answered, int(text))
            return text

        outcome = self.program.call(answers=typed)
        if self._began_again:
            return replace(outcome, problem=None)
        kind, error = (outcome.problem.kind, outcome.problem.error) if outcome.problem else ("", "")
        # Only a crash over an empty hand hints that the game went on. Others speak for themselves.
        if kind != "input" and (not error or re.search("empty|population|by zero", error)):
            self._stop_at_foul, before = False, self._stop_at_foul
            self._tell(Referee.ended, kind in ("", "exit"))
            self._stop_at_foul = before
        return outcome

    def variable(self, name: str) -> list[str] | None:
        """Return the cards in the play's variable of that name, if it has one."""
        values: list[Any] = [frame.f_locals.get(name) for frame in self._frames]
        return next((list(value) for value in values if _is_cards(value)), None)

    def _spy(self, name: str) -> Function:
        def spy(*args: Any, **named: Any) -> Any:
            helper, args = self._helpers[name], (*args, *named.values())
            if helper is None:
                raise NameError(f"name {name!r} is not defined")
            if self.inside:
                return helper(*args)
            if name == "make_deck" and self._asked_itself and self.referee:
                self._play_again()
            self.called[name] += 1
            self._frames = list(self.program.frames())
            given: Any = list(args[0]) if args and isinstance(args[0], list | tuple) else None
            if name == "get_valid_input" and args:
                self.asked_for = args[0]
                self._tell(Referee.asked, args[0])
                self._tell(self._require_hidden)
                self._tell(self._look_for_hand)
            self.inside = name
            try:
                result = helper(*args)
            except Exception:
                self.inside = ""
                raise
            self.inside = ""
            if name == "deal_cards" and isinstance(result, tuple | list) and len(result) == 2:
                if all(map(_is_cards, result)):
                    self.referee = Referee(result[0], result[1], self._lists, self._both_have_cards)
            elif name == "remove_pairs" and _is_cards(given):
                left = result if _is_cards(result) else args[0]
                self._tell(Referee.discarded, given, list(left))
            elif name == "display_cards" and _is_cards(given):
                self.displayed = given
            elif name == "get_valid_input":
                self.printed_by_last_question = len(self.program.console.written)
            return result

        return spy

    def _play_again(self) -> None:
        """The play took its answer for a wish to play again, so the first game ends here."""
        self._tell(Referee.ended, True)
        if self._stop_at_foul:
            self._began_again = True
            self.program.budget.stop(ProblemKind.INPUT)

    def _tell(self, news: Callable[..., None], *args: object) -> None:
        if self.referee and not self.foul:
            try:
                news(self.referee, *args)
            except Foul as foul:
                self.foul = foul
                if self._stop_at_foul:
                    self.program.budget.stop(ProblemKind.INPUT)

    def _require_hidden(self, referee: Referee) -> None:
        written = self.program.console.written
        self._printed.update(CARD.findall("".join(written[self._read :])))
        self._read = len(written)
        if shown := self._printed & referee.table.robot - referee.seen:
            # A card in a sentence of the program's own, such as an example, is no leak.
            quoted = " ".join(text for text in self.program.texts if len(text) > 3)
            if shown := shown - set(CARD.findall(quoted)):
                detail = f"It prints {' '.join(sorted(shown))} before Human chooses."
                raise Foul("Robot's cards are shown.", detail, "shown")

    def _look_for_hand(self, referee: Referee) -> None:
        if not self.hand_shown and self.printed_by_last_question and len(referee.table.human) > 6:
            printed = "".join(self.program.console.written[self.printed_by_last_question :])
            self.hand_shown = len(_SUIT.findall(printed)) >= len(referee.table.human)

    def _both_have_cards(self) -> bool:
        return bool(self.variable("human") and self.variable("dealer"))

    def _lists(self) -> dict[str, list[str]]:
        """Return each list of cards that the play holds, by where it is kept."""
        scopes = {str(i): dict(frame.f_locals) for i, frame in enumerate(self._frames[::-1])}
        names = self.program.namespace
        scopes[""] = {name: names[name] for name in sorted(self.program.names) if name in names}
        found: dict[str, list[str]] = {}
        for scope, variables in scopes.items():
            _find_cards(variables, scope, 4, found)
        return found


def _is_cards(value: Any) -> bool:
    try:
        return isinstance(value, _HANDS) and _DECK.issuperset(value)
    except TypeError:  # it holds lists
        return False


def _find_cards(value: Any, place: str, depth: int, found: dict[str, list[str]]) -> None:
    if _is_cards(value):
        found[place] = list(value)
    elif depth:
        if not isinstance(value, list | tuple | dict):
            value = getattr(value, "__dict__", {})
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if not isinstance(item, _CARDLESS) and not callable(item):
                _find_cards(item, f"{place}/{key}", depth - 1, found)
