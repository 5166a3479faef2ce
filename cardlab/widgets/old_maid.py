"""The Old Maid table. Each click replays the game from its seed, so the kernel never waits."""

import inspect
from collections.abc import Sequence
from functools import partial

import ipywidgets as w

from cardlab.assignments.catalogue import ASSIGNMENTS, carried_by, closest_sibling
from cardlab.assignments.old_maid.position import Turn
from cardlab.assignments.old_maid.replay import HumansView, Waiting, replay
from cardlab.assignments.old_maid.rules import Who
from cardlab.cards import RANKS, Picture, card_html, card_uri, face, hand_text
from cardlab.checking.assignment import Assignment
from cardlab.checking.blanks import not_attempted
from cardlab.checking.spelling import listed
from cardlab.checking.trials import passes
from cardlab.errors import CardlabError
from cardlab.running.program import Program
from cardlab.running.source import Function, plain_function
from cardlab.widgets.control import (
    Control,
    View,
    button,
    entry,
    mark,
    once,
    row,
    seed_box,
)
from cardlab.widgets.newest import Newest
from cardlab.widgets.pictures import (
    NOTHING,
    count,
    hand,
    line,
    problem_picture,
    prose,
    screen,
    stack,
    styled,
    unwritten,
    verdict,
)

_MOST_SHOWN = 52


def old_maid_table(play: Function, seed: int = 1) -> Control:
    """Return a table at which to play an Old Maid play by clicking Robot's cards."""
    if type(seed) is not int:
        raise CardlabError(f"The seed must be a whole number, not {seed!r}.")
    table = _Table(play, seed)
    return Control([table.top, table.status, table.body], table.still)


class _Table:
    def __init__(self, play: Function, seed: int) -> None:
        self.play = Newest(play)
        self.answers: list[str] = []
        self.now: HumansView | None = None
        self.seed = seed_box(seed)
        self.new_game = once(button("New game", self.next_seed))
        self.top = row(self.new_game, button("Same deal again", self.again), self.seed)

        self.status = View(self.advance, self.play)
        self.robot = View(lambda: _robot(self.now) if self.now else NOTHING)
        self.human = View(lambda: _human(self.now) if self.now else NOTHING)
        self.printed = View(lambda: screen(self.now.printed) if self.now else NOTHING)
        self.backs = once(row().add_class("cardlab-backs"))
        self.entry = entry("Answer", "Continue", self.answer)
        once(self.entry.children[1])
        felt = w.VBox([self.robot, self.backs, self.human]).add_class("cardlab-felt")
        beside = w.VBox([w.Label("What the program prints"), self.printed, self.entry])
        self.body = w.Box([felt, beside.add_class("cardlab-printed")]).add_class("cardlab-columns")

        self.show()
        self.seed.observe(lambda _: self.restart(), "value")
        self.play.observe(lambda _: self.restart(), "value")

    def advance(self) -> Picture:
        """Play up to the first question that has no answer, and return what to do about it."""
        self.now = None
        play = self.play()
        if notice := unwritten(play):
            return notice
        assignment = _assignment_of(play)
        exercises, helpers = assignment.exercises, _helpers(assignment, play)
        if stubs := [name for name, own in helpers.items() if not_attempted(exercises[name], own)]:
            them = "it" if len(stubs) == 1 else "them"
            return line(
                f"{listed(stubs)}: not attempted. The game needs {them}, so write {them} first."
            )
        self.now = now = replay(assignment.main, play, self.seed.value, self.answers)
        faulty = [
            name
            for name, own in helpers.items()
            if (now.wrong or now.problem or not (now.waiting or now.winner))
            and not passes(exercises[name], own)
        ]
        if now.next_part and not faulty:
            ended = line("Your play ends here.", bold=True)
            return stack(ended, *map(prose, now.next_part.split("\n")))
        return _status(now, faulty)

    def still(self) -> Picture:
        now = self.now
        backs = _backs(now) if now else NOTHING
        views = (self.status, self.robot, self.human, self.printed)
        status, robot, human, printed = (view.picture() for view in views)
        return stack(status, robot, backs, human, printed)

    def show(self) -> None:
        now = self.now
        for view in (self.robot, self.human, self.printed):
            view.refresh()
        held = min(now.robot_count, _MOST_SHOWN) if now else 0
        self.backs.children += tuple(map(self.back, range(len(self.backs.children), held)))
        for at, card in enumerate(self.backs.children):
            with card.hold_sync():
                mark(card, "hidden", at >= held)
                card.disabled = not self.choosing()
        mark(self.entry, "hidden", not (now and now.waiting) or self.choosing())
        mark(self.body, "hidden", now is None)

    def back(self, at: int) -> w.Button:
        card = button(f"Take Robot's card {at + 1}", partial(self.take, at))
        card.layout.width = None
        return card.add_class("cardlab-card")

    def choosing(self) -> bool:
        return bool(self.now and self.now.waiting is Waiting.CARD and self.now.robot_count)

    def focus(self, near: int = 0) -> None:
        """Give the keyboard to whatever is needed next."""
        if not self.now or not self.now.waiting:
            self.new_game.focus()
        elif self.choosing():
            self.backs.children[min(near, self.now.robot_count - 1)].focus()
        else:
            self.entry.children[0].focus()

    def take(self, at: int) -> None:
        # A click can arrive after its card has gone.
        if self.now and self.choosing() and at < self.now.robot_count:
            self.answer(str(at + 1), at)

    def answer(self, text: str, near: int = 0) -> None:
        if self.now and self.now.waiting:
            self.answers.append(text)
            self.status.refresh()
            self.show()
            self.focus(near)

    def restart(self) -> None:
        self.answers.clear()
        self.status.refresh()
        self.show()

    def again(self) -> None:
        self.restart()
        self.focus()

    def next_seed(self) -> None:
        self.seed.value += 1
        self.focus()


def _assignment_of(play: Function) -> Assignment:
    """Return the edition of Old Maid that play is written for, whatever play is called."""
    standard, carried = ASSIGNMENTS["old-maid"], carried_by(play)
    if carried and carried.name == standard.name:
        return carried
    return closest_sibling(standard, Program(play).names)


def _helpers(assignment: Assignment, play: Function) -> dict[str, Function]:
    """Return those of the learner's exercises that play calls."""
    home, used = plain_function(play).__globals__, Program(play).names
    names = (name for name in assignment.main.helpers if name in assignment.exercises)
    return {
        name: home[name] for name in names if name in used and inspect.isfunction(home.get(name))
    }


def _status(now: HumansView, faulty: Sequence[str]) -> Picture:
    """Return what to do next. With a faulty helper, play is not blamed for what goes wrong."""
    fault = NOTHING
    if faulty:
        checks = listed([f"check({name})" for name in faulty])
        says = f"The game went wrong, and your {listed(faulty)} may be the cause. Run {checks}."
        fault = verdict(False, says)
    elif now.wrong:
        fault = verdict(False, f"This play breaks a rule. {now.wrong.value}")
    if now.problem:
        return stack(problem_picture(now.problem), fault)
    if now.waiting is Waiting.CARD:
        words = "Your turn: click one of Robot's cards to take it."
    elif now.waiting:
        words = "The program is waiting. Press Continue, with an answer if it asks for one."
    elif now.winner is Who.HUMAN:
        words = "★ Game over: you have no cards left, so you win!"
    elif now.winner:
        words = "Game over: Robot has no cards left, so Robot wins."
    elif now.wrong or faulty:
        words = "Game over."
    else:
        words = "Game over: play ended before any cards were dealt."
    return stack(line(words, bold=True), fault)


def _robot(now: HumansView) -> Picture:
    return line(f"Robot's hand ({count(now.robot_count)})", bold=True)


def _backs(now: HumansView) -> Picture:
    back = f'<img src="{card_uri(None)}" alt="a hidden card" width="28" style="margin:1px">'
    return Picture(f"<div>{back * min(now.robot_count, _MOST_SHOWN)}</div>", "")


def _human(now: HumansView) -> Picture:
    recent = now.turns[-2:]
    taken = next((turn.card for turn in recent if turn.taker is Who.HUMAN), None)
    return stack(
        styled("turns", *map(_turn, recent)),
        hand(f"Your hand ({count(len(now.human))})", _sorted(now.human)[:_MOST_SHOWN], 40, taken),
    )


def _turn(turn: Turn) -> Picture:
    who = "You" if turn.taker is Who.HUMAN else "Robot"
    then = "and discarded" if turn.pair else "and made no pair"
    pair = "".join(card_html(card, 34) for card in turn.pair)
    words = f"{who} took {hand_text([turn.card])} {then}"
    return Picture(
        f"<div>{who} took {card_html(turn.card, 34)} {then} {pair}</div>",
        f"{words} {hand_text(turn.pair)}" if pair else words,
    )


def _sorted(cards: Sequence[str]) -> list[str]:
    """Return cards by value, so that they stay where they were when play shuffles them."""

    def place(card: str) -> tuple[int, str]:
        shown = face(card)
        return ((RANKS.index(shown.rank) - 1) % 13, shown.suit) if shown else (13, "")

    return sorted(cards, key=place)
