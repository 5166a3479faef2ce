"""Finding the step at which the cards of a game stop following the rules, and what it did."""

import ast
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardlab.assignments.old_maid.position import Cards, Position, in_order
from cardlab.assignments.old_maid.referee.game import Game
from cardlab.assignments.old_maid.referee.hand_history import (
    Hands,
    History,
    history_of,
    places_of,
    stages_of,
)
from cardlab.assignments.old_maid.referee.violations import Violation, Wrong
from cardlab.assignments.old_maid.rules import Who
from cardlab.checking.report import Row, cards_row
from cardlab.checking.runner import Runner
from cardlab.errors import CardlabError
from cardlab.running.recording import Recording, Step, record_call

_STEPS_OF_A_RUNAWAY = 100
_MOST_NAMED = 6  # cards


class WrongStep(NamedTuple):
    violation: Violation
    step: Step | None = None
    rows: Sequence[Row] = ()  # the hands that the violation tells of


def recorded(runner: Runner, game: Game) -> Recording | None:
    """Return each step of the same game, or None if play has no source."""
    try:
        with Runner(runner.exercise, runner.function, runner.own, recorded=True) as again:
            if game.problem and game.problem.runaway:
                again.program.budget.steps = _STEPS_OF_A_RUNAWAY
            return record_call(
                again.program,
                answers=game.answers[: game.judged if game.violation else None],
                seed=game.seed,
            )
    except CardlabError:
        return None


def wrong_step(game: Game, run: Recording) -> WrongStep | None:
    """Return what went wrong after Human's last choice, if the variables show it."""
    assert game.referee and game.view
    starts, steps = game.referee.starts, [s for s in run.every_step if s.written >= game.chosen_at]
    if not starts or not steps:
        return None
    onward = [later for start in starts for later in start.unasked() if later.turns]
    start = game.referee.last_choice or starts[0]
    discarded = {in_order(before) for before, _ in game.view.discards}
    history = history_of(start, list(stages_of(onward, discarded)), steps)
    if history is None:
        return None if game.referee.choices else _in_the_opening(game, steps)
    asks = bool(game.violation and game.view.asks)
    stops = (step for step in steps if step.way in ("error", "stopped"))
    stop = next(stops, None) if asks or game.problem else None
    stage = history.stage
    # Once the giver has no cards, the rest of the turn may be left undone.
    is_over = stage.position.winner and stage.left and () in history.hands.values()
    if is_over and (stage.is_complete or not history.wrong or _begins_next_turn(history)):
        return _after_the_end(history, run, stop, asks)
    if not stage.is_complete:
        return _within_turn(history, stop) if history.wrong or not game.problem else None
    choice = game.choice if stage.position is start and game.referee.choices else 0
    if history.wrong:
        return _between_turns(history, choice, discarded)
    if not asks or not stage.position.turns and not choice:
        return None
    number, rows = len(stage.position.turns) + 1, _rows(history.hands, "now")
    if choice:
        detail = f"In turn {number}, Human chooses {choice}. But {_names(history)} do not change."
        return WrongStep(Violation(Wrong.NO_MOVE, detail), stop, rows)
    if robot_played(game):
        detail = f"When Human is asked again, the hands are not what Robot's turn {number} leaves."
        rows = _rows(history.hands, f"before turn {number}, by the rules")
        return WrongStep(Violation(Wrong.HANDS, detail), stop, rows)
    detail = f"Turn {number} is Robot's. But Human is asked again before Robot has played."
    return WrongStep(Violation(Wrong.TWICE, detail), stop, rows)


def robot_played(game: Game) -> bool:
    """Return whether Robot's cards went through remove_pairs after Human's last choice."""
    assert game.referee and game.view
    position = game.referee.last_choice
    own = set(position.robot) if position else set()
    return any(len(own.intersection(before)) > 1 for before, _ in game.view.discards)


def _in_the_opening(game: Game, steps: Sequence[Step]) -> WrongStep | None:
    """Return what went wrong if no two variables ever hold the hands without their pairs."""
    assert game.referee
    for who in Who:
        dealt, hand = in_order(game.referee.dealt[who]), game.referee.starts[0].hand(who)
        if any(any(places_of(hand, step.after)) for step in steps):
            continue
        kept = [(s, p) for s in steps for p in places_of(dealt, s.after) if not p.items]
        if kept and not game.problem:
            step, place = kept[-1]
            detail = f"`{place.name}` still has all {len(dealt)} cards that {who} was dealt."
            return WrongStep(Violation(Wrong.OPENING_PAIRS, detail), step)
        if not game.problem:
            detail = f"No variable ever has {who}'s hand without its pairs."
            return WrongStep(Violation(Wrong.HANDS, detail), None, [cards_row("That hand", hand)])
    return None


def _after_the_end(
    history: History, run: Recording, stop: Step | None, asks: bool
) -> WrongStep | None:
    position = history.stage.position
    when = f"turn {len(position.turns)}" if position.turns else "the opening discard"
    detail = f"After {when}, {position.winner} has no cards, and so has won."
    rows = _rows(history.hands, f"after {when}")
    if history.wrong:
        step = history.wrong[0]
        return WrongStep(Violation(Wrong.GOES_ON, f"{detail} But {_deed(history)}."), step, rows)
    if asks:
        return WrongStep(
            Violation(Wrong.GOES_ON, f"{detail} But Human is asked again."), stop, rows
        )
    # A line that has run before is part of a turn, and not of the ending.
    if stop and sum(step.key == stop.key for step in run.every_step) > 1:
        return WrongStep(Violation(Wrong.GOES_ON, detail), stop, rows)
    return None


def _between_turns(history: History, choice: int, discarded: set[Cards]) -> WrongStep:
    """Return what a step did where a turn should have begun. `choice` is Human's for that turn."""
    assert history.wrong
    (step, hands), position = history.wrong, history.stage.position
    mover, number = position.mover, len(position.turns) + 1
    rows = _rows(history.hands, f"before turn {number}")
    cards = history.first[Who.ROBOT]
    if 0 < choice <= len(cards):
        chose = f"In turn {number}, Human chooses position {choice}, which is {cards[choice - 1]}."
        if card := _card_taken(position, hands, discarded):
            detail = (
                f"{chose} But line {step.line} takes {card}, at position {cards.index(card) + 1}."
            )
            return WrongStep(Violation(Wrong.OTHER_CARD, detail), step, rows)
        return WrongStep(Violation(Wrong.HANDS, f"{chose} But {_deed(history)}."), step, rows)
    if not position.turns:
        detail = f"Before any card is chosen, {_deed(history)}."
    elif mover is Who.HUMAN:
        detail = f"Turn {number} is Human's. But before Human is asked, {_deed(history)}."
    else:
        detail = f"In turn {number}, Robot must take one of Human's cards. But {_deed(history)}."
    again = history.turn_began and history.turn_began.key == step.key
    twice = again and _card_taken(position._replace(mover=mover.other), hands, discarded)
    return WrongStep(Violation(Wrong.TWICE if twice else Wrong.HANDS, detail), step, rows)


def _card_taken(position: Position, hands: Hands, discarded: set[Cards]) -> str | None:
    """Return the card whose taking leaves these hands, at some stage of the turn."""
    stages = (stage for stage in stages_of(position.following(), discarded) if stage.fits(hands))
    return next((stage.position.turns[-1].card for stage in stages if stage.is_sure), None)


def _within_turn(history: History, stop: Step | None) -> WrongStep:
    """Return what is missing from a turn that was begun, or what was done in its place."""
    stage = history.stage
    turn, number = stage.position.turns[-1], len(stage.position.turns)
    taker, giver = _hand(history, turn.taker), _hand(history, turn.taker.other)
    took = f"In turn {number}, {turn.taker} takes {turn.card}."
    rows = _rows(history.before_turn, f"before turn {number}")
    step = history.wrong[0] if history.wrong else stop
    if history.wrong and not _begins_next_turn(history):
        stays = "" if stage.left else f" It is still in {giver}."
        detail = f"{took}{stays} Then {_deed(history)}."
        return WrongStep(Violation(Wrong.HANDS, detail), step, rows)
    if not stage.left:
        wrong, detail = Wrong.CARD_STAYS, f"It is still in {giver}"
    elif not stage.arrived:
        wrong, detail = Wrong.CARD_LOST, f"It is not in {taker}"
    else:
        wrong, detail = Wrong.PAIR_STAYS, f"{' and '.join(turn.pair)} are still in {taker}"
    when = "the next card moves" if history.wrong else "Human is asked again" if stop else "it ends"
    return WrongStep(Violation(wrong, f"{took} {detail} when {when}."), step, rows)


def _begins_next_turn(history: History) -> bool:
    """Return whether the wrong step is the other player's taking a card."""
    assert history.wrong
    turn, (_, after) = history.stage.position.turns[-1], history.wrong
    lost, gained = _difference(history.hands[turn.taker], after[turn.taker])
    if lost or gained:
        return len(lost) == 1 and not gained and (history.stage.left or lost[0] != turn.card)
    lost, gained = _difference(history.hands[turn.taker.other], after[turn.taker.other])
    if lost:  # the card may have been paired as it arrived
        paired = any(card[:-1] == lost[0][:-1] for card in after[turn.taker])
        return history.stage.left and len(lost) == 1 and not gained and paired
    return len(gained) == 1 and gained[0] in after[turn.taker]


def _deed(history: History) -> str:
    """Return what the wrong step did, such as "line 9 takes 5♠ out of Robot's hand"."""
    assert history.wrong
    step, after = history.wrong
    deeds = []
    for who in Who:
        lost, gained = _difference(history.hands[who], after[who])
        value = history.places[who].value(step.after)
        if value and value.plain:
            deeds.append(f"makes {_hand(history, who)} `{value.brief}`, which is not a list")
            continue
        if lost:
            deeds.append(f"takes {_few(lost)} out of {_hand(history, who)}")
        if gained:
            deeds.append(f"puts {_few(gained)} into {_hand(history, who)}")
    return f"line {step.line} {', and '.join(deeds)}"


def _hand(history: History, who: Who) -> str:
    place = history.places[who]
    return f"{who}'s hand" if place.items else f"{who}'s hand (`{place.name}`)"


def _names(history: History) -> str:
    return " and ".join(_hand(history, who) for who in Who)


def _rows(hands: Hands, when: str) -> list[Row]:
    return [cards_row(f"{who}'s hand {when}", hands[who]) for who in Who]


def _difference(before: Cards, after: Cards) -> tuple[list[str], list[str]]:
    """Return the cards that went, and those that came."""
    old, new = Counter(before), Counter(after)
    return list((old - new).elements()), list((new - old).elements())


def _few(cards: list[str]) -> str:
    more = f" and {len(cards) - _MOST_NAMED} more" if len(cards) > _MOST_NAMED else ""
    return " ".join(cards[:_MOST_NAMED]) + more


def none_printed(run: Recording | None, runner: Runner) -> Step | None:
    """Return the first step that prints the result of a function that returns nothing."""
    silent = {name for name, model in runner.exercise.helpers.items() if not model.returns_value}
    for step in run.every_step if run else ():
        inner = [each for call in step.calls for each in call.every_step]
        if step.printed.count("None") > sum(each.printed.count("None") for each in inner):
            parts = ast.walk(step.node) if isinstance(step.node, ast.Expr | ast.Assign) else ()
            if silent & {ast.unparse(part.func) for part in parts if isinstance(part, ast.Call)}:
                return step
            if any(call.returned and call.returned.kind == "NoneType" for call in step.calls):
                return step
    return None
