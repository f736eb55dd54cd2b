"""What symbols usually mean, and which of a file's symbols mark its ends."""

from collections.abc import Mapping

from mazeanim.base.errors import MazeError
from mazeanim.options import Options
from mazeanim.read.source import shown

MISSING = "\0"  # fills a short row where the floor is not blank
SOLID = frozenset(("#", "wall", *"＃█▓▒■▇▉◼⬛🧱墙"))  # wall wherever they stand
WALLS = (*"%XxW*@w░+HT×", *"🟫🟦🟪🟧🟨🟩🟥🌲🌳")  # wall if nothing earlier in the list is
FLOORS = frozenset(("", "path", "open", "floor", "empty", "free", *" .·\u3000⬜□◻"))
PLAIN = frozenset("-_0OoF,░|")  # floor beside a usual wall
TRAILS = frozenset("*+xX@oO•●∙◦°^v<>←↑→↓⇦⇧⇨⇩─│┌┐└┘🟨🟡🟦🔵👣")  # a drawn route, beside another wall
STARTS = ("start", *"SsＳAP起🟢🟩🐭🐁🚶@MI")
GOALS = ("goal", "end", "exit", *"GgＧEeＥFfB终🔴🟥🏁🚩🧀🎯DTX$")
MARKS = frozenset("SsAPGgEeFB")
VALUE_WORDS = frozenset(
    (
        "true",
        "false",
        "wall",
        "path",
        "open",
        "floor",
        "empty",
        "free",
        "start",
        "goal",
        "end",
        "exit",
        *"sge",
    )
)
END_WORDS = {
    **dict.fromkeys(
        ("start", "begin", "entry", "entrance", "enter", "source", "src", "起点", "入口"), "start"
    ),
    **dict.fromkeys(
        ("goal", "goals", "end", "exit", "exits", "finish", "target", "destination", "dest", "终点", "出口"),
        "goal",
    ),
}
_LONE = frozenset("@MIDTX$🟩🟥")  # marks only where there is one, since they are also scenery


def end_symbols(counts: Mapping[str, int], options: Options) -> tuple[str | None, str | None]:
    """The symbols that mark the start and the goal: those that the options name, else the usual ones."""
    named = [_named(end, value, counts) for end, value in (("start", options.start), ("goal", options.goal))]
    terrain = set(options.wall or ())
    if not FLOORS & counts.keys() and "0" not in counts:  # then letters are the floor, as in SFFH
        terrain |= {each for each in sorted(counts, key=counts.__getitem__)[-2:] if counts[each] > 2}
    free = {
        each
        for each, count in counts.items()
        if each not in terrain and each not in named and (count == 1 or each not in _LONE)
    }
    start = named[0] or next((each for each in STARTS if each in free), None)
    if start is None and {"E", "X"} <= free and _has_wall(counts):  # entrance and exit
        start = "E"
    if not _has_wall(counts) and "1" not in counts:
        free -= {"X", "T"}  # a small maze's only wall
    goal = named[1] or next((each for each in GOALS if each in free - {start}), None)
    if start == "P" and not named[1] and "." in free and _has_food(counts, goal):
        goal = "."
    if not options.costs and counts.keys() - terrain - {start, goal} <= {"0", "1", "2", "3"}:
        lone = {each for each in free if counts[each] == 1}
        if free & {"2", "3"} <= lone:
            start = start or ("2" if "2" in lone else None)
            goal = goal or ("3" if "3" in lone else None)
    return start, goal


def _has_wall(counts: Mapping[str, int]) -> bool:
    return any(each in SOLID or each in "%*|│" for each in counts if each)


def _has_food(counts: Mapping[str, int], goal: str | None) -> bool:
    """Whether dots are Pac-Man's food rather than the floor. Among % walls, a G beside food is a ghost."""
    other_floor = " " in counts or "-" in counts
    return other_floor and goal is None if "%" not in counts else other_floor or goal is None


def _named(end: str, value: tuple[int, int] | str | None, counts: Mapping[str, int]) -> str | None:
    if not isinstance(value, str):
        return None
    symbol = spelled(value, counts)
    if symbol not in counts:
        raise MazeError(
            f"--{end} {shown(value)} is not in the maze, which has {listed(counts)}. "
            f"Give one of those, or --{end} ROW,COL."
        )
    return symbol


def spelled(symbol: str, counts: Mapping[str, int]) -> str:
    """A symbol from an option as the grid holds it."""
    if symbol in counts:
        return symbol
    return "" if symbol == " " else plain(symbol.replace("\ufe0f", ""))


def plain(value: str) -> str:
    """One spelling for each value: 1.000e+00, "1", 0x1 and True are all 1."""
    value = value.strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        value = value[1:-1].strip()
    lower = value.lower()
    if lower in ("true", "false"):
        return str(int(lower == "true"))
    if len(value) > 1 and lower in VALUE_WORDS:
        return lower
    try:
        number = float(int(lower, 16) if lower.startswith("0x") else value.replace(",", "."))
    except (ValueError, OverflowError):
        return value
    return str(int(number)) if number.is_integer() and abs(number) < 1e15 else lower


def listed(counts: Mapping[str, int]) -> str:
    commonest = sorted((each for each in counts if each != MISSING), key=counts.__getitem__, reverse=True)
    return " ".join(map(shown, commonest[:10])) + " ..." * (len(commonest) > 10)
