"""From scenes to files: checks before the work, every output or none, and size budgets."""
