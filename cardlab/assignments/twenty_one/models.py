"""The right functions of an edition of twenty-one."""

from collections.abc import Sequence
from dataclasses import replace

from jinja2 import Environment, PackageLoader

from cardlab import twenty_one
from cardlab.assignments.twenty_one.engine import engine_for
from cardlab.assignments.twenty_one.rules import STANDARD, Rules
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Model, model_of
from cardlab.running.source import Function


def models_for(edition: Edition) -> dict[str, Model]:
    """Return them by role. Where the rules are not standard, a template writes the code."""
    rules: Rules = edition.rules
    models = {role: model_of(edition, getattr(twenty_one, role)) for role in edition.headers}

    def for_these_rules(role: str, run: Function) -> Model:
        def write() -> str:
            pages = Environment(loader=PackageLoader(__package__, "."), trim_blocks=True)
            macros = pages.get_template("solutions.py.jinja").make_module({"rules": rules})
            return edition.renamed(str(getattr(macros, role)()))

        return Model(role, edition.headers[role], run, write)

    if rules.limit != STANDARD.limit:
        models["score_hand"] = for_these_rules("score_hand", rules.score)
    models["score_hand"] = replace(models["score_hand"], run=_quick_scorer(rules))
    if rules != STANDARD:
        models["play"] = for_these_rules("play", engine_for(rules).play)
    return models


def _quick_scorer(rules: Rules) -> Function:
    """Return rules.score as two look-ups. A check of play calls it thousands of times."""
    ace = 1 << 16  # so that one sum holds both the points and the number of aces
    worth = {number: min(number, 10) for number in range(2, 14)} | {1: 1 + ace}
    scores = {
        total + aces * ace: rules.with_high_aces(total, aces)
        for total in range(2 * rules.limit)
        for aces in range(5)
    }

    def score_hand(hand: Sequence[twenty_one.Card]) -> int:
        try:
            total = 0
            for card in hand:
                total += worth[card[1]]
            return scores[total]
        except (LookupError, TypeError):  # no game has such a hand
            return rules.score(hand)

    return score_hand
