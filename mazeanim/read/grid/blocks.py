"""From a grid of symbols to a maze whose walls are whole cells."""

from typing import TYPE_CHECKING

import numpy as np

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Bytes, Cell
from mazeanim.read.grid.cells import SymbolGrid, cells_of
from mazeanim.read.grid.ends import ring
from mazeanim.read.grid.symbols import FLOORS, MARKS, MISSING, end_symbols
from mazeanim.read.grid.walls import DIGITS, describe_walls, named_walls, usual_walls
from mazeanim.read.plan import Ends, Plan
from mazeanim.read.source import Source, shown

if TYPE_CHECKING:
    from mazeanim.read.grid.stated import Statement


def plan_of(source: Source, grid: SymbolGrid, said: "Statement | None" = None, kind: str = "") -> Plan:
    limits.check_cells(*grid.cells.shape)
    plan = _of_wall_bits(source, grid, said) or _of_symbols(source, grid, said, kind)
    if said:
        said.apply(plan, source.options)
    return plan


def _of_wall_bits(source: Source, grid: SymbolGrid, said: "Statement | None") -> Plan | None:
    options = source.options
    if options.read_as != "hex" and (
        not 2 < len(grid.counts) <= 16
        or not all(each.isalnum() for each in grid.counts)
        or options.read_as == "grid"
        or options.wall
        or options.open
        or options.costs
    ):
        return None
    from mazeanim.read.grid.bits import of_digits

    return of_digits(source, grid, said)


def _of_symbols(source: Source, grid: SymbolGrid, said: "Statement | None", kind: str) -> Plan:
    options = source.options
    counts = {symbol: count for symbol, count in grid.counts.items() if symbol != MISSING}
    start, goal = end_symbols(counts, options)
    starts, goals = grid.find(start), grid.find(goal)
    given = [each for each in (options.start, options.goal) if isinstance(each, tuple) and grid.at(each)]
    # An unusual symbol that stands only where an end is given is that end's mark.
    own = {grid.at(each) for each in given} & {each for each in counts if counts[each] == 1 < len(counts) - 1}
    terrain = [each for each in counts if each not in (start, goal) and each not in own - {"#", "0", "1"}]
    if "0" in counts and "1" in counts:
        terrain = [each for each in terrain if each not in MARKS or counts[each] > 1]

    route = None
    if options.wall or options.open:
        walls = named_walls(source, grid, terrain)
    elif not options.costs and (drawn := _drawn_search(grid, terrain)):
        walls, route = drawn
    else:
        walls = usual_walls(source, grid, terrain, starts + goals, _must_be_open(source, grid, said, given))

    numeric = all(each.lstrip("-").isdigit() or not each for each in terrain)
    plan = Plan(
        kind or ("number grid" if numeric and terrain else "character grid"), ~grid.mask([*walls, MISSING])
    )
    plan.wall = describe_walls(walls)
    plan.starts, plan.goals, plan.has_symbols, plan.error = starts, goals, True, grid.error
    floor = [each for each in terrain if each not in walls]
    if floor == [" "] and walls and _close_margin(plan):
        plan.notes.append("closed the margin round the marks")
    if options.costs:
        plan.costs = _costs(grid, floor)
        plan.notes.append("digits are costs")
    elif len(floor) > 1 and not set(floor) <= FLOORS:
        plan.notes.append(f"{' '.join(map(shown, floor[:8]))} are open")
    if route and not (starts or goals):
        plan.convention = _tips(grid, route)
    return plan


def _close_margin(plan: Plan) -> bool:
    """Blanks beside marks that stand outside the border's doors are no way round the maze."""
    is_open, marks = plan.open, [*plan.starts, *plan.goals][:100]
    if not any(is_open[edge].all() for edge in (0, -1, np.s_[:, 0], np.s_[:, -1])):
        return False
    rows, cols = (np.flatnonzero(~is_open.all(axis=axis))[[0, -1]].tolist() for axis in (1, 0))
    inside = is_open[rows[0] : rows[1] + 1, cols[0] : cols[1] + 1]
    doors = {
        (row, col): (min(max(row, rows[0]), rows[1]), min(max(col, cols[0]), cols[1])) for row, col in marks
    }
    outside = {mark: door for mark, door in doors.items() if mark != door}
    is_bordered = min(inside.shape) > 3 and ring(inside).mean() < 0.25
    if not (outside and is_bordered and all(is_open[door] for door in outside.values())):
        return False
    plan.open = np.pad(
        inside,
        [(each[0], size - 1 - each[1]) for each, size in zip((rows, cols), is_open.shape, strict=True)],
    )
    for mark, door in outside.items():
        (top, bottom), (left, right) = map(sorted, zip(mark, door, strict=True))
        plan.open[top : bottom + 1, left : right + 1] = True
    return True


def _must_be_open(
    source: Source, grid: SymbolGrid, said: "Statement | None", given: list[Cell]
) -> list[Cell]:
    """The ends that are known before the walls are. One that is not given lies in its corner."""
    if said and not given:
        return [
            cell for ends in said.readings(grid.cells.shape) for cell in (ends.start, *ends.goals) if cell
        ]
    rows, cols = grid.cells.shape
    if len(given) == 1 and not source.options.no_goal:
        return [*given, (rows - 1, cols - 1) if given[0] == source.options.start else (0, 0)]
    return given


def _drawn_search(grid: SymbolGrid, terrain: list[str]) -> tuple[list[str], str] | None:
    """The wall and the path's digit, if 2, 3 and 4 are the states of a search."""
    drawn = set(terrain) - {"0", "1"}
    if not drawn or not drawn <= {"2", "3", "4"} or sum(grid.counts[each] for each in drawn) < 2:
        return None
    from mazeanim.read.grid.evidence import bordering, neighbours, pieces

    seen, path, ones = grid.mask(drawn), grid.mask(["3"]), grid.mask(["1"])
    if pieces(seen) > 1 + (grid.counts.get("3", 0) == 0) or pieces(path) > 1 or grid.counts.get("3") == 1:
        return None
    if len(terrain) == 2 and not _tips(grid, "3").goals:
        return None
    border = bordering((ones, grid.mask(["0"]) | seen), []), bordering((grid.mask(["0"]), ones | seen), [])
    if drawn == {"2"} and 0 in border and np.count_nonzero(ring(seen)) == 2 and _tips(grid, "2").goals:
        return ["10"[border.index(0)]], "2"  # a path from one gap to the other
    if border[0] == 0 and "0" in terrain:
        return None
    if "3" in drawn:
        return ["0"] * ("0" in terrain), "3"
    return (
        None if neighbours(seen)[ones].any() else (["0"], "")
    )  # a search with no path leaves no floor beside it


def _tips(grid: SymbolGrid, route: str) -> Ends:
    """The two ends of a drawn path, in reading order."""
    from mazeanim.read.grid.evidence import neighbours

    drawn = grid.mask([route])
    tips = drawn & (neighbours(drawn) == 1)
    if np.count_nonzero(tips) != 2:
        return Ends()
    first, last = cells_of(tips)
    return Ends(first, [last])


def _costs(grid: SymbolGrid, floor: list[str]) -> Bytes:
    for symbol in floor:
        if symbol not in DIGITS and symbol != "0" and symbol.lstrip("-").replace(".", "", 1).isdigit():
            raise grid.error_at(symbol, f"--costs takes 1 to 9, not {symbol}. Mend it, or name it in --wall.")
    if DIGITS.isdisjoint(floor):
        raise MazeError("--costs needs digits from 1 to 9 as floor, and this maze has none. Leave it out.")
    extra = grid.numbers({symbol: int(symbol) - 1 for symbol in DIGITS.intersection(floor)})
    return extra.astype(np.uint8) + np.uint8(1)
