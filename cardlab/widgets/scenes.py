"""A game of twenty-one as a play really deals it, one scene for each move. No widgets here."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.assignments.twenty_one.moves import Move, moves, played
from cardlab.cards import Picture, face, hand_text
from cardlab.running.source import Function
from cardlab.twenty_one import Card, score_hand
from cardlab.widgets.control import problem_picture
from cardlab.widgets.pictures import brief, code, hand, line, stack, styled, verdict

CALLS = {"player": "Player draws", "dealer": "Dealer draws", None: "Game over"}
_DECK_SHOWN = 12  # no game needs more
_MOST_DEALS = 20


@dataclass(frozen=True)
class Scene:
    """The table after a move. `due` is what the rules call for next, while play keeps to them."""

    table: Picture
    words: Picture
    due: Move | None


def scenes(play: Function, deck: Sequence[Card]) -> list[Scene]:
    """Return the scenes of a game, from the empty table to what play returns."""
    ruled, game = moves(deck), played(ASSIGNMENTS["twenty-one"].main, play, deck)
    hands: dict[str, list[Card]] = {"player": [], "dealer": []}
    due: Move | None = ruled[0]
    made = [Scene(_table(deck, hands), line("No cards have been dealt yet."), due)]
    for at, (who, card) in enumerate(game.deals[:_MOST_DEALS]):
        hands[who].append(card)
        words = line(f"Your play gives {hand_text([card])} to the {who}.")
        if due and due.to == who and card == deck[at]:
            words, due = _rule(due), ruled[at + 1]
        elif due:
            words, due = stack(words, _left_the_rules(game.fault, due)), None
        made.append(Scene(_table(deck, hands, card), words, due))

    problem, ending = game.outcome.problem, []
    if due and due.to is None:
        ending.append(_rule(due))
    if game.fault:
        ending.append(_left_the_rules(game.fault, due))
    if problem:
        ending.append(problem_picture(problem))
    else:
        ending += [line("play returns:"), code(brief(game.outcome.value))]
    return [*made, Scene(_table(deck, hands), stack(*ending), None)]


def judged(call: str | None, due: Move) -> Picture:
    """Return whether a learner's call of the next move was right, and if not, why."""
    if call == due.to:
        return verdict(True, f"Right: {CALLS[call].lower()}.")
    why = ""
    if due.rule == 4 and call == "player" and score_hand(due.player_hand) < 15:
        why = " The player is still under 15, but must wait for the dealer's third card."
    elif due.rule in (4, 7) and call == "player":
        why = " The player stands on 15 or more."
    elif due.rule == 7 and call == "dealer":
        why = " The dealer never takes a fourth card."
    elif due.rule == 2 and call == "dealer" and len(due.dealer_hand) < 3:
        why = " The player's turn comes before the dealer's."
    said = f"You said “{CALLS[call].lower()}”. The rules say “{CALLS[due.to].lower()}”."
    return verdict(False, said + why)


def _rule(move: Move) -> Picture:
    return line(f"Rule {move.rule}: {move.text}", bold=True)


def _left_the_rules(fault: str, due: Move | None) -> Picture:
    return verdict(False, f"Your play leaves the rules. {fault or (due.text if due else '')}")


def _table(deck: Sequence[Card], hands: dict[str, list[Card]], new: object = None) -> Picture:
    rows = []
    for who, cards in hands.items():
        score = f" (score {score_hand(cards)})" if all(map(_scores, cards)) else ""
        rows.append(styled("part", hand(who.title() + score, cards, 50, new)))
    left = [card for card in deck if card not in hands["player"] + hands["dealer"]]
    top = hand("The deck, top card first", left[:_DECK_SHOWN], 30)
    return styled("felt", styled("columns", *rows), top)


def _scores(card: object) -> bool:
    return bool(face(card)) and not isinstance(card, str)
