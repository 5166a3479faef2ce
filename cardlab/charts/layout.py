"""From control flow to positions and arrows.

Each part of the flow becomes a region with its spine on x = 0 and y growing downwards. A wire that
waits for its target has a clear row to the edge of the region: to the left if it goes back to the
top of a loop, and otherwise to the right. So a rail outside the region can always collect it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlab.charts.shapes import SLANT, Shape, shape_of
from cardlab.charts.structure import (
    If,
    Item,
    Jump,
    Loop,
    Statements,
    Symbol,
    SymbolKind,
    Target,
    Try,
)
from cardlab.running.steps import Way

Point = tuple[float, float]

GAP = 26  # between a symbol and the next
ROW = 24  # above a row of wires
RAIL = 20  # beside a rail
LABEL = 44  # for an arrow that has a word on it


@dataclass
class PlacedSymbol:
    """A symbol, with its centre."""

    symbol: Symbol
    shape: Shape
    x: float
    y: float

    def side(self, sign: int) -> Point:
        """Return the middle of the left (-1) or right (1) edge."""
        lean = SLANT if self.symbol.kind == SymbolKind.INPUT_OUTPUT else 0
        return self.x + sign * self.shape.width * (1 - lean) / 2, self.y

    def end(self, sign: int) -> Point:
        """Return the middle of the top (-1) or bottom (1) edge."""
        return self.x, self.y + sign * self.shape.height / 2


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def bounds_of(boxes: Sequence[PlacedSymbol], lines: Sequence[Sequence[Point]]) -> Bounds:
    """Return the smallest rectangle around symbols and lines."""
    points = [point for line in lines for point in line]
    points += [(b.x + sign * b.shape.width / 2, b.end(sign)[1]) for b in boxes for sign in (-1, 1)]
    xs, ys = zip(*points, strict=True)
    return Bounds(min(xs), min(ys), max(xs), max(ys))


@dataclass
class OpenArrow:
    """An arrow in the making. It has a head once it has arrived."""

    tail: Symbol
    way: Way
    points: list[Point]
    head: Symbol | None = None

    def to(self, *, x: float | None = None, y: float | None = None) -> "OpenArrow":
        """Go on across to x, and then up or down to y."""
        if x is not None:
            self.points.append((x, self.points[-1][1]))
        if y is not None:
            self.points.append((self.points[-1][0], y))
        return self


@dataclass
class Region:
    """Part of a chart. It is entered at its first box, from above or from the left."""

    boxes: list[PlacedSymbol] = field(default_factory=list)
    wires: list[OpenArrow] = field(default_factory=list)
    down: list[OpenArrow] = field(default_factory=list)  # the wires that go on down the spine
    waiting: dict[Target, list[OpenArrow]] = field(default_factory=dict)
    jump: Target | None = None  # where a region with no box leads, if not straight on
    left: float = 0
    right: float = 0
    bottom: float = 0
    junction: bool = False  # whether the bottom row is where the `down` wires have just met

    def goes(self, *, backward: bool) -> bool:
        """Return whether a wire leaves on the left (backward) or on the right."""
        return any(t and t.backward == backward for t in [*self.waiting, self.jump])

    @property
    def leads_on(self) -> bool:
        return bool(self.down) if self.boxes else not self.jump

    def wire(self, box: PlacedSymbol, way: Way, *points: Point) -> OpenArrow:
        self.wires.append(OpenArrow(box.symbol, way, list(points)))
        return self.wires[-1]

    def wait(self, target: Target, wires: Sequence[OpenArrow]) -> None:
        if wires:
            self.waiting.setdefault(target, []).extend(wires)

    def take(self, other: "Region", x: float, y: float) -> None:
        """Move other by x and y, and make it part of this region, but for its `down` wires."""
        for box in other.boxes:
            box.x, box.y = box.x + x, box.y + y
        for wire in other.wires:
            wire.points = [(a + x, b + y) for a, b in wire.points]
        self.boxes += other.boxes
        self.wires += other.wires
        for target, wires in other.waiting.items():
            self.wait(target, wires)
        self.left, self.right = min(self.left, other.left + x), max(self.right, other.right + x)
        self.bottom, self.junction = max(self.bottom, other.bottom + y), False

    def then(self, other: "Region") -> None:
        """Go on down the spine, into other."""
        if other.boxes:
            self.take(other, 0, self.bottom + GAP if self.boxes else 0)
            _arrive(self.down, other.boxes[0], other.boxes[0].end(-1))
            self.down, self.junction = other.down, other.junction
        elif other.jump:
            self.turn(other.jump)

    def turn(self, target: Target) -> None:
        """Send the wires on the spine off towards target."""
        if not self.boxes:
            self.jump = target
        elif self.down:
            if not (self.junction and target.backward):
                self.bottom += ROW
            self.wait(target, [wire.to(y=self.bottom) for wire in self.down])
            self.down, self.junction = [], False

    def join(self, target: Target | None, falling: Sequence[OpenArrow] = ()) -> None:
        """Bring to the spine the wires that wait for target, and any falling from above."""
        railed = self.waiting.pop(target, []) if target else []
        if not railed and not falling:
            return
        self.right += RAIL if railed else 0
        self.bottom += 0 if self.junction else ROW
        for wire in [*(wire.to(x=self.right) for wire in railed), *falling]:
            self.down.append(wire.to(y=self.bottom).to(x=0))
        self.junction = True


def _arrive(wires: Sequence[OpenArrow], box: PlacedSymbol, point: Point) -> None:
    for wire in wires:
        wire.points.append(point)
        wire.head = box.symbol


def lay_out(block: Statements) -> Region:
    """Return the items of block, one below the other."""
    region = Region()
    for item in block.items:
        region.then(_item(item))
    return region


def _item(item: Item) -> Region:
    match item:
        case Jump():
            return Region(jump=item.target)
        case If():
            return _branch(item)
        case Loop():
            return _loop(item)
        case Try():
            return _attempt(item)
    region, box = _alone(item)
    if item.leads_on:
        region.down = [region.wire(box, "next", box.end(1))]
    if item.on_error:
        region.wait(item.on_error, [region.wire(box, "error", box.side(1))])
        region.right += LABEL - RAIL
    return region


def _alone(symbol: Symbol, middle: float = 0) -> tuple[Region, PlacedSymbol]:
    shape = shape_of(symbol)
    box = PlacedSymbol(symbol, shape, 0, max(middle, shape.height / 2))
    half = shape.width / 2
    return Region([box], left=-half, right=half, bottom=box.end(1)[1]), box


def _diamond(test: Symbol, down: Way, middle: float = 0) -> tuple[Region, OpenArrow]:
    """Return a decision with one answer on the spine, and the wire of the other answer."""
    region, box = _alone(test, middle)
    region.down = [region.wire(box, down, box.end(1))]
    region.right += LABEL - RAIL
    return region, region.wire(box, "no" if down == "yes" else "yes", box.side(1))


def _may_fail(region: Region) -> None:
    """Lead a decision's error from its lower right edge to a row below all of region so far."""
    box = region.boxes[0]
    if box.symbol.on_error:
        region.bottom += ROW
        start = (box.shape.width / 4, box.y + box.shape.height / 4)
        region.wait(box.symbol.on_error, [region.wire(box, "error", start).to(y=region.bottom)])


def _branch(item: If) -> Region:
    if item.rung:
        rungs = [item]
        while len(rest := rungs[-1].no.items) == 1 and isinstance(rest[0], If) and rest[0].rung:
            rungs.append(rest[0])
        return _ladder([(r.test, lay_out(r.yes)) for r in rungs], "no", lay_out(rungs[-1].no))
    yes, no = lay_out(item.yes), lay_out(item.no)
    orders: list[tuple[Way, Region, Region]] = [("yes", yes, no), ("no", no, yes)]
    for down, spine, side in reversed(orders):
        if not side.leads_on and len(side.boxes) <= 3 and not side.goes(backward=True):
            return _ladder([(item.test, side)], down, spine)
    for down, spine, side in orders:
        if spine.boxes or spine.jump:
            if not spine.goes(backward=False) and not side.goes(backward=True):
                return _beside(item.test, down, spine, side)
    if not no.boxes and not no.jump and yes.goes(backward=True):
        return _beside(item.test, "yes", yes, no)
    return _ladder([(item.test, yes)], "no", no)


def _beside(test: Symbol, down: Way, spine: Region, side: Region) -> Region:
    """Return a decision whose branches run side by side."""
    region, across = _diamond(test, down)
    _may_fail(region)
    top, corner, after = region.bottom + GAP, region.right, Target()
    region.then(spine)
    if side.boxes:
        x = max(corner + RAIL, spine.right + RAIL - side.left)
        region.take(side, x, top)
        _arrive([across.to(x=x)], side.boxes[0], side.boxes[0].end(-1))
    else:
        region.wait(side.jump or after, [across])
    region.join(after, side.down)
    return region


def _ladder(rungs: list[tuple[Symbol, Region]], down: Way, rest: Region) -> Region:
    """Return decisions one below the other, each with a branch that starts on its own row."""
    ladder, after = Region(), Target()
    falling: list[OpenArrow] = []
    for test, side in rungs:
        region, across = _diamond(test, down, side.boxes[0].y if side.boxes else 0)
        if side.boxes:
            first, x = side.boxes[0], region.right + RAIL - side.left
            if side.goes(backward=True):  # its way back must pass well below the decision
                region.take(side, x, region.bottom)
                _arrive([across.to(x=x)], first, first.end(-1))
            else:
                region.take(side, x, region.boxes[0].y - first.y)
                _arrive([across], first, first.side(-1))
            if len(rungs) == 1 and not rest.boxes and not rest.jump:
                falling = side.down
            elif len(side.wires) == 1 and side.down:
                side.down[0].points = [first.side(1)]
                region.wait(after, side.down)
            elif side.down:
                region.bottom += ROW
                region.wait(after, [wire.to(y=region.bottom) for wire in side.down])
        elif side.jump and side.jump.backward:
            region.bottom += ROW
            region.right += RAIL
            region.wait(side.jump, [across.to(x=region.right, y=region.bottom)])
        else:
            region.wait(side.jump or after, [across])
        _may_fail(region)
        ladder.then(region)
    ladder.then(rest)
    ladder.join(after, falling)
    return ladder


def _loop(item: Loop) -> Region:
    region, done = Region(), Target() if item.orelse.items else item.out
    if item.test:
        diamond, across = _diamond(item.test, "yes")
        diamond.wait(done, [across])
        _may_fail(diamond)
        region = lay_out(Statements([*item.before_test]))
        region.then(diamond)
    if item.body.items[-1:] == [Jump(item.out)] and not item.orelse.items:
        region.then(lay_out(Statements(item.body.items[:-1])))  # a last break goes straight on
    else:
        region.then(lay_out(item.body))
        region.turn(item.again)
    if back := region.waiting.pop(item.again, []):
        first = region.boxes[0]
        region.left -= RAIL + 4
        _arrive([wire.to(x=region.left, y=first.y) for wire in back], first, first.side(-1))
    region.join(done)
    region.then(lay_out(item.orelse))
    region.join(item.out)
    return region


def _attempt(item: Try) -> Region:
    region, handlers = lay_out(item.body), lay_out(item.handlers)
    if not region.down:
        region.join(item.caught)
        region.then(handlers)
        return region
    x = max(region.right, -handlers.left) + RAIL
    errors = [wire.to(x=x) for wire in region.waiting.pop(item.caught)]
    region.take(handlers, x, region.bottom + ROW)
    _arrive(errors, handlers.boxes[0], handlers.boxes[0].end(-1))
    region.junction = handlers.junction
    region.join(None, handlers.down)
    return region
