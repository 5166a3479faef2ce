"""Twenty-one's play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cache
from typing import Any

from cardlab.assignments.twenty_one import cases
from cardlab.assignments.twenty_one.cases import RuledDeck
from cardlab.assignments.twenty_one.engine import Box, engine_for
from cardlab.assignments.twenty_one.moves import has_hands, is_result, played
from cardlab.assignments.twenty_one.rules import STANDARD, Dealer, Result, Rules
from cardlab.assignments.twenty_one.unfinished import rules_written
from cardlab.assignments.twenty_one.wording import rule_number
from cardlab.assignments.twenty_one.wrong_plays import PlaySign, wrong_plays
from cardlab.checking import common_mistakes as common
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Mistake, Model, Progress
from cardlab.checking.faults import (
    Attempt,
    Fault,
    Severity,
    Sign,
    no_result,
    same,
    stopped,
    unexpected_output,
    wrong_type,
)
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.running.program import Program
from cardlab.running.source import Function
from cardlab.running.values import written

_ORDINARY = "games with shuffled decks"


class _Cause(Enum):
    CARDS = auto()
    WINNER = auto()
    FORM = auto()


@cache
def _groups(rules: Rules) -> Groups:
    examples = sorted(cases.games_of(rules, cases.EXAMPLE_DECKS), key=lambda game: game.used)
    classes = cases.ending_classes(rules)
    return {
        _ORDINARY: cases.shuffled_games(rules),
        **({"the handout's example decks": examples} if examples else {}),
        **{ending.value.format(limit=rules.limit): games for ending, games in classes.items()},
    }


def _result_rows(rules: Rules, whose: str, result: Any) -> list[Row]:
    if rules.result is Result.SCORES or not has_hands(result):
        return [value_row(f"{whose} result", result)]
    hands = [cards_row("… winner's hand", result[1]), cards_row("… loser's hand", result[2])]
    return [value_row(f"{whose} winner", result[0]), *hands]


class _Examiner(Examiner):
    ordinary = _ORDINARY

    def groups(self, thorough: bool) -> Groups:
        rules = self.exercise.rules
        every = {"every ending that a game can have": cases.all_endings(rules)} if thorough else {}
        return {**_groups(rules), **every}

    def call_for(self, case: RuledDeck) -> Call:
        return Call([list(map(list.copy, case.deck))])

    def all_right(self, games: Sequence[RuledDeck]) -> bool:
        with cases.shared_cards() as unchanged:
            outcome = self.run_each([game.deck[:] for game in games])
            right = unchanged() and same(outcome.value, [game.result for game in games])
        return right and not (outcome.problem or outcome.written)

    def _attempt(self, case: RuledDeck) -> Attempt:
        outcome, rules = self.run(self.call_for(case)), self.exercise.rules
        value, winner = outcome.value, case.result[0]
        if value == case.result and not outcome.written:
            return Attempt(value, (), outcome)
        if outcome.problem:
            return stopped(outcome, *_result_rows(rules, "Expected", case.result))
        if value is None:
            return no_result(outcome, [winner], *_result_rows(rules, "Expected", case.result))
        faults = list(unexpected_output(outcome))
        if isinstance(value, tuple):
            faults.append(wrong_type(value, "a list"))
            value = list(value)
        if value != case.result:
            cause, signs = _Cause.FORM, []
            if is_result(value) and value[1:] not in (case.result[1:], case.result[:0:-1]):
                cause = _Cause.CARDS
            elif is_result(value) and value[0] != winner:
                cause = _Cause.WINNER
                if value[1:] == case.result[1:] and winner in written(value[0], 80).lower():
                    signs = [PlaySign.WINNER_MISSPELT]
            elif is_result(value):
                signs = [PlaySign.SWAPPED]
            faults.append(Fault("", signs=signs, cause=cause))  # put into words by clearest
        return Attempt(value, faults, outcome)

    def overall(self) -> Iterator[Fault]:
        if self.own:
            return
        helpers, called = self.exercise.stand_ins(self.function), set()

        def watched(name: str) -> Function:
            def helper(*args: object, **named: object) -> object:
                called.add(name)
                return helpers[name](*args, **named)

            return helper

        with Program(self.function, {name: watched(name) for name in helpers}) as program:
            for game in cases.shuffled_games(self.exercise.rules)[::-10]:
                outcome = program.call(*self.call_for(game).args)
                if not same(outcome.value, game.result) or len(called) == len(helpers):
                    return  # of a play that is wrong anyway, this would be a guess at its plan
        unused = " or ".join(name for name in helpers if name not in called)
        says = f"It never calls {unused}. The handout asks it to use both helpers."
        yield Fault(says, signs=[Sign.HELPER_UNUSED], severity=Severity.CONTRACT, example=game)

    def progress(self) -> Progress | None:
        return rules_written(self.exercise, self.function)

    def clearest(self, case: RuledDeck, fault: Fault) -> tuple[RuledDeck, Fault]:
        game, rules = played(self.exercise, self.function, case.deck, False), self.exercise.rules
        if not fault.says:
            says = (
                game.fault or "It does not give the same result each time that it gets this deck."
            )
            rows = _result_rows(rules, "Expected", case.result)
            rows += _result_rows(rules, "Your", game.outcome.value)
            fault = replace(fault, says=says, rows=rows)
        elif game.breaks_rule:
            fault = replace(fault, says=f"{game.fault}\n{fault.says}")
        # Leave out the cards at the end of the deck, if they make no difference.
        short = case._replace(deck=case.deck[: max(case.used, len(game.deals))])
        again = played(self.exercise, self.function, short.deck, False).outcome
        unchanged = same(again.value, game.outcome.value) and again.problem == game.outcome.problem
        return short if unchanged else case, fault

    def shown(self, case: RuledDeck) -> Sequence[Row]:
        return [cards_row("Deck", case.deck)]

    def size(self, case: RuledDeck) -> int:
        return case.used


def _mistakes(rules: Rules) -> Iterator[Mistake]:
    yield from (common.PRINT_FOR_RETURN, common.NO_RETURN, common.ASKS)
    yield Mistake(
        "the winner is not spelt as in the handout.",
        'The first item must be exactly "player" or "dealer". Is yours, letter for letter?',
        sign=PlaySign.WINNER_MISSPELT,
    )
    yield from (wrong.mistake for wrong in wrong_plays(rules))
    lessons = replace(STANDARD, limit=rules.limit, result=rules.result)
    if rules != lessons:
        yield Mistake(
            "it plays the game of the lessons.",
            "Your assignment has rules of its own. Read them beside your code: which one differs?",
            [engine_for(lessons).play],
        )
    yield Mistake(
        "the result is not a list.",
        "Which brackets make a list? Commas alone, or round brackets, make a tuple.",
        sign=Sign.WRONG_TYPE,
    )
    yield from (common.HELPER_UNUSED, common.PRINT_LEFT_IN, common.REMEMBERS)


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
            "Use one loop, not one for each person: each time round, the player may get one card, "
            "and then the dealer may get one. Work out a score afresh after every card."
        )
        return
    yield "Rules 3 and 5 end the game at once, and so does return."
    yield "Rule 3 says 'go back', so rules 2 and 3 are a loop. Rule 2 gives the loop's condition."
    if rules.dealer is Dealer.LAST:
        yield "The dealer's one card comes after the player's loop, and needs no loop of its own."
    else:
        yield "Rules 4 and 5 are a second loop. Work out a score afresh after every card."


def exercise(edition: Edition, models: Mapping[str, Model]) -> Exercise:
    rules: Rules = edition.rules
    stub = f'''def play(shuffled_deck):
    """Play one game. Return {rules.result_header}."""
    player_hand = []
    dealer_hand = []
    # Your code here
'''
    again = ["Go round again while anyone still needs a card"]
    return Exercise(
        models["play"],
        "05_flowcharts.ipynb",
        edition.renamed(stub),
        _Examiner,
        "returns a list, prints nothing and calls both helpers",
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
