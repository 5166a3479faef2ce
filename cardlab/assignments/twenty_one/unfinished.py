"""How far a play has got, when its first rules are written and the rest are still to come."""

from collections.abc import Iterator
from dataclasses import replace

from cardlab.assignments.twenty_one.cases import ending_classes
from cardlab.assignments.twenty_one.engine import WINNERS, Box, Engine, Exit, engine_for
from cardlab.assignments.twenty_one.moves import is_result, played
from cardlab.assignments.twenty_one.rules import Rules
from cardlab.assignments.twenty_one.wording import numbered_rules, rule_number
from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import Fault, same
from cardlab.checking.report import Group
from cardlab.running.source import Function


def rules_written(exercise: Exercise, play: Function) -> Fault | None:
    """Return the rules that play keeps, if it is just what the engine is without the others."""
    rules: Rules = exercise.rules
    drafts = list(_drafts(rules))
    spread = [g for games in ending_classes(rules).values() for g in games[:: len(games) // 30 + 1]]
    # A long game uses every rule, so it is the quickest to tell a finished play from a draft.
    for game in sorted(spread, key=lambda game: -game.used):
        seen = played(exercise, play, game.deck, own_helpers=False)
        cards = [card for _, card in seen.deals]
        if seen.outcome.problem or not same(cards, game.deck[: len(cards)]):
            return None
        sides, value = [side for side, _ in seen.deals], seen.outcome.value
        value = value if is_result(value) else None  # such as the hands, to have a look
        drafts = [
            (done, engine)
            for done, engine in drafts
            if engine.walk(game.deck).deals == sides and same(value, engine.play(game.deck))
        ]
        if not drafts:
            return None
    done, words = drafts[0][0], numbered_rules(rules)
    following = min(set(range(1, len(words) + 1)) - done)
    return Fault(
        f"What you have written so far follows the rules. Rule {following} comes next.",
        rule="it is not finished",
        parts=[Group(f"Rule {n}: {rule}", 0, n in done or None) for n, rule in enumerate(words, 1)],
    )


def _drafts(rules: Rules) -> Iterator[tuple[set[int], Engine]]:
    """Yield the engine cut off after each rule, both with and without the last rule added."""
    right, last = engine_for(rules), rule_number(rules, Box.PLAYER_HIGHER)
    for written in range(1, last):
        kept: dict[Exit, Box] = {
            way_out: box
            for way_out, box in right.wiring.items()
            if rule_number(rules, way_out[0]) <= written
        }
        loose = {
            way_out: Box.PLAYER_HIGHER
            for way_out, box in kept.items()
            if box not in WINNERS and rule_number(rules, box) > written
        }
        done = set(range(1, written + 1))
        yield done, replace(right, wiring={e: box for e, box in kept.items() if e not in loose})
        # With all five, it has no loop or no rule 5: that is a known mistake, and no draft.
        if written < rule_number(rules, Box.DEAL_DEALER) or last - written > 2:
            yield done | {last}, right.rewired(loose)
