"""From a grid of symbols to a maze whose walls are whole cells."""

import numpy as np

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Bytes, Floats
from mazeanim.read.grid.cells import SymbolGrid, cells_of
from mazeanim.read.grid.marks import marks_of, refuse_strays
from mazeanim.read.grid.polarity import is_walled
from mazeanim.read.grid.shapes import neighbours, pieces, ring
from mazeanim.read.grid.stated import Statement
from mazeanim.read.grid.symbols import FLOORS, MISSING, number_in
from mazeanim.read.grid.walls import describe_walls, named_walls, usual_walls
from mazeanim.read.plan import Ends, Plan, cells_in
from mazeanim.read.source import Source, shown


def plan_of(source: Source, grid: SymbolGrid, said: Statement | None = None, kind: str = "") -> Plan:
    limits.check_cells(*grid.cells.shape)
    said = said or Statement()
    plan = None
    if source.options.read_as == "hex" or all(map(str.isalnum, grid.counts)):
        from mazeanim.read.grid.bits import of_digits

        plan = of_digits(source, grid, said)
    plan = plan or _of_symbols(source, grid, said, kind)
    said.apply(plan, source)
    return plan


def _of_symbols(source: Source, grid: SymbolGrid, said: Statement, kind: str) -> Plan:
    options = source.options
    counts = {symbol: count for symbol, count in grid.counts.items() if symbol != MISSING}
    given = [each for each in (options.start, options.goal) if isinstance(each, tuple) and grid.at(each)]
    marks = marks_of(counts, options)
    starts, goals = grid.find(marks.start), grid.find(marks.goal)
    terrain = [each for each in counts if each not in (marks.start, marks.goal)]
    # A rare symbol is left out while the walls are found if it may be an end: if one is there, or is lacking.
    has_ends = (starts or options.start) and (goals or options.goal or options.no_goal)
    loose = {*marks.strays} & {*map(grid.at, given)} if has_ends else marks.strays
    ground = [each for each in terrain if each not in loose]
    if not (ground or has_ends) or (not has_ends and len(marks.strays) > 4):
        ground = terrain

    if not terrain and grid.cells.size == 2 and marks.start != "S":
        raise source.not_a_maze()
    route = None
    if options.wall or options.open:
        walls = named_walls(source, grid, ground)
    elif not options.costs and (drawn := _drawn_search(grid, terrain)):
        (walls, route), marks = drawn, marks._replace(strays=[])
    else:
        stated = [] if given or (starts and goals) else said.readings(grid.cells.shape)
        placed = [cells for cells in map(cells_in, stated) if len(set(map(grid.at, cells))) == 1] or [given]
        ends = [starts[:1] + goals + cells for cells in placed]
        if has_ends:
            refuse_strays(source, grid, marks)
        walls = usual_walls(source, grid, ground, starts + goals, ends, said.wall)
    refuse_strays(source, grid, marks._replace(strays=[each for each in marks.strays if each not in walls]))

    numeric = all(number_in(each) > -np.inf or not each for each in ground)
    kind = kind or ("number grid" if numeric and ground else "character grid")
    plan = Plan(kind, ~grid.mask([*walls, MISSING]))
    plan.wall = describe_walls(walls)
    plan.starts, plan.goals, plan.has_symbols, plan.error = starts, goals, True, grid.error
    floor = [each for each in ground if each not in walls]
    if floor == [" "] and walls and _close_margin(plan):
        plan.notes.append("closed the margin round the marks")
    if options.costs:
        plan.costs = _costs(grid, [each for each in counts if each not in walls])
        plan.notes.append("digits are costs" if plan.costs.itemsize == 1 else "numbers are costs")
        floor = [each for each in floor if not number_in(each) > 0]
    if len(floor) > 1 and not set(floor) <= FLOORS:
        plan.notes.append(f"{' '.join(map(shown, floor[:8]))} are open")
    if route and not (starts or goals):
        plan.convention = _tips(grid, route)
    return plan


def _close_margin(plan: Plan) -> bool:
    """Blanks beside marks that stand outside the border's doors are no way round the maze."""
    is_open, marks = plan.open, [*plan.starts, *plan.goals][:100]
    if not any(is_open[edge].all() for edge in (0, -1, np.s_[:, 0], np.s_[:, -1])):
        return False
    low, high = np.transpose([np.flatnonzero(~is_open.all(axis=axis))[[0, -1]] for axis in (1, 0)])
    inside = is_open[low[0] : high[0] + 1, low[1] : high[1] + 1]
    doors = {mark: tuple(np.clip(mark, low, high).tolist()) for mark in marks}
    outside = {mark: door for mark, door in doors.items() if mark != door}
    is_bordered = min(inside.shape) > 3 and ring(inside).mean() < 0.25
    if not (outside and is_bordered and all(is_open[door] for door in outside.values())):
        return False
    plan.open = np.pad(inside, np.transpose([low, is_open.shape - high - 1]))
    for mark, door in outside.items():
        (top, bottom), (left, right) = map(sorted, zip(mark, door, strict=True))
        plan.open[top : bottom + 1, left : right + 1] = True
    return True


def _drawn_search(grid: SymbolGrid, terrain: list[str]) -> tuple[list[str], str] | None:
    """The wall and the path's digit, if 2, 3 and 4 are the states of a search."""
    drawn = set(terrain) - {"0", "1"}
    if not drawn or not drawn <= {"2", "3", "4"} or sum(grid.counts[each] for each in drawn) < 2:
        return None
    seen, path, ones = grid.mask(drawn), grid.mask(["3"]), grid.mask(["1"])
    if pieces(seen) > 1 + (not path.any()) or pieces(path) > 1 or grid.counts.get("3") == 1:
        return None
    if len(terrain) == 2 and not _tips(grid, "3").goals:
        return None
    border = [each for each in "10" if is_walled(grid.mask([each]))]
    if drawn == {"2"} and border and np.count_nonzero(ring(seen)) == 2 and _tips(grid, "2").goals:
        return border, "2"  # a path from one gap to the other
    if border == ["1"] and "0" in terrain:
        return None
    if "3" in drawn:
        return ["0"] * ("0" in terrain), "3"
    return None if neighbours(seen)[ones].any() else (["0"], "")  # with no path, no floor is left beside it


def _tips(grid: SymbolGrid, route: str) -> Ends:
    """The two ends of a drawn path, in reading order."""
    drawn = grid.mask([route])
    tips = drawn & (neighbours(drawn) == 1)
    if np.count_nonzero(tips) != 2:
        return Ends()
    first, last = cells_of(tips)
    return Ends(first, [last])


def _costs(grid: SymbolGrid, floor: list[str]) -> Bytes | Floats:
    """A number is the cost of its cell, be that an end or not. Any other floor costs 1."""
    for symbol in (each for each in floor if number_in(each) < 0):
        raise grid.error_at(symbol, f"a cost must be above 0, not {symbol}. Mend it, or name it in --wall.")
    costs = {each: number_in(each) for each in floor if number_in(each) > 0}
    if not costs:
        raise MazeError("--costs needs numbers above 0 as floor, and this maze has none. Leave it out.")
    return grid.numbers(costs, np.uint8 if set(costs.values()) <= set(range(10)) else np.float64, 1)
