"""Running a learner's wiring on every class of ending, and finding its first wrong arrow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from cardlab.assignments.twenty_one.cases import ending_classes
from cardlab.assignments.twenty_one.engine import Box, Exit, Standing, Walk
from cardlab.assignments.twenty_one.rules import Side
from cardlab.assignments.twenty_one.wiring.puzzles import Puzzle, Wiring
from cardlab.twenty_one import Card


class Stretch(NamedTuple):
    """A game's way from one action, through any questions, to the next."""

    exits: list[Exit]
    action: Box | None  # a deal or an end; None if the game never gets to one


class Choice(NamedTuple):
    """All that a chart can know after an action, and what the rules do next."""

    after: Box
    yes: frozenset[Box]  # the questions whose answer is yes
    due: Box | None


class Trial(NamedTuple):
    """Games that between them meet every choice of every class of ending, smallest first."""

    games: list[tuple[list[Card], list[Stretch]]]
    choices: list[Choice]
    classes: int


@dataclass(frozen=True)
class Failure:
    """The smallest game that a wiring does not play by the rules, at the moment it goes wrong."""

    deck: list[Card]
    hands: dict[Side, list[Card]]
    path: list[Exit]  # up to the first wrong arrow, or to the dead end
    did: Stretch
    due: Stretch
    dead_end: bool


def first_failure(puzzle: Puzzle, wiring: Wiring) -> Failure | None:
    """Return None if the wiring plays rightly. A wrong arrow comes before any dead end."""
    failures = (_failure(puzzle, wiring, *game) for game in trial_for(puzzle).games)
    dead_end = None
    for failure in filter(None, failures):
        if not failure.dead_end:
            return failure
        dead_end = dead_end or failure
    return dead_end


@cache
def trial_for(puzzle: Puzzle) -> Trial:
    """Return the games to try. Any other class of ending asks a chart nothing that these do not."""
    engine = puzzle.engine
    decks = [game.deck for games in ending_classes(engine.rules).values() for game in games]
    walks = sorted(((deck, engine.walk(deck)) for deck in decks), key=_plainness)
    games, choices, seen = [], dict[Choice, None](), set()
    for deck, walk in walks:
        actions = [box for box, answer in walk.path if answer is None]
        moments = set(zip(actions, _standings(puzzle, walk, actions), strict=True))
        if moments <= seen:
            continue
        seen |= moments
        stretches, before = _stretches(puzzle, engine.wiring, walk), len(choices)
        for stretch, now in zip(stretches, _standings(puzzle, walk, actions), strict=False):
            yes = frozenset(box for box in puzzle.questions if engine.questions[box](now))
            choices[Choice(stretch.exits[0][0], yes, stretch.action)] = None
        if len(choices) > before:
            games.append((deck, stretches))
    return Trial(games, list(choices), len(decks))


def _plainness(game: tuple[list[Card], Walk]) -> tuple[int, int]:
    deck, walk = game
    return len(walk.deals), [card[1] for card in deck[: len(walk.deals)]].count(1)


def _standings(puzzle: Puzzle, walk: Walk, actions: Sequence[Box]) -> Iterator[Standing]:
    """Yield how the game stands after each action."""
    score, dealt = puzzle.engine.rules.score, 0
    player, dealer = walk.hands.values()
    for box in actions:
        dealt += len(puzzle.engine.dealing.get(box, ()))
        cards = walk.deals[:dealt].count(Side.DEALER)
        yield Standing(score(player[: dealt - cards]), score(dealer[:cards]), cards)


def _stretches(puzzle: Puzzle, wiring: Wiring, walk: Walk) -> list[Stretch]:
    stretches, exits = [], []
    for way in walk.path:
        if way[0] in puzzle.ends:
            break
        exits.append(way)
        if way in wiring and wiring[way] not in puzzle.questions:
            stretches.append(Stretch(exits, wiring[way]))
            exits = []
    return [*stretches, Stretch(exits, None)] if exits else stretches


def _failure(
    puzzle: Puzzle, wiring: Wiring, deck: list[Card], right: list[Stretch]
) -> Failure | None:
    walk = replace(puzzle.engine, wiring=wiring).walk(deck)
    path: list[Exit] = []
    for did, due in zip(_stretches(puzzle, wiring, walk), right, strict=False):
        if did.action is not due.action:
            dead_end = did.exits[-1] not in wiring
            path += did.exits if dead_end else _to_wrong_arrow(puzzle, wiring, did.exits)
            dealing = puzzle.engine.dealing
            dealt = sum(len(dealing.get(box, ())) for box, _ in path)
            needed = sum(len(dealing.get(each.action or Box.START, ())) for each in right)
            hands = puzzle.engine.walk(deck[:dealt]).hands
            return Failure(deck[:needed], hands, path, did, due, dead_end)
        path += did.exits
    return None


def _to_wrong_arrow(puzzle: Puzzle, wiring: Wiring, exits: list[Exit]) -> list[Exit]:
    """Return the exits as far as the first whose arrow leaves no way to finish the chart rightly.

    An arrow that the rules spell out is never the one, so all of those are taken as settled.
    """
    kept = {way: box for way, box in wiring.items() if puzzle.engine.wiring[way] is box}
    for number, way in enumerate(exits[:-1], 1):
        if way not in kept:
            kept[way] = wiring[way]
            if not _can_be_finished(puzzle, kept, wiring):
                return exits[:number]
    return exits


def _can_be_finished(puzzle: Puzzle, kept: Wiring, own: Wiring, spare: int = 1) -> bool:
    """Return whether more arrows can make the kept ones play rightly.

    Trying every arrow takes minutes. So one that leads to a question is the learner's own or the
    rules', but for a spare one.
    """
    waiting: dict[Exit, set[Box | None]] = {}  # each dead end, and what is due when games meet it
    for choice in trial_for(puzzle).choices:
        way: Exit = (choice.after, None)
        asked = set()
        while (box := kept.get(way)) in puzzle.questions and box not in asked:
            asked.add(box)
            way = (box, box in choice.yes)
        if box is None:
            waiting.setdefault(way, set()).add(choice.due)
        elif box is not choice.due:
            return False
    # Where most is still to be told apart, a wrong guess shows soonest.
    way = max(waiting, key=lambda each: len(waiting[each]), default=(Box.START, None))
    if len(waiting.get(way, ())) <= 1:
        return True  # each dead end can lead straight to the action that is due
    likely = (puzzle.engine.wiring[way], own.get(way))
    return any(
        _can_be_finished(puzzle, {**kept, way: box}, own, spare if box in likely else spare - 1)
        for box in puzzle.questions
        if spare or box in likely
    )
