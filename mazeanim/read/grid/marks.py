"""Which symbols mark the ends. One that occurs once or twice is a mark, and never passes for floor."""

from collections.abc import Collection, Mapping
from itertools import permutations
from typing import NamedTuple

from mazeanim.base.errors import MazeError
from mazeanim.options import Options
from mazeanim.read.grid.cells import SymbolGrid
from mazeanim.read.grid.symbols import FLOORS, MARKS, SOLID, WALLS, listed, named_symbols, number_in, spelled
from mazeanim.read.source import Source, shown

# The likeliest first. Those after the bar are also scenery, so they are marks only where there is one.
_STARTS = ("start", *"SsＳAP起🟢🐭🐁🚶|🟩@apRrMmI")
_GOALS = ("goal", "end", "exit", *"GgＧEeＥFfB终🔴🏁🚩🧀🎯|🟥bDTtXx$")


class Marks(NamedTuple):
    start: str | None
    goal: str | None
    strays: list[str]  # symbols that are neither, though rare or usual marks


def marks_of(counts: Mapping[str, int], options: Options, terrain: Collection[str] = ()) -> Marks:
    """The ends' symbols: those that the options name, else the usual ones. None is among `terrain`."""
    start, goal = named_end("start", options.start, counts), named_end("goal", options.goal, counts)
    ground = {*terrain, *_terrain(counts, options)}
    free = {each: count for each, count in counts.items() if each not in ground and each not in (start, goal)}
    usual_start, usual_goal = _usual(_STARTS, free), _usual(_GOALS, free)
    if not (usual_start or start) and usual_goal in ("E", "e") and 1 in (free.get("X"), free.get("x")):
        usual_start, usual_goal = usual_goal, "X" if "X" in free else "x"  # entrance and exit
    start, goal = start or usual_start, goal or usual_goal
    if not (start or goal) and free.get("2") == free.get("3") == 1:
        start, goal = "2", "3"
    strays = [each for each in free if (free[each] <= 2 or each in MARKS) and each not in (start, goal)]
    if (
        start == "P"
        and not isinstance(options.goal, str)
        and "." in counts
        and "." not in (options.wall or ())
    ):
        has_other_floor, is_pacman = " " in counts or "-" in counts, "%" in counts
        if is_pacman and (has_other_floor or (not goal and set(strays) <= {"o"})):
            return Marks(start, ".", [])  # the dots are food, and the rest are ghosts and capsules
        goal = goal or ("." if has_other_floor else None)
    has_start, has_goal = bool(start or options.start), bool(goal or options.goal or options.no_goal)
    if has_start != has_goal and len(strays) == 1 == counts[strays[0]] and (start or goal):
        return Marks(start, strays[0], []) if has_start else Marks(strays[0], goal, [])
    return Marks(start, goal, strays)


def _usual(symbols: tuple[str, ...], free: Mapping[str, int]) -> str | None:
    bar = symbols.index("|")
    sure = (each for each in symbols[:bar] if each in free)
    return next(sure, None) or next((each for each in symbols[bar + 1 :] if free.get(each) == 1), None)


def _terrain(counts: Mapping[str, int], options: Options) -> set[str]:
    """The symbols that are no marks, however rare."""
    ground = {*FLOORS, *SOLID, *named_symbols(options.wall or (), counts)}
    ground |= named_symbols(options.open or (), counts) - MARKS
    has_floor = not FLOORS.isdisjoint(counts)
    if not (has_floor and SOLID & counts.keys()):
        ground |= {"0", "1"}
    if options.costs:
        ground |= {each for each in counts if number_in(each) >= -1}
    if not has_floor and "0" not in counts:  # then letters are the floor, as in SFFH
        ground |= {each for each in sorted(counts, key=counts.__getitem__)[-2:] if counts[each] > 2}
    if all(
        each in FLOORS or each == "0" or (count <= 2 and each not in ground) for each, count in counts.items()
    ):
        ground |= set(
            [each for each in WALLS if each in counts and each not in "@🟩🟥"][:1]
        )  # a small maze's wall
    return ground


def named_end(end: str, value: tuple[int, int] | str | None, counts: Mapping[str, int]) -> str | None:
    if not isinstance(value, str):
        return None
    if (symbol := spelled(value, counts)) not in counts:
        raise MazeError(
            f"--{end} {shown(value)} is not in the maze, which has {listed(counts)}. "
            f"Give one of those, or --{end} ROW,COL."
        )
    return symbol


def refuse_strays(source: Source, grid: SymbolGrid, marks: Marks) -> None:
    """Refuse rare symbols while an end is unknown, and a usual mark that rivals the one that was taken."""
    options = source.options
    chosen = {"--start": options.start, "--goal": options.goal or options.no_goal}
    taken = {"--start": marks.start, "--goal": marks.goal}
    missing = [end for end in taken if not (taken[end] or chosen[end])]
    if marks.strays and missing:
        strays = marks.strays[:3]
        choices = [zip(missing, each, strict=True) for each in permutations(strays, len(missing))]
        commands = [source.command(*(word for pair in each for word in pair)) for each in choices]
        raise grid.error_at(
            strays[0],
            f"{shown(strays[0])} is so rare that it must be a mark, but not a usual one. "
            f"Give {' and '.join(missing)}, as a symbol or as ROW,COL:"
            + "".join(commands or [source.command(end, strays[0]) for end in missing]),
        )
    for end, usual in (("--start", _STARTS), ("--goal", _GOALS)):
        for rival in (each for each in marks.strays if each in usual[: usual.index("|")] and not chosen[end]):
            raise grid.error_at(
                rival,
                f"both {taken[end]} and {rival} may mark the {end[2:]}. Say which:"
                + "".join(source.command(end, str(each)) for each in (taken[end], rival)),
            )
