"""Twenty-one's play."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from cardlab.assignments.twenty_one import cases
from cardlab.assignments.twenty_one.cases import RuledDeck
from cardlab.assignments.twenty_one.engine import Box, engine_for
from cardlab.assignments.twenty_one.moves import Played, has_hands, is_result, played
from cardlab.assignments.twenty_one.rules import STANDARD, Dealer, Rules, Side
from cardlab.assignments.twenty_one.unfinished import rules_written
from cardlab.assignments.twenty_one.wording import numbered_rules, rule_number
from cardlab.assignments.twenty_one.wrong_plays import wrong_plays
from cardlab.cards import face, hand_text, is_hand
from cardlab.checking.cases import Case, Groups, sample
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import (
    Fault,
    Mistake,
    Severity,
    did_not_finish,
    returns_none,
    same,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.next_step import names_in
from cardlab.checking.report import Row, value_row
from cardlab.checking.runner import Runner
from cardlab.errors import CardlabError
from cardlab.running.recording import Step
from cardlab.running.source import Function
from cardlab.running.values import written

_ORDINARY = "games with shuffled decks"
_NEEDS_BRACKETS = "In each `return` line, put square brackets around the three items."


def _case(game: RuledDeck) -> Case:
    return Case((game.deck,), game.used, game.result)


@cache
def _cases(rules: Rules, thorough: bool) -> Groups:
    examples = sorted(cases.games_of(rules, cases.EXAMPLE_DECKS), key=lambda game: game.used)
    groups = {
        _ORDINARY: cases.shuffled_games(rules),
        "the handout's example decks": examples,
        **{
            ending.value.format(limit=rules.limit): games
            for ending, games in cases.unlike_endings(rules).items()
        },
        "every ending that a game can have": cases.all_endings(rules) if thorough else (),
    }
    return {name: made for name, games in groups.items() if (made := list(map(_case, games)))}


def _result_row(label: str, result: Any) -> Row:
    if not (type(result) is list and has_hands(result) and all(map(is_hand, result[1:]))):
        return value_row(label, result)
    winner, *hands = result
    return Row(label, f"[{written(winner, 40)}, {', '.join(f'[{hand_text(h)}]' for h in hands)}]")


def _faults(runner: Runner, case: Case) -> Iterator[Fault]:
    """A wrong result is put into words later, and only the one that is shown."""
    outcome, _ = runner.run(case)
    value, due = outcome.value, case.returns
    if outcome.problem:
        yield did_not_finish(outcome.problem)
        return
    if value is None:
        yield returns_none(outcome)
        return
    yield from unexpected_output(outcome)
    if isinstance(value, tuple):
        yield replace(wrong_type(value, "a list"), advice=_NEEDS_BRACKETS)
        value = list(value)
    if same(value, due):
        return
    if is_result(value) and (fault := _wrong_form(runner.exercise.rules, case, value)):
        yield fault
    elif is_result(value) and (same(value[1:], due[1:]) or same(value[1:], due[:0:-1])):
        yield Fault("It names the wrong winner.", rule="the wrong winner is named", got=value)
    else:
        yield Fault("It returns the wrong result.", rule="the result is wrong", got=value)


def _wrong_form(rules: Rules, case: Case, value: list[Any]) -> Fault | None:
    """Return the fault of a game that was played by the rules, and returned in another form."""
    winner, said = Side(case.returns[0]), value[0].lower() if isinstance(value[0], str) else ""
    if winner not in said or winner.other in said:
        return None
    hands = list(engine_for(rules).walk(case.args[0]).hands.values())
    scores = list(map(rules.score, hands))
    if not any(same(value[1:], parts) for parts in (hands, hands[::-1], scores, scores[::-1])):
        return None
    if same(value[1:], case.returns[1:]):
        says, rule = (
            'The first item must be exactly "player" or "dealer".',
            "the winner is misspelled",
        )
    else:
        says, rule = rules.result_in_words, f"the {rules.result} are not returned as asked"
    advice = "Compare the two results above, and then look at each of your `return` lines."
    says = f"This game is played by the rules, but the result has the wrong form. {says}"
    return Fault(says, severity=Severity.CONTRACT, rule=rule, got=value, advice=advice)


def _unused_helpers(runner: Runner) -> Iterator[Fault]:
    exercise, called = runner.exercise, set[str]()

    def watcher(role: str, helper: Function, args: tuple[Any, ...], named: dict[str, Any]) -> Any:
        called.add(role)
        return helper(*args, **named)

    if runner.own:
        return
    with Runner(exercise, runner.function, watched=True) as watched:
        watched.watcher = watcher
        for case in exercise.cases(False)[_ORDINARY][::-10]:
            right = same(watched.run(case)[0].value, case.returns)
            if not right or len(called) == len(exercise.helpers):
                return  # of a play that is wrong anyway, this would be a guess at its plan
    unused = " or ".join(name for name, each in exercise.helpers.items() if each.role not in called)
    advice = f"Find the lines that do the job of {unused}, and use a call in their place."
    says = f"It never calls {unused}. The handout asks it to use both helpers."
    yield Fault(
        says, severity=Severity.CONTRACT, rule="a helper is not used", advice=advice, case=case
    )


def _clarify(runner: Runner, fault: Fault) -> Fault:
    """Return the fault with the first rule that is broken, on no more of the deck than it needs."""
    exercise, play, case = runner.exercise, runner.function, fault.case
    assert case
    is_result_wrong = fault.severity is Severity.RESULT
    if is_result_wrong and not fault.runaway and (progress := rules_written(exercise, play)):
        return progress
    game = played(exercise, play, case.args[0], own_helpers=False)
    if is_result_wrong and game.outcome.value is None and not fault.problem:
        case, game = _with_a_wrong_deal(exercise, play) or (case, game)
    case, game = _shortened(exercise, play, case, game)

    rows = list(fault.rows)
    if fault.got is not None:
        rows = [
            _result_row("Expected", case.returns),
            _result_row("Yours returned", game.outcome.value),
        ]
    fault = replace(fault, case=case, rows=rows, problem=fault.problem and game.outcome.problem)
    if twice := _dealt_twice(game.outcome.value):
        advice = (
            "Reading a card with `[ ]` leaves it in the deck, so it can be dealt again. Deal every "
            f"card with `{exercise.helper('deal_card').header.name}`."
        )
        says = f"The deck has one {twice}, but it is in your hands twice."
        return replace(fault, says=says, rule="a card is dealt twice", advice=advice)
    if not (is_result_wrong and game.broken_rule):
        says = f"{fault.says} {game.fault}".strip() if is_result_wrong else fault.says
        return replace(fault, says=says)
    says = f"{game.fault} Later, {fault.says[0].lower()}{fault.says[1:]}" if fault.problem else ""
    rule, (step, deals) = game.broken_rule, _step_of_breach(runner, case, game)
    advice = f"Read rule {rule}: {numbered_rules(exercise.rules)[rule - 1]}\n" + (
        "The marked line in the table deals the wrong card. Why does that line run at this moment?"
        if deals
        else "Find in the table where your code does something else, or add the missing lines."
    )
    says = says or game.fault
    return replace(fault, says=says, rule=f"rule {rule} is broken", advice=advice, step=step)


def _dealt_twice(result: Any) -> str:
    """Return a card that is twice in two different hands of a result, or ''."""
    if not has_hands(result) or same(result[1], result[2]):
        return ""
    counts = Counter(str(card) for hand in result[1:] for card in map(face, hand) if card)
    return next((card for card in counts if counts[card] == 2), "")


def _shortened(exercise: Exercise, play: Function, case: Case, game: Played) -> tuple[Case, Played]:
    """Return a game without the cards at the end of its deck, if they make no difference."""

    def gist(game: Played) -> tuple[object, ...]:
        problem = game.outcome.problem
        return game.fault, game.outcome.value, problem and (problem.error_type, problem.line)

    for used in (game.right_deals + 2, len(game.deals)):
        short = replace(case, args=(case.args[0][: max(case.size, min(used, len(game.deals)))],))
        again = played(exercise, play, short.args[0], own_helpers=False)
        if same(gist(again), gist(game)):
            return short, again
    return case, game


def _with_a_wrong_deal(exercise: Exercise, play: Function) -> tuple[Case, Played] | None:
    """Return a game in which a play that returns nothing yet deals a card wrongly."""
    for case in sample(exercise.cases(False)[_ORDINARY], 30):
        game = played(exercise, play, case.args[0], own_helpers=False)
        if game.outcome.problem:
            break
        if game.outcome.value is None and game.right_deals < len(game.deals):
            return case, game
    return None


def _step_of_breach(runner: Runner, case: Case, game: Played) -> tuple[int | None, bool]:
    """Return the number of the step that breaks the rule, and whether that step deals a card."""
    try:
        with Runner(runner.exercise, runner.function, recorded=True) as again:
            steps = again.record(case).every_step
    except CardlabError:
        return None, False
    faces = [str(face(card)) for _, card in game.deals[: game.right_deals + 1]]
    if len(faces) > game.right_deals:
        name = runner.exercise.helper("deal_card").header.name
        dealing = [
            step
            for step in steps
            if faces[-1] in _cards_added(step) and not step.calls
            # A helper such as shuffle adds cards to a list too, but deals none.
            if not step.depth or name in names_in(step)
        ]
        if len(dealing) >= faces.count(faces[-1]):
            return dealing[faces.count(faces[-1]) - 1].number, True
    return None if game.outcome.problem else steps[-1].number, False


def _cards_added(step: Step) -> Iterator[str]:
    for _, before, after in step.changes:
        if before and after.hand and len(after.items) == len(before.items) + 1:
            yield after.cards[-1]


def _mistakes(rules: Rules) -> Iterator[Mistake]:
    yield from (wrong.mistake for wrong in wrong_plays(rules))
    lessons = replace(STANDARD, limit=rules.limit, result=rules.result)
    if rules != lessons:
        yield Mistake(
            "it plays the game of the lessons.",
            "Your assignment has its own rules. Read them next to your code: which one differs?",
            [engine_for(lessons).play],
        )


def _hints(edition: Edition) -> Iterator[str]:
    rules: Rules = edition.rules
    yield (
        f"Write one rule at a time. Start with rule 1, which is four calls of "
        f"{edition.name('deal_card')}, and rule {rule_number(rules, Box.PLAYER_HIGHER)}, which "
        "compares the scores and returns."
    )
    if rules.dealer is Dealer.IN_TURN:
        yield "Rules 2 and 4 are each an if. Rules 3 and 5 end the game at once, as return does."
        yield (
            "Rule 6 says 'go back', so rules 2 to 5 sit inside a loop. Its sentence is the loop's "
            "condition."
        )
        yield (
            "Use one loop, not one for each person: in each pass, the player may get one card, "
            "and then the dealer may get one. Work out the score again after every card."
        )
        return
    yield "Rules 3 and 5 end the game at once. So does return."
    yield "Rule 3 says 'go back', so rules 2 and 3 are a loop. Rule 2 gives the loop's condition."
    if rules.dealer is Dealer.LAST:
        yield "The dealer's one card comes after the player's loop, and needs no loop of its own."
    else:
        yield "Rules 4 and 5 are a second loop. Work out the score again after every card."


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    rules: Rules = edition.rules
    stub = f'''def play(shuffled_deck):
    """Play one game. Return {rules.result_header}."""
    player_hand = []
    dealer_hand = []
    # Your code here
'''
    again = ["Repeat while anyone still needs a card"]
    return Exercise(
        model=models["play"],
        cases=partial(_cases, rules),
        faults_in_case=_faults,
        faults_over_all=_unused_helpers,
        clarify=_clarify,
        ordinary=_ORDINARY,
        exact=True,
        labels=["Deck"],
        contract="returns a list, prints nothing and calls both helpers",
        stub=edition.renamed(stub),
        lesson="05b_writing_play.ipynb",
        hints=list(_hints(edition)),
        parts=[
            "Deal two cards each",
            *(again if rules.dealer is Dealer.IN_TURN else ()),
            f"The player draws when under {rules.stand_on}, and may go over {rules.limit}",
            f"The dealer draws, and may go over {rules.limit}",
            "Compare the scores, and return the result",
        ],
        mistakes=list(_mistakes(rules)),
        helpers={edition.name(role): models[role] for role in ("deal_card", "score_hand")},
        edition=edition,
    )
