"""The seven rules of twenty-one, move by move, and where a play first leaves them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cardlab import twenty_one
from cardlab.cards import face
from cardlab.checking.exercise import as_named_in, same
from cardlab.errors import CardlabError
from cardlab.running.budget import STEPS
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function
from cardlab.twenty_one import Card, score_hand

Who = Literal["player", "dealer"]
Deal = tuple[Who, Card]

# With our helpers, which take no steps, a game needs a few dozen.
PLAY_STEPS = 5_000

_SUITS = {"s": "spades", "c": "clubs", "d": "diamonds", "h": "hearts"}
EXAMPLE_DECKS = [
    [[_SUITS[card[0]], int(card[1:])] for card in deck.split()]
    for deck in (
        "d7 h6 c8 s5 s1 h1 s6 d3 s10 h11",
        "s1 h8 s8 c13 h13 d12 s11 d7 d10 d8",
        "c1 h8 d8 h12 s2 s8 c4 d12 d2 c5",
        "h3 d11 s12 s9 h7 h1 d12 c3 d4 c10",
    )
]
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
).split()


@dataclass(frozen=True)
class Move:
    """One card dealt, or the end of the game. The hands are as they stand afterwards."""

    rule: int
    to: Who | None
    text: str
    player_hand: list[Card]
    dealer_hand: list[Card]


@dataclass(frozen=True)
class Played:
    """What a play did with one deck."""

    outcome: Outcome
    deals: list[Deal]
    fault: str


def moves(deck: Sequence[Card]) -> list[Move]:
    """Return the game that the rules make of deck.

    >>> moves(EXAMPLE_DECKS[0])[-1].text
    'The player has 15 and the dealer has 12, so the player wins.'
    """
    player: list[Card] = []
    dealer: list[Card] = []
    made: list[Move] = []

    def move(rule: int, to: Who | None, text: str) -> list[Move]:
        if to:
            if len(made) == len(deck):
                raise CardlabError(f"This deck runs out after {len(deck)} card(s). Add more.")
            (player if to == "player" else dealer).append(deck[len(made)])
        made.append(Move(rule, to, text, player[:], dealer[:]))
        return made

    for i in range(4):
        who: Who = "dealer" if i % 2 else "player"
        move(1, who, f"The {_ORDINALS[i]} card goes to the {who}.")
    while score_hand(player) < 15 or len(dealer) < 3:
        if (score := score_hand(player)) < 15:
            move(2, "player", f"The player has {score}, which is under 15, and draws.")
            if (score := score_hand(player)) > 21:
                return move(3, None, f"The player has {score}, over 21, so the dealer wins.")
        if len(dealer) < 3:
            move(4, "dealer", "The dealer has only two cards, and draws, whatever the score.")
            if (score := score_hand(dealer)) > 21:
                return move(5, None, f"The dealer has {score}, over 21, so the player wins.")
    ours, theirs = score_hand(player), score_hand(dealer)
    if ours == theirs:
        return move(7, None, f"Both have {ours}, and the dealer wins a tie.")
    winner = "player" if ours > theirs else "dealer"
    return move(
        7, None, f"The player has {ours} and the dealer has {theirs}, so the {winner} wins."
    )


def played(play: Function, deck: Sequence[Card], own_helpers: bool = True) -> Played:
    """Return what play does with a copy of deck, and the first rule that it breaks."""
    deals: list[Deal] = []
    owners: dict[int, tuple[Who, list[Card]]] = {}  # a hand is kept, so that its id stays its own

    def deal_card(deck: list[Card], hand: list[Card]) -> Any:
        held = len(hand)
        result = dealer(deck, hand)
        if id(hand) not in owners:
            owners[id(hand)] = _owner(hand, program, [who for who, _ in owners.values()]), hand
        deals.extend((owners[id(hand)][0], card) for card in hand[held : held + 1])
        return result

    helpers: dict[str, Function] = {"deal_card": deal_card}
    if not own_helpers:
        helpers["score_hand"] = score_hand
    program = Program(play, as_named_in(play, helpers), steps=STEPS if own_helpers else PLAY_STEPS)
    dealer = (program.own("deal_card") if own_helpers else None) or twenty_one.deal_card
    with program:
        outcome = program.call([list(card) for card in deck])
        value = outcome.value
        if is_result(value) and len(deals) != len(value[1]) + len(value[2]):
            deals = _deals_in(value, deck)
        return Played(outcome, deals, _first_fault(deck, deals, outcome))


def _owner(hand: list[Card], program: Program, earlier: list[Who]) -> Who:
    """Return whose hand this is: by its variable's name, or else by who is dealt to first."""
    named = {
        who
        for frame in program.frames()
        for name, value in frame.f_locals.items()
        for who in ("player", "dealer")
        if value is hand and who in name.lower()
    }
    is_dealers = named == {"dealer"} if len(named) == 1 else "player" in earlier
    return "dealer" if is_dealers else "player"


def is_result(value: Any) -> bool:
    """Return whether value has the shape [winner, winner_hand, loser_hand]."""
    return (
        isinstance(value, list | tuple)
        and len(value) == 3
        and all(isinstance(hand, list | tuple) for hand in value[1:])
    )


def _deals_in(result: Any, deck: Sequence[Card]) -> list[Deal]:
    """Return the deals that a result implies, for a play that also deals without deal_card."""
    first, second = ([c for c in deck if any(same(c, x) for x in hand)] for hand in result[1:])
    player = first if deck[0] in first else second
    return [("player" if c in player else "dealer", c) for c in deck if c in first + second]


def _first_fault(deck: Sequence[Card], deals: list[Deal], outcome: Outcome) -> str:
    *draws, end = moves(deck)
    for i, draw in enumerate(draws):
        due = f"Rule {draw.rule}: the {_ORDINALS[i]} card goes to the {draw.to}"
        if draw.rule == 2:
            due += f", who has {score_hand(draw.player_hand[:-1])}"
        elif draw.rule == 4:
            due += ", who has only two cards"
        if i == len(deals):
            if is_result(outcome.value):
                return f"{due}; yours ended the game without dealing it."
            break
        if deals[i][0] != draw.to:
            return f"{due}; yours gave it to the {deals[i][0]}."
        if not same(deals[i][1], deck[i]):
            return f"{due}. It is {face(deck[i])}; yours dealt {face(deals[i][1]) or 'another'}."
    if len(deals) > len(draws):
        return (
            f"Rule {end.rule}: the game is over after the {_ORDINALS[len(draws) - 1]} card. "
            f"{end.text} Yours dealt one more, to the {deals[len(draws)][0]}."
        )
    expected, value = twenty_one.play(list(deck)), outcome.value
    if outcome.problem or same(value, expected):
        return ""
    if is_result(value) and not same(value[0], expected[0]):
        said = repr(value[0])[:40]
        return f"Rule {end.rule}: {end.text[0].lower()}{end.text[1:]} Yours says {said}."
    return (
        "The result is a list of the winner, then the winner's hand, then the loser's hand, "
        "with the cards in the order dealt."
    )
