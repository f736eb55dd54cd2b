"""Robots' and games' maps: Moving AI benchmarks, and the description of a ROS map."""

import re
from pathlib import PurePath

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.read.grid.cells import SymbolGrid
from mazeanim.read.grid.marks import named_ends
from mazeanim.read.grid.walls import describe_walls, named_walls
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source, shown
from mazeanim.read.text.finding import Block

_PASSABLE, _BLOCKED = ".GS", "@OTW"  # S is swamp and G is ground, not marks


def read_moving_ai(source: Source) -> Plan | None:
    options, heading = source.options, [line.strip().lower() for line in source.lines[:100]]
    first = heading.index("map") + 1 if "map" in heading else 0
    size = dict(re.findall(r"^(height|width)\s+([0-9]{1,12})$", "\n".join(heading[:first]), re.MULTILINE))
    if len(size) < 2:
        return None
    height, width = int(size["height"]), int(size["width"])
    limits.check_cells(height, width)
    numbers = [at for at, line in enumerate(source.lines) if at >= first and line.strip(" \t`")]
    rows = [source.lines[at].strip() for at in numbers]
    count = next((index for index, row in enumerate(rows) if len(row) != width), len(rows))
    if count != height or not count:
        message = f"the header says {height} rows of {width}, but {count} such rows follow. Mend one."
        raise source.error(message, source.offset(numbers[min(count, height, len(rows) - 1)] if rows else 0))
    block = Block(source, rows[:count], lambda row: source.text.index(rows[row], source.offset(numbers[row])))
    grid = SymbolGrid(block.characters(), chr, block.error)
    ends = named_ends(options, grid.counts)
    terrain, is_named = [each for each in grid.counts if each not in ends], options.wall or options.open
    blocked = [each for each in terrain if each not in _PASSABLE]
    walls = named_walls(source, grid, terrain) if is_named else blocked
    for symbol in (each for each in walls if each not in _BLOCKED and not is_named):
        raise grid.error_at(symbol, f"{shown(symbol)} is no Moving AI terrain. Name the walls with --wall.")
    plan = Plan("Moving AI map", ~grid.mask(walls))
    plan.starts, plan.goals = map(grid.find, ends)
    plan.wall, plan.has_symbols, plan.error = describe_walls(walls), True, grid.error
    plan.convention = plan.outermost_ends()
    if "octile" in "".join(heading[:first]) and not options.diagonal:
        plan.notes.append("an octile map, made for --diagonal")
    return plan


def refuse_ros_description(source: Source) -> None:
    """With the command that reads the picture as the description says."""
    keys = dict(re.findall(r"^(\w+): *['\"]?([^\n'\"#]*[^\s'\"#])", source.text[:8192], re.MULTILINE))
    if keys.get("image", "\0").isprintable() and "resolution" in keys:
        picture = Source(b"", str(PurePath(source.name).parent / keys["image"]), source.options)
        wall = ("--wall", "light") if keys.get("negate", "").lower() in ("1", "true") else ()
        command = picture.command("--read-as", "ros", *wall)
        raise MazeError(f"this describes a ROS map. Give its picture:{command}")
