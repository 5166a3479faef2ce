"""One call of a lesson's function, and a picture of what came of it. No widgets here.

Each call is judged as in `check`. Each function raises CardlabError if the call gives
something that cannot be drawn.
"""

from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Any, NamedTuple

from cardlab.assignments.catalogue import exercise_as
from cardlab.assignments.old_maid.exercises import deal_cards as deal_cards_exercise
from cardlab.assignments.old_maid.exercises import get_valid_input as get_valid_input_exercise
from cardlab.assignments.old_maid.exercises import remove_pairs as remove_pairs_exercise
from cardlab.assignments.twenty_one.exercises import deal_card as deal_card_exercise
from cardlab.assignments.twenty_one.exercises import score_hand as score_hand_exercise
from cardlab.cards import Picture, face
from cardlab.checking.cases import Case
from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import Fault
from cardlab.checking.runner import Runner
from cardlab.errors import CardlabError
from cardlab.running.problems import ProblemKind
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function
from cardlab.twenty_one import Card
from cardlab.widgets.pictures import (
    NOTHING,
    brief,
    code,
    count,
    evidence,
    hand,
    line,
    problem_picture,
    prose,
    screen,
    stack,
    styled,
    table,
    verdict,
)

_MOST_CARDS = 156
_SMALL = 28


def shuffled(generate_deck: Function, shuffle: Function, seed: int) -> Picture:
    """Return the deck before and after a seeded shuffle."""
    with Program(generate_deck) as program:
        deck = _cards(finished(program.call()).value, "generate_deck returned")
    before = deepcopy(deck)
    with Program(shuffle, seed=seed) as program:
        outcome = finished(program.call(deck))
    parts = [hand("deck, before", before, _SMALL)]
    try:
        after = _cards(outcome.value, "shuffle returned")
        parts.append(hand(f"shuffle(deck), after random.seed({seed})", after, _SMALL))
        if sorted(map(repr, before)) != sorted(map(repr, after)):
            parts.append(verdict(False, "These are not the same cards as before."))
    except CardlabError as error:
        parts.append(problem_picture(str(error)))
    if deck == before:
        parts.append(verdict(True, "The original deck is unchanged."))
    else:
        parts.append(verdict(False, "The original deck was changed."))
        parts.append(hand("deck, now", _cards(deck, "deck is now"), _SMALL))
    return stack(*parts, _printed(outcome))


def dealt(deal_card: Function, start: Sequence[Card], times: int) -> Picture:
    """Return the deck and the hand after some deals, or after the first that goes wrong."""
    exercise = exercise_as("twenty-one", "deal_card", deal_card)
    deck, held, said = list(start), list[Card](), NOTHING
    for _ in range(times):
        if not deck:
            said = line("The deck is empty: there is nothing left to deal.")
            break
        attempt = _attempt(exercise, deal_card, deal_card_exercise.case_of(deck, held))
        said = _judged(attempt, f"{face(deck[0])} moved from the deck to the end of the hand.")
        if not attempt.outcome.problem:
            deck, held = (_cards(part, "It leaves") for part in attempt.args)
        if any(fault.fails for fault in attempt.faults):
            said = stack(said, line("Dealing stops here until that is fixed."))
            break
    rows = [
        styled("columns", styled("narrow", hand(name, cards)), code(f"{name} = {cards}"))
        for name, cards in (("deck", deck), ("hand", held))
    ]
    return stack(*rows, said)


def scored(score_hand: Function, cards: list[Card]) -> Picture:
    """Return every way to count the aces of a hand, and what score_hand says."""
    exercise = exercise_as("twenty-one", "score_hand", score_hand)
    rules = exercise.rules
    best, others = rules.score(cards), [rules.score([card]) for card in cards if card[1] != 1]
    aces, rows = len(cards) - len(others), []
    for high in range(aces + 1):
        values = [11] * high + [1] * (aces - high)
        total = sum(others + values)
        notes = [f"over {rules.limit}"] if total > rules.limit else []
        if total == best:
            notes.append("★ best")
        sums = " + ".join(map(str, values + others)) or "0"
        rows.append(
            (", ".join(map(str, values)) or "no aces", f"{sums} = {total}", ", ".join(notes))
        )
    attempt = _attempt(exercise, score_hand, score_hand_exercise.case_of(rules, cards))
    ways = table(("Aces count as", "Total", "Note"), rows)
    return stack(ways, _judged(attempt, f"{exercise.name} returns {best}."))


def shared_out(deal_cards: Function, cards: int) -> Picture:
    """Return the two hands that deal_cards makes of the top cards of one shuffled deck."""
    exercise = exercise_as("old-maid", "deal_cards", deal_cards)
    deck = exercise.rules.deck()
    Random(1).shuffle(deck)
    attempt = _attempt(exercise, deal_cards, deal_cards_exercise.case_of(deck[:cards]))
    hands, said = attempt.outcome.value, _judged(attempt, "")
    if not isinstance(hands, tuple | list) or len(hands) != 2:
        return said
    dealer, other = (_cards(part, "One of the hands is") for part in hands)
    new = deck[cards - 1] if cards else None
    return stack(
        hand(f"other ({count(len(other))})", other, _SMALL, new),
        hand(f"dealer ({count(len(dealer))})", dealer, _SMALL, new),
        hand(f"Still to deal ({count(len(deck) - cards)})", deck[cards:], _SMALL),
        said,
    )


def paired(remove_pairs: Function, cards: list[str]) -> Picture:
    """Return the cards that remove_pairs keeps, and those that it drops."""
    exercise = exercise_as("old-maid", "remove_pairs", remove_pairs)
    attempt = _attempt(exercise, remove_pairs, remove_pairs_exercise.case_of(cards))
    stay = attempt.outcome.value
    said = _judged(attempt, "Every pair was removed, and nothing else.")
    if not isinstance(stay, list) or len(stay) > _MOST_CARDS or not all(map(face, stay)):
        return said
    go = [card for card in cards if card not in stay]
    sides = styled("part", hand("Stays", stay)), styled("part", hand("Goes", go))
    return stack(styled("columns", *sides), said)


def dialogue(get_valid_input: Function, n: int, answers: list[str]) -> tuple[Picture, bool]:
    """Return the dialogue that the answers lead to, and whether it waits for another."""
    with Program(get_valid_input) as program:
        outcome = program.call(n, answers=answers)
    problem, shown = outcome.problem, screen(outcome.printed)
    waiting = bool(problem and problem.kind is ProblemKind.INPUT)
    if problem and not waiting:
        return stack(shown, problem_picture(problem)), False
    exercise = exercise_as("old-maid", "get_valid_input", get_valid_input)
    ending = line(f"{exercise.name}({n}) returned {brief(outcome.value)}.")
    if waiting:
        ending = line("It is waiting for an answer.")
    numbers = [number for number in map(_whole_number, answers) if number is not None]
    if valid := [at for at, number in enumerate(numbers, 1) if 1 <= number <= n]:
        case = get_valid_input_exercise.case_of(n, *numbers[: valid[0]])
        attempt = _attempt(exercise, get_valid_input, case)
        right = "" if waiting else "That is the number typed. Answer again to start a new call."
        ending = stack(ending, _judged(attempt, right, printing=False))
    elif not waiting:
        ending = stack(ending, verdict(False, f"No number from 1 to {n} has been typed yet."))
    return stack(shown, ending), waiting


class Attempt(NamedTuple):
    outcome: Outcome
    args: tuple[Any, ...]  # as the call left them
    faults: list[Fault]


def _attempt(exercise: Exercise, function: Function, case: Case) -> Attempt:
    # Two new runners make the same call, even of a function that keeps something between calls.
    with Runner(exercise, function) as runner:
        outcome, args = runner.run(case)
    with Runner(exercise, function) as runner:
        return Attempt(outcome, args, runner.faults(case))


def _judged(attempt: Attempt, if_right: str, *, printing: bool = True) -> Picture:
    """Return the faults of an attempt. With printing, a right one's output is shown too."""
    for fault in attempt.faults:
        if fault.problem:
            return problem_picture(fault.problem)
    if failures := [fault for fault in attempt.faults if fault.fails]:
        return stack(*(stack(verdict(False, f.says), evidence(f.rows)) for f in failures))
    return stack(
        verdict(True, if_right) if if_right else NOTHING,
        *(prose(f"Note: {fault.says}") for fault in attempt.faults),
        _printed(attempt.outcome) if printing else NOTHING,
    )


def _whole_number(text: str) -> int | None:
    try:
        return int(float(text)) if float(text).is_integer() else None
    except ValueError:
        return None


def finished(outcome: Outcome) -> Outcome:
    """Return the outcome of a call, or raise CardlabError if the call did not finish."""
    if outcome.problem:
        raise CardlabError(str(outcome.problem))
    return outcome


def _cards(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list) or not all(map(face, value)):
        hint = " A function that has no return gives None." if value is None else ""
        raise CardlabError(f"{what} {brief(value)}, which is not a list of cards.{hint}")
    if len(value) > _MOST_CARDS:
        raise CardlabError(f"{what} {len(value):,} cards, which is too many to show.")
    return value


def _printed(outcome: Outcome) -> Picture:
    return stack(line("It printed:"), screen(outcome.printed)) if outcome.printed else NOTHING
