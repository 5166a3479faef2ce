"""The boxes that a learner is given to connect, and the words on them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import NamedTuple

from cardlab.assignments.twenty_one.engine import (
    DEALER_CARDS,
    WINNERS,
    Box,
    Engine,
    Exit,
    engine_for,
)
from cardlab.assignments.twenty_one.rules import STANDARD, Dealer, Rules, Side
from cardlab.assignments.twenty_one.wording import numbered_rules

Wiring = Mapping[Exit, Box]

ANSWERS = {None: "", True: "yes", False: "no"}


class Words(NamedTuple):
    """What is written on a box, and what is so when the box is left."""

    label: str
    after: str = ""  # for a question, when the answer is yes
    after_no: str = ""


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A game, or a part of one, to wire. The engine has the wiring that the rules spell out."""

    engine: Engine
    words: Mapping[Box, Words]
    rules_shown: Mapping[int, str]  # by number
    given: Wiring = field(default_factory=dict)  # the arrows that are there at first

    @cached_property
    def exits(self) -> list[Exit]:
        """Every place that an arrow can start from."""
        return sorted(self.engine.wiring, key=lambda way: (way[0].value, not way[1]))

    @cached_property
    def ends(self) -> set[Box]:
        return set(self.engine.wiring.values()) - {box for box, _ in self.exits}

    @cached_property
    def questions(self) -> list[Box]:
        return [box for box, answer in self.exits if answer]

    @cached_property
    def targets(self) -> list[Box]:
        """Every box that an arrow can lead to, kind by kind, in an order that gives no help."""

        def place(box: Box) -> tuple[bool, bool, str]:
            return box in self.ends, box in self.questions, self.label(box)

        return sorted(set(self.engine.wiring.values()), key=place)

    @property
    def is_whole_game(self) -> bool:
        return self.ends == set(WINNERS)

    def label(self, box: Box) -> str:
        return self.words[box].label

    def exits_of(self, box: Box) -> list[Exit]:
        return [way for way in self.exits if way[0] is box]

    def exit_name(self, way: Exit) -> str:
        return f"{self.label(way[0])} {ANSWERS[way[1]]}".strip()

    def fact(self, way: Exit) -> str:
        """Return what is so on leaving by this exit, such as 'the player is under 15'."""
        words = self.words[way[0]]
        return words.after_no if way[1] is False else words.after

    def reached(self, wiring: Wiring) -> list[Box]:
        """Return the boxes that arrows lead to from Start, following each yes before its no."""
        seen: list[Box] = []

        def visit(box: Box) -> None:
            if box not in seen:
                seen.append(box)
                for way in self.exits_of(box):
                    if way in wiring:
                        visit(wiring[way])

        visit(Box.START)
        return seen

    def dead_ends(self, wiring: Wiring) -> list[Exit]:
        """Return the exits that can be reached and lead nowhere."""
        ways = (way for box in self.reached(wiring) for way in self.exits_of(box))
        return [way for way in ways if way not in wiring]

    def unreachable(self, wiring: Wiring) -> list[Box]:
        reached = self.reached(wiring)
        return [box for box in self.targets if box not in reached]

    def stored(self, wiring: Wiring) -> dict[str, str]:
        """Return a wiring as JSON can hold it. Saved files depend on the boxes' names."""
        return {_key(way): wiring[way].name for way in self.exits if way in wiring}

    def restored(self, stored: object) -> dict[Exit, Box]:
        """Return the arrows of a stored wiring that fit these boxes."""
        names = stored if isinstance(stored, dict) else {}
        pairs = ((way, box) for way in self.exits for box in self.targets)
        return {way: box for way, box in pairs if names.get(_key(way)) == box.name}


def _key(way: Exit) -> str:
    return f"{way[0].name} {ANSWERS[way[1]]}".strip()


@cache
def whole_game(rules: Rules) -> Puzzle:
    """Return all the boxes of an edition's game, with no arrow yet."""
    shown = dict(enumerate(numbered_rules(rules), 1))
    return Puzzle(engine_for(rules), dict(_words(rules)), shown)


def player_turn() -> Puzzle:
    """Return rules 2 and 3 of the standard game."""
    opening: Wiring = {(Box.START, None): Box.DEAL_FOUR}
    return _players_part(STANDARD, Box.DEALER_DUE, "On to rule 4", opening)


def broken_drawing_loop() -> Puzzle:
    """Return a player who draws until they may stand, with a dead end and a wrong arrow."""
    stands = Box.PLAYER_HIGHER
    given: Wiring = {
        (Box.START, None): Box.DEAL_FOUR,
        (Box.DEAL_FOUR, None): Box.PLAYER_UNDER,
        (Box.PLAYER_UNDER, True): Box.DEAL_PLAYER,
        (Box.PLAYER_UNDER, False): stands,
        (Box.PLAYER_BUST, True): Box.DEALER_WINS,
        (Box.PLAYER_BUST, False): stands,
    }
    puzzle = _players_part(replace(STANDARD, dealer=Dealer.LAST), stands, "Player stands", given)
    second = f"If {puzzle.fact((Box.PLAYER_UNDER, True))}, deal the player a card."
    shown = {**puzzle.rules_shown, 2: f"{second} If not, the player stands."}
    return replace(puzzle, rules_shown=shown)


_PLAYERS_BOXES: Sequence[Box] = (
    Box.START,
    Box.DEAL_FOUR,
    Box.PLAYER_UNDER,
    Box.DEAL_PLAYER,
    Box.PLAYER_BUST,
)


def _players_part(rules: Rules, end: Box, label: str, given: Wiring) -> Puzzle:
    """Return the first three rules. The box `end` stands for all that follows them."""
    whole, kept = whole_game(rules), (*_PLAYERS_BOXES, Box.DEALER_WINS)
    wiring = {
        way: box if box in kept else end
        for way, box in whole.engine.wiring.items()
        if way[0] in kept
    }
    shown = {number: whole.rules_shown[number] for number in (1, 2, 3)}
    words = {**whole.words, end: Words(label)}
    return Puzzle(replace(whole.engine, wiring=wiring), words, shown, given)


def _words(rules: Rules) -> Iterator[tuple[Box, Words]]:
    limit, stand_on = rules.limit, rules.stand_on
    yield Box.START, Words("Start", "the game starts")
    yield Box.DEAL_FOUR, Words("Deal two cards each", "each has been dealt two cards")
    for side, deal, bust, wins in (
        (Side.PLAYER, Box.DEAL_PLAYER, Box.PLAYER_BUST, Box.PLAYER_WINS),
        (Side.DEALER, Box.DEAL_DEALER, Box.DEALER_BUST, Box.DEALER_WINS),
    ):
        yield deal, Words(f"Deal the {side} a card", f"the {side} has just been dealt a card")
        yield bust, _question(side, f"over {limit}")
        yield wins, Words(f"{side.capitalize()} wins")
    yield Box.PLAYER_UNDER, _question(Side.PLAYER, f"under {stand_on}")
    if rules.dealer is Dealer.WHILE_BEHIND:
        yield Box.DEALER_DUE, _question(Side.DEALER, "behind the player")
    else:
        short = f"the dealer has fewer than {DEALER_CARDS} cards"
        full = f"the dealer has {DEALER_CARDS} cards"
        yield Box.DEALER_DUE, Words(f"Dealer under {DEALER_CARDS} cards?", short, full)
        someone = f"the player is under {stand_on} or {short}"
        yield Box.ANYONE_DUE, Words("Does anyone need a card?", someone, "nobody needs a card")
    if rules.ties is Side.DEALER:
        yield Box.PLAYER_HIGHER, _question(Side.PLAYER, "higher than the dealer", "higher")
    else:
        level = "at least as high as the dealer"
        yield Box.PLAYER_HIGHER, _question(Side.PLAYER, level, "higher or equal")


def _question(side: Side, state: str, in_short: str = "") -> Words:
    label = f"{side.capitalize()} {in_short or state}?"
    return Words(label, f"the {side} is {state}", f"the {side} is not {state}")
