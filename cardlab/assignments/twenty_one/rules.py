"""The rules of twenty-one that an edition can change."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from cardlab.checking.edition import one_of, whole_number
from cardlab.twenty_one import Card


class Side(StrEnum):
    PLAYER = "player"
    DEALER = "dealer"

    @property
    def other(self) -> "Side":
        return Side.DEALER if self is Side.PLAYER else Side.PLAYER


class Dealer(StrEnum):
    """When the dealer draws."""

    IN_TURN = "third card in turn"
    LAST = "third card last"
    WHILE_BEHIND = "while behind"


class Result(StrEnum):
    """What play returns after the winner."""

    HANDS = "hands"
    SCORES = "scores"


@dataclass(frozen=True)
class Rules:
    """The defaults are the standard game."""

    limit: int = 21
    stand_on: int = 15
    ties: Side = Side.DEALER
    dealer: Dealer = Dealer.IN_TURN
    result: Result = Result.HANDS

    def changed(self, settings: Mapping[str, object]) -> "Rules":
        """Return these rules as an edition's settings change them, or raise CardlabError."""
        values = asdict(self) | dict(settings)
        limit = whole_number("rules.limit", values["limit"], 15, 25)
        return Rules(
            limit,
            whole_number("rules.stand_on", values["stand_on"], 5, limit),
            one_of("rules.ties", values["ties"], list(Side)),
            one_of("rules.dealer", values["dealer"], list(Dealer)),
            one_of("rules.result", values["result"], list(Result)),
        )

    def score(self, hand: Sequence[Card]) -> int:
        """Return the points in a hand.

        >>> aces = [['spades', 1], ['clubs', 1]]
        >>> Rules().score(aces), Rules(limit=22).score(aces)
        (12, 22)
        """
        total = aces = 0
        for card in hand:
            number: int = card[1]
            total += 10 if number > 10 else number
            if number == 1:
                aces += 1
        return self.with_high_aces(total, aces)

    def with_high_aces(self, total: int, aces: int) -> int:
        """Return the points in a hand that comes to total when its aces count as 1."""
        while aces and total + 10 <= self.limit:
            total, aces = total + 10, aces - 1
        return total

    def result_of(self, winner: Side, player: list[Card], dealer: list[Card]) -> list[Any]:
        """Return what play returns."""
        if self.result is Result.SCORES:
            return [winner.value, self.score(dealer), self.score(player)]
        return ["player", player, dealer] if winner is Side.PLAYER else ["dealer", dealer, player]

    @property
    def result_header(self) -> str:
        scores = self.result is Result.SCORES
        return f"[winner, {'dealer_score, player_score' if scores else 'winner_hand, loser_hand'}]"

    @property
    def result_in_words(self) -> str:
        rest = "the winner's hand, then the loser's hand, with the cards in the order dealt"
        if self.result is Result.SCORES:
            rest = "the dealer's score, then the player's score"
        return f'The result is a list of the winner, "player" or "dealer", then {rest}.'


STANDARD = Rules()
