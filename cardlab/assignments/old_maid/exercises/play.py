"""Old Maid's play: the games that it is tried on, and the faults that they show."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial

from cardlab.assignments.old_maid import deals
from cardlab.assignments.old_maid.exercises.play_edits import more_edits
from cardlab.assignments.old_maid.exercises.play_failure import Example, clarify
from cardlab.assignments.old_maid.exercises.play_help import DOUBTS, hints
from cardlab.assignments.old_maid.models import OPENING
from cardlab.assignments.old_maid.position import Cards
from cardlab.assignments.old_maid.referee import endings, fairness
from cardlab.assignments.old_maid.referee.drafts import PARTS, draft
from cardlab.assignments.old_maid.referee.game import Game, Helper, Question, Replies
from cardlab.assignments.old_maid.referee.replies import best_game, played
from cardlab.assignments.old_maid.referee.turns import Pick
from cardlab.assignments.old_maid.referee.violations import Unsure, Wrong
from cardlab.assignments.old_maid.referee.wrong_step import none_printed, recorded
from cardlab.assignments.old_maid.rules import Who
from cardlab.checking.cases import Case, Groups
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import Fault, Severity, did_not_finish, doubt, remark, wrong_type
from cardlab.checking.report import Row, cards_row
from cardlab.checking.runner import Runner
from cardlab.errors import CardlabError
from cardlab.reading.loading import fixed_seed
from cardlab.reading.script import Cell, Script
from cardlab.running.source import Function, plain_function, text_behind

_ORDINARY, _RARE = "ordinary games", "rare deals that leave few cards, or none"
_GAMES, _THOROUGH_GAMES = 20, 600
_RARE_SIZE = 99  # a rare deal is no plain example, so it counts as larger than any other
_REQUIRED = (Helper.DEAL, Helper.DISCARD, Helper.DISPLAY, Helper.ASK)


@dataclass
class _SoFar:
    """What the games of one play have shown."""

    games: dict[Case, Game] = field(default_factory=dict)  # those that were played to a winner
    ordinary: int = 0  # how many ordinary games were tried
    replies: Replies = field(default_factory=dict)
    tried: set[Question] = field(default_factory=set)


@cache
def _cases(deck: Cards, thorough: bool) -> Groups:
    """Each game is decided by its seed."""
    ordinary = deals.ordinary(deck, _THOROUGH_GAMES if thorough else _GAMES)
    return {
        _ORDINARY: [Case((), deals.cards_left(deck, s) or len(deck), seed=s) for s in ordinary],
        _RARE: [Case((), _RARE_SIZE, seed=seed) for seed in deals.rare(deck)],
    }


def _fault(
    wrong: Wrong, game: Game, case: Case, pick: Pick | None = None, rival: int | None = None
) -> Fault:
    return Fault(
        wrong.value,
        severity=Severity.RESULT if wrong.is_result else Severity.CONTRACT,
        rule=wrong.value.rstrip("."),
        case=replace(case, detail=Example(game.replies, wrong, pick, rival)),
    )


def _faults_in_game(runner: Runner, case: Case) -> Iterator[Fault]:
    if isinstance(example := case.detail, Example):  # a failure is tried again, as it was
        game = played(runner, case.seed or 0, example.replies)
        if game.winner and _fails_again(runner, game, example):
            assert example.wrong
            yield replace(_fault(example.wrong, game, case), case=case)
    else:
        so_far = runner.memo.setdefault(_SoFar, _SoFar())
        game = best_game(runner, case.seed or 0, so_far.replies, so_far.tried)
        so_far.replies = game.replies
        so_far.ordinary += case.size != _RARE_SIZE
        if game.winner:
            so_far.games[case] = game
    again = replace(case, detail=Example(game.replies))

    if game.violation:
        yield _fault(game.violation.wrong, game, case)
    elif game.problem:
        yield replace(did_not_finish(game.problem), case=again)
    elif game.waiting and not (game.is_choice and game.referee):
        yield _fault(Wrong.KEEPS_ASKING, game, case)
    elif not game.referee:  # it may deal in some other way, or not at all
        yield replace(_not_called(runner, [Helper.DEAL]), severity=Severity.RESULT, case=again)
    if game.referee and game.winner:
        yield from (_fault(wrong, game, case) for wrong in game.referee.on_screen)
        if Unsure.CUT_SHORT in game.referee.unsure:
            yield doubt(Unsure.CUT_SHORT.value, DOUBTS[Unsure.CUT_SHORT])
        if game.outcome.value is not None:
            yield replace(wrong_type(game.outcome.value, "nothing (None)"), case=again)
        if game.outcome.problem and not game.dealt_again:
            yield remark("It ends with `exit()`, which stops a notebook too. `return` is enough.")


def _fails_again(runner: Runner, game: Game, example: Example) -> bool:
    """Return whether a game still has a fault that only several games could show."""
    assert game.referee
    if example.pick:
        turn = example.pick.choices, len(example.pick.hand)
        picks = (pick for pick in game.referee.picks if (pick.choices, len(pick.hand)) == turn)
        return not any(fairness.Experiment(runner, game, pick).is_even() for pick in picks)
    if example.rival is not None:
        rival = played(runner, example.rival, game.replies)
        said = endings.endings_of([game, rival] if rival.winner else [game])
        return bool(endings.wrong_with(said[0], said))
    return False


def _faults_over_all(runner: Runner) -> Iterator[Fault]:
    games: dict[Case, Game] = runner.memo.get(_SoFar, _SoFar()).games
    if len(games) < 4:  # the rest would be judged on too little
        return
    referees = [game.referee for game in games.values() if game.referee]
    case, game = next(iter(games.items()))
    if len({referee.dealt[Who.HUMAN] for referee in referees}) == 1:
        yield _fault(Wrong.SAME_DEAL, game, case)
        return
    yield from _of_the_endings(runner, games)
    yield from _of_the_picks(runner, games)
    called = set[Helper]().union(*(each.called for each in games.values()))
    if missing := [role for role in _REQUIRED if role not in called]:
        yield replace(_not_called(runner, missing), case=case)
    with_none = (each for each in games.items() if "None" in each[1].outcome.printed)
    if (found := next(with_none, None)) and none_printed(recorded(runner, found[1]), runner):
        yield _fault(Wrong.PRINTS_NONE, found[1], found[0])
    unsure = {kind: line for referee in referees[::-1] for kind, line in referee.unsure.items()}
    yield from (doubt(kind.value, f"{DOUBTS[kind]}\n{unsure[kind]}".strip()) for kind in unsure)
    yield from _of_a_fixed_seed(runner.function)


def _not_called(runner: Runner, roles: Sequence[Helper]) -> Fault:
    names = " or ".join(f"`{runner.exercise.helper(role).header.name}`" for role in roles)
    return Fault(
        f"It never calls {names}. The handout asks you to use it.",
        severity=Severity.CONTRACT,
        rule="a helper is not used",
        advice=f"Find the lines that do the job of {names}, and call the helper there.",
    )


def _of_the_endings(runner: Runner, games: Mapping[Case, Game]) -> Iterator[Fault]:
    every = endings.endings_of(list(games.values()))
    said = dict(zip(games, every, strict=True))
    found = {case: wrong for case in said if (wrong := endings.wrong_with(said[case], every))}
    if not found:
        if endings.is_unclear(every):
            words = {each.winner: each.words for each in every[::-1]}
            both = "".join(f"\nWhen {who} wins: {words[who]}" for who in Who if who in words)
            yield doubt(Unsure.ENDING.value, DOUBTS[Unsure.ENDING] + both)
        return
    wrong = Wrong.WINNER if Wrong.WINNER in found.values() else Wrong.NO_WINNER
    cases = [case for case in found if found[case] is wrong]
    case, ending = cases[0], said[cases[0]]
    rival = min(every, key=lambda each: (each.winner is ending.winner, each.gist != ending.gist))
    fault = _fault(wrong, games[case], case, rival=rival.seed)
    if wrong is Wrong.NO_WINNER and ending.words:
        fault = replace(fault, says=f"{fault.says} It prints these words whoever wins.")
    elif wrong is Wrong.NO_WINNER and endings.named_winners(games[case].outcome.printed[-100:]):
        fault = replace(fault, says=f"{fault.says} It prints these words during the game too.")
    elif not any(each.words for each in every):
        fault = replace(draft(True, True, True), severity=fault.severity, case=fault.case)
    elif wrong is Wrong.WINNER:
        spoilt = sum(each.size != _RARE_SIZE for each in cases)
        fault = replace(fault, share=spoilt / runner.memo[_SoFar].ordinary if spoilt else None)
    yield fault


def _of_the_picks(runner: Runner, games: Mapping[Case, Game]) -> Iterator[Fault]:
    picks = {case: game.referee.picks for case, game in games.items() if game.referee}
    if any(game.referee and Unsure.HIDDEN_HANDS in game.referee.unsure for game in games.values()):
        return
    to_try = fairness.picks_to_try(picks, runner.exercise.rules)

    def unfair(case: Case, pick: Pick, says: str, *rows: Row) -> Fault:
        fault = _fault(Wrong.UNFAIR, games[case], case, pick=pick)
        return replace(fault, says=f"{fault.says} {says}", rows=rows)

    every = [pick for each in picks.values() for pick in each]
    if to_try and fairness.never_varies(every):
        says = f"In {len(every)} turns, hands of the same size always lost the same position."
        yield unfair(*to_try[0], says)
        return
    some_fair = unmoved = False
    for case, pick in to_try:
        experiment = fairness.Experiment(runner, games[case], pick)
        counts = None if experiment.is_even() else experiment.uneven_counts()
        if counts and (len(counts) > 1 or some_fair):
            taken = "\n".join(f"{card}: {counts[card]} of {counts.total()}" for card in pick.hand)
            says = "This turn was played again with other random numbers."
            yield unfair(
                case, pick, says, cards_row("Human's hand", pick.hand), Row("Taken", taken)
            )
            return
        some_fair, unmoved = some_fair or not counts, unmoved or bool(counts)
    if unmoved:
        yield doubt(Unsure.PICK.value, DOUBTS[Unsure.PICK])


def _of_a_fixed_seed(function: Function) -> Iterator[Fault]:
    """Yield a remark if the file or cell that holds function fixes the seed."""
    with suppress(CardlabError):
        if text := text_behind(plain_function(function)):
            if seed := fixed_seed(Script((Cell(0, text, ()),), ()), function.__name__):
                yield remark(
                    f"Line {seed.line} fixes the seed, so every run is the same game. "
                    f"Remove it: `{seed.first_line}`"
                )


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    return Exercise(
        model=models["play"],
        cases=partial(_cases, tuple(edition.rules.deck())),
        faults_in_case=_faults_in_game,
        faults_over_all=_faults_over_all,
        clarify=clarify,
        more_edits=partial(more_edits, edition),
        ordinary=_ORDINARY,
        watched=True,
        sample_size=4,
        contract="Human sees the right cards, Robot picks fairly, and the winner is announced",
        stub=edition.renamed(OPENING + "\n    # Your code here\n"),
        lesson="10_playing_old_maid.ipynb",
        hints=hints(edition),
        parts=PARTS,
        helpers={edition.name(role): models[role] for role in Helper},
        edition=edition,
    )
