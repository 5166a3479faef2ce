"""Following a game of Old Maid from what its play hands to the helpers.

A play may keep its hands in any way and discard at any moment, so the referee does not watch
variables. It keeps the true position, and explains each list of cards that it is shown by the
fewest legal turns. A list that no turns explain is a broken rule.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NoReturn

from cardlab.assignments.old_maid.missed_steps import Start, only_slip
from cardlab.assignments.old_maid.position import OTHER, Cards, Table, Turn, Who

Lists = Callable[[], dict[str, list[str]]]  # each list of cards that the play holds, by its place


class Foul(Exception):
    """A broken rule. `rule` gives away no hidden card; `detail` may."""

    def __init__(self, rule: str, detail: str, *signs: str) -> None:
        self.rule, self.detail, self.signs = rule, detail, signs


class Referee:
    """Follows one game. Each method raises Foul if what it is told breaks a rule."""

    def __init__(
        self,
        dealer: Sequence[str],
        other: Sequence[str],
        lists: Lists,
        both_have_cards: Callable[[], bool],
    ) -> None:
        self.table = Table(frozenset(other), frozenset(dealer))
        self.dealt = self.table.human
        self.seen = set(other)  # the cards that Human has held
        self.picks: list[tuple[str, list[str]]] = []  # Robot's, each with Human's hand in order
        self._lists, self._both_have_cards = lists, both_have_cards
        self._unopened: list[Who] = ["Human", "Robot"]
        self._order: list[str] = []
        self._orders: list[list[str]] = []
        self._position = 0
        self._robots_places: list[str] = []

    def discarded(self, before: Sequence[str], after: Sequence[str]) -> None:
        """remove_pairs was given before, and gave after."""
        shown = frozenset(before)
        if opening := [who for who in self._unopened if self.table.hand(who) == shown]:
            self._unopened.remove(opening[0])
            self.table = replace(self.table, **{opening[0].lower(): frozenset(after)})  # type: ignore[arg-type]
        else:
            if shown not in self.table.views:
                self._require_opening()
            fitting = (table for table in self.table.within(2) if shown in table.views)
            if len(shown) < len(before) or not self._move_to(fitting):
                self._blame(list(before))
        if frozenset(after) == self.table.human:
            self._order = list(after)

    def asked(self, n: object) -> None:
        """get_valid_input was called for n cards."""
        self._require_opening()
        lists = self._lists()
        held = [frozenset(cards) for cards in lists.values()]
        # Asking twice in a row is a second turn, so a choice that was made must be taken first.
        ready = [
            table
            for table in self.table.within(2)
            if table.mover != "Robot" and not table.chosen and not table.winner
            if table.robot in held
        ]
        if ready and not any(table.human in held for table in ready):
            # Not a foul in itself: Human's hand may be kept in a form that we cannot see.
            self._blame_slip(None)
        if not self._move_to(table for table in ready if len(table.robot) == n):
            if self._move_to(ready[:1]):
                size = len(self.table.robot)
                detail = f"Robot has {size} card(s), and it calls get_valid_input({n!r})."
                raise Foul("Human is asked for the wrong range.", detail, "range")
            if self.table.chosen and self.table.robot in held and self.table.human in held:
                raise Foul("Human is asked again, and the chosen card has not moved.", "")
            self._blame(None)
        self.table = replace(self.table, mover="Human")
        robot = sorted(self.table.robot)
        self._robots_places = [place for place in lists if sorted(lists[place]) == robot]
        self._orders = [lists[place] for place in self._robots_places]

    def answered(self, position: int) -> None:
        """Human chose a position, counting from 1."""
        self._position = position
        chosen = [cards[position - 1] for cards in self._orders if 0 < position <= len(cards)]
        self.table = replace(self.table, chosen=tuple(chosen))

    def ended(self, cleanly: bool) -> None:
        """play returned, or else crashed or was stopped."""
        if cleanly:
            self._require_opening()
            if not self._reach_the_end():
                if frozenset() in self._held(sure=True):
                    self._blame_slip(None)
                held = self._held()
                self._move_to(t for t in self.table.within(2) if {t.human, t.robot} <= held)
                raise Foul("The game stops while both still have cards.", "", "stops early")
        elif not self._unopened and self._reach_the_end(sure=True):
            self._blame(None)

    @property
    def seems_over(self) -> bool:
        """Whether a hand is empty, though the last turn may not have been shown to us."""
        return bool(self.table.winner) or (not self._unopened and any(self._ends(sure=True)))

    @property
    def awaits_last_card(self) -> bool:
        """Whether Human has just asked for the last of Robot's positions."""
        return bool(self.table.chosen) and self._position == len(self.table.robot)

    @property
    def robot_played_on(self) -> bool:
        """Whether Robot has won, and yet the list that was its hand now has Human's last card."""
        lists, jack = self._lists(), list(self.table.human)
        hands = [lists[place] for place in self._robots_places if place in lists]
        return self.table.winner == "Robot" and jack in hands and [] not in hands

    def _held(self, sure: bool = False) -> set[Cards]:
        """Return the lists that the play holds. An empty one need not be a hand, so if we must
        be sure, it does not count while the opening's two variables both have cards."""
        held = {frozenset(cards) for cards in self._lists().values()}
        return held - {frozenset()} if sure and self._both_have_cards() else held

    def _reach_the_end(self, sure: bool = False) -> bool:
        return bool(self.table.winner) or self._move_to(self._ends(sure))

    def _ends(self, sure: bool) -> Iterator[Table]:
        """Yield the nearby ends of the game that the play's lists agree with."""
        held = self._held(sure)

        def is_here(table: Table) -> bool:
            # The last card need not be added to a hand, or discarded, as the game is decided.
            last = table.turns[-1]
            with_card, giver_before = table.views[-1], table.hand(OTHER[last.taker]) | {last.card}
            takers = {table.hand(last.taker), with_card} - {frozenset()}
            unmoved = with_card - {last.card} in held and giver_before not in held
            paired_out = not table.hand(last.taker) and table.hand(OTHER[last.taker]) in held
            return bool(takers & held) or unmoved or paired_out

        if frozenset() in held:
            yield from (table for table in self.table.within(3) if table.winner and is_here(table))

    def _move_to(self, tables: Iterable[Table]) -> bool:
        """Move to the first of tables, if there is one."""
        table = next(iter(tables), None)
        if table is None:
            return False
        for turn in table.turns[len(self.table.turns) :]:
            if turn.taker == "Human":
                self.seen.add(turn.card)
            elif self.table.human <= set(self._order):
                self.picks.append((turn.card, [c for c in self._order if c in self.table.human]))
            self.table = self.table.after(turn.taker, turn.card)
        self.table = table
        return True

    def _require_opening(self) -> None:
        for who in self._unopened:
            detail = f"remove_pairs is never given the hand that {who} was dealt."
            raise Foul("Pairs are not discarded before the first turn.", detail, "pair stays")

    def _blame(self, shown: list[str] | None) -> NoReturn:
        """Raise the Foul that best accounts for a list, or a question, that no turns explain."""
        table, cards, held = self.table, frozenset(shown or ()), self._held(sure=True)
        if table.chosen:
            taken = table.after("Human", table.chosen[0])
            if shown is not None or taken.robot not in held:
                self._blame_choice(held, None if shown is None else cards)
            self.table = table = taken
        elif shown is not None and len(cards) == len(shown) and not table.winner:
            for taker in OTHER:
                for card in table.hand(OTHER[taker]):
                    if cards in table.after(taker, card).views:
                        self._blame_turn(taker)
        if shown is None and table.mover == "Robot" and not table.winner:
            if {table.human, table.robot} <= held:
                self._blame_turn("Human")
        self._blame_slip(shown)
        if self._reach_the_end(sure=True):
            detail = f"By the rules, {self.table.winner} has no cards left, and has won."
            raise Foul("The game goes on after it should be over.", detail, "goes on")
        detail = "Robot's hand is not what it should be when Human is asked to choose."
        if shown is not None:
            detail = f"remove_pairs is given {' '.join(shown) or 'no cards'}."
        raise Foul("A hand holds cards that no fair turn leads to.", detail)

    def _blame_turn(self, taker: Who) -> NoReturn:
        if self.table.mover == OTHER[taker]:
            detail = f"{taker} takes two turns in a row."
            raise Foul("The turns do not alternate.", detail, "twice")
        detail = "get_valid_input is not called before Human takes a card."
        raise Foul("Human is not asked to choose.", detail, "choice")

    def _blame_choice(self, held: set[Cards], shown: Cards | None) -> None:
        """Raise a Foul if the lists show that Human got another card than the chosen one."""
        table = self.table
        chose = f"Human chose position {self._position}, which is {table.chosen[0]}"
        others = [
            (index, card, table.after("Human", card))
            for index, card in enumerate(self._orders[0])
            if card not in table.chosen
        ]
        for index, card, taken in others:
            if shown is None:
                got = any({later.human, later.robot} <= held for later in taken.within(1))
            else:
                with_card = taken.views[-1]
                got = shown == with_card or (shown == taken.robot and with_card in held)
            if got:
                signs = ["choice", *["index"] * (index == self._position)]
                rule = "Human does not get the chosen card."
                raise Foul(rule, f"{chose}, and got {card}.", *signs)
            if shown == taken.robot:
                detail = f"{chose}, and Robot lost {card}."
                raise Foul("The wrong card leaves Robot's hand.", detail)

    def _blame_slip(self, shown: list[str] | None) -> None:
        """Raise a Foul if one step, left out of a recent turn, explains the play's hands."""
        table = self.table
        starts: dict[Start, Table] = {}  # with the position that the turn should lead to
        for taken in table.following():  # a turn that we have not been shown
            starts[_start(taken.turns[-1], table, 1)] = taken
        for _ in table.turns[-3:]:
            starts[_start(table.turns[-1], table.undone(), 2)] = table
            table = table.undone()
        given = None if shown is None else tuple(sorted(shown))
        held = {tuple(sorted(cards)) for cards in self._lists().values()}
        if self._both_have_cards():
            held.discard(())
        if found := only_slip(list(starts), held if given is None else held | {given}, given):
            self.table = starts[found[1]]
            slip, turn = found[0], self.table.turns[-1]
            took, giver = f"{turn.taker} took {turn.card}", OTHER[turn.taker]
            rule, detail = {
                "card stays": ("A card that was taken is in both hands.", f"{giver} still has it"),
                "card lost": ("A card is lost.", f"it never reached {turn.taker}'s hand"),
                "pair stays": ("A pair is not discarded.", f"keeps {' and '.join(turn.pair)}"),
            }[slip]
            raise Foul(rule, f"{took}, and {detail}.", slip)


def _start(turn: Turn, before: Table, further: int) -> Start:
    takers, givers = (tuple(sorted(before.hand(who))) for who in (turn.taker, OTHER[turn.taker]))
    return Start(takers, givers, turn.card, further)
