"""Whether Robot can pick each of Human's cards with equal chance.

One turn of a game is played again and again, with its random numbers decided by us. The shuffle
in remove_pairs does not count: Robot's pick must be random by itself.
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from math import log, prod, sqrt

from cardlab.assignments.old_maid.position import in_order
from cardlab.assignments.old_maid.referee.forced_chance import forced
from cardlab.assignments.old_maid.referee.game import Game, Helper
from cardlab.assignments.old_maid.referee.replies import typist
from cardlab.assignments.old_maid.referee.turns import Pick
from cardlab.assignments.old_maid.rules import Rules, Who
from cardlab.checking.cases import Case
from cardlab.checking.runner import Runner

_LARGE_HAND = 6
_MOST_OUTCOMES = 110  # that are all tried
_SAMPLES = (48, 96, 192, 384, 768)
_TOLERANCE = 0.015  # randint(0, 99) % 7 is fair enough
_PROOF = 1e-10  # counts are taken for proof if chance gives them less often than this


def picks_to_try(by_case: Mapping[Case, Sequence[Pick]], rules: Rules) -> list[tuple[Case, Pick]]:
    """Return an early pick from a small hand with the Old Maid, from two cards, and from many."""
    picks = [(case, pick) for case in by_case for pick in by_case[case]]
    picks.sort(key=lambda each: (each[1].choices, len(each[1].hand)))
    kinds = (
        (each for each in picks if len(h := each[1].hand) in (3, 4) and any(map(rules.is_odd, h))),
        (each for each in picks if len(each[1].hand) == 2),
        (each for each in picks if len(each[1].hand) >= _LARGE_HAND),
    )
    return [first for kind in kinds if (first := next(kind, None))]


def never_varies(picks: Sequence[Pick]) -> bool:
    """Return whether the size of Human's hand is proved to decide the position that is taken."""
    places = {(len(pick.hand), pick.hand.index(pick.card)) for pick in picks}
    sizes = {size for size, _ in places}
    by_chance = sum(log(len(pick.hand)) for pick in picks) - sum(map(log, sizes))
    return len(places) == len(sizes) and by_chance > -log(_PROOF)


class Experiment:
    """Plays one pick again, inside `with runner`."""

    def __init__(self, runner: Runner, game: Game, pick: Pick) -> None:
        self._runner, self._seed, self._replies, self._pick = runner, game.seed, game.replies, pick
        self._size = len(pick.hand)
        # For each random number of a run: how many values it can have, or None for a fraction.
        self._latest: list[int | None] = []
        self._lowest = self._card_for([0.0])
        self._bounds = self._latest

    def is_even(self) -> bool:
        """Return whether some one number gives each card in turn, as it goes through its range.

        This is quick, and true of nearly every fair Robot.
        """
        size, bounds = self._size, self._bounds

        def decides(which: int, edge: float) -> bool:
            seen = set()
            for step in range(size):
                places = [edge] * (len(bounds) + 2)  # the others are at their lowest, or highest
                places[which] = (step + min(max(edge, 0.01), 0.99)) / size
                card = self._lowest if bounds == [size] and not step else self._card_for(places)
                if card is None or card in seen:
                    return False
                seen.add(card)
            return True

        edges = [0.0] if bounds == [size] else [0.0, 1 - 1e-9]
        likely = [at for at, bound in enumerate(bounds) if bound is None or bound % size == 0]
        return any(all(decides(which, edge) for edge in edges) for which in likely[::-1][:4])

    def uneven_counts(self) -> Counter[str] | None:
        """Return how often Robot took each card, if that proves the chances unequal.

        A Robot that always takes one card here may still get its chance earlier, or elsewhere.
        """
        bounds, counts = [bound for bound in self._bounds if bound], Counter[str]()
        if bounds != self._bounds or prod(bounds) > _MOST_OUTCOMES:
            return self._sampled()
        for values in product(*map(range, bounds)):
            card = self._card_for([(v + 0.5) / b for v, b in zip(values, bounds, strict=True)])
            if card is None or self._latest != bounds:  # one number leads to another
                return self._sampled()
            counts[card] += 1
        shares = (counts[card] / counts.total() for card in self._pick.hand)
        return counts if any(abs(share - 1 / self._size) > _TOLERANCE for share in shares) else None

    def _sampled(self) -> Counter[str] | None:
        counts, chance, fair = Counter[str](), random.Random(0), 1 / self._size
        for runs in _SAMPLES:
            # Each number goes evenly through its range, in an order of its own.
            orders = [chance.sample(range(runs), runs) for _ in range(len(self._bounds) + 8)]
            for run in range(runs):
                card = self._card_for([(order[run] + chance.random()) / runs for order in orders])
                if card is None:
                    return None
                counts[card] += 1
                total = counts.total()
                if len(counts) == self._size >= _LARGE_HAND:  # a bias shows sooner in a small hand
                    return None
                if any(_is_proof(counts[each], total, fair) for each in self._pick.hand):
                    return counts
            furthest = max(abs(counts[each] - total * fair) for each in self._pick.hand)
            if furthest < 1.5 * sqrt(total * fair * (1 - fair)):
                break
        return None

    def _card_for(self, places: Sequence[float]) -> str | None:
        """Return the card that Robot takes when its numbers fall at these places in their range."""
        pick, bounds = self._pick, list[int | None]()
        game = Game(self._runner, self._seed, self._replies, typist(self._seed, pick.choices))

        def decide(bound: int | None) -> float | None:
            in_turn = game.referee and game.referee.choices == pick.choices
            if not in_turn or game.helper not in (None, Helper.SHUFFLE):
                return None
            bounds.append(bound)
            return places[len(bounds) - 1] if len(bounds) <= len(places) else None

        with forced(decide, self._runner.program.namespace):
            referee = game.play().referee
        self._latest = bounds
        if referee and referee.choices == pick.choices and not referee.is_guessed:
            for turn in referee.position.turns[::-1][:2]:
                if turn.taker is Who.ROBOT and turn.givers == in_order(pick.hand):
                    return turn.card
        return None


def _is_proof(count: int, total: int, chance: float) -> bool:
    """Return whether so many in total are too far from chance, by the Chernoff bound."""
    share = count / total
    pairs = ((share, chance), (1 - share, 1 - chance))
    divergence = sum(seen * log(seen / fair) for seen, fair in pairs if seen)
    return abs(share - chance) > _TOLERANCE and total * divergence > -log(_PROOF)
