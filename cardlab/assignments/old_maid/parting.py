"""Finding the line at which the hands part from the rules, in a game that was traced."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from cardlab.assignments.old_maid.fouls import Breach, Foul
from cardlab.assignments.old_maid.observer import Line, Stretch
from cardlab.assignments.old_maid.position import Cards, Position, Turn, in_order
from cardlab.assignments.old_maid.referee import Ruling
from cardlab.assignments.old_maid.rules import CARDS, Who
from cardlab.assignments.old_maid.screen import plain
from cardlab.assignments.old_maid.walks import (
    NO_LIST,
    Hands,
    ListHistory,
    Stage,
    best_walk,
    stages_of,
)


def parting(ruling: Ruling) -> Foul | None:
    """Return what went wrong after the last choice that was in order, if the lists show it."""
    if (foul := ruling.foul) and foul.printed:
        prints = ruling.stretches[len(ruling.positions) - 1].prints
        lines = {line for line, text in prints if foul.printed in plain(text)}
        return replace(foul, line=lines.pop() if len(lines) == 1 else None)
    last = min(len(ruling.positions), len(ruling.stretches) - 1)
    stretch = ruling.stretches[last]
    before = ruling.stretches[last - 1] if last else None
    starts = [ruling.positions[last - 1]] if last else ruling.opening
    stages = [Stage(start) for start in starts]
    for start in starts:
        firsts = map(start.after, ruling.chosen) if last else list(start.unasked())[1:]
        stages += stages_of(later for first in firsts for later in first.unasked())
    walk = best_walk(starts[0], before.lists if before else {}, stretch, stages)
    if not walk or not (walk.astray or ruling.foul):
        return None  # a crash can come in the middle of a turn, and the last may be left undone
    held = set(map(in_order, stretch.lists.values()))
    further = [
        stage
        for stage in stages
        if stage.complete and stage != walk.stage and walk.stage.leads_to(stage)
        if held.issuperset(stage.hands)
    ]
    if further and not walk.astray:  # the game has gone on in other variables than those followed
        walk = walk._replace(stage=further[-1])
        if not walk.stage.position.winner:
            return None
    # Once the giver is out of cards, the rest of the turn may be left undone.
    over = walk.stage.left and () in walk.stage.hands
    if walk.stage.complete or (over and _goes_on(walk)):
        return _between_turns(walk, before if walk.stage.position in starts else None, stretch)
    done = Stage(walk.stage.position).hands
    if any(set(map(in_order, lists.values())).issuperset(done) for _, lists in stretch.changes):
        # The turn was finished in other variables, so no step can be said to be missing.
        return _within_turn(walk, named=False) if walk.astray else None
    return _within_turn(walk, named=True)


def _between_turns(walk: ListHistory, asked: Stretch | None, stretch: Stretch) -> Foul | None:
    """Return what went wrong where a turn should have begun. `asked` ends with Human's choice."""
    position, later = walk.stage.position, [hands for _, hands in walk.astray[:3]]
    line = walk.astray[0][0] if walk.astray else stretch.line
    mover, number = position.mover, len(position.turns) + 1
    if position.winner:
        when = f"turn {number - 1}" if position.turns else "the opening discard"
        detail = f"After {when}, {position.winner} has no cards left, and has won."
        return Foul(Breach.GOES_ON, f"{detail} Yet {line} runs.") if line else None
    if not later:
        if not stretch.line:
            return None
        if asked:
            detail = f"In turn {number}, Human chooses, and is asked again with no card moved."
            return Foul(Breach.HANDS, detail, line)
        detail = f"Turn {number} is Robot's, and Human is asked again with no card moved."
        # A discard of Robot's shows that its turn was not left out.
        robot_played = any(set(cards) & set(position.robot) for cards, _ in stretch.discards)
        return (
            Foul(Breach.HANDS if robot_played else Breach.TWICE, detail) if position.turns else None
        )
    taken = [
        other.turns[-1]
        for who in Who
        for other in position._replace(mover=who).following()
        if _carried_out(other, later)
    ]
    # A pair that goes in one step looks the same whoever took the card.
    turn = (
        taken[0]
        if len(taken) == 1
        else next((t for t in taken if asked and t.taker is mover), None)
    )
    if turn and turn.taker is mover is Who.HUMAN:
        return _other_card(position, turn, asked, line)
    if turn and turn.taker is not mover and position.turns and not asked:
        return Foul(
            Breach.TWICE, f"Turn {number} is {mover}'s, and {turn.taker} takes {turn.card}."
        )
    when = f"turn {number}, {mover}'s" if position.turns or asked else "the first turn"
    chose = f" Human chose {_chosen(position, asked)}." if asked else ""
    return _described(walk, f"They part from the rules in {when}.{chose}")


def _carried_out(position: Position, later: Sequence[Hands]) -> bool:
    """Return whether the hands go through the last turn of position, until the card has moved."""
    stages = {stage.hands: stage for stage in stages_of([position])}
    steps = [stages[hands] for hands in takewhile(stages.__contains__, later)]
    return any(stage.left and stage.arrived for stage in steps)


def _chosen(position: Position, asked: Stretch) -> str:
    return f"position {asked.choice}, which is {_order(position, asked)[asked.choice - 1]}"


def _order(position: Position, asked: Stretch) -> Cards:
    return next(cards for cards in asked.lists.values() if in_order(cards) == position.robot)


def _other_card(position: Position, turn: Turn, asked: Stretch | None, line: Line | None) -> Foul:
    number = len(position.turns) + 1
    if not asked:
        return Foul(Breach.NOT_ASKED, f"In turn {number}, Human is just given {turn.card}.", line)
    is_next = _order(position, asked).index(turn.card) == asked.choice
    detail = f"In turn {number}, Human chose {_chosen(position, asked)}, and got {turn.card}."
    return Foul(Breach.NEXT_CARD if is_next else Breach.WRONG_CARD, detail, line)


def _within_turn(walk: ListHistory, named: bool) -> Foul:
    """Return what went wrong with a turn that was begun."""
    stage = walk.stage
    turn, number = stage.position.turns[-1], len(stage.position.turns)
    took = f"In turn {number}, {turn.taker} takes {turn.card}"
    missing = [
        (breach, detail)
        for done, breach, detail in (
            (stage.left, Breach.CARD_STAYS, f"{turn.taker.other} still has it"),
            (stage.arrived, Breach.CARD_LOST, f"it never reaches {turn.taker}'s hand"),
            (
                stage.discarded or not stage.arrived,
                Breach.PAIR_STAYS,
                f"keeps {' and '.join(turn.pair)}",
            ),
        )
        if not done
    ]
    if walk.astray and not (named and _goes_on(walk)):
        return _described(walk, f"{took}{'' if stage.left else ', and ' + missing[0][1]}.")
    details = ", and ".join(detail for _, detail in missing)
    breach = missing[0][0] if len(missing) == 1 else Breach.HANDS
    # No line is at fault for a step that is left out.
    ran = f" The last to change a hand in that turn is {walk.line}." if walk.line else ""
    return Foul(breach, f"{took}, and {details}.{ran}")


def _goes_on(walk: ListHistory) -> bool:
    """Return whether an unfinished turn is simply left, or the other player begins the next."""
    if not walk.astray:
        return True
    stage, (_, then) = walk.stage, walk.astray[0]
    turn, hands = stage.position.turns[-1], stage.hands
    lost, gained = _difference(hands.of(turn.taker), then.of(turn.taker))
    if lost or gained:
        return len(lost) == 1 and not gained and (stage.left or lost[0] != turn.card)
    lost, gained = _difference(hands.of(turn.taker.other), then.of(turn.taker.other))
    if lost:  # the card may have been paired as it arrived
        mates = [card for card in hands.of(turn.taker) if card[:-1] == lost[0][:-1]]
        return stage.left and len(lost) == 1 and not gained and bool(mates)
    return len(gained) == 1 and gained[0] in hands.of(turn.taker)


def _described(walk: ListHistory, opening: str) -> Foul:
    """Return a foul that only says what the first wrong line did."""
    line, then = walk.astray[0]
    deeds = []
    for who in Who:
        lost, gained = _difference(walk.stage.hands.of(who), then.of(who))
        if then.of(who) == NO_LIST:
            deeds.append(f"makes {who}'s hand {NO_LIST[0]}")
        elif not then.of(who) and len(lost) > 1:
            deeds.append(f"empties {who}'s hand")
        else:
            if lost:
                deeds.append(f"takes {_few(lost)} out of {who}'s hand")
            if gained:
                deeds.append(f"puts {_few(gained)} into {who}'s hand")
    return Foul(Breach.HANDS, f"{opening} Then {line} {', and '.join(deeds)}.", line)


def _difference(before: Cards, after: Cards) -> tuple[list[str], list[str]]:
    """Return the cards that went, and those that came."""
    old, new = Counter(before), Counter(after)
    return list((old - new).elements()), list((new - old).elements())


def _few(cards: list[str]) -> str:
    more = f" and {len(cards) - 8} more" if len(cards) > 8 else ""
    return " ".join(card if card in CARDS else repr(card) for card in cards[:8]) + more
