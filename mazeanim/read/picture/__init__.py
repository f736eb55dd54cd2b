"""Finding a maze in pixels."""
