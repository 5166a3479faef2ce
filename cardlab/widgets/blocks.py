"""The form in which blocks are chosen, ordered and indented."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as w

from cardlab.cards import Picture
from cardlab.practice.activities import Block, Order, tidy
from cardlab.practice.ordering import DEEPEST, REPLACED, judge_order, key_of, offered
from cardlab.practice.verdict import Verdict
from cardlab.widgets.activity_frame import Form
from cardlab.widgets.control import mark, note, once
from cardlab.widgets.pictures import code, coloured, line, listing, stack

_WIDEST_SIDE_BY_SIDE = 36  # characters; a line that wraps seems wrongly indented
_MOVES = {
    "up": "Move up",
    "down": "Move down",
    "out": "Indent less",
    "in": "Indent more",
    "remove": "Remove",
}


class OrderForm(Form):
    """Rows stay where they are and blocks move between them, so that no button is drawn anew."""

    def __init__(self, activity: Order) -> None:
        self.activity, self.blocks = activity, offered(activity)
        self.placed: list[tuple[int, int]] = []  # the number of a block, and its depth
        self.shared = {"layout": w.Layout(), "style": w.ButtonStyle()}
        count = len(self.blocks)
        self.offers = [once(self.button("block", partial(self.toggle, n))) for n in range(count)]
        self.codes = [w.HTML().add_class("cardlab-placed") for _ in range(count)]
        self.movers = [
            {move: self.button(move, partial(self.move, at, move)) for move in _MOVES}
            for at in range(count)
        ]
        self.rows = [
            w.HBox([shown, *movers.values()]).add_class("cardlab-slot")
            for shown, movers in zip(self.codes, self.movers, strict=True)
        ]
        for movers in self.movers:
            once(movers["remove"])
        unneeded = " You do not need all of them." if activity.distractors else ""
        advice = f"Choose the blocks in order, then indent them with the arrows.{unneeded}"
        header = w.HTML(coloured(tidy(activity.header))).add_class("cardlab-placed")
        sides = [
            w.VBox([w.HTML("<b>Blocks</b>"), *self.offers]).add_class("cardlab-offers"),
            w.VBox([w.HTML("<b>Your function</b>"), header, *self.rows]).add_class("cardlab-built"),
        ]
        both = w.HBox(sides).add_class("cardlab-columns")
        widest = max(len(text) for block in self.blocks for text in tidy(block.code).split("\n"))
        mark(both, "stacked", widest > _WIDEST_SIDE_BY_SIDE)
        self.widgets = [note(advice), both]
        self.blank = stack(
            code(tidy(activity.header)),
            line(f"The blocks, out of order and not indented.{unneeded}"),
            *(listing(_labelled(block), numbered=False) for block in self.blocks),
        )
        self.show()

    def button(self, style: str, action: Callable[[], None]) -> w.Button:
        made = w.Button(**self.shared).add_class(f"cardlab-{style}")
        made.on_click(lambda _: action())
        return made

    def chosen(self) -> list[Block]:
        return [replace(self.blocks[number], depth=depth) for number, depth in self.placed]

    def toggle(self, number: int) -> None:
        others = [each for each in self.placed if each[0] != number]
        if others == self.placed:
            others.append((number, others[-1][1] if others else 0))
        self.placed = others
        self.show()

    def move(self, at: int, move: str) -> None:
        if at >= len(self.placed):
            return
        number, depth = self.placed.pop(at)
        to = max(0, min(at + {"up": -1, "down": 1}.get(move, 0), len(self.placed)))
        depth = max(0, min(depth + {"out": -1, "in": 1}.get(move, 0), DEEPEST))
        if move != "remove":
            self.placed.insert(to, (number, depth))
        self.show()
        if move == "remove":
            self.offers[number].focus()
        elif to != at:
            self.movers[to][move].focus()

    def show(self) -> None:
        chosen, used = self.chosen(), dict(self.placed)
        for number, (offer, block) in enumerate(zip(self.offers, self.blocks, strict=True)):
            offer.description = f"# {block.label}" if number in used else _labelled(block)
            mark(offer, "used", number in used)
            offer.tooltip = "Remove it" if number in used else "Add it to your function"
        for at, row in enumerate(self.rows):
            mark(row, "hidden", at >= len(chosen))
        for shown, movers, block in zip(self.codes, self.movers, chosen, strict=False):
            margin = f"margin-left:{4 * (block.depth + 1)}ch"
            shown.value = f'<div style="{margin}">{coloured(tidy(block.code))}</div>'
            for move, mover in movers.items():
                mover.description = mover.tooltip = f"{_MOVES[move]}: {block.label}"
        self.changed()

    def read(self) -> list[list[object]]:
        return [[key_of(block), block.depth] for block in self.chosen()]

    def write(self, answer: Any) -> None:
        free, placed = dict(enumerate(map(key_of, self.blocks))), []
        for key, depth in answer:
            number = next((n for n in free if free[n] in (key, REPLACED.get(key))), None)
            if number is not None and depth in range(DEEPEST + 1):
                del free[number]
                placed.append((number, int(depth)))
        self.placed = placed
        self.show()

    def judge(self) -> Verdict:
        return judge_order(self.activity, self.chosen())

    def picture(self) -> Picture:
        return listing(self.activity.code_of(self.chosen()))

    def summary(self, verdict: Verdict) -> str:
        return self.picture().text

    def solution(self) -> Picture:
        return listing(self.activity.model)


def _labelled(block: Block) -> str:
    return f"# {block.label}\n{tidy(block.code)}"
