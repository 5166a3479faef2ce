"""From control flow to positions and arrows.

Each part of the flow becomes a piece with its spine on x = 0 and y growing downwards. A wire that
waits for its target has a clear row to the edge of the piece: to the left if it goes back to the
top of a loop, and otherwise to the right. So a rail outside the piece can always collect it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardlab.charts.shapes import SLANT, Shape, shape_of
from cardlab.charts.structure import Block, If, Item, Jump, Loop, Symbol, Target, Try
from cardlab.running.recording import Way

Point = tuple[float, float]

GAP = 26  # between a symbol and the next
ROW = 24  # above a row of wires
RAIL = 20  # beside a rail
LABEL = 44  # for an arrow that has a word on it


@dataclass
class Box:
    """A symbol, with its centre."""

    symbol: Symbol
    shape: Shape
    x: float
    y: float

    def side(self, sign: int) -> Point:
        """Return the middle of the left (-1) or right (1) edge."""
        lean = SLANT if self.symbol.kind == "input/output" else 0
        return self.x + sign * self.shape.width * (1 - lean) / 2, self.y

    def end(self, sign: int) -> Point:
        """Return the middle of the top (-1) or bottom (1) edge."""
        return self.x, self.y + sign * self.shape.height / 2


@dataclass
class Wire:
    """An arrow in the making. It has a head once it has arrived."""

    tail: Symbol
    way: Way
    points: list[Point]
    head: Symbol | None = None

    def to(self, *, x: float | None = None, y: float | None = None) -> "Wire":
        """Go on across to x, and then up or down to y."""
        if x is not None:
            self.points.append((x, self.points[-1][1]))
        if y is not None:
            self.points.append((self.points[-1][0], y))
        return self


@dataclass
class Piece:
    """Part of a chart. It is entered at its first box, from above or from the left."""

    boxes: list[Box] = field(default_factory=list)
    wires: list[Wire] = field(default_factory=list)
    down: list[Wire] = field(default_factory=list)  # the wires that go on down the spine
    waiting: dict[Target, list[Wire]] = field(default_factory=dict)
    jump: Target | None = None  # where a piece with no box leads, if not straight on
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

    def wire(self, box: Box, way: Way, *points: Point) -> Wire:
        self.wires.append(Wire(box.symbol, way, list(points)))
        return self.wires[-1]

    def wait(self, target: Target, wires: Sequence[Wire]) -> None:
        if wires:
            self.waiting.setdefault(target, []).extend(wires)

    def take(self, other: "Piece", x: float, y: float) -> None:
        """Move other by x and y, and make it part of this piece, but for its `down` wires."""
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

    def then(self, other: "Piece") -> None:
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

    def join(self, target: Target | None, falling: Sequence[Wire] = ()) -> None:
        """Bring to the spine the wires that wait for target, and any falling from above."""
        railed = self.waiting.pop(target, []) if target else []
        if not railed and not falling:
            return
        self.right += RAIL if railed else 0
        self.bottom += 0 if self.junction else ROW
        for wire in [*(wire.to(x=self.right) for wire in railed), *falling]:
            self.down.append(wire.to(y=self.bottom).to(x=0))
        self.junction = True


def _arrive(wires: Sequence[Wire], box: Box, point: Point) -> None:
    for wire in wires:
        wire.points.append(point)
        wire.head = box.symbol


def lay_out(block: Block) -> Piece:
    """Return the items of block, one below the other."""
    piece = Piece()
    for item in block.items:
        piece.then(_item(item))
    return piece


def _item(item: Item) -> Piece:
    match item:
        case Jump():
            return Piece(jump=item.target)
        case If():
            return _branch(item)
        case Loop():
            return _loop(item)
        case Try():
            return _attempt(item)
    piece, box = _alone(item)
    if item.leads_on:
        piece.down = [piece.wire(box, "next", box.end(1))]
    if item.on_error:
        piece.wait(item.on_error, [piece.wire(box, "error", box.side(1))])
        piece.right += LABEL - RAIL
    return piece


def _alone(symbol: Symbol, middle: float = 0) -> tuple[Piece, Box]:
    shape = shape_of(symbol)
    box = Box(symbol, shape, 0, max(middle, shape.height / 2))
    half = shape.width / 2
    return Piece([box], left=-half, right=half, bottom=box.end(1)[1]), box


def _diamond(test: Symbol, down: Way, middle: float = 0) -> tuple[Piece, Wire]:
    """Return a decision with one answer on the spine, and the wire of the other answer."""
    piece, box = _alone(test, middle)
    piece.down = [piece.wire(box, down, box.end(1))]
    piece.right += LABEL - RAIL
    return piece, piece.wire(box, "no" if down == "yes" else "yes", box.side(1))


def _may_fail(piece: Piece) -> None:
    """Lead a decision's error from its lower right edge to a row below all of piece so far."""
    box = piece.boxes[0]
    if box.symbol.on_error:
        piece.bottom += ROW
        start = (box.shape.width / 4, box.y + box.shape.height / 4)
        piece.wait(box.symbol.on_error, [piece.wire(box, "error", start).to(y=piece.bottom)])


def _branch(item: If) -> Piece:
    if item.rung:
        rungs = [item]
        while len(rest := rungs[-1].no.items) == 1 and isinstance(rest[0], If) and rest[0].rung:
            rungs.append(rest[0])
        return _ladder([(r.test, lay_out(r.yes)) for r in rungs], "no", lay_out(rungs[-1].no))
    yes, no = lay_out(item.yes), lay_out(item.no)
    orders: list[tuple[Way, Piece, Piece]] = [("yes", yes, no), ("no", no, yes)]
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


def _beside(test: Symbol, down: Way, spine: Piece, side: Piece) -> Piece:
    """Return a decision whose branches run side by side."""
    piece, across = _diamond(test, down)
    _may_fail(piece)
    top, corner, after = piece.bottom + GAP, piece.right, Target()
    piece.then(spine)
    if side.boxes:
        x = max(corner + RAIL, spine.right + RAIL - side.left)
        piece.take(side, x, top)
        _arrive([across.to(x=x)], side.boxes[0], side.boxes[0].end(-1))
    else:
        piece.wait(side.jump or after, [across])
    piece.join(after, side.down)
    return piece


def _ladder(rungs: list[tuple[Symbol, Piece]], down: Way, rest: Piece) -> Piece:
    """Return decisions one below the other, each with a branch that starts on its own row."""
    ladder, after = Piece(), Target()
    falling: list[Wire] = []
    for test, side in rungs:
        piece, across = _diamond(test, down, side.boxes[0].y if side.boxes else 0)
        if side.boxes:
            first, x = side.boxes[0], piece.right + RAIL - side.left
            if side.goes(backward=True):  # its way back must pass well below the decision
                piece.take(side, x, piece.bottom)
                _arrive([across.to(x=x)], first, first.end(-1))
            else:
                piece.take(side, x, piece.boxes[0].y - first.y)
                _arrive([across], first, first.side(-1))
            if len(rungs) == 1 and not rest.boxes and not rest.jump:
                falling = side.down
            elif len(side.wires) == 1 and side.down:
                side.down[0].points = [first.side(1)]
                piece.wait(after, side.down)
            elif side.down:
                piece.bottom += ROW
                piece.wait(after, [wire.to(y=piece.bottom) for wire in side.down])
        elif side.jump and side.jump.backward:
            piece.bottom += ROW
            piece.right += RAIL
            piece.wait(side.jump, [across.to(x=piece.right, y=piece.bottom)])
        else:
            piece.wait(side.jump or after, [across])
        _may_fail(piece)
        ladder.then(piece)
    ladder.then(rest)
    ladder.join(after, falling)
    return ladder


def _loop(item: Loop) -> Piece:
    piece, done = Piece(), Target() if item.orelse.items else item.out
    if item.test:
        diamond, across = _diamond(item.test, "yes")
        diamond.wait(done, [across])
        _may_fail(diamond)
        piece = lay_out(Block([*item.before_test]))
        piece.then(diamond)
    if item.body.items[-1:] == [Jump(item.out)] and not item.orelse.items:
        piece.then(lay_out(Block(item.body.items[:-1])))  # a last break goes straight on
    else:
        piece.then(lay_out(item.body))
        piece.turn(item.again)
    if back := piece.waiting.pop(item.again, []):
        first = piece.boxes[0]
        piece.left -= RAIL + 4
        _arrive([wire.to(x=piece.left, y=first.y) for wire in back], first, first.side(-1))
    piece.join(done)
    piece.then(lay_out(item.orelse))
    piece.join(item.out)
    return piece


def _attempt(item: Try) -> Piece:
    piece, handlers = lay_out(item.body), lay_out(item.handlers)
    if not piece.down:
        piece.join(item.caught)
        piece.then(handlers)
        return piece
    x = max(piece.right, -handlers.left) + RAIL
    errors = [wire.to(x=x) for wire in piece.waiting.pop(item.caught)]
    piece.take(handlers, x, piece.bottom + ROW)
    _arrive(errors, handlers.boxes[0], handlers.boxes[0].end(-1))
    piece.junction = handlers.junction
    piece.join(None, handlers.down)
    return piece
