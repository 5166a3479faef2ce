"""The one place where twenty-one is played by its rules: a flowchart that runs.

Cases, odds, scenes and known mistakes all come from here. A learner's wiring runs here too.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from cardlab.assignments.twenty_one.rules import Dealer, Rules, Side
from cardlab.twenty_one import Card


class Box(Enum):
    START = auto()
    DEAL_FOUR = auto()
    PLAYER_UNDER = auto()
    DEAL_PLAYER = auto()
    PLAYER_BUST = auto()
    DEALER_DUE = auto()
    DEAL_DEALER = auto()
    DEALER_BUST = auto()
    ANYONE_DUE = auto()
    PLAYER_HIGHER = auto()
    PLAYER_WINS = auto()
    DEALER_WINS = auto()

    __hash__ = object.__hash__  # Enum's own is slow, and a walk looks up every box several times


class Standing(NamedTuple):
    """All that a question may look at."""

    player: int  # a score
    dealer: int
    dealer_cards: int


Exit = tuple[Box, bool | None]  # with the answer, if the box is a question
Question = Callable[[Standing], bool]

WINNERS = {Box.PLAYER_WINS: Side.PLAYER, Box.DEALER_WINS: Side.DEALER}
DEALER_CARDS = 3  # unless the dealer draws while behind


class Halt(Enum):
    """Why a game has no winner."""

    DEAD_END = auto()
    GOES_ROUND = auto()  # without dealing a card
    OUT_OF_CARDS = auto()


@dataclass(frozen=True)
class Walk:
    """One game's way through the chart."""

    path: list[Exit]
    deals: list[Side]  # who got each card of the deck
    hands: dict[Side, list[Card]]
    winner: Side | None
    halt: Halt | None = None


@dataclass(frozen=True, eq=False)
class Engine:
    rules: Rules
    wiring: Mapping[Exit, Box]
    questions: Mapping[Box, Question]
    dealing: Mapping[Box, tuple[Side, ...]]

    def rewired(self, arrows: Mapping[Exit, Box]) -> "Engine":
        return replace(self, wiring={**self.wiring, **arrows})

    def asking(self, questions: Mapping[Box, Question]) -> "Engine":
        return replace(self, questions={**self.questions, **questions})

    def opening(self, *sides: Side) -> "Engine":
        return replace(self, dealing={**self.dealing, Box.DEAL_FOUR: sides})

    def walk(self, deck: Sequence[Card]) -> Walk:
        """Return the game that this chart makes of deck, which stays as it is."""
        path: list[Exit] = []
        deals: list[Side] = []
        hands: dict[Side, list[Card]] = {Side.PLAYER: [], Side.DEALER: []}
        player, dealer, score = hands[Side.PLAYER], hands[Side.DEALER], self.rules.score
        box, standing, since_last_card = Box.START, Standing(0, 0, 0), set()
        while box not in WINNERS:
            if box in since_last_card:
                return Walk(path, deals, hands, None, Halt.GOES_ROUND)
            since_last_card.add(box)
            if box in self.dealing:
                for side in self.dealing[box]:
                    if len(deals) == len(deck):
                        return Walk(path, deals, hands, None, Halt.OUT_OF_CARDS)
                    hands[side].append(deck[len(deals)])
                    deals.append(side)
                standing, since_last_card = (
                    Standing(score(player), score(dealer), len(dealer)),
                    set(),
                )
            path.append((box, self.questions[box](standing) if box in self.questions else None))
            if path[-1] not in self.wiring:
                return Walk(path, deals, hands, None, Halt.DEAD_END)
            box = self.wiring[path[-1]]
        return Walk(path, deals, hands, WINNERS[box])

    def play(self, deck: Sequence[Card]) -> list[Any] | None:
        """Return what a play that follows this chart returns."""
        walk = self.walk(deck)
        if walk.halt is Halt.OUT_OF_CARDS:
            raise IndexError("pop from empty list")
        return self.rules.result_of(walk.winner, *walk.hands.values()) if walk.winner else None


@cache
def engine_for(rules: Rules) -> Engine:
    """Return the chart that plays by rules.

    >>> engine_for(Rules()).play([['clubs', number] for number in (7, 6, 8, 5, 1)])[0]
    'player'
    """
    questions: dict[Box, Question] = {
        Box.PLAYER_UNDER: lambda now: now.player < rules.stand_on,
        Box.PLAYER_BUST: lambda now: now.player > rules.limit,
        Box.DEALER_BUST: lambda now: now.dealer > rules.limit,
        Box.PLAYER_HIGHER: lambda now: (
            now.player > now.dealer or (now.player == now.dealer and rules.ties is Side.PLAYER)
        ),
    }
    wiring: dict[Exit, Box] = {
        (Box.START, None): Box.DEAL_FOUR,
        (Box.DEAL_FOUR, None): Box.PLAYER_UNDER,
        (Box.PLAYER_UNDER, True): Box.DEAL_PLAYER,
        (Box.PLAYER_UNDER, False): Box.DEALER_DUE,
        (Box.DEAL_PLAYER, None): Box.PLAYER_BUST,
        (Box.PLAYER_BUST, True): Box.DEALER_WINS,
        (Box.PLAYER_BUST, False): Box.PLAYER_UNDER,
        (Box.DEAL_DEALER, None): Box.DEALER_BUST,
        (Box.DEALER_BUST, True): Box.PLAYER_WINS,
        (Box.PLAYER_HIGHER, True): Box.PLAYER_WINS,
        (Box.PLAYER_HIGHER, False): Box.DEALER_WINS,
    }
    match rules.dealer:
        case Dealer.IN_TURN:
            questions[Box.DEALER_DUE] = lambda now: now.dealer_cards < DEALER_CARDS
            questions[Box.ANYONE_DUE] = lambda now: (
                now.player < rules.stand_on or now.dealer_cards < DEALER_CARDS
            )
            wiring[Box.PLAYER_BUST, False] = Box.DEALER_DUE
            wiring[Box.DEALER_DUE, True] = Box.DEAL_DEALER
            wiring[Box.DEALER_DUE, False] = wiring[Box.DEALER_BUST, False] = Box.ANYONE_DUE
            wiring[Box.ANYONE_DUE, True] = Box.PLAYER_UNDER
            wiring[Box.ANYONE_DUE, False] = Box.PLAYER_HIGHER
        case Dealer.LAST:
            wiring[Box.PLAYER_UNDER, False] = Box.DEAL_DEALER
            wiring[Box.DEALER_BUST, False] = Box.PLAYER_HIGHER
        case Dealer.WHILE_BEHIND:
            questions[Box.DEALER_DUE] = lambda now: now.dealer < now.player
            wiring[Box.DEALER_DUE, True] = Box.DEAL_DEALER
            wiring[Box.DEALER_DUE, False] = Box.PLAYER_HIGHER
            wiring[Box.DEALER_BUST, False] = Box.DEALER_DUE
    dealing = {
        Box.DEAL_FOUR: (Side.PLAYER, Side.DEALER) * 2,
        Box.DEAL_PLAYER: (Side.PLAYER,),
        Box.DEAL_DEALER: (Side.DEALER,),
    }
    return Engine(rules, wiring, questions, dealing)
