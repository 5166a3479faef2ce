"""One call of a lesson's function, and a picture of what came of it. No widgets here.

Each function raises CardlabError if the call fails, or gives something that cannot be drawn.
"""

from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Any

from cardlab import old_maid, twenty_one
from cardlab.cards import Picture, face, hand_text
from cardlab.errors import CardlabError
from cardlab.running.problems import ProblemKind
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function
from cardlab.twenty_one import Card
from cardlab.widgets.control import problem_picture
from cardlab.widgets.pictures import (
    NOTHING,
    brief,
    code,
    count,
    hand,
    line,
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
    deck = _cards(_call(generate_deck).value, "generate_deck returned")
    before = deepcopy(deck)
    outcome = _call(shuffle, deck, seed=seed)
    parts = [hand("deck, before", before, _SMALL)]
    try:
        after = _cards(outcome.value, "shuffle returned")
        parts.append(hand(f"shuffle(deck), after random.seed({seed})", after, _SMALL))
        if not _same_cards(before, after):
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
    """Return the deck and the hand after some calls of deal_card, and what the last one did."""
    deck, held = deepcopy(list(start)), list[Card]()
    remarks = []
    for _ in range(times):
        if not deck:
            remarks = [line("The deck is empty: there is nothing left to deal.")]
            break
        top, rest, due = deck[0], deck[1:], [*held, deck[0]]
        outcome = _call(deal_card, deck, held)
        _cards(deck, "deck is now"), _cards(held, "hand is now")
        if (deck, held) == (rest, due):
            remarks = [verdict(True, f"{face(top)} moved from the deck to the end of the hand.")]
        else:
            remarks = [
                verdict(False, f"The {name} should now be: {hand_text(right)}.")
                for name, now, right in (("deck", deck, rest), ("hand", held, due))
                if now != right
            ]
        if outcome.value is not None:
            remarks.append(verdict(False, f"It returned {brief(outcome.value)}, and not None."))
        remarks.append(_printed(outcome))
    rows = [
        styled("columns", styled("narrow", hand(name, cards)), code(f"{name} = {cards}"))
        for name, cards in (("deck", deck), ("hand", held))
    ]
    return stack(*rows, *remarks)


def scored(score_hand: Function, cards: list[Card]) -> Picture:
    """Return every way to count the aces of a hand, and what score_hand says."""
    best = twenty_one.score_hand(cards)
    others = [min(number, 10) for _, number in cards if number != 1]
    aces = len(cards) - len(others)
    rows = []
    for high in range(aces + 1):
        values = [11] * high + [1] * (aces - high)
        total = sum(others + values)
        note = ", ".join(["over 21"] * (total > 21) + ["★ best"] * (total == best))
        sums = " + ".join(map(str, values + others)) or "0"
        rows.append((", ".join(map(str, values)) or "no aces", f"{sums} = {total}", note))
    ways = table(("Aces count as", "Total", "Note"), rows)
    try:
        outcome = _call(score_hand, deepcopy(cards))
    except CardlabError as error:
        return stack(ways, problem_picture(str(error)))
    said = f"score_hand returns {brief(outcome.value)}"
    if type(outcome.value) is not int:
        return stack(ways, verdict(False, f"{said}, not a whole number."), _printed(outcome))
    right = outcome.value == best
    said += "." if right else f", but the score is {best}."
    return stack(ways, verdict(right, said), _printed(outcome))


def shared_out(deal_cards: Function, cards: int) -> Picture:
    """Return the two hands that deal_cards makes of the top cards of one shuffled deck."""
    deck = old_maid.make_deck()
    Random(1).shuffle(deck)
    outcome = _call(deal_cards, deck[:cards])
    if not isinstance(outcome.value, tuple | list) or len(outcome.value) != 2:
        raise CardlabError(
            f"deal_cards returned {brief(outcome.value)}, and not the two hands (dealer, other)."
        )
    dealer, other = (_cards(part, "One hand from deal_cards is") for part in outcome.value)
    remark = NOTHING
    if not _same_cards(dealer + other, deck[:cards]):
        remark = verdict(False, f"The two hands are not exactly the top {count(cards)}.")
    elif not _same_cards(other, old_maid.deal_cards(deck[:cards])[1]):
        remark = verdict(False, "The cards should go out one each in turn, other first.")
    new = deck[cards - 1] if cards else None
    return stack(
        hand(f"other ({count(len(other))})", other, _SMALL, new),
        hand(f"dealer ({count(len(dealer))})", dealer, _SMALL, new),
        hand(f"Still to deal ({count(len(deck) - cards)})", deck[cards:], _SMALL),
        remark,
        _printed(outcome),
    )


def paired(remove_pairs: Function, cards: list[str]) -> Picture:
    """Return the cards that remove_pairs keeps, and those that it drops."""
    given = cards[:]
    outcome = _call(remove_pairs, given)
    stay = _cards(outcome.value, "remove_pairs returned")
    go = [card for card in cards if card not in stay]
    values, kept = [card[:-1] for card in cards], [str(card)[:-1] for card in stay]
    faults = [f"{hand_text([card])} was not in the hand." for card in stay if card not in cards]
    for value in dict.fromkeys(values):
        held, left = values.count(value), kept.count(value)
        if left != held % 2:
            alike = hand_text([card for card in cards if card[:-1] == value])
            faults.append(f"Of {alike}, {'one' if held % 2 else 'none'} should stay.")
    if not _same_cards(given, cards):
        faults.append("It changed the cards in the list that it was given.")
    return stack(
        styled("columns", styled("part", hand("Stays", stay)), styled("part", hand("Goes", go))),
        verdict(not faults, " ".join(faults[:3]) or "Every pair has gone, and nothing else."),
        _printed(outcome),
    )


def dialogue(get_valid_input: Function, n: int, answers: list[str]) -> tuple[Picture, bool]:
    """Return the dialogue that the answers lead to, and whether it waits for another."""
    with Program(get_valid_input) as program:
        outcome = program.call(n, answers=answers)
    problem, value = outcome.problem, outcome.value
    waiting = bool(problem and problem.kind is ProblemKind.INPUT)
    said = f"get_valid_input({n}) returned {brief(value)}"
    if waiting:
        ending = line("It is waiting for an answer.")
    elif problem:
        ending = problem_picture(problem)
    elif type(value) is not int or not 1 <= value <= n:
        ending = verdict(False, f"{said}, which is not a whole number from 1 to {n}.")
    elif not outcome.prompts or _number(answers[len(outcome.prompts) - 1]) != value:
        ending = verdict(False, f"{said}, which is not the number that was typed.")
    else:
        ending = verdict(True, f"{said}. Answer again to start a new call.")
    return stack(screen(outcome.printed), ending), waiting


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None


def _call(function: Function, *args: object, seed: int = 0) -> Outcome:
    with Program(function, seed=seed) as program:
        outcome = program.call(*args)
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


def _same_cards(these: Sequence[object], those: Sequence[object]) -> bool:
    return sorted(map(repr, these)) == sorted(map(repr, those))


def _printed(outcome: Outcome) -> Picture:
    return stack(line("It printed:"), screen(outcome.printed)) if outcome.printed else NOTHING
