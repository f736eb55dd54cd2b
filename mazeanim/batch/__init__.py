"""Folders of mazes and of answers: worker processes, a gallery and a report."""
