"""Which of a grid's symbols are wall."""

from collections.abc import Sequence

import numpy as np

from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Cell
from mazeanim.read.grid import symbols
from mazeanim.read.grid.cells import SymbolGrid
from mazeanim.read.grid.polarity import is_walled, wall_of
from mazeanim.read.grid.shapes import neighbours, pieces
from mazeanim.read.grid.symbols import FLOORS, MARKS, MISSING, PLAIN, SOLID, TRAILS, WALLS, listed, number_in
from mazeanim.read.source import Source, shown

_DIGITS = frozenset("123456789")
_SQUARES = frozenset("⬜□◻")  # floor, but light on a dark screen
_FRAME = frozenset("+-|=─│┌┐└┘═║╔╗╚╝")
_RANKS = (*SOLID, "1", *WALLS, "-1", None, "255", *PLAIN, *FLOORS)  # from the most to the least like a wall
_DRAWN = 25  # the most rows and columns of a grid whose two readings a refusal draws


def describe_walls(walls: Sequence[str]) -> str:
    names = " ".join(map(shown, walls[:8])) + " ..." * (len(walls) > 8)
    return f"{names} {'is' if len(walls) == 1 else 'are'} wall" if walls else "no walls"


def named_walls(source: Source, grid: SymbolGrid, terrain: list[str]) -> list[str]:
    """The walls by --wall or --open."""
    options = source.options
    option, given = ("--wall", options.wall) if options.wall else ("--open", options.open or ())
    named = symbols.named_symbols(given, grid.counts)
    floor = [each for each in terrain if not (options.costs and number_in(each) > 0)]
    if not named and (option == "--open" or len(floor) > 1):
        typed = f"{option} {','.join(map(shown, given))}"
        raise MazeError(f"{typed} is not in the maze, which has {listed(grid.counts)}. Give some of those.")
    return [each for each in grid.counts if each in named] if options.wall else sorted({*floor} - named)


def usual_walls(
    source: Source, grid: SymbolGrid, terrain: list[str], marks: list[Cell], ends: list[list[Cell]], said: str
) -> list[str]:
    """The walls among `terrain`. `ends` has each way to place the ends, and `said` is a legend's wall."""
    if source.options.costs and any(0 < number_in(each) != 1 for each in terrain):
        return _walls_among_costs(source, grid, terrain, marks)
    floors = [each for each in terrain if each in FLOORS]
    others = [each for each in terrain if each not in FLOORS]
    if terrain == ["1"] and marks and not source.options.costs:
        raise _either(source, grid, "1", "0")
    if not others or (len(terrain) == 1 and terrain[0] in PLAIN | {"1"}):
        return []
    walls = [each for each in terrain if each in SOLID] or [each for each in WALLS if each in terrain][:1]
    is_pair = len(terrain) == 2 and (not floors or floors[0] in _SQUARES)
    is_plain = set(others) <= _FRAME or (floors and others == ["1"]) or (floors, others) == ([" "], ["0"])
    if is_plain and not is_pair:
        walls = others
    elif is_pair or (not walls and len(others) == len(floors) == 1):
        return _one_of_two(source, grid, terrain, marks, ends, said)
    if not walls or not (floors or SOLID & {*walls} or PLAIN & {*terrain} or len(terrain) < 2):
        raise _unknown(source, grid, terrain)
    return _with_extras(source, grid, terrain, walls, marks)


def _one_of_two(
    source: Source, grid: SymbolGrid, pair: list[str], marks: list[Cell], ends: list[list[Cell]], said: str
) -> list[str]:
    first, second = pair = sorted(pair, key=lambda each: _RANKS.index(each if each in _RANKS else None))
    usual, other = grid.mask([first]), grid.mask([second])
    is_familiar = first in _RANKS and second in _RANKS
    if not (min(usual.shape) > 2 or marks or is_familiar):
        raise source.not_a_maze()
    if first in SOLID or (first in "%XxWwH" and second in PLAIN) or second in _SQUARES:
        verdicts = set() if is_walled(other, marks) else {0}
    else:
        is_custom = is_familiar and pair != ["255", "0"]
        verdicts = {wall for each in ends if (wall := wall_of(usual, other, each, is_custom)) is not None}
    if len(verdicts) == 2 and is_walled(usual):  # only some misplaced ends speak against it
        verdicts = {0}
    verdicts |= {pair.index(said)} if said and said in pair else set()
    if len(verdicts) != 1:
        raise _either(source, grid, first, second)
    return [pair[verdicts.pop()]]


def _either(source: Source, grid: SymbolGrid, first: str, second: str) -> MazeError:
    """The refusal, which draws both readings of a small grid."""
    if max(grid.cells.shape) > _DRAWN:
        return source.either_wall(first, second)
    left, right = (map("".join, np.where(grid.mask([each]), "#", ".")) for each in (first, second))
    rows = [(f"{shown(first)} is wall", f"{shown(second)} is wall"), *zip(left, right, strict=True)]
    width = max(len(one) for one, _ in rows)
    return source.either_wall(first, second, "".join(f"\n  {one:{width}}   {two}" for one, two in rows))


def _walls_among_costs(source: Source, grid: SymbolGrid, terrain: list[str], marks: list[Cell]) -> list[str]:
    rest = [each for each in terrain if not number_in(each) > 0]
    walls = [each for each in rest if each in SOLID or each in WALLS or each in ("-1", "inf")]
    if not walls and "0" in rest:
        if grid.counts["0"] * 2 > grid.cells[1:-1, 1:-1].size and grid.mask(["1"])[[0, -1]].all():
            raise _either(source, grid, "0", "1")
        walls = ["0"]
    return _with_extras(source, grid, rest, walls, marks)


def _with_extras(
    source: Source, grid: SymbolGrid, terrain: list[str], walls: list[str], marks: list[Cell]
) -> list[str]:
    """The walls, once every further symbol is known to be a frame, a drawn route or harmless."""
    extras = [each for each in terrain if each not in walls and each not in FLOORS]
    if not extras:
        return walls
    frame = [each for each in extras if each in {*_FRAME, *WALLS} and not grid.mask([each])[1:-1, 1:-1].any()]
    if np.count_nonzero(grid.mask(frame)) < sum(grid.cells.shape):
        frame = []
    # 1 may be a second wall or a cost, and is taken for a cost only among other digits.
    harmless = {*PLAIN, *frame, *(TRAILS - set(WALLS)), *(_DIGITS if len(_DIGITS & {*extras}) > 1 else ())}
    harmless |= {each for each in extras if each in MARKS and grid.counts[each] <= 4}  # such as ghosts
    doubtful = [each for each in extras if each not in harmless]
    if len(doubtful) > 12:
        raise _unknown(source, grid, terrain)
    if doubtful and not (set(doubtful) <= TRAILS and _is_route(grid, extras, marks)):
        rarest, known = min(doubtful, key=lambda each: (each in TRAILS, grid.counts[each])), walls + frame
        choices = (source.command("--wall", ",".join(each)) for each in (known, [*known, rarest]) if each)
        message = f"{shown(rarest)} is no usual wall, floor or mark. Mend it, or say what is wall:"
        raise grid.error_at(rarest, message + "".join(choices) + _as_costs(source, rarest))
    return walls + frame


def _is_route(grid: SymbolGrid, drawn_with: Sequence[str], marks: list[Cell]) -> bool:
    """Whether these symbols form one line, with any branches, that touches the marks or the edge."""
    drawn = grid.mask(drawn_with)
    ends = np.zeros_like(drawn)
    for cell in marks:
        ends[cell] = True
    is_anchored = (neighbours(ends) > 0)[drawn].any() if marks else np.count_nonzero(drawn) > 2
    is_exhausted = len(marks) > 1 and not neighbours(drawn)[grid.mask(FLOORS)].any()  # no goal was reached
    return bool(is_anchored) and pieces(drawn | ends) <= (len(marks) if is_exhausted else 1)


def _unknown(source: Source, grid: SymbolGrid, terrain: list[str]) -> MazeError:
    common = sorted(terrain, key=grid.counts.__getitem__, reverse=True)
    if not 1 < len(common) <= min(12, grid.cells.size // 3) or MISSING in grid.counts:
        advice = "If these are tiles, name the walls with --wall; if they are costs, give --costs."
        return MazeError(f"this is not a maze: no wall stands out among {listed(grid.counts)}. {advice}")
    message = f"{shown(common[-1])} has no usual meaning among {listed(grid.counts)}. Say which is which:"
    choices = (source.command(option, each or " ") for each in common[:2] for option in ("--wall", "--open"))
    return grid.error_at(common[-1], message + "".join(choices) + _as_costs(source, common[-1]))


def _as_costs(source: Source, symbol: str) -> str:
    return source.command("--costs", True) if number_in(symbol) > 0 and not source.options.costs else ""
