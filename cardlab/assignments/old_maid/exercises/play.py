"""Old Maid's play."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from cardlab.assignments.old_maid.deals import Deals
from cardlab.assignments.old_maid.endings import compared
from cardlab.assignments.old_maid.exercises.play_help import PARTS, hints, mistakes
from cardlab.assignments.old_maid.fairness import Experiment, Pick, picks_in, unfairness
from cardlab.assignments.old_maid.fouls import Breach, Foul
from cardlab.assignments.old_maid.human import human
from cardlab.assignments.old_maid.models import OPENING
from cardlab.assignments.old_maid.observer import Helper, Observer
from cardlab.assignments.old_maid.one_game import Judged, PlaySign, fault_of, judged, unused
from cardlab.assignments.old_maid.parting import parting
from cardlab.assignments.old_maid.referee import Ruling
from cardlab.assignments.old_maid.rules import Who
from cardlab.checking.cases import Case, Groups
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import Fault, Severity, doubt, remark
from cardlab.checking.report import Group, Row, cards_row
from cardlab.checking.runner import Runner
from cardlab.errors import CardlabError
from cardlab.reading.loading import fixed_seed
from cardlab.reading.script import Cell, Script, Statement
from cardlab.running.source import Function, plain_function, source_of, text_behind

_ORDINARY = "ordinary games"
_GAMES, _THOROUGH_GAMES = 32, 600
_GAMES_TRACED = 5
_TRACED = (Breach.HANDS, Breach.STOPS_EARLY, Breach.ROBOT_SEEN, Breach.MISREPORTED)
_REQUIRED = (Helper.DEAL, Helper.DISCARD, Helper.DISPLAY, Helper.ASK)


def _case(deals: Deals, seed: int) -> Case:
    # An empty hand is a case apart, and no plain example of anything else.
    return Case((), deals.cards_left(seed) or len(deals.deck), seed=seed)


@cache
def _cases(deals: Deals, thorough: bool) -> Groups:
    """Each game is decided by its seed."""
    ordinary = deals.ordinary(_THOROUGH_GAMES if thorough else _GAMES)
    return {
        _ORDINARY: [_case(deals, seed) for seed in ordinary],
        "rare deals that leave few cards, or none": [_case(deals, seed) for seed in deals.rare()],
    }


def _play(runner: Runner, case: Case, traced: bool = False) -> Judged:
    observer, seed = Observer(runner), case.seed or 0
    game = observer.play(seed, human(observer, seed), traced=traced)
    return judged(runner.exercise, runner.program, seed, game)


def _faults(runner: Runner, case: Case) -> list[Fault]:
    """A case's detail is a pick of Robot's to try for fairness, or a game with the other winner."""
    _, ruling, ending, faults = runner.memo[case] = _play(runner, case)
    if isinstance(case.detail, Pick) and ruling and not faults:
        for pick in picks_in(case.detail.seed, ruling):
            if pick.choices == case.detail.choices:
                if not Experiment(Observer(runner), runner.exercise.rules, pick).is_even():
                    return [Fault("Robot's pick is not fair.")]
    if isinstance(case.detail, Case) and ending and not faults:
        _, _, other, faults = _play(runner, case.detail)
        if other and any(compared([ending, other])[:2]):
            return [Fault("The endings do not tell who won.")]
    return faults


def _clarify(runner: Runner, fault: Fault) -> Fault:
    if fault.severity is Severity.RESULT and not fault.problem and (draft := progress(runner)):
        return draft
    assert fault.case
    with runner:
        fault = _traced(runner, fault)
        assert fault.case
        game = _play(runner, fault.case)
    typed = [int(text) if text.isdecimal() else text for text in game.game.answers]
    assert runner.exercise.edition
    return replace(
        fault,
        case=replace(fault.case, answers=typed),
        rows=[*_shown(fault.case, game), *fault.rows],
        mistake=mistakes(runner.exercise.edition).get(fault.got),
    )


def _shown(case: Case, played: Judged) -> Sequence[Row]:
    game, ruling, _, _ = played
    printed, rows = game.outcome.printed, []
    if ruling:
        position, kept = ruling.position, len(ruling.positions)
        turns, when = position.turns, "by the rules"
        if ruling.foul:
            parted = ruling.foul.breach is Breach.HANDS
            printed = "".join(game.outcome.written[: ruling.stretches[kept - (not parted)].end])
            when = "before that" if parted else when
        if isinstance(case.detail, Pick):
            turns = ruling.positions[case.detail.choices].turns
        told = "\n".join(f"{number}. {turn}" for number, turn in enumerate(turns, 1))
        rows = [Row("Turns so far", told)] if told else []
        if isinstance(case.detail, Pick):
            return rows
        rows += [cards_row(f"{who}'s hand {when}", position.hand(who)) for who in Who]
    lines = [line[:100] for line in printed.split("\n") if line.strip()][-5:]
    return [*rows, Row("Last lines printed", "\n".join(lines))] if lines else rows


def _traced(runner: Runner, fault: Fault) -> Fault:
    """Trace the game, to say where the hands part from the rules.

    With few cards, different slips look alike. So one is named only if other games agree.
    """
    assert fault.case
    if fault.runaway or not (foul := _parting(runner, fault.case, fault)):
        stops = fault.rule == Breach.STOPS_EARLY.value
        return replace(fault, got=Breach.STOPS_EARLY) if stops else fault
    if foul.printed or (fault.got is not Breach.HANDS and foul.breach is Breach.GOES_ON):
        return replace(fault_of(foul, fault.problem), case=fault.case)
    fouls, ordinary = {fault.case: foul}, runner.exercise.cases(False)[_ORDINARY]
    for case in ordinary[len(ordinary) // 3 :]:
        if len(fouls) < _GAMES_TRACED and case.seed != fault.case.seed:
            other = next(iter(_play(runner, case).faults), None)
            if other and other.runaway:
                break
            if other and other.kind == fault.kind and (seen := _parting(runner, case, other)):
                fouls[case] = seen
    kinds = Counter(each.breach for each in fouls.values())
    if kinds[Breach.WRONG_CARD]:  # then a next card was chance
        kinds[Breach.WRONG_CARD] += kinds.pop(Breach.NEXT_CARD, 0)
    breach, times = kinds.most_common(1)[0]
    case, foul = next((case, each) for case, each in fouls.items() if each.breach is breach)
    problem = next((each.problem for each in _play(runner, case).faults), None)
    return replace(fault_of(foul, problem, named=3 * times > 2 * len(fouls)), case=case)


def _parting(runner: Runner, case: Case, fault: Fault) -> Foul | None:
    lost = fault.rule in [breach.value for breach in _TRACED] or fault.problem
    if not lost and fault.got not in (PlaySign.WRONG_WINNER, PlaySign.SAME_ENDING):
        return None
    ruling = _play(runner, case, traced=True).ruling
    foul = parting(ruling) if ruling else None
    return foul if foul and (lost or foul.breach is Breach.GOES_ON) else None


def _over_all(runner: Runner) -> Iterator[Fault]:
    games: dict[Case, Judged] = dict(runner.memo)  # type: ignore[arg-type]
    first = next(iter(games))
    if len({each.game.dealt for each in games.values()}) == 1 < len(games):
        if any(each.ending for each in games.values()):
            says = "Every game has the same deal. Is the deck shuffled, with no random.seed first?"
            yield Fault(says, rule="every game has the same deal", case=first, share=1)
        return
    if seed := _fixed_seed(runner.function):
        yield remark(
            f"Line {seed.line} fixes the seed, which makes every run the same game. "
            f"Take it out:  {seed.first_line}"
        )
    if sum(bool(each.ending) for each in games.values()) * 2 < len(games):
        return  # the rest would be judged on too little
    yield from _endings(games)
    yield from _fairness(runner, games)
    called = set[Helper]().union(*(each.game.called for each in games.values()))
    if missing := [role for role in _REQUIRED if role not in called]:
        yield replace(unused(runner.exercise, missing, Severity.CONTRACT), case=first)
    yield from _doubts([each.ruling for each in games.values() if each.ruling])


def _share(games: Collection[Case], seeds: Collection[int]) -> float:
    return sum(case.seed in seeds for case in games) / len(games)


def _smallest(games: Collection[Case], seeds: Collection[int]) -> Case:
    return next(case for case in games if case.seed in seeds)


def _endings(games: Mapping[Case, Judged]) -> Iterator[Fault]:
    if any(f.got is PlaySign.WRONG_WINNER for each in games.values() for f in each.faults):
        return
    endings = [each.ending for each in games.values() if each.ending]
    alike, swapped, unread = compared(endings)
    if wrong := {ending.seed: ending for ending in alike or swapped}:
        case = _smallest(games, wrong)
        winner = wrong[case.seed or 0].winner
        says = f"{winner} runs out of cards first, and so wins. Your ending "
        says += (
            f"does not tell this game from one that {winner.other} wins."
            if alike
            else "says otherwise."
        )
        rival = _smallest(games, [each.seed for each in endings if each.winner is not winner])
        yield Fault(
            says,
            got=PlaySign.SAME_ENDING if alike else PlaySign.WRONG_WINNER,
            case=replace(case, detail=rival),
            share=_share(games, wrong),
        )
    elif unread:
        both = "".join(f"\nWhen {who} wins: {unread[who]}" for who in Who if who in unread)
        yield doubt(
            "Endings that could not be read",
            "Who is announced as the winner was not checked, as the words did not tell. "
            f"Please read both endings yourself.{both}",
        )


def _fairness(runner: Runner, games: Mapping[Case, Judged]) -> Iterator[Fault]:
    rulings = ((case.seed or 0, each.ruling) for case, each in games.items() if each.ending)
    picks = [pick for seed, ruling in rulings if ruling for pick in picks_in(seed, ruling)]
    if len(games) < _GAMES:  # a quick look, as at a play that the line search has edited
        picks = [pick for pick in picks if len(pick.hand) in (3, 4)][:1]
    if not (found := unfairness(Observer(runner), runner.exercise.rules, picks)):
        return
    if not found.pick:
        yield doubt("Robot's pick", found.says)
        return
    yield Fault(
        found.says,
        found.rows,
        got=PlaySign.UNFAIR,
        line=found.line.number if found.line else 0,
        case=replace(_smallest(games, [found.pick.seed]), detail=found.pick),
        share=_share(games, found.seeds),
    )


def _doubts(rulings: Sequence[Ruling]) -> Iterator[Fault]:
    if any(ruling.blind for ruling in rulings):
        yield doubt(
            "Hands that are not lists of cards",
            "The hands are not kept as lists of cards, so the game was followed on the screen. "
            "It was not checked that Human gets the chosen card, or that Robot picks fairly.",
        )
    if any(ruling.cut_short for ruling in rulings):
        yield doubt(
            "A game that stops early",
            "The game seems to stop while both still hold cards, once only forced turns are "
            "left. Is that meant? By the rules it goes on until a hand is empty.",
        )
    if any(ruling.hand_unread for ruling in rulings):
        yield doubt(
            "Hands that could not be read",
            "Human's hand is printed in a form that the checker cannot read. Please see for "
            "yourself that the present hand is shown before each choice, and never Robot's.",
        )
    if line := next((ruling.odd_line for ruling in rulings if ruling.odd_line), ""):
        says = f"A line names a card that was neither taken nor paired. Is that meant?\n{line}"
        yield doubt("A card that is named", says)


def progress(runner: Runner) -> Fault | None:
    """Return how far a play has got, if it is right so far and only unfinished."""
    if len(runner.program.guarded) > 1 or _may_repeat(runner.function):
        return None
    with runner:
        _, ruling, _, faults = _play(runner, runner.exercise.cases(False)[_ORDINARY][-1])
    if not ruling or [fault.rule for fault in faults] != [Breach.STOPS_EARLY.value]:
        return None
    takers = [turn.taker for turn in ruling.position.turns]
    if len(takers) != len(set(takers)):
        return None
    done = [True, Who.HUMAN in takers, Who.ROBOT in takers, False, False]
    return Fault(
        f"It is right so far, and not finished. This comes next.\n{PARTS[done.index(False)]}.",
        rule="it is not finished",
        parts=[Group(part, 0, is_done or None) for part, is_done in zip(PARTS, done, strict=True)],
    )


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
        model=models["play"],
        cases=partial(_cases, Deals(tuple(edition.rules.deck()))),
        faults_in_case=_faults,
        faults_over_all=_over_all,
        clarify=_clarify,
        ordinary=_ORDINARY,
        watched=True,
        sample_size=6,
        contract="Robot picks fairly, the winner is announced, and the helpers are used properly",
        stub=edition.renamed(OPENING + "\n    # Your code here\n"),
        lesson="10_playing_old_maid.ipynb",
        hints=hints(edition),
        parts=PARTS,
        helpers={edition.name(role): models[role] for role in Helper},
        edition=edition,
    )
