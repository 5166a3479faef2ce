"""Whether Robot can pick each of Human's cards with equal chance.

One turn of a game is played again and again, with its random draws decided by us. The shuffle in
remove_pairs does not count: Robot's pick must be random by itself.
"""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby, product
from math import log, prod, sqrt
from typing import NamedTuple

from cardlab.assignments.old_maid.draws import decided
from cardlab.assignments.old_maid.human import human
from cardlab.assignments.old_maid.observer import Helper, Line, Observer
from cardlab.assignments.old_maid.position import Cards, in_order
from cardlab.assignments.old_maid.referee import Ruling, rule_on
from cardlab.assignments.old_maid.rules import Rules, Who
from cardlab.checking.report import Row, cards_row

_LARGE_HAND = 6
_NAMES_OF_CHANCE = frozenset(
    "randint randrange choice choices sample random uniform integers permutation getrandbits "
    "randbelow urandom uuid4 time_ns microsecond".split()
)
_MOST_ENUMERATED = 110
_GRID = 61  # a prime, so that it keeps step with no remainder that a play may take
_SAMPLES = (96, 192, 384, 768)
_TOLERANCE = 0.015  # randint(0, 99) % 7 is fair enough
# Counts are taken for proof if chance gives them less often than this.
_PROOF = 1e-10


class Pick(NamedTuple):
    """A turn of Robot's that follows a choice of Human's."""

    seed: int
    choices: int  # how many Human has made
    asked: int  # how many calls of get_valid_input there have been
    hand: Cards  # Human's, in its order
    card: str


class Chances(NamedTuple):
    """How often Robot took each card, in one position."""

    counts: Counter[str]
    exact: bool  # whether every outcome of the draws was tried, once
    line: Line | None  # of the last draw


class Unfairness(NamedTuple):
    """What is amiss with Robot's picks. With no `pick` to show it, this is only a doubt."""

    says: str
    pick: Pick | None = None
    seeds: Collection[int] = ()  # of the games that have such a pick
    rows: Sequence[Row] = ()
    line: Line | None = None


def unfairness(observer: Observer, rules: Rules, picks: Sequence[Pick]) -> Unfairness | None:
    """Try the earliest pick from each kind of hand, and the latest of all."""

    def kind(pick: Pick) -> tuple[int, bool]:
        large = len(pick.hand) >= _LARGE_HAND
        return min(len(pick.hand), _LARGE_HAND), large or any(map(rules.is_odd, pick.hand))

    by_cost = sorted(picks, key=lambda pick: (pick.choices, -len(pick.hand)), reverse=True)
    earliest = {kind(pick): pick for pick in by_cost}
    chosen = [earliest[each] for each in sorted(earliest)]
    chosen += sorted(picks, key=lambda pick: (len(pick.hand) == 2, pick.choices))[-1:]
    experiments = {pick: Experiment(observer, rules, pick) for pick in chosen}
    suspects = [pick for pick, experiment in experiments.items() if not experiment.is_even()]
    some_fair = len(suspects) < len(experiments)
    suspects = [pick for pick in suspects if not experiments[pick].unclear]
    kinds = set(map(kind, suspects))
    seeds = {pick.seed for pick in picks if kind(pick) in kinds}
    # A pick that no draw changes is proof only if Robot's chance cannot come from elsewhere.
    all_seen = some_fair or observer.program.names.isdisjoint(_NAMES_OF_CHANCE)
    unmoved = False
    # Three cards show more than two do, but there are slips that only two can show.
    several = [pick for pick in suspects if len(pick.hand) > 2]
    for pick in dict.fromkeys(several[:1] + suspects[:1]):
        if chances := experiments[pick].uneven():
            if all_seen or len(chances.counts) > 1:
                return Unfairness(
                    _told(pick, chances), pick, seeds, _rows(pick, chances), chances.line
                )
            unmoved = True
    if habit := _habit(picks, rules):  # as when the seed is set again before each pick
        seeds = seeds or {pick.seed for pick in picks}
        return Unfairness(f"Robot's pick is not fair. {habit}", (*suspects, *chosen)[0], seeds)
    if unmoved:
        return Unfairness(
            "It was not checked that Robot can pick each card with equal chance: the checker "
            "could not see where its random number comes from."
        )
    return None


def _told(pick: Pick, chances: Chances) -> str:
    counts = chances.counts
    says = f"Robot's pick is not fair. When Human holds {' '.join(pick.hand)}, in that order, "
    if len(counts) == 1:
        return says + f"Robot takes {next(iter(counts))} every time."
    if never := [card for card in pick.hand if not counts[card]]:
        return says + f"Robot never takes {' or '.join(never)}."
    return says + f"Robot prefers {counts.most_common(1)[0][0]}."


def _rows(pick: Pick, chances: Chances) -> list[Row]:
    counts = chances.counts
    label = "Chance of each" if chances.exact else "Times taken"
    told = "\n".join(f"{card}: {counts[card]} in {counts.total()}" for card in pick.hand)
    return [cards_row("Human's hand", pick.hand), Row(label, told)]


def picks_in(seed: int, ruling: Ruling) -> Iterator[Pick]:
    """Yield Robot's picks among several cards."""
    for choices in range(1, 0 if ruling.blind else len(ruling.positions)):
        stretch, known = ruling.stretches[choices], len(ruling.positions[choices - 1].turns)
        for turn in ruling.positions[choices].turns[known:]:
            if turn.taker is Who.ROBOT and len(turn.givers) > 1 and stretch.line:
                orders = [after for _, after in stretch.discards if in_order(after) == turn.givers]
                yield Pick(seed, choices, stretch.number, (*orders, turn.givers)[0], turn.card)


class Experiment:
    """Plays one pick again, inside `with observer.program`."""

    def __init__(self, observer: Observer, rules: Rules, pick: Pick) -> None:
        self._observer, self._rules, self._pick = observer, rules, pick
        self._size = len(pick.hand)
        self._bounds: list[int | None] = []  # of the draws in the last run
        self._line: Line | None = None
        self.unclear = False  # whether some run did not show which card Robot took
        self._lowest = self._run({0: 0.01 / self._size}.get)
        self.draws = self._bounds

    def is_even(self) -> bool:
        """Return whether some one draw gives each card in turn, as it goes through its range.

        This is quick, and true of nearly every fair Robot.
        """
        size, draws = self._size, self.draws
        # The other draws are as low as they go, and then as high.
        edges = [0.01] if draws == [size] or (size > 3 and None not in draws) else [0.01, 0.99]

        def decides(which: int, edge: float) -> bool:
            seen = set()
            for step in range(size):
                places = [edge if edge < 0.5 else 1 - 1e-9] * len(draws)
                places[which] = (step + edge) / size
                known = places == [0.01 / size]
                card = self._lowest if known else self._run(dict(enumerate(places)).get)
                if card is None or card in seen:
                    return False
                seen.add(card)
            return True

        likely = [i for i, bound in enumerate(draws) if bound is None or bound % size == 0]
        return any(all(decides(which, edge) for edge in edges) for which in likely[::-1][:4])

    def uneven(self) -> Chances | None:
        """Return counts that prove the pick uneven, if it is. A Robot that always takes the same
        card here may have drawn it earlier, or elsewhere."""
        bounds = [bound for bound in self.draws if bound]
        if len(bounds) == len(self.draws) and prod(bounds) <= _MOST_ENUMERATED:
            counts = Counter[str]()
            for values in product(*map(range, bounds)):
                places = [
                    (value + 0.5) / bound for value, bound in zip(values, bounds, strict=True)
                ]
                card = self._run(dict(enumerate(places)).get)
                if card is None or self._bounds != self.draws:
                    break  # one draw leads to another
                counts[card] += 1
            else:
                shares = [counts[card] / counts.total() for card in self._pick.hand]
                uneven = any(abs(share - 1 / self._size) > _TOLERANCE for share in shares)
                return Chances(counts, True, self._line) if uneven else None
        return self._measured() or self._sampled()

    def _measured(self) -> Chances | None:
        """Return the share of a single fraction's range that gives each card, if they differ."""
        if self.draws != [None]:
            return None
        taken = []
        for step in range(_GRID):
            card = self._run({0: (step + 0.5) / _GRID}.get)
            if card is None or self._bounds != self.draws:
                return None
            taken.append(card)
        counts = Counter(taken)
        # The grid measures only stretches that are unbroken, and each to within one step.
        unbroken = len(list(groupby(taken))) == len(counts) > 1
        uneven = any(abs(counts[card] - _GRID / self._size) > 2 for card in self._pick.hand)
        return Chances(counts, True, self._line) if unbroken and uneven else None

    def _sampled(self) -> Chances | None:
        counts, chance, due = Counter[str](), random.Random(0), 1 / self._size
        for runs in _SAMPLES:
            # Each draw goes evenly through its range, in an order of its own.
            slots = [chance.sample(range(runs), runs) for _ in range(len(self.draws) + 8)]
            for run in range(runs):
                places = [(slot[run] + chance.random()) / runs for slot in slots]
                if (card := self._run(dict(enumerate(places)).get)) is None:
                    return None
                counts[card] += 1
                total = counts.total()
                if any(_is_proof(counts[each], total, due) for each in self._pick.hand):
                    return Chances(counts, False, self._line)
            furthest = max(abs(counts[each] - total * due) for each in self._pick.hand)
            if furthest < 2 * sqrt(total * due * (1 - due)):
                break
        return None

    def _run(self, place_of: Callable[[int], float | None]) -> str | None:
        """Return the card that Robot takes, if Human's hand is the same as ever."""
        observer, pick, bounds = self._observer, self._pick, list[int | None]()

        def decide(bound: int | None) -> float | None:
            mine = observer.inside in (None, Helper.SHUFFLE)
            if not mine or len(observer.game.stretches) != pick.asked + 1:
                return None
            for frame in observer.program.frames()[:1]:
                self._line = Line(frame.f_code, frame.f_lineno)
            bounds.append(bound)
            return place_of(len(bounds) - 1)

        answer = human(observer, pick.seed, pick.asked)
        with decided(decide, observer.program.namespace):
            game = observer.play(pick.seed, answer)
        self._bounds = bounds
        if game.dealt:
            ruling = rule_on(game, self._rules, None)
            self.unclear |= ruling.guessed
            known = ruling.positions[pick.choices :] and not ruling.guessed
            for turn in ruling.position.turns[::-1][:2] if known else ():
                if turn.taker is Who.ROBOT and turn.givers == in_order(pick.hand):
                    return turn.card
        return None


def _habit(picks: Sequence[Pick], rules: Rules) -> str:
    """Return in words what Robot takes far too often or too seldom over many games, or ''."""
    kinds: dict[str, Callable[[Cards], Iterable[str]]] = {
        "the first card of Human's hand": lambda hand: hand[:1],
        "the last card of Human's hand": lambda hand: hand[-1:],
        "the middle card of Human's hand": lambda hand: [hand[len(hand) // 2]],
        "the card that sorts first": lambda hand: [min(hand)],
        "the card that sorts last": lambda hand: [max(hand)],
        "the Old Maid": lambda hand: filter(rules.is_odd, hand),
    }
    for what, among in kinds.items():
        possible = [pick for pick in picks if any(among(pick.hand))]
        count = sum(pick.card in among(pick.hand) for pick in possible)
        due = sum(1 / len(pick.hand) for pick in possible)
        if possible and _is_proof(count, len(possible), due / len(possible)):
            return (
                f"In {len(possible)} turns it took {what} {count} times, "
                f"where chance would give about {round(due)}."
            )
    return ""


def _is_proof(count: int, total: int, chance: float) -> bool:
    """Return whether so many in total are too far from chance, by the Chernoff bound."""
    share = count / total
    pairs = ((share, chance), (1 - share, 1 - chance))
    divergence = sum(seen * log(seen / due) for seen, due in pairs if seen)
    return abs(share - chance) > _TOLERANCE and total * divergence > -log(_PROOF)
