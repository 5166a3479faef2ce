"""Where the symbols of a sequence, a decision, a loop or a try stand, and how their arrows run.

Each part of the flow becomes a region with its spine on x = 0 and y growing downwards. A wire that
waits for its target has a clear row to the edge of the region: to the left if it goes back to the
top of a loop, and otherwise to the right. So a rail outside the region can always collect it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlab.charts.symbols import SLANT, Shape, Symbol, SymbolKind, Target, shape_of
from cardlab.running.steps import Way

Point = tuple[float, float]

GAP = 26  # between a symbol and the next
ROW = 24  # above a row of wires
RAIL = 20  # beside a rail
LABEL = 44  # for an arrow that has a word on it


@dataclass(slots=True)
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


@dataclass(slots=True)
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


@dataclass(slots=True)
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
    def is_empty(self) -> bool:
        return not self.boxes and not self.jump

    @property
    def leads_on(self) -> bool:
        """Whether a run can come out at the bottom."""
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

    def then(self, other: "Region") -> "Region":
        """Go on down the spine, into other. Return the whole."""
        if not self.boxes:
            return other
        if other.boxes:
            self.take(other, 0, self.bottom + GAP)
            _arrive(self.down, other.boxes[0], other.boxes[0].end(-1))
            self.down, self.junction = other.down, other.junction
        elif other.jump:
            self.turn(other.jump)
        return self

    def turn(self, target: Target) -> None:
        """Send the wires on the spine off towards target."""
        if self.down:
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


def single(symbol: Symbol) -> Region:
    """Return a symbol that is not a decision."""
    region, box = _alone(symbol)
    if symbol.leads_on:
        region.down = [region.wire(box, "next", box.end(1))]
    if symbol.on_error:
        region.wait(symbol.on_error, [region.wire(box, "error", box.side(1))])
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


def decisions(rungs: list[tuple[Symbol, Region]], no: Region) -> Region:
    """Return a chain of decisions, each with what follows its yes, and what follows the last no."""
    if len(rungs) != 1:
        return _ladder(rungs, "no", no)
    ((test, yes),) = rungs
    orders: list[tuple[Way, Region, Region]] = [("yes", yes, no), ("no", no, yes)]
    for down, spine, side in reversed(orders):
        if not side.leads_on and len(side.boxes) <= 3 and not side.goes(backward=True):
            return _ladder([(test, side)], down, spine)
    for down, spine, side in orders:
        if not (spine.is_empty or spine.goes(backward=False) or side.goes(backward=True)):
            return _beside(test, down, spine, side)
    if no.is_empty and yes.goes(backward=True):
        return _beside(test, "yes", yes, no)
    return _ladder([(test, yes)], "no", no)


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
            if len(rungs) == 1 and rest.is_empty:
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
        ladder = ladder.then(region)
    ladder = ladder.then(rest)
    ladder.join(after, falling)
    return ladder


def loop_test(test: Symbol, done: Target) -> Region:
    """Return the decision at the top of a loop. Its no leads to done."""
    region, across = _diamond(test, "yes")
    region.wait(done, [across])
    _may_fail(region)
    return region


def loop_back(region: Region, again: Target) -> None:
    """Lead the wires that wait for again up the left side, to the first symbol."""
    if back := region.waiting.pop(again, []):
        first = region.boxes[0]
        region.left -= RAIL + 4
        _arrive([wire.to(x=region.left, y=first.y) for wire in back], first, first.side(-1))


def guarded(region: Region, caught: Target, handlers: Region) -> Region:
    """Return the body of a try, with its errors led to handlers. Both start with a symbol."""
    if not region.down:
        region.join(caught)
        return region.then(handlers)
    x = max(region.right, -handlers.left) + RAIL
    errors = [wire.to(x=x) for wire in region.waiting.pop(caught)]
    region.take(handlers, x, region.bottom + ROW)
    _arrive(errors, handlers.boxes[0], handlers.boxes[0].end(-1))
    region.junction = handlers.junction
    region.join(None, handlers.down)
    return region
