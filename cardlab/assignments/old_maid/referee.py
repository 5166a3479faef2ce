"""Following a game of Old Maid by the rules, from what the observer saw of it.

A play may keep its hands in any way and discard at any moment. So the referee looks only when
Human is asked to choose, and at the end: some legal turns must lead to two hands that are among
the play's variables. If the variables show no hands, it follows the screen.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from cardlab.assignments.old_maid import screen
from cardlab.assignments.old_maid.fouls import Breach, Foul
from cardlab.assignments.old_maid.menus import possible_menus, without_menus
from cardlab.assignments.old_maid.observer import GameRecord, Stretch
from cardlab.assignments.old_maid.position import Cards, Position, in_order, without_pairs
from cardlab.assignments.old_maid.rules import VALUES, Rules, Who

_LARGEST_HAND = len(VALUES) + 1  # one of each value, and the card that has just been taken


@dataclass
class Ruling:
    """How far a game kept to the rules."""

    stretches: Sequence[Stretch]  # each ends with a choice of a card, but for the game's last
    # Where the game stood at the end of each stretch that kept to the rules.
    positions: list[Position] = field(default_factory=list)
    opening: Sequence[Position] = ()  # one for each player who may start
    chosen: Cards = ()  # what Human's last choice can mean
    foul: Foul | None = None
    blind: bool = False  # whether the hands had to be read from the screen
    guessed: bool = False  # whether other picks of Robot's would have ended it in the same way
    cut_short: bool = False  # whether it stopped when it was decided, with cards in both hands
    hand_unread: bool = False  # whether Human's hand was shown in a form that cannot be read
    odd_line: str = ""  # one that names a card which took no part in the turn

    @property
    def position(self) -> Position:
        return self.positions[-1] if self.positions else self.opening[0]

    @property
    def after_choice(self) -> Iterable[Position]:
        return map(self.position.after, self.chosen) if self.positions else self.opening

    @property
    def onward(self) -> list[Position]:
        """The positions that the game can have reached since, with no further question."""
        return [later for start in self.after_choice for later in start.unasked()]


def rule_on(game: GameRecord, rules: Rules, texts: Collection[str] | None) -> Ruling:
    """Return the ruling on a game that was dealt.

    `texts` are the strings in the play's code. With None, what it prints is not judged.
    """
    rulings = []
    for menus in possible_menus(game.stretches):
        rulings.append(_Referee(game, rules, texts, without_menus(game.stretches, menus)).follow())
        if not rulings[-1].foul:
            return rulings[-1]
    return max(rulings, key=lambda ruling: len(ruling.positions))


class _Referee:
    def __init__(
        self,
        game: GameRecord,
        rules: Rules,
        texts: Collection[str] | None,
        stretches: list[Stretch],
    ) -> None:
        assert game.dealt
        self.game, self.rules, self.texts = game, rules, texts
        robot, human = map(in_order, game.dealt)
        self.dealt = {Who.ROBOT: robot, Who.HUMAN: human}
        human, robot = _opened(human, stretches[0]), _opened(robot, stretches[0])
        self.ruling = Ruling(stretches, opening=[Position(human, robot, w) for w in rules.starters])
        self.held: set[Cards] = set()  # the lists that are short enough to be hands
        self.held_before: set[Cards] = set()
        self.lists_before: Collection[Cards] = ()
        self.known = 0  # how many turns came before the stretch that is being judged

    def follow(self) -> Ruling:
        ruling = self.ruling
        for stretch in ruling.stretches:
            self.known = len(ruling.position.turns)
            lists = stretch.lists.values()
            self.held_before = self.held
            self.held = {in_order(cards) for cards in lists if len(cards) <= _LARGEST_HAND}
            ruling.foul = self._question(stretch) if stretch.line else self._end(stretch)
            if ruling.foul:
                break
            self.lists_before = lists
        return ruling

    def _holds(self, position: Position) -> bool:
        return position.human in self.held and position.robot in self.held

    def _likely(self) -> Iterator[Position]:
        """Yield the positions at which Human can be asked next, but for most that are not held."""
        for start in self.ruling.after_choice:
            yield start
            if start.mover is Who.ROBOT and start.robot:
                for place, card in enumerate(start.human):
                    if start.human[:place] + start.human[place + 1 :] in self.held:
                        yield start.after(card)

    def _question(self, stretch: Stretch) -> Foul | None:
        ruling, text = self.ruling, screen.plain(stretch.printed)
        fitting = [each for each in self._likely() if _awaits_choice(each) and self._holds(each)]
        sized = [each.human for each in fitting if len(each.robot) == stretch.n]
        if not any(screen.shows(text, hand) or screen.may_show(text, hand) for hand in sized):
            fitting = self._on_screen(stretch, text) or fitting
        if not fitting:
            return self._mismatch(stretch, text)
        if len(fitting) > 1:  # an old copy of a hand can fit too
            given = [in_order(before) for before, _ in stretch.discards]
            fitting.sort(
                key=lambda each: (
                    len(each.robot) != stretch.n or not screen.shows(text, each.human),
                    not each.turns or {each.human, each.robot} <= self.held_before,
                    sum(turn.with_card not in given for turn in each.turns[-2:]),
                )
            )
        position = fitting[0]
        ruling.positions.append(position)
        orders = [
            cards
            for cards in stretch.lists.values()
            if len(cards) == len(position.robot) and in_order(cards) == position.robot
        ]
        chosen = (cards[stretch.choice - 1] for cards in orders if 0 < stretch.choice <= len(cards))
        ruling.chosen = tuple(dict.fromkeys(chosen)) if orders else position.robot
        if stretch.n == len(position.human) and screen.shows(text, position.robot):
            if not screen.shows(text, position.human):
                detail = "Human is shown the hand that is Robot's, and chooses from the other."
                return Foul(Breach.SWAPPED, detail)
        if type(stretch.n) is not int or stretch.n != len(position.robot):
            given_n = stretch.n if type(stretch.n) is int else f"a {type(stretch.n).__name__}"
            detail = f"Robot has {_count(position.robot)}, and the question is given {given_n}."
            return Foul(Breach.RANGE, detail, stretch.line)
        return None if self.texts is None else self._screen(text, position)

    def _on_screen(self, stretch: Stretch, text: str) -> list[Position]:
        """Return the positions that the screen tells of, if the variables are no witness."""
        ruling, start = self.ruling, self.ruling.position
        anyhow = replace(ruling, chosen=start.robot)
        told = [
            each
            for each in anyhow.onward
            if _awaits_choice(each) and len(each.robot) == stretch.n
            if screen.shows(text, each.human)
        ]
        old = set(map(in_order, self.lists_before)) or {start.human, start.robot}
        moved = any(in_order(before) not in old for before, _ in stretch.discards)
        if not (ruling.blind or moved):  # then the hand may be the same because no card was taken
            told = [each for each in told if each.human not in old]
        for each in told[:1]:
            for cards in set(map(in_order, stretch.lists.values())) - old - {each.human, ()}:
                if set(cards) & set(each.robot) and len(set(cards) ^ set(each.robot)) <= 3:
                    return [other for other in told if ruling.blind]
            ruling.blind = True
        return told

    def _mismatch(self, stretch: Stretch, text: str) -> Foul:
        """Return what can be said, with no trace, of hands that no legal turns lead to."""
        ruling = self.ruling
        if not ruling.positions and (foul := self._bad_start(stretch, text)):
            return foul
        due = list(filter(_awaits_choice, ruling.onward))
        when = "again" if ruling.positions else "for the first time"
        for who in Who if due else ():
            if self.held.isdisjoint(each.hand(who) for each in due):
                detail = f"When Human is asked {when}, none of your lists is {who}'s rightful hand."
                return Foul(Breach.HANDS, detail)
        return Foul(Breach.HANDS)

    def _bad_start(self, stretch: Stretch, text: str) -> Foul | None:
        start, dealt = self.ruling.position, self.dealt
        anyone = [each for who in Who for each in start._replace(mover=who).unasked()]
        due = list(filter(_awaits_choice, anyone))
        if any(map(self._holds, due)):
            return Foul(Breach.STARTER, f"In this assignment, {start.mover} goes first.")
        last_shown = list(map(in_order, screen.rows_of_cards(text)[-1:]))
        as_dealt = {
            Who.HUMAN: last_shown == [dealt[Who.HUMAN]],
            Who.ROBOT: stretch.n == len(dealt[Who.ROBOT]),
        }
        for who in Who if due else ():
            if as_dealt[who] and self.held.isdisjoint(each.hand(who) for each in due):
                return Foul(Breach.OPENING_PAIRS, f"{who} still holds the pairs that were dealt.")
        return None

    def _screen(self, text: str, position: Position) -> Foul | None:
        """Judge what was printed since the last choice."""
        ruling, turns = self.ruling, position.turns
        for line, card, takers in () if ruling.blind else screen.said_to_be_taken(text):
            if not any(turn.card == card and turn.taker in takers for turn in turns):
                took = [turn.card for turn in turns[self.known :] if turn.taker in takers]
                if took and len(takers) == 1:
                    (taker,) = takers
                    detail = f'{taker} took {took[0]}. It prints "{line}".'
                    return Foul(Breach.MISREPORTED, detail, printed=line)
        if shown := self._robots_in(text, position):
            detail = f"It prints {shown} before Human chooses."
            return Foul(Breach.ROBOT_SEEN, detail, printed=shown.split()[0])
        if not screen.shows(text, position.human):
            if not screen.may_show(text, position.human):
                detail = f"In turn {len(turns) + 1}, Human holds {' '.join(position.human)}."
                rows = [row for row in screen.rows_of_cards(text) if len(row) > 1]
                last = f" The last cards shown are {' '.join(rows[-1])}." if rows else ""
                return Foul(Breach.HAND_UNSEEN, detail + last)
            ruling.hand_unread = True
        if len(position.human) > 2 and turns and not (ruling.blind or ruling.odd_line):
            for line, card in screen.lone_cards(text):
                played = any(card == turn.card or card in turn.pair for turn in turns)
                if card in position.human and not (played or self.rules.is_odd(card)):
                    ruling.odd_line = line
        return None

    def _robots_in(self, text: str, position: Position) -> str:
        """Return what text gives away of Robot's hand."""
        assert self.texts is not None
        if len(position.robot) == 1:
            return ""
        printed = set[str]().union(*screen.rows_of_cards(text))
        if shown := printed.intersection(position.robot) - {turn.card for turn in position.turns}:
            # A card in a sentence of the program's own, such as an example, is no leak.
            shown -= {c for said in self.texts if len(said) > 3 for c in screen.CARD.findall(said)}
            # Nor is one of three of a kind, in a list of the pairs that Robot was dealt.
            values = [card[:-1] for card in printed.intersection(self.dealt[Who.ROBOT])]
            shown = {card for card in shown if values.count(card[:-1]) != 2}
        return " ".join(sorted(shown)) or screen.line_of_values(
            text, position.robot, position.human
        )

    def _end(self, stretch: Stretch) -> Foul | None:
        ruling, problem = self.ruling, self.game.outcome.problem
        onward = ruling.onward
        ends = [each for each in onward if each.winner]
        # A play may stop as soon as the game is decided, with the last card unmoved.
        decided = [each for each in onward if all(e.winner for e in _leaves(each))]
        self.held |= {in_order(cards) for pair in stretch.discards for cards in pair}
        reached = [each for each in decided if self._saw_picks(each) or self._holds(each)]
        stopped_at = [each for each in onward if each not in decided and self._holds(each)]
        if problem and not self.game.finished:
            if seen := [each for each in ends if self._holds(each)] or stopped_at:
                ruling.positions.append(max(seen, key=lambda each: len(each.turns)))
            return None
        if reached or (ends and not stopped_at):
            borne_out = [each for each in ends if self._saw_picks(each)]
            ruling.positions.append((borne_out or _leaves((reached or ends)[0]))[0])
            ruling.guessed = len(borne_out or ends) > 1
            ended = self.held & {(), *(turn.with_card for turn in ruling.position.turns[-1:])}
            ruling.cut_short = not ended and any(map(self._holds, decided))
            return None
        if stopped_at:
            ruling.positions.append(max(stopped_at, key=lambda each: len(each.turns)))
            return Foul(Breach.STOPS_EARLY)
        return Foul(Breach.STOPS_EARLY if ruling.blind else Breach.HANDS)

    def _saw_picks(self, position: Position) -> bool:
        """Return whether each card that Robot picks on the way there was seen in its hand."""
        turns = position.turns[self.known :]
        picks = (turn for turn in turns if turn.taker is Who.ROBOT and len(turn.givers) > 1)
        return all(turn.with_card in self.held for turn in picks)


def _opened(dealt: Cards, first: Stretch) -> Cards:
    """Return a hand after the opening discard. The play decides which of three cards stays."""
    results = [after for before, after in first.discards if in_order(before) == dealt]
    if len(results) == 1:
        return without_pairs(dealt, results[0])
    lists = (cards for cards in first.lists.values() if len({c[:-1] for c in cards}) == len(cards))
    held = {card for cards in lists if len(cards) > 1 for card in cards}
    keep = max(results, key=lambda cards: len(held.intersection(cards)), default=held)
    return without_pairs(dealt, tuple(keep))


def _awaits_choice(position: Position) -> bool:
    return position.mover is Who.HUMAN and not position.winner


def _leaves(position: Position) -> list[Position]:
    """Return where a game can stand when it ends, or must next ask Human."""
    return [
        each
        for each in position.unasked()
        if each.winner or (each.mover is Who.HUMAN and len(each.robot) > 1)
    ]


def _count(cards: Cards) -> str:
    return f"{len(cards)} card{'' if len(cards) == 1 else 's'}"
