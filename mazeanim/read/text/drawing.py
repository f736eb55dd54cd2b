"""Thin walls drawn with characters: +--+, _| and box drawing."""

import unicodedata

import numpy as np

from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Bools, Cell, Ints
from mazeanim.read.grid.cells import SymbolGrid
from mazeanim.read.grid.marks import marks_of, refuse_strays
from mazeanim.read.grid.symbols import FLOORS, MARKS, SOLID, TRAILS
from mazeanim.read.plan import Plan
from mazeanim.read.source import shown
from mazeanim.read.text.finding import Block

_ARROWS = {"^↑⇧": (-1, 0), "v↓⇩": (1, 0), "<←⇦": (0, -1), ">→⇨": (0, 1)}
_AS_GRID = "If each character is a cell, give --read-as grid."


def _arms(symbol: str) -> set[str]:
    """The directions in which a character's strokes leave its centre."""
    if not "─" <= symbol <= "╿":
        return {"LEFT", "RIGHT"} if symbol in "-=_" else {"UP", "DOWN"} if symbol == "|" else set()
    name = unicodedata.name(symbol).replace("HORIZONTAL", "LEFT RIGHT").replace("VERTICAL", "UP DOWN")
    return set(name.split()) & {"UP", "DOWN", "LEFT", "RIGHT"}


class _Drawing:
    """The characters, and the lines and columns on which walls lie."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.grid = SymbolGrid(block.characters(), chr, block.error)
        self.arms = {symbol: _arms(symbol) for symbol in self.grid.counts}
        self.level = self.having({"LEFT", "RIGHT"})
        self.upright = self.having({"UP", "DOWN"})
        self.has_level: Bools = np.logical_or.reduce(self.level, axis=1)
        self.is_boxed = any(arms and not symbol.isascii() for symbol, arms in self.arms.items())
        lows, dashes, crosses = (self.grid.counts.get(each, 0) for each in "_-+")
        self.is_underscored = lows > dashes and not (self.is_boxed or crosses)

    def having(self, wanted: set[str]) -> Bools:
        return self.grid.mask(symbol for symbol, arms in self.arms.items() if arms & wanted)

    def posts(self) -> tuple[str, Bools]:
        """The character that stands where walls meet, and where it does so."""
        top = self.block.rows[int(self.has_level.argmax())].strip()
        post = top[0] if top[0] in "+o.*#O·" else "+"
        found = self.grid.mask([post, *(each for each, arms in self.arms.items() if len(arms) == 1)])
        if not self.is_underscored:
            found &= (self.has_level | found[:, int(found.any(axis=0).argmax())])[:, None]
        else:
            found[int(self.has_level.argmax()) + 1 :] = False
        return post, found

    def refined(self, xs: Ints) -> Ints:
        """Columns as far apart as leaves every level wall whole, since few upright ones may be drawn."""
        level, blank = self.level[:, xs[0] : xs[-1]], self.grid.mask(" ")[:, xs[0] : xs[-1]]
        widest = int(np.gcd.reduce(np.diff(xs)))
        for pitch in (each for each in range(widest, 1, -1) if widest % each == 0):
            drawn, blanks = (each.reshape(len(each), -1, pitch)[..., 1:] for each in (level, blank))
            if not (drawn.any(axis=2) & blanks.any(axis=2)).any():
                return np.arange(xs[0], xs[-1] + 1, pitch)
        return xs

    def lattice(self, used: Bools, is_row: bool, regular: Bools) -> Ints:
        """Evenly spaced places that include all that are `used`. Uneven ones must all be `regular`."""
        places = np.flatnonzero(used)
        if len(places) < 2:
            raise MazeError(f"the drawing has no walls round it. {_AS_GRID}")
        steps = np.diff(places)
        pitch = int(np.gcd.reduce(steps))
        if pitch > 1 or (self.is_boxed and (is_row or np.count_nonzero(steps == 1) * 2 >= len(steps))):
            return np.arange(places[0], places[-1] + 1, pitch)
        if steps.min() > 1 and regular[places].all():
            return places
        strokes = self.level.T if is_row else self.upright | self.grid.mask("+")
        closest = steps == steps.min()
        crowded = places[np.append(closest, False) | np.append(False, closest)]
        stray = int(crowded[strokes.sum(axis=0)[crowded].argmin()])
        row, col = (stray, int(strokes[:, stray].argmax()))[:: 1 if is_row else -1]
        raise self.block.error(f"this wall is out of line with the others. Mend it. {_AS_GRID}", row, col)


def of_drawing(block: Block) -> Plan | None:
    """None if the lines are only a frame round a grid of cells."""
    drawing = _Drawing(block)
    grid, level, upright = drawing.grid, drawing.level, drawing.upright
    is_filled = any(each in SOLID or (each in "X%01" and count > 1) for each, count in grid.counts.items())
    if is_filled and not upright[1:-1, 1:-1].any() and block.source.options.read_as != "thin":
        return None
    if not level.any():
        raise MazeError(f"the drawing has no level walls. {_AS_GRID}")
    post, posts = drawing.posts()
    top = int(drawing.has_level.argmax())
    xs = drawing.lattice(np.logical_or.reduce(upright | posts), False, posts[top])
    has_posts = drawing.is_boxed or posts.any()
    if drawing.is_boxed or not has_posts:
        xs = drawing.refined(xs)
    middles = (xs[:-1] + xs[1:]) // 2
    if drawing.is_underscored:
        ys = np.arange(top, np.flatnonzero(drawing.has_level | upright.any(axis=1))[-1] + 1)
        above, left = level[np.ix_(ys, middles)], upright[np.ix_(ys[1:], xs)]
        spots = [(ys[1:], xs), (ys, middles)]
    else:
        lined: Bools = drawing.has_level | np.logical_or.reduce(posts, axis=1)
        if xs[1] - xs[0] == 1:
            lined |= upright.any(axis=1)
        elif not has_posts:  # a line with no wall at all lies between two rows of rooms
            lined[top + 2 : -2 : 2] |= ~upright[top + 2 : -2 : 2].any(axis=1)
        ys = drawing.lattice(lined, True, lined)
        above = _joined(drawing, "RIGHT", "LEFT", ys, xs)
        left = _joined(drawing, "DOWN", "UP", xs, ys).T
        spots = [((ys[:-1] + ys[1:]) // 2, xs), (ys, middles)]
    if len(ys) < 2 or (above.all() and left.all() and above.size > 2):
        raise block.source.not_a_maze("it is a table, with no way from one cell to the next")

    style = "box" if drawing.is_boxed else "_|" if drawing.is_underscored else "thin-wall"
    plan = Plan.of_walls(f"{style} drawing", above, left)
    entering, leaving = _border_arrows(grid, ys, xs)
    terrain = {post, ":", *(each for each, arms in drawing.arms.items() if arms)}
    terrain |= {grid.at(arrow) or "" for arrow in entering + leaving}
    marks = marks_of(grid.counts, block.source.options, terrain)
    _refuse_strange_walls(drawing, spots, {post, marks.start, marks.goal})
    refuse_strays(block.source, grid, marks)

    def room(row: int, col: int) -> Cell:
        down = np.searchsorted(ys, row, "left" if drawing.is_underscored else "right") - 1
        across = np.searchsorted(xs, col, "right") - 1
        return int(np.clip(down, 0, len(ys) - 2)), int(np.clip(across, 0, len(xs) - 2))

    plan.starts = sorted({room(*cell) for cell in grid.find(marks.start)})
    plan.goals = sorted({room(*cell) for cell in grid.find(marks.goal)})
    if len(entering) == 1:
        plan.starts = plan.starts or [room(*entering[0])]
        plan.goals = plan.goals or [room(*cell) for cell in leaving]
    plan.has_symbols = True
    plan.error = lambda message, row, col: block.error(message, int(ys[row]) + 1, int(middles[col]))
    if post == "o" and plan.open.shape in ((16, 16), (32, 32)):
        plan.use_micromouse_ends()
    return plan


def _joined(drawing: _Drawing, forth: str, back: str, lines: Ints, posts: Ints) -> Bools:
    """Whether a wall runs along each of `lines` from each post to the next."""
    leaves, arrives = drawing.having({forth}), drawing.having({back})
    if forth == "DOWN":
        leaves, arrives = leaves.T, arrives.T
    if posts[1] - posts[0] == 1:
        joined: Bools = leaves[np.ix_(lines, posts[:-1])] & arrives[np.ix_(lines, posts[1:])]
        return joined
    return (leaves & arrives)[np.ix_(lines, (posts[:-1] + posts[1:]) // 2)]


def _refuse_strange_walls(drawing: _Drawing, spots: list[tuple[Ints, Ints]], known: set[str | None]) -> None:
    """Where a wall could be, there must be a wall or something that is plainly none."""
    harmless = FLOORS | TRAILS | MARKS | known | {":"}
    strange = [each for each, arms in drawing.arms.items() if not arms and each not in harmless]
    found = drawing.grid.mask(strange)
    for rows, cols in spots if strange else ():
        for row, col in np.argwhere(found[np.ix_(rows, cols)])[:1]:
            cell = int(rows[row]), int(cols[col])
            symbol = shown(drawing.grid.at(cell) or "")
            raise drawing.block.error(f"{symbol} is neither a wall nor a gap. Mend it. {_AS_GRID}", *cell)


def _border_arrows(grid: SymbolGrid, ys: Ints, xs: Ints) -> tuple[list[Cell], list[Cell]]:
    """The arrows in the border that point in, and those that point out."""
    entering: list[Cell] = []
    leaving: list[Cell] = []
    for symbols, (down, right) in _ARROWS.items():
        for row, col in (cell for each in symbols if each in grid.counts for cell in grid.find(each)):
            sides = int(row >= ys[-1]) - int(row <= ys[0]), int(col >= xs[-1]) - int(col <= xs[0])
            if outward := down * sides[0] + right * sides[1]:
                (leaving if outward > 0 else entering).append((row, col))
    return entering, leaving
