"""Turn a maze file into an animation of depth-first search.

mazeanim.animate("maze.txt", "maze.gif", duration=8)
trace = mazeanim.solve(mazeanim.load("maze.png"), algorithm="bfs")
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazeanim.api.animating import animate
    from mazeanim.api.diffing import diff
    from mazeanim.api.solving import load, solve
    from mazeanim.base.errors import MazeError
    from mazeanim.batch import animate_folder
    from mazeanim.batch.marking import check
    from mazeanim.export.carving import generate
    from mazeanim.model.maze import Maze
    from mazeanim.model.trace import Trace
    from mazeanim.options import Options

__version__ = "0.2.0"
__all__ = [
    "Maze",
    "MazeError",
    "Options",
    "Trace",
    "animate",
    "animate_folder",
    "check",
    "diff",
    "generate",
    "load",
    "solve",
]

# Each name loads on first use, so that importing the package costs nothing.
_HOMES = {
    "Maze": "model.maze",
    "MazeError": "base.errors",
    "Options": "options",
    "Trace": "model.trace",
    "animate": "api.animating",
    "animate_folder": "batch",
    "check": "batch.marking",
    "diff": "api.diffing",
    "generate": "export.carving",
    "load": "api.solving",
    "solve": "api.solving",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
