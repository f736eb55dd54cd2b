"""A worker's job: what changed between two versions of a maze, and its picture."""

from pathlib import Path

from mazeanim import difference
from mazeanim.batch.entries import CHANGED, SAME, Change, Failure, labelled
from mazeanim.batch.job import collected, described, opened
from mazeanim.batch.order import Document, Order, Rendered
from mazeanim.batch.wording import visible
from mazeanim.export.outputs import write_outputs
from mazeanim.model.maze import Maze
from mazeanim.options import Options
from mazeanim.scene.difference import differences, drawing_options, sentence
from mazeanim.theme import built_in, load_theme


def compare(order: Order, scratch: Path) -> Rendered | Failure:
    try:
        return _compared(order, scratch)
    except Exception as error:
        return Failure(described(error, order, scratch))


def _compared(order: Order, scratch: Path) -> Rendered:
    assert order.earlier
    options = Options(**order.settings)
    old, new = (_maze(each, order.input, options) for each in (order.earlier, order.document))
    if isinstance(new, str):
        told = "It can no longer be read" if isinstance(old, Maze) else ""
        return Rendered(Change(SAME if new == old else CHANGED, told), {})
    if isinstance(old, str):
        return Rendered(Change(CHANGED, "It could not be read before"), {})
    found = difference.compare(old, new, options)
    if not found.changed:
        return Rendered(Change(SAME), {})
    change = Change(CHANGED, sentence(found, built_in().words), found.facts(), found.severity)
    theme, name = load_theme(options), visible(labelled(order.input, order.document.level))
    drawing = drawing_options(found, options)
    outputs = write_outputs(
        differences(found, theme.words, name=name), [scratch / "maze.png"], drawing, theme
    )
    return Rendered(change, collected(order, outputs))


def _maze(document: Document, input: str, options: Options) -> Maze | str:
    """The maze, or why it cannot be read, which may quote the file and so is never passed on."""
    try:
        source = opened(document, input, options)
    except Exception as error:
        return str(error)
    return source if isinstance(source, Maze) else source[0].maze
