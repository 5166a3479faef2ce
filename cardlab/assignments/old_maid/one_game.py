"""The faults that one game of Old Maid's play shows by itself."""

import re
from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from cardlab.assignments.old_maid.endings import Closing, said_to_win
from cardlab.assignments.old_maid.fouls import Breach, Foul
from cardlab.assignments.old_maid.human import AGAIN
from cardlab.assignments.old_maid.observer import GameRecord, Helper
from cardlab.assignments.old_maid.referee import Ruling, rule_on
from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import Fault, Severity, did_not_finish, doubt, remark, wrong_type
from cardlab.checking.report import Row
from cardlab.running.problems import Problem
from cardlab.running.program import Program

# What Python says when something is drawn from a hand with no cards.
_FROM_NOTHING = re.compile("empty|population|by zero")


class PlaySign(Enum):
    """What a mistake can be known by, beside a Breach."""

    PRINTS_NONE = auto()
    WRONG_WINNER = auto()
    SAME_ENDING = auto()
    UNFAIR = auto()


class Judged(NamedTuple):
    game: GameRecord
    ruling: Ruling | None  # None if no cards were dealt
    ending: Closing | None  # None unless the game kept to the rules, to its end
    faults: list[Fault]


def judged(exercise: Exercise, program: Program, seed: int, game: GameRecord) -> Judged:
    ruling = rule_on(game, exercise.rules, program.texts) if game.dealt else None
    ending = None
    if ruling and not ruling.foul and game.finished and (winner := ruling.position.winner):
        *earlier, last = (stretch.printed for stretch in ruling.stretches)
        ending = Closing.of(seed, winner, "\n".join(earlier), last)
    if ending:
        faults = [
            *_of_the_ending(ending, bool(ruling and ruling.cut_short)),
            *_of_the_contract(game),
        ]
    else:
        faults = list(_of_the_rules(exercise, program, game, ruling))
    faults += _printed_none(game, program.texts)
    return Judged(game, ruling, ending, faults)


def fault_of(foul: Foul, problem: Problem | None = None, named: bool = True) -> Fault:
    """Return a foul as a fault, with the crash that it led to."""
    line = foul.line.number if foul.line else 0
    return Fault(
        str(foul),
        rule=foul.breach.value,
        got=foul.breach if named else None,
        line=line,
        problem=problem,
    )


def unused(exercise: Exercise, roles: Collection[Helper], severity: Severity) -> Fault:
    names = " or ".join(exercise.helper(role).header.name for role in roles)
    says = f"It never calls {names}, which the handout asks it to use."
    return Fault(says, severity=severity, rule="a helper is not used")


def _of_the_rules(
    exercise: Exercise, program: Program, game: GameRecord, ruling: Ruling | None
) -> Iterator[Fault]:
    problem = None if game.finished or game.waiting else game.outcome.problem
    foul = ruling.foul if ruling else None
    asks_itself = (
        exercise.helper(Helper.ASK).header.name not in program.names and game.own_questions
    )
    if ruling and asks_itself and (not problem or problem.error_type is ValueError):
        yield unused(exercise, [Helper.ASK], Severity.RESULT)
    elif foul and foul.breach is Breach.STOPS_EARLY and _may_have_quit(game):
        says = (
            "A game stopped just after a question of your own, so the rest of it was not checked. "
            "The checker may have given the answer that quits."
        )
        yield doubt("A game that stopped early", says)
    elif foul:
        # Until the game is traced, it is not known why it stopped.
        fault = fault_of(foul, named=foul.breach is not Breach.STOPS_EARLY)
        yield fault_of(foul, problem) if problem and problem.runaway else fault
    elif problem:
        over = ruling and ruling.positions and ruling.position.winner
        if ruling and over and (problem.runaway or _FROM_NOTHING.search(problem.error)):
            foul = Foul(Breach.GOES_ON, f"{over} has no cards left, and has won.")
            yield fault_of(foul, problem)
        else:
            yield did_not_finish(problem)
    elif game.waiting and not game.stretches[-1].line:
        yield Fault("It asks question after question, and the game does not move on.")
    elif not ruling:
        # It may deal in some other way, or not at all. So no mistake is named.
        yield unused(exercise, [Helper.DEAL], Severity.RESULT)


def _may_have_quit(game: GameRecord) -> bool:
    """Return whether a reply of ours can have ended the game. It would do so in the first round."""
    early = sum(stretch.line is not None for stretch in game.stretches) <= 1
    last_words = game.stretches[-1].printed[-120:].lower()
    return bool(game.last_reply) and early and not AGAIN.search(last_words)


def _of_the_ending(ending: Closing, cut_short: bool) -> Iterator[Fault]:
    if said_to_win(ending.words()) != {ending.winner.other}:
        return
    if cut_short:  # then either the stop or the words are at fault
        says = (
            f"{Breach.STOPS_EARLY.value} The turns that are left would make {ending.winner} the "
            "winner. Your ending says otherwise."
        )
        yield Fault(says, rule=Breach.STOPS_EARLY.value)
    else:
        says = f"{ending.winner} runs out of cards first, and so wins. Your ending says otherwise."
        yield Fault(says, rule="the wrong winner is named", got=PlaySign.WRONG_WINNER)


def _of_the_contract(game: GameRecord) -> Iterator[Fault]:
    if game.outcome.value is not None:
        yield wrong_type(game.outcome.value, "nothing (None)")
    if game.outcome.problem and not game.dealt_again:
        yield remark("It ends with exit(), which would shut down a notebook. return is enough.")


def _printed_none(game: GameRecord, texts: Collection[str]) -> Iterator[Fault]:
    """Yield a fault if the result of a function that returns nothing is printed."""
    written = game.outcome.written
    if "None" not in (printed := game.outcome.printed):
        return
    for line, start in game.silent_calls:
        shown = "".join(written[start : start + 12]).lstrip("\n").split("\n")[0]
        if "None" in shown and re.search(r"\b(print|input)\s*\(.*\w\(", line.text):
            break
    else:
        if "None" not in printed.split("\n") or any("None" in text for text in texts):
            return
        line, shown = None, "None"
    yield Fault(
        "It prints the word None.",
        [Row("The line with None", shown[:100])],
        Severity.CONTRACT,
        got=PlaySign.PRINTS_NONE,
        line=line.number if line else 0,
    )
