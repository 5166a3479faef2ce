"""A game of twenty-one told move by move, and where a learner's play first leaves the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardlab.assignments.twenty_one.engine import Box, engine_for
from cardlab.assignments.twenty_one.rules import STANDARD, Dealer, Rules, Side
from cardlab.assignments.twenty_one.wording import rule_number
from cardlab.cards import face
from cardlab.checking.cases import Case
from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import same
from cardlab.checking.runner import Runner
from cardlab.errors import CardlabError
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function
from cardlab.twenty_one import Card

DealtCard = tuple[Side | None, Card]  # None for a list that is neither of the first two hands

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
).split()


@dataclass(frozen=True)
class Move:
    """One card dealt, or the end of the game. The hands are as they stand afterwards."""

    box: Box
    rule: int
    to: Side | None
    text: str
    player_hand: list[Card]
    dealer_hand: list[Card]


@dataclass(frozen=True)
class Played:
    """What a play did with one deck."""

    outcome: Outcome
    deals: list[DealtCard]
    fault: str  # the first rule that it breaks, or else what is wrong with its result
    broken_rule: int  # its number, or 0
    right_deals: int  # how many cards were dealt before that


def moves(deck: Sequence[Card], rules: Rules = STANDARD) -> list[Move]:
    """Return the game that the rules make of deck.

    >>> moves([['clubs', number] for number in (7, 6, 8, 5, 1)])[-1].text
    'The player has 15 and the dealer has 12, so the player wins.'
    """
    engine = engine_for(rules)
    walk = engine.walk(deck)
    if not walk.winner:
        raise CardlabError(f"This deck runs out after {len(deck)} card(s). Add more.")
    player: list[Card] = []
    dealer: list[Card] = []
    made: list[Move] = []

    def move(box: Box, to: Side | None, text: str) -> None:
        made.append(Move(box, rule_number(rules, box), to, text, player[:], dealer[:]))

    for box, _ in walk.path:
        for side in engine.dealing.get(box, ()):
            text = f"The {side} has {_reason(rules, side, player, dealer)}, and draws."
            if box is Box.DEAL_FOUR:
                text = f"The {_ordinal(len(made))} card goes to the {side}."
            (player if side is Side.PLAYER else dealer).append(deck[len(made)])
            move(box, side, text)
    last, ours, theirs = walk.path[-1][0], rules.score(player), rules.score(dealer)
    if last is not Box.PLAYER_HIGHER:
        bust = f"The {walk.winner.other} has {ours if last is Box.PLAYER_BUST else theirs}"
        move(last, None, f"{bust}, over {rules.limit}, so the {walk.winner} wins.")
    elif ours == theirs:
        move(last, None, f"Both have {ours}, and the {walk.winner} wins a tie.")
    else:
        scores = f"The player has {ours} and the dealer has {theirs}"
        move(last, None, f"{scores}, so the {walk.winner} wins.")
    return made


def _reason(rules: Rules, side: Side, player: list[Card], dealer: list[Card]) -> str:
    """Return what a side has that earns it another card."""
    if side is Side.PLAYER:
        return f"{rules.score(player)}, which is under {rules.stand_on}"
    if rules.dealer is Dealer.WHILE_BEHIND:
        return f"{rules.score(dealer)}, which is less than the player's {rules.score(player)}"
    return "only two cards"


def _standing(rules: Rules, draws: Sequence[Move]) -> str:
    """Return why a game is not over after these moves, once the opening cards are dealt."""
    if len(draws) < 4:
        return ""
    player, dealer = map(rules.score, (draws[-1].player_hand, draws[-1].dealer_hand))
    return f"Nobody is over {rules.limit}: the player has {player}, and the dealer {dealer}. "


def _no_reason(rules: Rules, side: Side, player: list[Card], dealer: list[Card]) -> str:
    """Return what a side has that ends its drawing."""
    if side is Side.PLAYER:
        return f"{rules.score(player)}, which is not under {rules.stand_on}"
    if rules.dealer is Dealer.WHILE_BEHIND:
        return f"{rules.score(dealer)}, which is not less than the player's {rules.score(player)}"
    return "three cards"


def _ordinal(index: int) -> str:
    return _ORDINALS[index] if index < len(_ORDINALS) else "next"


def played(
    exercise: Exercise, play: Function, deck: Sequence[Card], own_helpers: bool = True
) -> Played:
    """Return what play does with a copy of deck, and the first rule that it breaks."""
    deals: list[DealtCard] = []
    owners: dict[int, tuple[Side | None, list[Card]]] = {}  # each is kept, so its id stays its own
    dealing, rules = exercise.helper("deal_card"), exercise.rules

    def watcher(role: str, helper: Function, args: tuple[Any, ...], named: dict[str, Any]) -> Any:
        lists = [*args, *named.values()]
        if role != dealing.role or [type(each) for each in lists] != [list, list]:
            return helper(*args, **named)
        before = [len(each) for each in lists]
        result = helper(*args, **named)
        for hand, held in zip(lists, before, strict=True):
            if len(hand) > held:
                if id(hand) not in owners:
                    earlier = [side for side, _ in owners.values()]
                    owners[id(hand)] = _owner(hand, runner.program, earlier), hand
                deals.append((owners[id(hand)][0], hand[held]))
        return result

    runner = Runner(exercise, play, exercise.helpers if own_helpers else (), watched=True)
    runner.watcher = watcher
    with runner:
        outcome, _ = runner.run(Case((list(deck),), seed=0))
    value = outcome.value
    if has_hands(value) and len(deals) < len(value[1]) + len(value[2]):
        deals = _deals_in(value, deck)
    if broken := _broken_rule(rules, deck, deals, outcome):
        return Played(outcome, deals, *broken)
    right = outcome.problem or same(value, engine_for(rules).play(deck))
    return Played(outcome, deals, "" if right else rules.result_in_words, 0, len(deals))


def _owner(hand: list[Card], program: Program, earlier: list[Side | None]) -> Side | None:
    """Return whose hand this is: by its variable's name, or else by who is dealt to first."""
    named = {
        side
        for frame in program.frames()
        for name, value in frame.f_locals.items()
        for side in Side
        if value is hand and side in name.lower()
    }
    if len(named) == 1 and named.isdisjoint(earlier):
        return named.pop()
    return next((side for side in Side if side not in earlier), None)


def is_result(value: Any) -> bool:
    """Return whether value has three parts, as the result of play does."""
    return isinstance(value, list | tuple) and len(value) == 3


def has_hands(value: Any) -> bool:
    """Return whether value has the shape [winner, winner_hand, loser_hand]."""
    return is_result(value) and all(isinstance(hand, list | tuple) for hand in value[1:])


def _deals_in(result: Any, deck: Sequence[Card]) -> list[DealtCard]:
    """Return the deals that a result implies, for a play that deals some cards by itself."""
    first, second = ([c for c in deck if any(same(c, x) for x in hand)] for hand in result[1:])
    player = first if deck[0] in first else second
    return [(Side.PLAYER if c in player else Side.DEALER, c) for c in deck if c in first + second]


def _broken_rule(
    rules: Rules, deck: Sequence[Card], deals: list[DealtCard], outcome: Outcome
) -> tuple[str, int, int] | None:
    """Return the first breach in words, its rule, and how many cards were dealt before it."""
    *draws, end = moves(deck, rules)
    value = outcome.value
    # Without the hands, cards that were dealt without deal_card cannot be seen.
    all_seen = (has_hands(value) or len(deals) >= 4) and not outcome.problem
    for i, draw in enumerate(draws):
        due = f"Rule {draw.rule}: the {_ordinal(i)} card goes to the {draw.to}"
        if draw.to and draw.box is not Box.DEAL_FOUR:
            before = draws[i - 1]
            due += f", who has {_reason(rules, draw.to, before.player_hand, before.dealer_hand)}"
        if i == len(deals):
            says = f"{due}. {_standing(rules, draws[:i])}Yours ends without dealing it."
            return (says, draw.rule, i) if all_seen else None
        if not same(deals[i][1], deck[i]):
            dealt = face(deals[i][1]) or "something else"
            return f"{due}. That card is {face(deck[i])}, but yours dealt {dealt}.", draw.rule, i
        if deals[i][0] != draw.to:
            taker = f"the {deals[i][0]}" if deals[i][0] else "a third list"
            score = rules.score(draws[i - 1].player_hand) if draw.box is Box.DEAL_DEALER else 0
            if deals[i][0] is Side.PLAYER and score >= rules.stand_on:
                rule = rule_number(rules, Box.DEAL_PLAYER)
                says = f"Rule {rule}: the player has {score}, which is not under {rules.stand_on}"
                return f"{says}, so gets no card. Yours gave one to the player.", rule, i
            says = f"{due}. Yours gave it to {taker}."
            if score and deals[i][0] is Side.PLAYER and rules.dealer is Dealer.IN_TURN:
                says += " In one pass of your loop, each of them may get one card."
            return says, draw.rule, i
    if len(deals) > len(draws):
        extra, hands = deals[len(draws)][0], (end.player_hand, end.dealer_hand)
        if extra is None or end.box is not Box.PLAYER_HIGHER:
            says = f"Rule {end.rule}: {end.text[0].lower()}{end.text[1:]} The game ends there"
            return f"{says}, but yours dealt one more card.", end.rule, len(draws)
        rule = rule_number(rules, Box.DEAL_PLAYER if extra is Side.PLAYER else Box.DEAL_DEALER)
        says = f"Rule {rule}: the {extra} has {_no_reason(rules, extra, *hands)}, so gets no more"
        return f"{says} cards. Yours dealt the {extra} another.", rule, len(draws)
    winner = engine_for(rules).walk(deck).winner
    if winner and is_result(value) and isinstance(value[0], str):
        if value[0].strip().lower() == winner.other:
            says = f"Rule {end.rule}: {end.text[0].lower()}{end.text[1:]} Yours says {value[0]!r}."
            return says, end.rule, len(deals)
    return None
