"""A game of twenty-one told move by move, and where a learner's play first leaves the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardlab.assignments.twenty_one.engine import Box, engine_for
from cardlab.assignments.twenty_one.rules import STANDARD, Dealer, Result, Rules, Side
from cardlab.assignments.twenty_one.wording import rule_number
from cardlab.cards import face
from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import same
from cardlab.errors import CardlabError
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function, plain_function
from cardlab.twenty_one import Card

DealtCard = tuple[Side, Card]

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
    breaks_rule: bool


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


def _ordinal(index: int) -> str:
    return _ORDINALS[index] if index < len(_ORDINALS) else "next"


def played(
    exercise: Exercise, play: Function, deck: Sequence[Card], own_helpers: bool = True
) -> Played:
    """Return what play does with a copy of deck, and the first rule that it breaks."""
    deals: list[DealtCard] = []
    owners: dict[int, tuple[Side, list[Card]]] = {}  # a hand is kept, so that its id stays its own
    dealing = exercise.helper("deal_card")

    def deal_card(deck: list[Card], hand: list[Card]) -> Any:
        held = len(hand)
        result = own(*dealing.header.arranged([deck, hand])) if own else dealing.run(deck, hand)
        if id(hand) not in owners:
            owners[id(hand)] = _owner(hand, program, [who for who, _ in owners.values()]), hand
        deals.extend((owners[id(hand)][0], card) for card in hand[held : held + 1])
        return result

    name = dealing.header.name
    helpers = {} if own_helpers else exercise.stand_ins(play)
    helpers[name] = dealing.stand_in(plain_function(play).__globals__.get(name), deal_card)
    program = Program(play, helpers)
    own = program.own(name) if own_helpers else None
    with program:
        outcome = program.call([list(card) for card in deck])
        value = outcome.value
        if has_hands(value) and len(deals) != len(value[1]) + len(value[2]):
            deals = _deals_in(value, deck)
        rules: Rules = exercise.rules
        if rule := _broken_rule(rules, deck, deals, outcome):
            return Played(outcome, deals, rule, True)
        right = outcome.problem or same(value, engine_for(rules).play(deck))
        return Played(outcome, deals, "" if right else rules.result_in_words, False)


def _owner(hand: list[Card], program: Program, earlier: list[Side]) -> Side:
    """Return whose hand this is: by its variable's name, or else by who is dealt to first."""
    named = {
        side
        for frame in program.frames()
        for name, value in frame.f_locals.items()
        for side in Side
        if value is hand and side in name.lower()
    }
    if len(named) == 1:
        return named.pop()
    return Side.DEALER if Side.PLAYER in earlier else Side.PLAYER


def is_result(value: Any) -> bool:
    """Return whether value has three parts, as the result of play does."""
    return isinstance(value, list | tuple) and len(value) == 3


def has_hands(value: Any) -> bool:
    """Return whether value has the shape [winner, winner_hand, loser_hand]."""
    return is_result(value) and all(isinstance(hand, list | tuple) for hand in value[1:])


def _deals_in(result: Any, deck: Sequence[Card]) -> list[DealtCard]:
    """Return the deals that a result implies, for a play that also deals without deal_card."""
    first, second = ([c for c in deck if any(same(c, x) for x in hand)] for hand in result[1:])
    player = first if deck[0] in first else second
    return [(Side.PLAYER if c in player else Side.DEALER, c) for c in deck if c in first + second]


def _broken_rule(
    rules: Rules, deck: Sequence[Card], deals: list[DealtCard], outcome: Outcome
) -> str:
    *draws, end = moves(deck, rules)
    value = outcome.value
    # Without the hands, cards that were dealt without deal_card cannot be seen.
    all_seen = has_hands(value) if rules.result is Result.HANDS else len(deals) >= 4
    for i, draw in enumerate(draws):
        due = f"Rule {draw.rule}: the {_ordinal(i)} card goes to the {draw.to}"
        if draw.to and draw.box is not Box.DEAL_FOUR:
            before = draws[i - 1]
            due += f", who has {_reason(rules, draw.to, before.player_hand, before.dealer_hand)}"
        if i == len(deals):
            if is_result(value) and all_seen:
                return f"{due}; yours ended the game without dealing it."
            return ""
        if deals[i][0] != draw.to:
            return f"{due}; yours gave it to the {deals[i][0]}."
        if not same(deals[i][1], deck[i]):
            return f"{due}. It is {face(deck[i])}; yours dealt {face(deals[i][1]) or 'another'}."
    if len(deals) > len(draws):
        return (
            f"Rule {end.rule}: the game is over after the {_ordinal(len(draws) - 1)} card. "
            f"{end.text} Yours dealt one more, to the {deals[len(draws)][0]}."
        )
    winner = engine_for(rules).walk(deck).winner
    if winner and is_result(value) and isinstance(value[0], str):
        if value[0].strip().lower() == winner.other:
            return f"Rule {end.rule}: {end.text[0].lower()}{end.text[1:]} Yours says {value[0]!r}."
    return ""
