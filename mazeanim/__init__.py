"""Turn a maze file into an animation of depth-first search."""

__version__ = "0.1.0"
