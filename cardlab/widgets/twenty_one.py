"""The twenty-one table."""

from functools import partial
from random import Random

import ipywidgets as w

from cardlab.assignments.catalogue import exercise_as
from cardlab.assignments.twenty_one.cases import EXAMPLE_DECKS
from cardlab.assignments.twenty_one.moves import moves
from cardlab.assignments.twenty_one.rules import Side
from cardlab.cards import Picture
from cardlab.checking.exercise import Exercise
from cardlab.practice.typed_cards import read_deck
from cardlab.running.source import Function
from cardlab.twenty_one import Card, generate_deck
from cardlab.widgets.control import Control, View, button, mark, once, row, seed_box
from cardlab.widgets.newest import Newest
from cardlab.widgets.pictures import NOTHING, line, stack, unwritten
from cardlab.widgets.twenty_one_scenes import CALLS, Scene, scenes, verdict_on_call

_EXAMPLES = {f"Example {number}": deck for number, deck in enumerate(EXAMPLE_DECKS, 1)}
_SEEDED, _TYPED = "Shuffled with a seed", "Typed by you"


def twenty_one_table(play: Function, quiz: bool = True) -> Control:
    """Return a table at which play deals card by card.

    With quiz, the learner calls each move before it is shown. Without, there are Back and Next.
    """
    table = _Table(play, quiz)
    return Control([table.chooser, table.buttons, table.view], table.view.picture)


class _Table:
    def __init__(self, play: Function, quiz: bool) -> None:
        self.play, self.quiz = Newest(play), quiz
        self.source = w.Dropdown(options=[*_EXAMPLES, _SEEDED, _TYPED], description="Deck")
        self.seed = seed_box(3)
        self.typed = w.Text("2 10 3 10 4 10 A", description="Cards", continuous_update=False)
        again = button("Start again", self.restart)
        self.chooser = row(self.source, self.seed, self.typed, again)

        self.calls = [button(text, partial(self.call, who)) for who, text in CALLS.items()]
        self.prompt = w.Label("What happens next?")
        self.back = button("Back", partial(self.step, -1))
        self.next = button("Next", partial(self.step, 1))
        self.another = button("Another deck", self.next_deck)
        for pressed_once in (*self.calls, self.another):
            once(pressed_once)
        self.buttons = row(self.prompt, *self.calls, self.back, self.next, self.another)

        self.game: list[Scene] = []
        self.at, self.marks, self.remark = 0, list[bool](), NOTHING
        self.view = View(self.draw, self.play)
        self.restart()
        for widget in (self.source, self.seed, self.typed, self.play):
            widget.observe(lambda _: self.restart(), "value")

    def exercise(self) -> Exercise:
        return exercise_as("twenty-one", "play", self.play())

    def deck(self) -> list[Card]:
        if self.source.value == _SEEDED:
            return Random(self.seed.value).sample(generate_deck(), 52)
        if self.source.value == _TYPED:
            return read_deck(self.typed.value)
        example = _EXAMPLES[self.source.value]
        longer = example + [card for card in generate_deck() if card not in example]
        return longer[: max(len(example), len(moves(longer, self.exercise().rules)))]

    def draw(self) -> Picture:
        self.game = []
        if notice := unwritten(self.play()):
            return notice
        self.game = scenes(self.exercise(), self.play(), self.deck())
        self.at = min(self.at, len(self.game) - 1)
        scene, tally = self.game[self.at], NOTHING
        if self.marks and scene is self.game[-1]:
            tally = line(f"You predicted {sum(self.marks)} of {len(self.marks)} moves right.")
        return stack(scene.table, self.remark, scene.words, tally)

    def due(self) -> bool:
        return self.quiz and bool(self.game and self.game[self.at].due)

    def show(self, pressed: w.Button | None = None) -> None:
        """Draw the table. If the button just pressed is now of no use, pass its focus on."""
        self.view.refresh()
        more = self.at < len(self.game) - 1
        mark(self.seed, "hidden", self.source.value != _SEEDED)
        mark(self.typed, "hidden", self.source.value != _TYPED)
        for widget in (self.prompt, *self.calls):
            mark(widget, "hidden", not self.due())
        mark(self.back, "hidden", self.quiz)
        mark(self.next, "hidden", self.quiz and (self.due() or not more))
        mark(self.another, "hidden", more or not self.game)
        self.back.disabled, self.next.disabled = self.at == 0, not more
        usable = self.calls if self.due() else [self.next] if more else [self.another]
        if pressed and pressed not in usable and not (pressed is self.back and self.at):
            usable[0].focus()

    def restart(self) -> None:
        self.at, self.marks, self.remark = 0, [], NOTHING
        self.show()

    def step(self, by: int) -> None:
        self.at, self.remark = max(0, self.at + by), NOTHING
        self.show(self.next if by > 0 else self.back)

    def call(self, who: Side | None) -> None:
        if self.game and (due := self.game[self.at].due):
            self.marks.append(who == due.to)
            self.at, self.remark = self.at + 1, verdict_on_call(self.exercise().rules, who, due)
            self.show(self.calls[list(CALLS).index(who)])

    def next_deck(self) -> None:
        if self.source.value == _SEEDED:
            self.seed.value += 1
        else:
            self.source.index = min(self.source.index + 1, len(_EXAMPLES))
        self.show(self.another)
