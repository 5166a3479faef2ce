"""A game of twenty-one as a play really deals it, one scene for each move. No widgets here."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.assignments.twenty_one.engine import DEALER_CARDS, Box
from cardlab.assignments.twenty_one.moves import Move, moves, played
from cardlab.assignments.twenty_one.rules import Dealer, Rules, Side
from cardlab.cards import Picture, face, hand_text
from cardlab.checking.exercise import Exercise
from cardlab.running.source import Function
from cardlab.twenty_one import Card
from cardlab.widgets.pictures import (
    brief,
    code,
    hand,
    line,
    problem_picture,
    stack,
    styled,
    verdict,
)

CALLS = {Side.PLAYER: "Player draws", Side.DEALER: "Dealer draws", None: "Game over"}
_DECK_SHOWN = 12
_MOST_DEALS_TOO_MANY = 8


@dataclass(frozen=True)
class Scene:
    """The table after a move. `due` is what the rules call for next, while play keeps to them."""

    table: Picture
    words: Picture
    due: Move | None


def scenes(exercise: Exercise, play: Function, deck: Sequence[Card]) -> list[Scene]:
    """Return the scenes of a game, from the empty table to what play returns."""
    rules, name = exercise.rules, exercise.name
    ruled, game = moves(deck, rules), played(exercise, play, deck)
    hands: dict[Side, list[Card]] = {side: [] for side in Side}
    due: Move | None = ruled[0]
    made = [Scene(_table(rules, deck, hands), line("No cards have been dealt yet."), due)]
    for at, (who, card) in enumerate(game.deals[: len(ruled) + _MOST_DEALS_TOO_MANY]):
        if who:
            hands[who].append(card)
        taker = f"the {who}" if who else "a third list"
        words = line(f"Your {name} gives {hand_text([card])} to {taker}.")
        if due and due.to == who and card == deck[at]:
            words, due = _rule(due), ruled[at + 1]
        elif due:
            words, due = stack(words, _left_the_rules(name, game.fault, due)), None
        made.append(Scene(_table(rules, deck, hands, card), words, due))

    problem, ending = game.outcome.problem, []
    if due and due.to is None:
        ending.append(_rule(due))
    if game.fault:
        ending.append(_left_the_rules(name, game.fault, due))
    if problem:
        ending.append(problem_picture(problem))
    else:
        ending += [line(f"{name} returns:"), code(brief(game.outcome.value))]
    return [*made, Scene(_table(rules, deck, hands), stack(*ending), None)]


def verdict_on_call(rules: Rules, call: Side | None, due: Move) -> Picture:
    """Return whether a learner's call of the next move was right, and if not, why."""
    if call is due.to:
        return verdict(True, f"Right: {CALLS[call].lower()}.")
    said = f"You said “{CALLS[call].lower()}”. The rules say “{CALLS[due.to].lower()}”."
    return verdict(False, f"{said} {_why_not(rules, call, due)}".strip())


def _why_not(rules: Rules, call: Side | None, due: Move) -> str:
    if call is Side.PLAYER and due.box in (Box.DEAL_DEALER, Box.PLAYER_HIGHER):
        if rules.score(due.player_hand) >= rules.stand_on:
            return f"The player stands on {rules.stand_on} or more."
        return f"The player is under {rules.stand_on}, but must wait for the dealer's third card."
    if call is Side.DEALER and due.box is Box.PLAYER_HIGHER:
        if rules.dealer is Dealer.WHILE_BEHIND:
            return "The dealer draws only while behind."
        return "The dealer never takes a fourth card."
    if call is Side.DEALER and due.box is Box.DEAL_PLAYER and len(due.dealer_hand) < DEALER_CARDS:
        return "The player's turn comes before the dealer's."
    return ""


def _rule(move: Move) -> Picture:
    return line(f"Rule {move.rule}: {move.text}", bold=True)


def _left_the_rules(name: str, fault: str, due: Move | None) -> Picture:
    return verdict(False, f"Your {name} breaks a rule. {fault or (due.text if due else '')}")


def _table(
    rules: Rules, deck: Sequence[Card], hands: dict[Side, list[Card]], new: object = None
) -> Picture:
    rows = []
    for who, cards in hands.items():
        score = f" (score {rules.score(cards)})" if all(map(_scores, cards)) else ""
        rows.append(styled("part", hand(who.title() + score, cards, 50, new)))
    left = [card for card in deck if card not in hands[Side.PLAYER] + hands[Side.DEALER]]
    top = hand("The deck, top card first", left[:_DECK_SHOWN], 30)
    return styled("felt", styled("columns", *rows), top)


def _scores(card: object) -> bool:
    return bool(face(card)) and not isinstance(card, str)
