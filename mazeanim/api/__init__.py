"""The Python API: the wiring of the stages, and nothing else. Each function loads only those it uses."""
