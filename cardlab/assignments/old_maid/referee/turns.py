"""Following a game of Old Maid by the rules.

A play may keep its hands in any way, and discard at any moment. So the referee looks only when
Human is asked to choose, and at the end: some legal turns must lead to two hands that are among
the play's variables. If the variables show no hands, it follows the screen.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from cardlab.assignments.old_maid.position import Cards, Position, in_order, without_pairs
from cardlab.assignments.old_maid.referee.screen import CARD, Screen
from cardlab.assignments.old_maid.referee.violations import Unsure, Violation, Wrong
from cardlab.assignments.old_maid.rules import Rules, Who


class View(NamedTuple):
    """What can be seen of a game at a choice, or at its end."""

    lists: Sequence[Cards]  # those that could be hands
    screen: Screen  # since the choice before, as `discards` is
    discards: Sequence[tuple[Cards, Cards]]  # the argument and result of each remove_pairs
    written: int  # how many pieces of output there are by now
    asks: bool  # False at the end


class Pick(NamedTuple):
    """A turn in which Robot took one of several cards."""

    choices: int  # how many Human had made
    hand: Cards  # Human's, in the order that remove_pairs left
    card: str


class Referee:
    """Follows one game. `texts` are the strings that are written in the play's code."""

    def __init__(self, rules: Rules, dealt: dict[Who, Cards], texts: Collection[str]) -> None:
        self.rules, self.dealt, self._texts = rules, dealt, texts
        self.position = Position(dealt[Who.HUMAN], dealt[Who.ROBOT], Who.HUMAN)  # the last good one
        self.choices = 0  # that kept to the rules
        self.last_choice: Position | None = None  # where the last of those was made
        # Where the game stands after it. There can be several orders of Robot's
        # cards among the variables, and so several cards that a choice can mean.
        self.starts: list[Position] = []
        self.violation: Violation | None = None  # the game is not followed beyond it
        self.on_screen: dict[Wrong, Violation] = {}  # the first of each kind
        self.unsure: dict[Unsure, str] = {}  # each with the line that it is about, if any
        self.picks: list[Pick] = []
        self.is_guessed = False  # whether other picks of Robot's would end it in the same way
        self._held: set[Cards] = set()
        self._orders: list[Cards] = []  # of Robot's cards

    def before_choice(self, view: View, n: object) -> None:
        """Judge the game as Human is asked for a number from 1 to n. None: n is not known."""
        position = self._position_at_choice(view, n)
        if position is None:
            self.violation = self._mismatch()
            return
        for turn in position.turns[len(self.position.turns) :]:
            if turn.taker is Who.ROBOT and len(turn.givers) > 1 and self.choices:
                orders = (after for _, after in view.discards if in_order(after) == turn.givers)
                self.picks.append(Pick(self.choices, next(orders, turn.givers), turn.card))
        self.position, size = position, len(position.robot)
        self._orders = [c for c in view.lists if len(c) == size and in_order(c) == position.robot]
        if n is None or (type(n) is int and n == size):
            self._judge_screen(view)
        elif view.screen.shows(position.robot) and not view.screen.shows(position.human):
            self.violation = Violation(Wrong.SWAPPED)
        else:
            given = n if type(n) is int else f"a value of type {type(n).__name__}"
            detail = f"Robot has {size} card{'s' * (size > 1)}, but the argument is {given}."
            self.violation = Violation(Wrong.RANGE, detail)

    def after_choice(self, number: int) -> None:
        """Note the position that Human chose, counting from 1."""
        cards = [order[number - 1] for order in self._orders if 0 < number <= len(order)]
        self.starts = list(map(self.position.after, dict.fromkeys(cards or self.position.robot)))
        self.choices, self.last_choice = self.choices + 1, self.position

    def at_end(self, view: View, finished: bool) -> None:
        """Judge the game as play ends. If it has not `finished`, it crashed or was stopped."""
        self._look(view)
        self._held |= {in_order(cards) for discard in view.discards for cards in discard}
        onward = [later for start in self.starts for later in start.unasked()]
        ends = [each for each in onward if each.winner]
        # A play may stop as soon as the game is decided, with the last card not moved.
        decided = [each for each in onward if each.is_decided]
        reached = [each for each in decided if self._saw_picks(each) or self._holds(each)]
        stops = [each for each in onward if each not in decided and self._holds(each)]
        if not (reached or stops) and self._holds(self.position):
            stops = [self.position]  # the last choice has moved no card
        if not finished:
            self.position = (list(filter(self._holds, ends)) or stops or [self.position])[-1]
        elif reached or (ends and not stops):
            seen = list(filter(self._saw_picks, ends))
            self.position = (seen or [e for e in (reached or ends)[0].unasked() if e.winner])[0]
            self.is_guessed = len(seen or ends) > 1
            last_hands = {(), *(turn.with_card for turn in self.position.turns[-1:])}
            if self._held.isdisjoint(last_hands) and any(map(self._holds, decided)):
                self.unsure[Unsure.CUT_SHORT] = ""
        else:
            self.position = (stops or [self.position])[-1]
            stopped = stops or Unsure.HIDDEN_HANDS in self.unsure
            self.violation = Violation(Wrong.STOPS_EARLY if stopped else Wrong.HANDS)

    def _opening(self, view: View) -> Position:
        """Return the hands after the opening discard. The play decides which of three stays."""
        hands, held = [], {card for cards in view.lists if len(cards) > 1 for card in cards}
        for who in Who:
            dealt = in_order(self.dealt[who])
            results = [after for before, after in view.discards if in_order(before) == dealt]
            keep = max(results, key=lambda cards: len(held.intersection(cards)), default=held)
            hands.append(without_pairs(dealt, keep))
        return Position(hands[0], hands[1], self.rules.starters[0])

    def _look(self, view: View) -> None:
        self._held = set(map(in_order, view.lists))
        if not self.starts:
            self.position = self._opening(view)
            self.starts = [self.position._replace(mover=who) for who in self.rules.starters]

    def _holds(self, position: Position) -> bool:
        return position.human in self._held and position.robot in self._held

    def _saw_picks(self, position: Position) -> bool:
        """Return whether each card that Robot picks on the way there was seen in its hand."""
        turns = position.turns[len(self.position.turns) :]
        picks = (turn for turn in turns if turn.taker is Who.ROBOT and len(turn.givers) > 1)
        return all(turn.with_card in self._held for turn in picks)

    def _position_at_choice(self, view: View, n: object) -> Position | None:
        held_before = self._held
        self._look(view)

        def is_shown(position: Position) -> bool:
            return len(position.robot) == n and view.screen.shows(position.human)

        held = [each for each in self._likely() if each.awaits_choice and self._holds(each)]
        if len(held) > 1:  # an old copy of a hand can fit too
            held.sort(key=lambda each: not each.turns or {each.human, each.robot} <= held_before)
        if shown := next(filter(is_shown, held), None):
            return shown
        # The screen is the only witness if no list holds any of the new hands.
        blind = Unsure.HIDDEN_HANDS in self.unsure
        if blind or self._held <= held_before or not (held or self.choices):
            starts = self.position.following() if self.choices else self.starts
            for each in (later for start in starts for later in start.unasked()):
                if each.awaits_choice and is_shown(each):
                    if blind or self._held.isdisjoint([each.human, each.robot]):
                        self.unsure[Unsure.HIDDEN_HANDS] = ""
                        return each
        return next((each for each in held if len(each.robot) == n), held[0] if held else None)

    def _likely(self) -> Iterator[Position]:
        """Yield the positions at which Human can be asked next, but for most that are not held."""
        for start in self.starts:
            yield start
            if start.mover is Who.ROBOT and start.robot:
                for place, card in enumerate(start.human):
                    if start.human[:place] + start.human[place + 1 :] in self._held:
                        yield start.after(card)

    def _mismatch(self) -> Violation:
        if not self.choices:
            anyone = (each for who in Who for each in self.position._replace(mover=who).unasked())
            if any(each.awaits_choice and self._holds(each) for each in anyone):
                detail = f"In this assignment, {self.position.mover} goes first."
                return Violation(Wrong.STARTER, detail)
        return Violation(Wrong.HANDS)

    def _judge_screen(self, view: View) -> None:
        screen, (human, robot, _, turns) = view.screen, self.position
        played = {card for turn in turns for card in (turn.card, *turn.pair)}
        printed = {card for row in screen.rows for card in row} - played
        if len(robot) > 1 and (secrets := self._secrets(printed)):
            found = Violation(Wrong.ROBOT_SEEN, f"It prints {' '.join(secrets)}.", view.written)
            self.on_screen.setdefault(found.wrong, found)
        if screen.shows(human):
            # Robot's values could be listed without their suits.
            if len(turns) < 2 and {"Q", "K"} <= {c[0] for c in robot} and screen.may_show(robot):
                self.unsure[Unsure.UNREAD_CARDS] = ""
        elif screen.may_show(human):
            self.unsure[Unsure.UNREAD_CARDS] = ""
        else:
            detail = f"In turn {len(turns) + 1}, Human holds {' '.join(human)}."
            found = Violation(Wrong.HAND_UNSEEN, detail, view.written)
            self.on_screen.setdefault(found.wrong, found)
        # As when play names the last card of a hand that has been shuffled since.
        for card, *others in screen.rows if self.choices and len(human) > 2 else ():
            if not others and card in human and not (card in played or self.rules.is_odd(card)):
                if line := screen.sentence_with(card):
                    self.unsure.setdefault(Unsure.STRAY_CARD, line)

    def _secrets(self, printed: set[str]) -> list[str]:
        """Return those of Robot's cards that are given away."""
        if not (shown := printed.intersection(self.position.robot)):
            return []
        # A card in a sentence of the play's own, such as an example, is there by chance.
        shown -= {card for text in self._texts if len(text) > 3 for card in CARD.findall(text)}
        # So is one of three of a kind, in a list of the pairs that Robot was dealt.
        values = [card[:-1] for card in printed.intersection(self.dealt[Who.ROBOT])]
        return sorted(card for card in shown if values.count(card[:-1]) != 2)
