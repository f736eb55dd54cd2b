"""Which of a grid's symbols are wall."""

from collections.abc import Sequence

import numpy as np

from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Cell
from mazeanim.read.grid.cells import SymbolGrid
from mazeanim.read.grid.symbols import FLOORS, MARKS, MISSING, PLAIN, SOLID, TRAILS, WALLS, listed, spelled
from mazeanim.read.source import Source, shown

DIGITS = frozenset("123456789")
_SQUARES = frozenset("⬜□◻")  # floor, but light on a dark screen
_FRAME = frozenset("+-|=─│┌┐└┘═║╔╗╚╝")


def describe_walls(walls: Sequence[str]) -> str:
    names = " ".join(map(shown, walls[:8])) + " ..." * (len(walls) > 8)
    return f"{names} {'is' if len(walls) == 1 else 'are'} wall" if walls else "no walls"


def named_walls(source: Source, grid: SymbolGrid, terrain: list[str]) -> list[str]:
    """The walls by --wall or --open."""
    option, given = (
        ("--wall", source.options.wall) if source.options.wall else ("--open", source.options.open)
    )
    named = {spelled(each, grid.counts) for each in given or ()}
    if named.isdisjoint(grid.counts):  # several characters may be given without commas
        named = {each for word in given or () if not word.isalnum() and word[0] != "-" for each in word}
    floor = [each for each in terrain if not (source.options.costs and each in DIGITS)]
    if named.isdisjoint(grid.counts) and (option == "--open" or len(floor) > 1):
        typed = f"{option} {','.join(map(shown, given or ()))}"
        raise MazeError(f"{typed} is not in the maze, which has {listed(grid.counts)}. Give some of those.")
    if option == "--wall":
        return [each for each in grid.counts if each in named]
    return [each for each in floor if each not in named]


def usual_walls(
    source: Source, grid: SymbolGrid, terrain: list[str], marks: list[Cell], ends: list[Cell]
) -> list[str]:
    """The walls among `terrain`, the symbols that are no marks. `ends` are cells that must be open."""
    if source.options.costs and set(terrain) & (DIGITS - {"1"}):
        return _walls_among_costs(source, grid, terrain, marks)
    floors = [each for each in terrain if each in FLOORS]
    solid = [each for each in terrain if each in SOLID]
    others = [each for each in terrain if each not in FLOORS]
    if terrain == ["1"] and marks and not source.options.costs:
        raise source.either_wall("1", "0")
    if not others or (len(terrain) == 1 and terrain[0] in PLAIN | {"1"}):
        return []
    if len(terrain) == 2 and (not floors or floors[0] in _SQUARES):
        return _one_of_two(source, grid, terrain, marks, ends)
    walls = solid or [each for each in WALLS if each in terrain][:1]
    if set(others) <= _FRAME:
        walls = others
    elif not walls and len(others) == 1 and floors:
        if others[0] == "1" or (others[0] == "0" and floors == [" "]):
            walls = others
        elif len(floors) == 1:
            return _one_of_two(source, grid, terrain, marks, ends)
    if not walls:
        raise _unknown(source, grid, terrain)
    return _with_extras(source, grid, terrain, walls, marks)


def _one_of_two(
    source: Source, grid: SymbolGrid, pair: list[str], marks: list[Cell], ends: list[Cell]
) -> list[str]:
    from mazeanim.read.grid.evidence import bordering, wall_of

    ranks = [*SOLID, "1", *WALLS, "-1", None, "255", *PLAIN, *FLOORS]
    first, second = sorted(pair, key=lambda each: ranks.index(each if each in ranks else None))
    masks = grid.mask([first]), grid.mask([second])
    if not (min(masks[0].shape) > 2 or marks or first in ranks):
        raise source.not_a_maze()
    if first in SOLID or (first in "%XxWwH" and second in PLAIN) or second in _SQUARES:
        wall = 0 if bordering(masks, marks) != 1 else None
    else:
        familiar = {first, second} <= set(ranks) and (first, second) != ("255", "0")
        wall = wall_of(masks, marks, ends, familiar)
    if wall is None and not (min(masks[0].shape) > 2 or marks or {first, second} <= set(ranks)):
        raise source.not_a_maze()
    if wall is None:
        raise source.either_wall(first, second)
    return [(first, second)[wall]]


def _walls_among_costs(source: Source, grid: SymbolGrid, terrain: list[str], marks: list[Cell]) -> list[str]:
    rest = [each for each in terrain if each == "0" or not each[:1].isdigit()]
    walls = [each for each in rest if each in SOLID or each in WALLS or each == "-1"]
    if not walls and "0" in rest:
        if grid.counts["0"] * 2 > grid.cells[1:-1, 1:-1].size and grid.mask(["1"])[[0, -1]].all():
            raise source.either_wall("0", "1")
        walls = ["0"]
    return _with_extras(source, grid, rest, walls, marks)


def _with_extras(
    source: Source, grid: SymbolGrid, terrain: list[str], walls: list[str], marks: list[Cell]
) -> list[str]:
    """The walls, once every further symbol is known to be a frame, a drawn route or harmless."""
    extras = [each for each in terrain if each not in walls and each not in FLOORS]
    if not extras:
        return walls
    frame = [each for each in extras if each in _FRAME or each in WALLS]
    frame = [each for each in frame if not grid.mask([each])[1:-1, 1:-1].any()]
    if np.count_nonzero(grid.mask(frame)) < sum(grid.cells.shape):
        frame = []
    # 1 may be a second wall or a cost, and is taken for a cost only among other digits.
    costs = DIGITS if len(DIGITS.intersection(extras)) > 1 else frozenset()
    doubtful = [each for each in extras if each not in (PLAIN | costs | MARKS | (TRAILS - set(WALLS)))]
    doubtful = [each for each in doubtful if each not in frame]
    if doubtful and not (set(doubtful) <= TRAILS and _is_route(grid, extras, marks)):
        rarest = min(doubtful, key=lambda each: (each in TRAILS, grid.counts[each]))
        if len(doubtful) > 12:
            raise _unknown(source, grid, terrain)
        known = ",".join(walls + frame)
        raise grid.error_at(
            rarest,
            f"{shown(rarest)} is no usual wall, floor or mark. Mend it, or say what is wall:"
            + (source.command("--wall", known) if known else "")
            + source.command("--wall", f"{known},{rarest}".removeprefix(",")),
        )
    return walls + frame


def _is_route(grid: SymbolGrid, symbols: Sequence[str], marks: list[Cell]) -> bool:
    """Whether these symbols form one line, with any branches, that touches the marks or the edge."""
    from mazeanim.read.grid.evidence import neighbours, pieces

    drawn = grid.mask(symbols)
    ends = np.zeros_like(drawn)
    for cell in marks:
        ends[cell] = True
    is_anchored = (neighbours(ends) > 0)[drawn].any() if marks else np.count_nonzero(drawn) > 2
    is_exhausted = len(marks) > 1 and not neighbours(drawn)[grid.mask(FLOORS)].any()  # no goal was reached
    return bool(is_anchored) and pieces(drawn | ends) <= (len(marks) if is_exhausted else 1)


def _unknown(source: Source, grid: SymbolGrid, terrain: list[str]) -> MazeError:
    common = sorted(terrain, key=grid.counts.__getitem__, reverse=True)
    if not 1 < len(common) <= min(12, grid.cells.size // 3) or MISSING in grid.counts:
        return MazeError(
            f"this is not a maze: no wall and floor stand out among {listed(grid.counts)}. "
            "If these are tiles, name the walls with --wall; if they are costs, give --costs."
        )
    advice = "Name the walls with --wall (or the floor with --open), and any marks with --start and --goal:"
    return grid.error_at(
        common[-1],
        f"{shown(common[-1])} has no usual meaning among {listed(grid.counts)}. {advice}"
        + "".join(source.command("--wall", each or " ") for each in common[:2]),
    )
