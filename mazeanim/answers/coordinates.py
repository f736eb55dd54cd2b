"""Routes given as cells. The ends tell how they are numbered, and which way they run."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazeanim.answers.claim import BEYOND_CHANCE, Claim, Convention, Task, cell_at, doubted, moves_of
from mazeanim.answers.pairs import Listing, listings
from mazeanim.answers.vocabulary import label_before, move_after, points_to_goal, topic_of
from mazeanim.base import limits
from mazeanim.model.maze import DELTAS, NO_DIRECTION, Cell, Ints

_SHORT = 5  # a list with fewer cells, and an end missing, is more likely a remark than a route


class _Reading(NamedTuple):
    claim: Claim
    cells: Ints
    ends: int  # how many of the two are in the right place
    faults: int  # stretches of illegal moves
    lacks_start: bool

    @property
    def is_right(self) -> bool:
        return self.ends == 2 and not self.faults

    def misfit(self) -> tuple[bool, int, int, bool]:
        return self.faults > 0, -self.ends, self.faults, self.lacks_start


def claims(task: Task, text: str, is_returned: bool = False) -> Iterator[Claim]:
    """What a function returns is a route for sure, and is expected to be numbered as its arguments were."""
    since, labels = 0, set()
    for number, listing in enumerate(listings(text)):
        limits.check(number, limits.ANSWER_LISTS, "stretches that may be routes", "Print the route alone.")
        before, since, count = since, listing.end, listing.pairs.shape[1]
        label = label_before(text, listing.begin, before)
        topic = topic_of(label)
        if count < 3 and listing.in_prose and not topic and not is_returned:
            continue
        if re.search(r"(?i)\bx\s*,\s*y\b", text[max(before, listing.begin - 100) : listing.begin]):
            listing = listing._replace(second="y")
        readings = list(_readings(task, listing))
        by_rooms = None if any(each.is_right for each in readings) else _by_rooms(task, listing, readings)
        if not readings and not by_rooms and (count < 3 or listing.unpaired):
            continue
        best = min(readings, key=_Reading.misfit, default=None)
        if by_rooms:
            claim = by_rooms
        elif best is None:
            first, last = ("{},{}".format(*cell_at(listing.pairs, at)) for at in (0, -1))
            claim = doubted(
                f"it runs from {first} to {last}, and in no numbering is either the start or a goal"
            )
        elif best.is_right:
            claim = _unless_rivalled(best, readings, is_returned, listing.second)
        elif topic is False:
            claim = doubted(f"the cells after {label[-40:]!r} are not a route")
        elif is_returned:
            claim = best.claim
        elif (listing.unpaired and best.ends < 2) or (count < 3 and (best.faults or count < 2)):
            continue
        else:
            claim = _if_route(best)
            is_remark = best.ends < 2 and (
                label in labels or (count < _SHORT and not topic and (best.faults > 0 or not label))
            )
            claim = claim._replace(aside=claim.aside or is_remark)
        # What is announced as a route gets a mark, even if it cannot be read.
        is_announced = claim.doubt and topic and count >= _SHORT and label not in labels
        labels |= {label} - {""}
        aside = (claim.aside and not is_announced) or topic is False
        yield claim._replace(aside=aside, begin=listing.begin, end=listing.end)


@lru_cache(4)
def _conventions(task: Task) -> list[tuple[Convention, Cell, frozenset[Cell]]]:
    """From the most usual to the least, each with its spelling of the start and of the goals."""
    maze = task.maze
    usual = [Convention(first, x_first) for x_first in (False, True) for first in (0, 1)]
    upwards = [Convention(first, True, maze.rows - 1) for first in (0, 1)]
    in_blocks = [each._replace(in_blocks=True) for each in usual if maze.thin]
    return [
        (each, each.spelled(*maze.start), frozenset(each.spelled(*goal) for goal in maze.goals))
        for each in (*usual, *upwards, *in_blocks)
    ]


def _readings(task: Task, listing: Listing) -> Iterator[_Reading]:
    """Each way to read the list that puts at least one end in its place."""
    pairs, notation = _route_of(task, listing)
    tips = cell_at(pairs, 0), cell_at(pairs, -1)
    for convention, start, goals in _conventions(task):
        if listing.second == ("col" if convention.x_first else "row"):
            continue
        for backwards in (False, True):
            first, last = tips[::-1] if backwards else tips
            away = abs(first[0] - start[0]), abs(first[1] - start[1])
            lacks_start = (max(away) if task.diagonal else sum(away)) == 1
            onward = []  # a last cell that the list only points to
            if not backwards and last not in goals and (first == start or lacks_start):
                onward = _pointed_to(listing, convention, last, goals, lacks_start)
            ends = (first == start or lacks_start) + (last in goals or bool(onward))
            if not ends or (ends < 2 and (convention.bottom_row is not None or convention.in_blocks)):
                continue
            walked = pairs[:, ::-1] if backwards else pairs
            cells = convention.cells(np.column_stack([*[start] * lacks_start, walked, *onward]))
            illegal = task.illegal(cells)
            faults = int(np.count_nonzero(illegal[1:] > illegal[:-1])) + bool(illegal[:1].any())
            notes = [
                notation + str(convention),
                *["backwards"] * backwards,
                *["without the start"] * lacks_start,
            ]
            yield _Reading(Claim(cells, ", ".join(notes), convention), cells, ends, faults, lacks_start)


def _by_rooms(task: Task, listing: Listing, readings: list[_Reading]) -> Claim | None:
    """A legal route that counts only the rooms of a block maze, and not the walls between them."""
    start = np.array(task.maze.start)[:, None]
    if task.maze.thin or listing.pairs.shape[1] <= BEYOND_CHANCE:
        return None
    for convention, _, _ in _conventions(task)[:4]:
        for step in (1, -1):
            tips = 2 * convention.cells(listing.pairs[:, [0, -1]])[:, ::step] + start % 2
            if cell_at(tips, 0) != task.maze.start or cell_at(tips, 1) not in task.goals:
                continue
            rooms = (2 * convention.cells(listing.pairs) + start % 2)[:, ::step].repeat(2, axis=1)
            cells = (rooms[:, 1:] + rooms[:, :-1]) // 2
            if not task.is_solved_by(cells):
                continue
            if all(each.faults for each in readings):
                return Claim(cells, f"{convention}, counting rooms")
            return doubted("it is whole if it counts rooms, and stops short if it counts cells", aside=False)
    return None


def _pointed_to(
    listing: Listing, convention: Convention, last: Cell, goals: frozenset[Cell], lacks_start: bool
) -> list[Cell]:
    """The goal, if the list ends "-> goal" beside it, or gives each cell with the way out of it."""
    first_move, last_move = map(move_after, listing.tails)
    if points_to_goal(listing.tails[1]):
        steps: Sequence[Cell] = DELTAS[:4]
    elif (
        last_move is not None and first_move is not None and not lacks_start and convention.bottom_row is None
    ):
        down, right = DELTAS[last_move]
        steps = [(right, down) if convention.x_first else (down, right)]
    else:
        return []
    return [cell for down, right in steps if (cell := (last[0] + down, last[1] + right)) in goals][:1]


def _route_of(task: Task, listing: Listing) -> tuple[Ints, str]:
    """The pairs in the order walked, with none said twice running."""
    pairs, points_on = listing.pairs, listing.points_on
    if len(points_on) > 2 and points_on.mean() > 0.3 and not (points_on[1:] & points_on[:-1]).any():
        keys = np.flatnonzero(points_on)
        cells, nexts = (list(zip(*pairs[:, at].tolist(), strict=True)) for at in (keys, keys + 1))
        following = dict(zip(cells, nexts, strict=True))
        is_table = len(following) == len(cells) and 2 * len(following.keys() & set(nexts)) >= len(cells) - 2
        if is_table and cells[1:] != nexts[:-1]:
            return np.array(_followed(task, following)).T, "cell to next cell, "
    if pairs.shape[1] > 2 and cell_at(pairs, 0) in (task.maze.open.shape, task.maze.open.shape[::-1]):
        pairs = pairs[:, int(abs(pairs[:, 1] - pairs[:, 0]).max() > 2) :]  # a heading with the maze's size
    return pairs[:, np.append(True, (pairs[:, 1:] != pairs[:, :-1]).any(axis=0))], ""


def _followed(task: Task, following: dict[Cell, Cell]) -> list[Cell]:
    """The chain that links the ends. There are others if the table has the parent of every cell visited."""

    def chain(cell: Cell) -> list[Cell]:
        cells = {cell: None}
        while cell in following and (cell := following[cell]) not in cells:
            cells[cell] = None
        return list(cells)

    heads = following.keys() - following.values()
    if len(heads) == 1:
        return chain(*heads)
    ranked = [(False, False, 0, chain(next(iter(following))))]
    for _, start, goals in _conventions(task):
        for head in (start, *sorted(goals & following.keys())[:20]):
            cells = chain(head)
            links = cells[-1] in goals if head == start else cells[-1] == start
            ranked.append((links, len(cells) > 1, len(cells), cells))
    return max(ranked, key=lambda each: each[:3])[3]


def _unless_rivalled(best: _Reading, readings: list[_Reading], is_returned: bool, second: str) -> Claim:
    """A legal reading stands, unless a more usual one has the same ends and could be a near miss."""
    for other in readings:
        if other is best:
            break
        could_be_meant = (other.faults == 1 and second != "y") or (is_returned and other is readings[0])
        if other.ends == 2 and could_be_meant:
            return doubted(
                f"it is legal as {best.claim.read_as} but not as {other.claim.read_as}, "
                "and both fit the ends",
                aside=False,
            )
    return best.claim


def _if_route(reading: _Reading) -> Claim:
    """A list with a fault is a wrong route only if it is plainly meant as one, in this numbering."""
    moves = moves_of(reading.cells)
    jumps = int(np.count_nonzero(moves == NO_DIRECTION))
    headings = np.sign(np.diff(reading.cells))
    only_turns = not headings.prod(axis=0).any() and (headings[:, 1:] != headings[:, :-1]).any(axis=0).all()
    if 2 * jumps > len(moves) or (jumps > 1 and only_turns):
        return doubted("its cells do not follow one another, as those of a route do", aside=reading.ends < 2)
    if reading.ends < 2 and reading.faults > 1 + len(moves) // 25:
        return doubted(f"as {reading.claim.read_as} it has one end in place, but does not fit the maze")
    return reading.claim
