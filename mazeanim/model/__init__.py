"""The types that the stages hand on: a maze, the trace of a search, and painted frames."""
