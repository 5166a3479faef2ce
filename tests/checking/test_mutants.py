"""Every small mechanical change to a model answer is caught or doubted, or makes no difference."""

import ast
import copy
import random
from collections import Counter

import pytest
from solved import notebook

from cardlab import old_maid, twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.exercise import plain_code
from cardlab.checking.faults import Severity
from cardlab.checking.runner import Runner
from cardlab.checking.trials import run_cases
from cardlab.running.program import Program

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.USub: [ast.UAdd],
}
PARTNERS = [
    {"deck", "hand"},
    {"total", "number"},
    {"player_hand", "dealer_hand"},
    {"dealer", "other"},
    {"dealer", "human"},
    {"l", "result"},
    {"choice", "n"},
]


def replacements(node, names):
    if isinstance(node, ast.Constant):
        if isinstance(node.value, bool):
            yield ast.Constant(not node.value)
        elif isinstance(node.value, int):
            yield from (ast.Constant(node.value + step) for step in (-1, 1))
        elif node.value in ("player", "dealer", " "):
            yield ast.Constant("?")
    elif isinstance(node, ast.Name):
        for pair in PARTNERS:
            if node.id in pair and pair <= names:
                yield ast.Name(*(pair - {node.id}), node.ctx)
    elif isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
        if not isinstance(getattr(node, "value", None), ast.Constant) or hasattr(node, "targets"):
            yield ast.Pass()
        if isinstance(node, ast.If | ast.While):
            negated = copy.copy(node)
            negated.test = ast.UnaryOp(ast.Not(), node.test)
            yield negated
    yield from (kind() for kind in OPERATORS.get(type(node), ()))


def mutants(model):
    """Yield the source of model with each one change."""
    tree = ast.parse(plain_code(model))
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            items = value if isinstance(value, list) else [value]
            for i, node in enumerate(items):
                for new in replacements(node, names):
                    changed = [*items[:i], new, *items[i + 1 :]]
                    setattr(parent, field, changed if items is value else new)
                    yield ast.unparse(tree)
                    setattr(parent, field, value)


def inputs(exercise, chance):
    """Return arguments and typed answers, drawn without regard to the checker's cases."""
    deck = chance.sample(twenty_one.generate_deck(), 52)
    cards = chance.sample(old_maid.make_deck(), chance.randint(0, 51))
    n = chance.randint(1, 13)
    answers = [chance.randint(-2, n + 2) for _ in range(5)] + [n]
    arguments = {
        "deal_card": [deck[:n], deck[n : n + 2]],
        "score_hand": [deck[: n // 2]],
        "play": [deck],
        "get_valid_input": [n],
    }
    return arguments.get(exercise.name, [cards]), answers


def behaviour(exercise, function):
    chance, seen = random.Random(1), []
    with Program(function) as program:
        for _ in range(600):
            args, answers = inputs(exercise, chance)
            outcome = program.call(*args, answers=answers)
            printed = outcome.printed if exercise.name == "display_cards" else len(outcome.prompts)
            seen.append((outcome.value, args, printed, outcome.problem))
    return seen


def games(function):
    """Return the hands and questions of many games, and whether Human is told of a win.

    Robot's win may be told in any other words.
    """
    seen, endings = [], []

    def remove_pairs(hand):
        seen.append(sorted(hand))
        return sorted(old_maid.remove_pairs(hand))

    def get_valid_input(n):
        seen.append(n)
        return random.randint(1, n)

    helpers = {"remove_pairs": remove_pairs, "get_valid_input": get_valid_input}
    with Program(function, helpers) as program:
        for seed in range(500, 600):
            random.seed(seed)
            outcome = program.call(answers=[""])
            endings.append(outcome.problem or "You win" in outcome.printed)
    return seen, endings


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "exercise"),
    [
        pytest.param(assignment.module, exercise, id=f"{game} {name}")
        for game, assignment in ASSIGNMENTS.items()
        for name, exercise in assignment.exercises.items()
    ],
)
def test_each_mutant_is_caught_or_behaves_the_same(game, exercise):
    model = getattr(game, exercise.role)
    if model is old_maid.play:
        robot_first = plain_code(old_maid.play).replace("humans_turn = True", "humans_turn = False")
        observe, right = games, [games(old_maid.play), games(notebook(game, robot_first)["play"])]
    else:
        observe, right = (lambda f: behaviour(exercise, f)), [behaviour(exercise, model)]
    fates, missed = Counter(), []
    for code in mutants(model):
        function = notebook(game, code)[exercise.name]
        results = run_cases(Runner(exercise, function), exercise.cases(False), hasty=True)
        if results.failures or results.of(Severity.DOUBT):
            fates["caught"] += 1
        elif observe(function) in right:
            fates["same"] += 1
        else:
            missed.append(code)
    assert not missed, "\n\n".join(missed)
    assert fates["caught"] > fates["same"]
