"""The Old Maid table. Each click replays the game from its seed, so the kernel never waits."""

from functools import partial

import ipywidgets as w

from cardlab.assignments.old_maid.position import Turn
from cardlab.assignments.old_maid.replay import Position, replay
from cardlab.cards import RANKS, Picture, card_html, card_uri, face, hand_text
from cardlab.errors import CardlabError
from cardlab.running.source import Function
from cardlab.widgets.control import (
    Control,
    View,
    button,
    entry,
    mark,
    problem_picture,
    row,
    seed_box,
)
from cardlab.widgets.newest import Newest
from cardlab.widgets.pictures import (
    NOTHING,
    count,
    hand,
    line,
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
        self.position: Position | None = None
        self.seed = seed_box(seed)
        self.new_game = button("New game", self.next_seed)
        self.top = row(self.new_game, button("Same deal again", self.again), self.seed)

        self.status = View(self.advance)
        self.robot = View(lambda: _robot(self.position) if self.position else NOTHING)
        self.human = View(lambda: _human(self.position) if self.position else NOTHING)
        self.printed = View(lambda: screen(self.position.printed) if self.position else NOTHING)
        self.backs = row().add_class("cardlab-backs")
        self.entry = entry("Answer", "Continue", self.answer)
        felt = w.VBox([self.robot, self.backs, self.human]).add_class("cardlab-felt")
        beside = w.VBox([w.Label("What the program prints"), self.printed, self.entry])
        self.body = w.Box([felt, beside.add_class("cardlab-printed")]).add_class("cardlab-columns")

        self.show()
        self.seed.observe(lambda _: self.restart(), "value")

    def advance(self) -> Picture:
        """Play up to the first question that has no answer, and return what to do about it."""
        self.position = None
        if notice := unwritten(self.play()):
            return notice
        self.position = replay(self.play(), self.seed.value, self.answers)
        return _status(self.position)

    def still(self) -> Picture:
        now = self.position
        backs = _backs(now) if now else NOTHING
        views = (self.status, self.robot, self.human, self.printed)
        status, robot, human, printed = (view.picture() for view in views)
        return stack(status, robot, backs, human, printed)

    def show(self) -> None:
        now = self.position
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
        return bool(self.position and self.position.waiting == "card" and self.position.robot_count)

    def focus(self, near: int = 0) -> None:
        """Give the keyboard to whatever is needed next."""
        if not self.position or not self.position.waiting:
            self.new_game.focus()
        elif self.choosing():
            self.backs.children[min(near, self.position.robot_count - 1)].focus()
        else:
            self.entry.children[0].focus()

    def take(self, at: int) -> None:
        # A click can arrive after its card has gone.
        if self.position and self.choosing() and at < self.position.robot_count:
            self.answer(str(at + 1), at)

    def answer(self, text: str, near: int = 0) -> None:
        if self.position and self.position.waiting:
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


def _status(now: Position) -> Picture:
    fault = verdict(False, f"This play breaks a rule. {now.fault}") if now.fault else NOTHING
    if now.problem:
        return stack(problem_picture(now.problem), fault)
    if now.waiting == "card":
        words = "Your turn: click one of Robot's cards to take it."
    elif now.waiting:
        words = "The program is waiting. Press Continue, with an answer if it asks for one."
    elif now.winner == "Human":
        words = "★ Game over: you have no cards left, so you win!"
    elif now.winner:
        words = "Game over: Robot has no cards left, so Robot wins."
    else:
        words = "Game over: play ended before either hand was empty."
    return stack(line(words, bold=True), fault)


def _robot(now: Position) -> Picture:
    return line(f"Robot's hand ({count(now.robot_count)})", bold=True)


def _backs(now: Position) -> Picture:
    back = f'<img src="{card_uri(None)}" alt="a hidden card" width="28" style="margin:1px">'
    return Picture(f"<div>{back * min(now.robot_count, _MOST_SHOWN)}</div>", "")


def _human(now: Position) -> Picture:
    recent = now.turns[-2:]
    taken = next((turn.card for turn in recent if turn.taker == "Human"), None)
    return stack(
        styled("turns", *map(_turn, recent)),
        hand(f"Your hand ({count(len(now.human))})", _sorted(now.human)[:_MOST_SHOWN], 40, taken),
    )


def _turn(turn: Turn) -> Picture:
    who = "You" if turn.taker == "Human" else "Robot"
    then = "and discarded" if turn.pair else "and made no pair"
    pair = "".join(card_html(card, 34) for card in turn.pair)
    words = f"{who} took {hand_text([turn.card])} {then}"
    return Picture(
        f"<div>{who} took {card_html(turn.card, 34)} {then} {pair}</div>",
        f"{words} {hand_text(turn.pair)}" if pair else words,
    )


def _sorted(cards: list[str]) -> list[str]:
    """Return cards by value, so that they stay where they were when play shuffles them."""

    def place(card: str) -> tuple[int, str]:
        shown = face(card)
        return ((RANKS.index(shown.rank) - 1) % 13, shown.suit) if shown else (13, "")

    return sorted(cards, key=place)
