"""Old Maid's play."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cardlab.assignments.old_maid.deals import Deals
from cardlab.assignments.old_maid.endings import compared
from cardlab.assignments.old_maid.exercises.play_help import PARTS, hints, mistakes
from cardlab.assignments.old_maid.fairness import Experiment, Pick, picks_in, unfairness
from cardlab.assignments.old_maid.fouls import Breach, Foul
from cardlab.assignments.old_maid.holdings import cards_in
from cardlab.assignments.old_maid.human import human
from cardlab.assignments.old_maid.models import OPENING
from cardlab.assignments.old_maid.observer import Helper, Observer
from cardlab.assignments.old_maid.one_game import Judged, PlaySign, fault_of, judged, unused
from cardlab.assignments.old_maid.parting import parting
from cardlab.assignments.old_maid.rules import Who
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Model, Progress
from cardlab.checking.faults import Attempt, Fault, Severity, remark
from cardlab.checking.report import Row, cards_row
from cardlab.errors import CardlabError
from cardlab.reading.loading import fixed_seed
from cardlab.reading.script import Cell, Script, Statement
from cardlab.running.program import Program
from cardlab.running.source import Function, plain_function, source_of, text_behind

_ORDINARY = "ordinary games"
_GAMES, _THOROUGH_GAMES = 32, 600
_GAMES_TRACED = 5
_TRACED = (Breach.HANDS, Breach.STOPS_EARLY, Breach.ROBOT_SEEN, Breach.MISREPORTED)
_REQUIRED = (Helper.DEAL, Helper.DISCARD, Helper.DISPLAY, Helper.ASK)


class RefereedCase(NamedTuple):
    """A game, which its seed decides. The rest is for a fault that one game does not show."""

    seed: int
    pick: Pick | None = None  # one of Robot's, to try for fairness
    rival: int | None = None  # a game with the other winner, whose ending must differ


class _Examiner(Examiner):
    ordinary = _ORDINARY
    spread = 6

    def __init__(self, exercise: Exercise, function: Function, own: Collection[str] = ()) -> None:
        self.exercise, self.function, self.own = exercise, function, own
        self._observer = Observer(exercise, function, own)
        self.program = self._observer.program
        self._deals = _deals(exercise, function, own)
        self._games: dict[int, Judged] = {}
        self._ordinary = self._deals.ordinary(_GAMES)

    def groups(self, thorough: bool) -> Groups:
        if thorough:
            self._ordinary = self._deals.ordinary(_THOROUGH_GAMES)
        return {
            _ORDINARY: list(map(RefereedCase, self._ordinary)),
            "rare deals that leave few cards, or none": list(map(RefereedCase, self._deals.rare())),
        }

    def size(self, case: RefereedCase) -> int:
        # An empty hand is a case apart, and no plain example of anything else.
        return self._deals.cards_left(case.seed) or len(self._deals.deck)

    def _play(self, seed: int, traced: bool = False) -> Judged:
        game = self._observer.play(seed, human(self._observer, seed), traced=traced)
        return judged(self.exercise, self.program, seed, game)

    def _attempt(self, case: RefereedCase) -> Attempt:
        game, ruling, ending, faults = self._games[case.seed] = self._play(case.seed)
        if case.pick and ruling and not faults:
            for pick in picks_in(case.seed, ruling):
                if pick.choices == case.pick.choices:
                    if not Experiment(self._observer, self.exercise.rules, pick).is_even():
                        faults = [Fault("Robot's pick is not fair.", signs=[PlaySign.UNFAIR])]
        if case.rival and ending and not faults:
            _, _, other, faults = self._play(case.rival)
            if other and any(compared([ending, other])[:2]):
                faults = [Fault("The endings do not tell who won.", signs=[PlaySign.SAME_ENDING])]
        return Attempt([fault.cause for fault in faults], faults, game.outcome)

    def call_for(self, case: RefereedCase) -> Call:
        typed = self._play(case.seed).game.answers
        return Call([], [int(text) if text.isdecimal() else text for text in typed], case.seed)

    def shown(self, case: RefereedCase) -> Sequence[Row]:
        game, ruling, _, _ = self._play(case.seed)
        printed, rows = game.outcome.printed, []
        if ruling:
            position, kept = ruling.position, len(ruling.positions)
            turns, when = position.turns, "by the rules"
            if ruling.foul:
                parted = ruling.foul.breach is Breach.HANDS
                printed = "".join(game.outcome.written[: ruling.stretches[kept - (not parted)].end])
                when = "before that" if parted else when
            if case.pick:
                turns = ruling.positions[case.pick.choices].turns
            told = "\n".join(f"{number}. {turn}" for number, turn in enumerate(turns, 1))
            rows = [Row("Turns so far", told)] if told else []
            if case.pick:
                return rows
            rows += [cards_row(f"{who}'s hand {when}", position.hand(who)) for who in Who]
        lines = [line[:100] for line in printed.split("\n") if line.strip()][-5:]
        return [*rows, Row("Last lines printed", "\n".join(lines))] if lines else rows

    def clearest(self, case: RefereedCase, fault: Fault) -> tuple[RefereedCase, Fault]:
        """Trace the game, to say where the hands part from the rules.

        With few cards, different slips look alike. So one is named only if other games agree.
        """
        if fault.runaway or not (foul := self._parting(case.seed, fault)):
            if fault.cause is Breach.STOPS_EARLY:
                return case, replace(fault, signs=[Breach.STOPS_EARLY])
            return case, fault
        if foul.printed or (fault.cause is not Breach.HANDS and foul.breach is Breach.GOES_ON):
            return case, fault_of(foul, fault.problem)
        fouls = {case.seed: foul}
        for seed in self._ordinary[len(self._ordinary) // 3 :]:
            if len(fouls) < _GAMES_TRACED and seed != case.seed:
                other = next(iter(self._play(seed).faults), None)
                if other and other.runaway:
                    break
                if other and other.cause == fault.cause and (seen := self._parting(seed, other)):
                    fouls[seed] = seen
        kinds = Counter(each.breach for each in fouls.values())
        if kinds[Breach.WRONG_CARD]:  # then a next card was chance
            kinds[Breach.WRONG_CARD] += kinds.pop(Breach.NEXT_CARD, 0)
        breach, times = kinds.most_common(1)[0]
        seed, foul = next((seed, each) for seed, each in fouls.items() if each.breach is breach)
        problem = next(iter(self._play(seed).faults)).problem
        return RefereedCase(seed), fault_of(foul, problem, named=3 * times > 2 * len(fouls))

    def suspects(self, fault: Fault) -> Collection[int]:
        """A game that ends at the wrong moment points to the conditions of its loops."""
        causes = fault.cause if isinstance(fault.cause, tuple) else [fault.cause]
        if Breach.GOES_ON in causes or Breach.STOPS_EARLY in causes:
            with suppress(CardlabError):
                parts = ast.walk(source_of(self.function).node)
                return [fault.line, *(part.lineno for part in parts if isinstance(part, ast.While))]
        return [fault.line]

    def _parting(self, seed: int, fault: Fault) -> Foul | None:
        lost = fault.cause in _TRACED or fault.problem
        if not lost and fault.cause not in (PlaySign.WRONG_WINNER, PlaySign.SAME_ENDING):
            return None
        ruling = self._play(seed, traced=True).ruling
        foul = parting(ruling) if ruling else None
        return foul if foul and (lost or foul.breach is Breach.GOES_ON) else None

    def overall(self) -> Iterator[Fault]:
        games = self._games.values()
        if len({each.game.dealt for each in games}) == 1 < len(games):
            if any(each.ending for each in games):
                says = (
                    "Every game has the same deal. Is the deck shuffled, with no random.seed first?"
                )
                yield Fault(says, example=RefereedCase(next(iter(self._games))), share=1)
            return
        if seed := _fixed_seed(self.function):
            yield remark(
                f"Line {seed.line} fixes the seed, which makes every run the same game. "
                f"Take it out:  {seed.first_line}"
            )
        if sum(bool(each.ending) for each in games) * 2 < len(games):
            return  # the rest would be judged on too little
        yield from self._endings()
        yield from self._fairness()
        called = set[Helper]().union(*(each.game.called for each in games))
        if missing := [role for role in _REQUIRED if role not in called]:
            yield unused(self.exercise, missing, Severity.CONTRACT)
        yield from map(_doubt, self._doubts())

    def _share(self, seeds: Collection[int]) -> float:
        """Return the share of the ordinary games that are among seeds."""
        tried = [seed for seed in self._ordinary if seed in self._games]
        return sum(seed in seeds for seed in tried) / len(tried)

    def _smallest(self, seeds: Collection[int]) -> RefereedCase:
        return min(
            map(RefereedCase, seeds), key=lambda c: (c.seed not in self._ordinary, self.size(c))
        )

    def _endings(self) -> Iterator[Fault]:
        games = self._games.values()
        if any(f.cause is PlaySign.WRONG_WINNER for each in games for f in each.faults):
            return
        endings = [each.ending for each in games if each.ending]
        alike, swapped, unread = compared(endings)
        if wrong := {ending.seed: ending for ending in alike or swapped}:
            case = self._smallest(wrong)
            winner = wrong[case.seed].winner
            sign = PlaySign.SAME_ENDING if alike else PlaySign.WRONG_WINNER
            says = f"{winner} runs out of cards first, and so wins. Your ending "
            says += (
                f"does not tell this game from one that {winner.other} wins."
                if alike
                else "says otherwise."
            )
            case, fault = self.clearest(case, Fault(says, signs=[sign], cause=sign))
            rivals = [each.seed for each in endings if each.winner is not winner]
            case = case._replace(rival=self._smallest(rivals).seed)
            yield replace(fault, example=case, share=self._share(wrong))
        elif unread:
            both = "".join(f"\nWhen {who} wins: {unread[who]}" for who in Who if who in unread)
            yield _doubt(
                "Who is announced as the winner was not checked, as the words did not tell. "
                f"Please read both endings yourself.{both}"
            )

    def _fairness(self) -> Iterator[Fault]:
        rulings = ((seed, each.ruling) for seed, each in self._games.items() if each.ending)
        picks = [pick for seed, ruling in rulings if ruling for pick in picks_in(seed, ruling)]
        if len(self._games) < _GAMES:  # a quick look, as at a play that the line search has edited
            picks = [pick for pick in picks if len(pick.hand) in (3, 4)][:1]
        if not (found := unfairness(self._observer, self.exercise.rules, picks)):
            return
        if not found.pick:
            yield _doubt(found.says)
            return
        yield Fault(
            found.says,
            found.rows,
            [PlaySign.UNFAIR],
            line=found.line.number if found.line else 0,
            example=RefereedCase(found.pick.seed, found.pick),
            share=self._share(found.seeds),
        )

    def _doubts(self) -> Iterator[str]:
        rulings = [each.ruling for each in self._games.values() if each.ruling]
        if any(ruling.blind for ruling in rulings):
            yield (
                "The hands are not kept as lists of cards, so the game was followed on the screen. "
                "It was not checked that Human gets the chosen card, or that Robot picks fairly."
            )
        if any(ruling.cut_short for ruling in rulings):
            yield (
                "The game seems to stop while both still hold cards, once only forced turns are "
                "left. Is that meant? By the rules it goes on until a hand is empty."
            )
        if any(ruling.hand_unread for ruling in rulings):
            yield (
                "Human's hand is printed in a form that the checker cannot read. Please see for "
                "yourself that the present hand is shown before each choice, and never Robot's."
            )
        if line := next((ruling.odd_line for ruling in rulings if ruling.odd_line), ""):
            yield f"A line names a card that was neither taken nor paired. Is that meant?\n{line}"

    def progress(self) -> Progress | None:
        if len(self.program.guarded) > 1 or _may_repeat(self.function):
            return None
        with self.program:
            _, ruling, _, faults = self._play(self._ordinary[-1])
        if not ruling or [fault.cause for fault in faults] != [Breach.STOPS_EARLY]:
            return None
        takers = [turn.taker for turn in ruling.position.turns]
        if len(takers) != len(set(takers)):
            return None
        done = [True, Who.HUMAN in takers, Who.ROBOT in takers, False, False]
        says = (
            f"It is right so far, and not finished. This comes next.\n{PARTS[done.index(False)]}."
        )
        return Progress(says, list(zip(PARTS, done, strict=True)))


def _deals(exercise: Exercise, function: Function, own: Collection[str]) -> Deals:
    """Return the deals, which a learner's own way of dealing makes rare on other seeds."""
    deck, name = tuple(exercise.helper(Helper.MAKE).run()), exercise.helper(Helper.DEAL).header.name
    if name in own:
        with Program(plain_function(function).__globals__[name]) as program:
            hands = program.call(list(deck)).value
        for cards in map(cards_in, hands if isinstance(hands, tuple | list) else ()):
            if cards and len(cards) % 2 == 0 and set(cards) <= set(deck):
                return Deals(deck, tuple(map(deck.index, cards)))
    return Deals(deck)


def _doubt(says: str) -> Fault:
    return Fault(says, severity=Severity.UNSURE)


def _may_repeat(function: Function) -> bool:
    """Return whether function has anything with which to repeat a turn."""
    repeating = ast.While | ast.For | ast.FunctionDef | ast.ClassDef
    with suppress(CardlabError):
        parts = (
            part for statement in source_of(function).node.body for part in ast.walk(statement)
        )
        return any(isinstance(part, repeating) for part in parts)
    return True


def _fixed_seed(function: Function) -> Statement | None:
    """Return the statement with which the file or cell that holds function fixes the seed."""
    with suppress(CardlabError):
        if "seed" in (text := text_behind(plain_function(function)) or ""):
            return fixed_seed(Script((Cell(0, text, ()),), ()), function.__name__)
    return None


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    return Exercise(
        models["play"],
        "10_playing_old_maid.ipynb",
        edition.renamed(OPENING + "\n    # Your code here\n"),
        _Examiner,
        "Robot picks fairly, the winner is announced, and the helpers are used properly",
        hints=hints(edition),
        parts=PARTS,
        mistakes=mistakes(edition),
        helpers={edition.name(role): models[role] for role in Helper},
        edition=edition,
    )
