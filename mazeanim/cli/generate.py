"""`mazeanim generate ROWSxCOLS`: make a maze."""

import sys
from collections.abc import Sequence
from pathlib import Path

from mazeanim.cli import DONE
from mazeanim.cli.arguments import Parser

_EXAMPLES = """\
  mazeanim generate 31x31 --seed 7 -o maze.txt
  mazeanim generate 14x22 --thin --loops 12 -o maze.png
  mazeanim generate 41x41 --method prim | mazeanim - -o prim.gif"""


def parser() -> Parser:
    parser = Parser("generate", "mazeanim generate ROWSxCOLS [options]", "Make a maze.", _EXAMPLES)
    parser.add_argument(
        "shape", metavar="ROWSxCOLS", help="its size in cells, walls included; in rooms under --thin"
    )
    parser.add_argument("--seed", metavar="N", help="the same seed gives the same maze (default: a new one)")
    parser.add_argument(
        "--method",
        default="backtracker",
        metavar="NAME",
        help="backtracker (long corridors, the default), prim (short dead ends) or scatter (obstacles)",
    )
    parser.add_argument(
        "--loops", default=0, metavar="N", help="extra walls to open: a count, or a share such as 0.1"
    )
    parser.add_argument("--thin", action="store_true", help="thin walls between rooms, instead of blocks")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="a text or .png file (default: standard output)"
    )
    return parser


def run(arguments: Sequence[str]) -> int:
    parsed, _ = parser().parse(arguments)

    from mazeanim.export.targets import check_target
    from mazeanim.generator import generate, maze_text, save_maze

    target = None if parsed.output in (None, "-") else Path(parsed.output)
    if target:
        check_target(target, ())
    maze = generate(
        parsed.shape, seed=parsed.seed, method=parsed.method, loops=parsed.loops, thin=parsed.thin
    )
    if target:
        save_maze(maze, target)
    else:
        print(maze_text(maze).rstrip("\n"), flush=True)
    if not parsed.quiet:
        print(f"{target or 'generated'}: {maze.read_as}", file=sys.stderr)
    return DONE
