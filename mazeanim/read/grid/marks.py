"""Which symbols mark the ends. One that occurs once or twice is a mark, and never passes for floor."""

from collections.abc import Collection, Mapping
from itertools import chain, permutations, product
from typing import NamedTuple

from mazeanim.base.errors import MazeError
from mazeanim.options import Options
from mazeanim.read.grid.cells import SymbolGrid
from mazeanim.read.grid.symbols import FLOORS, MARKS, SOLID, WALLS, listed, named_symbols, number_in, spelled
from mazeanim.read.source import Source, shown

# The likeliest first. Those after the bar are also scenery, so they are marks only where there is one.
_STARTS = ("start", *"SsＳAP起🟢🐭🐁🚶|🟩@apRrMmI")
_GOALS = ("goal", "end", "exit", *"GgＧEeＥFfB终🔴🏁🚩🧀🎯|🟥DTtXx$")
_PAIRS = ("EX", "ex", "o*", "23")  # a start and a goal only together


class Marks(NamedTuple):
    start: str | None
    goal: str | None
    strays: list[str]  # symbols that are neither, though rare or usual marks


def marks_of(counts: Mapping[str, int], options: Options, terrain: Collection[str] = ()) -> Marks:
    """The ends' symbols: those that the options name, else the usual ones. None is among `terrain`."""
    start, goal = named_ends(options, counts)
    ground = {*terrain, *_terrain(counts, options)}
    free = {each: count for each, count in counts.items() if each not in ground and each not in (start, goal)}
    usual = _usual(_STARTS, free), _usual(_GOALS, free)
    for pair in _PAIRS if not (start or goal or usual[0]) else ():
        if free.get(pair[0]) == free.get(pair[1]) == 1 and usual[1] in (None, *pair):
            usual = pair[0], pair[1]
    start, goal = start or usual[0], goal or usual[1]
    strays = [each for each in free if (free[each] <= 2 or each in MARKS) and each not in (start, goal)]
    if start == "P" and "." in counts.keys() - {*(options.wall or ())} and not isinstance(options.goal, str):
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
    if all(each in FLOORS or each == "0" or (counts[each] < 3 and each not in ground) for each in counts):
        ground.update([each for each in WALLS if each in counts and each not in "@🟩🟥"][:1])  # its only wall
    return ground


def named_ends(options: Options, counts: Mapping[str, int]) -> list[str | None]:
    """The symbols that --start and --goal name."""
    ends = {"--start": options.start, "--goal": options.goal}
    for end, value in ends.items():
        if isinstance(value, str) and spelled(value, counts) not in counts:
            missing = f"{end} {shown(value)} is not in the maze, which has {listed(counts)}."
            raise MazeError(f"{missing} Give one of those, or {end} ROW,COL.")
    return [spelled(value, counts) if isinstance(value, str) else None for value in ends.values()]


def refuse_strays(source: Source, grid: SymbolGrid, marks: Marks) -> None:
    """Refuse rare symbols while an end is unknown, and a usual mark that rivals the one that was taken."""
    options = source.options
    chosen = {"--start": options.start, "--goal": options.goal or options.no_goal}
    taken = {"--start": marks.start, "--goal": marks.goal}
    missing = [end for end in taken if not (taken[end] or chosen[end])]
    if marks.strays and missing:
        strays = marks.strays[:3]
        choices = [zip(missing, each, strict=True) for each in permutations(strays, len(missing))]
        commands = [source.command(*chain(*each)) for each in choices]
        commands = commands or [source.command(end, strays[0]) for end in missing]
        advice = "If it is a cost, give --costs. Otherwise give" if number_in(strays[0]) > 0 else "Give"
        advice += f" {' and '.join(missing)}, as a symbol or as ROW,COL:{''.join(commands)}"
        raise grid.error_at(strays[0], f"{shown(strays[0])} is so rare that it must be a mark. {advice}")
    for (end, usual), rival in product((("--start", _STARTS), ("--goal", _GOALS)), marks.strays):
        is_rival = rival in usual[: usual.index("|")] and (end == "--goal" or grid.counts[rival] == 1)
        if is_rival and not chosen[end]:
            choice = source.command(end, str(taken[end])) + source.command(end, rival)
            raise grid.error_at(rival, f"the {end[2:]} may be {taken[end]} or {rival}. Say which:{choice}")
