"""Moving AI benchmark maps."""

import re

from mazeanim.base import limits
from mazeanim.read.grid.cells import SymbolGrid
from mazeanim.read.grid.marks import named_end
from mazeanim.read.grid.walls import describe_walls, named_walls
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source, shown
from mazeanim.read.text.characters import characters
from mazeanim.read.text.finding import Block

_PASSABLE, _BLOCKED = ".GS", "@OTW"  # S is swamp and G is ground, not marks


def read(source: Source) -> Plan | None:
    heading = [line.strip().lower() for line in source.lines[:100]]
    if "map" not in heading:
        return None
    first = heading.index("map") + 1
    size = dict(re.findall(r"^(height|width)\s+([0-9]{1,12})$", "\n".join(heading[:first]), re.MULTILINE))
    if len(size) < 2:
        return None
    height, width = int(size["height"]), int(size["width"])
    limits.check_cells(height, width)
    numbers = [at for at, line in enumerate(source.lines) if at >= first and line.strip(" \t`")]
    rows = [source.lines[at].strip() for at in numbers]
    count = next((index for index, row in enumerate(rows) if len(row) != width), len(rows))
    if count != height or not count:
        raise source.error(
            f"the header says {height} rows of {width}, but {count} such rows follow. Mend one or the other.",
            source.offset(numbers[min(count, height, len(rows) - 1)] if rows else first - 1),
        )
    block = Block(source, rows[:count], lambda row: source.text.index(rows[row], source.offset(numbers[row])))
    grid = SymbolGrid(characters(block), chr, block.error)
    options = source.options
    start, goal = named_end("start", options.start, grid.counts), named_end("goal", options.goal, grid.counts)
    terrain = [each for each in grid.counts if each not in (start, goal)]
    if options.wall or options.open:
        walls = named_walls(source, grid, terrain)
    else:
        walls = [each for each in terrain if each not in _PASSABLE]
        for symbol in walls:
            if symbol not in _BLOCKED:
                raise grid.error_at(
                    symbol, f"{shown(symbol)} is no Moving AI terrain. Name the walls with --wall."
                )
    plan = Plan("Moving AI map", ~grid.mask(walls))
    plan.wall = describe_walls(walls)
    plan.starts, plan.goals = grid.find(start), grid.find(goal)
    plan.has_symbols, plan.error, plan.convention = True, grid.error, plan.outermost_ends()
    if "octile" in "".join(heading[:first]) and not options.diagonal:
        plan.notes.append("an octile map, made for --diagonal")
    return plan
