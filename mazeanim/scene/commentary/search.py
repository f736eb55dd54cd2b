"""What a teacher says at each position of a trace: the sentence, the line of code, and the counts."""

from functools import cached_property

import numpy as np

from mazeanim.model.maze import DELTAS, DIRECTIONS, NO_DIRECTION, UP_LEFT, Ints
from mazeanim.model.prices import route_cost
from mazeanim.model.trace import DEAD, PATH, PROBE, QUEUE, RELEASE, VISIT, Trace
from mazeanim.scene.commentary import Commentary, Remark
from mazeanim.scene.commentary.structure import Frontier, Stack, direction_after, structure_of
from mazeanim.scene.searching.changes import first_visits
from mazeanim.scene.searching.result import budget_text, closing_sentence
from mazeanim.search import described
from mazeanim.theme import Words

_MOST_NAMED = 3


class SearchCommentary(Commentary):
    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, self.words, self.maze = trace, words, trace.maze
        self.structure = structure_of(trace, words)
        self._row, key = described(trace), f"code_{trace.algorithm}"
        self._frontier = self.structure if isinstance(self.structure, Frontier) else None
        self.code, self._lines = [], {}
        if self._row and key in words:
            self.code = words(key).splitlines()
            self._lines = {role: line % len(self.code) for role, line in self._row.lines.items()}
        given_up = {"counter_dead_ends": DEAD, "counter_released": RELEASE}
        self.counters = {
            "counter_explored": np.sort(first_visits(trace))[: trace.explored],
            **{name: rows for name, kind in given_up.items() if len(rows := self._rows(trace.kinds == kind))},
        }
        self.chapters = [(row, words("chapter_dead_end")) for row in self._rows(trace.kinds == DEAD)[:1]]

    @cached_property
    def step_rows(self) -> Ints:  # type: ignore[override]
        return self._rows(self.trace.kinds <= RELEASE)

    @staticmethod
    def _rows(chosen: np.ndarray) -> Ints:
        return np.flatnonzero(chosen).astype(np.int32)

    def closing(self) -> Remark:
        line = self._lines.get("path" if self.trace.solved else "exhausted")
        return Remark(closing_sentence(self.trace, self.words), line)

    def finale(self) -> Remark:
        return super().finale()._replace(line=self._lines.get("path"))

    def summary(self, before: int, after: int, steps: tuple[int, int]) -> str:
        words, (explored, *_) = self.words, self.counts(after)
        new = explored - self.counts(before)[0]
        dead = int(np.count_nonzero(self.trace.kinds[before:after] == DEAD))
        parts = [words("say_steps", first=steps[0], last=steps[1], new=new, count=explored)]
        return words("gap").join(parts + [words("say_dead_ends", count=dead)] * bool(dead))

    def remark(self, position: int) -> Remark:
        if position == 0:
            return Remark(self._setting(), None)
        row = position - 1
        kind = self.trace.kinds[row]
        if kind == PATH:
            role, parts = "path", [self.words("say_path", cell=self._cell(row))]
        elif kind == PROBE:
            role, parts = self._probe(row)
        elif kind == QUEUE:
            role, parts = "queue", self._queue(row)
        elif kind == VISIT:
            role, parts = self._visit(row)
        else:
            role, parts = "retreat", self._retreat(row)
        sentence = self.words("gap").join(part[:1].upper() + part[1:] for part in parts)
        return Remark(sentence, self._lines.get(role))

    def alike(self, positions: Ints) -> tuple[Ints, Ints]:
        """The path's cells are alike, and so are a walker's moves in one direction, but for the arrival."""
        trace, rows = self.trace, np.maximum(positions - 1, 0)
        if not len(trace.kinds):
            return super().alike(positions)
        kinds, cells = trace.kinds[rows], trace.cells[rows]
        ways, shared = np.zeros(len(rows), np.int64), kinds == PATH
        if isinstance(self.structure, Stack):
            route = self.structure.route
            inner = (kinds <= RELEASE) & (rows > 0) & (rows != (self.step_rows[-1] if trace.solved else 0))
            shared |= (inner := inner & (route.depths[rows + 1] > 0))
            tops = trace.cells[route.entries(route.depths[rows[inner] + 1], rows[inner] + 1)]
            ways[inner] = np.where(
                kinds[inner] == VISIT, trace.dirs[rows[inner]], tops - cells[inner] + trace.maze.open.size
            )
        return np.where(shared, ~(ways << 3 | kinds), positions), cells

    def _cell(self, row: int) -> str:
        return self.name(int(self.trace.cells[row]))

    def _setting(self) -> str:
        maze, budget, words = self.trace.maze, self.trace.rules.max_moves, self.words
        if budget is not None:
            key = "say_setting_budget" if maze.goals else "say_setting_range"
        else:
            key = ("say_setting_all", "say_setting", "say_setting_goals")[min(len(maze.goals), 2)]
        start, *goal = (self.name(maze.flat(cell)) for cell in (maze.start, *maze.goals[:1]))
        moves = budget_text(self.trace, words)
        parts = [words(key, start=start, goal="".join(goal), count=len(maze.goals), moves=moves)]
        if self._row and "heuristic" in self._row.takes:
            rules = self.trace.rules
            distance = words(f"heuristic_{rules.heuristic or ('octile' if rules.diagonal else 'manhattan')}")
            key = "say_estimate" if rules.weight == 1 else "say_weighted_estimate"
            parts.append(words(key, distance=distance, weight=f"{rules.weight:g}"))
        return words("gap").join(parts)

    def _taking(self, row: int) -> tuple[str, str]:
        """The role of a visit, and the words for it alone."""
        trace, move = self.trace, self.trace.dirs[row]
        if move == NO_DIRECTION and (row == 0 or not trace.foreign):
            return "start", self.words("say_start", cell=self._cell(row))
        if isinstance(self.structure, Stack):
            return "visit", self.words(
                "say_move", cell=self._cell(row), direction=self.words(DIRECTIONS[move])
            )
        if self._frontier and self._frontier.stacks:
            key = "say_pop"
        else:
            key = "say_visit" if not self._row else "say_take" if trace.keys is None else "say_take_best"
        return "visit", self.words(key, cell=self._cell(row))

    def _visit(self, row: int) -> tuple[str, list[str]]:
        trace, words, frontier, (role, taking) = self.trace, self.words, self._frontier, self._taking(row)
        parts = [taking]
        if frontier and (skipped := frontier.skipped(row)):
            role, parts = "skip", [words("say_skip", count=skipped), taking]
        if trace.solved and row == self.step_rows[-1]:
            if trace.sides is not None:
                return "goal", [*parts, words("say_meet")]
            if trace.cells[row] == trace.path_cells[-1]:
                return "goal", [*parts, words("say_goal")]
        if frontier and frontier.estimates is not None:
            parts.append(words("say_sum", sum=frontier.sum_text(row)))
        if frontier and self._row and QUEUE not in trace.kinds[row + 1 : row + 2] and trace.finished:
            parts.append(words("say_nothing_to_add"))
        return role, parts

    def _queue(self, row: int) -> list[str]:
        assert self._frontier
        step, words = self.step(row + 1), self.words
        step_row = int(self.step_rows[step - 1]) if step else -1
        parts = [self._taking(step_row)[1]] if step and self.trace.kinds[step_row] == VISIT else []
        rows = (step_row + 1 + np.flatnonzero(self.trace.kinds[step_row + 1 : row + 1] == QUEUE)).tolist()
        lowered = list(filter(self._frontier.lowers_key, rows))
        added = [each for each in rows if each not in lowered]
        for key, some in (
            ("say_push" if self._frontier.stacks else "say_add", added),
            ("say_lower", lowered),
        ):
            cells, more = words("comma").join(map(self._cell, some[:_MOST_NAMED])), len(some) - _MOST_NAMED
            if some:
                parts.append(words(key + "_many" * (more > 0), cells=cells, count=more))
        return parts

    def _retreat(self, row: int) -> list[str]:
        parts = [
            self.words("say_dead" if self.trace.kinds[row] == DEAD else "say_release", cell=self._cell(row))
        ]
        if isinstance(self.structure, Stack) and self.structure.route.depths[row + 1] > 0:
            parts.append(self.words("say_back", cell=self._cell(self.structure.route.top(row + 1))))
        return parts

    def _probe(self, row: int) -> tuple[str, list[str]]:
        trace, words, way = self.trace, self.words, int(self.trace.dirs[row])
        role, key = self._refusal(row, way)
        parts = [words(key, direction=words(DIRECTIONS[way]), cell=self._cell(row))]
        if self.code and isinstance(self.structure, Stack):
            following = direction_after(trace, way)
            none_left = following == NO_DIRECTION
            parts.append(
                words("say_none_left")
                if none_left
                else words("say_try", direction=words(DIRECTIONS[following]))
            )
        return role if role in self._lines else "probe", parts

    def _refusal(self, row: int, way: int) -> tuple[str, str]:
        """Why a probe was refused: the role of the condition that failed, and a key of the wording."""
        trace, maze = self.trace, self.trace.maze
        here = divmod(int(trace.cells[row]), maze.cols)
        there = here[0] + DELTAS[way][0], here[1] + DELTAS[way][1]
        if not (0 <= there[0] < maze.rows and 0 <= there[1] < maze.cols):
            return "probe", "say_edge"
        if not (maze.exits if way < UP_LEFT else maze.diagonal_exits)[here] >> way & 1:
            return "probe", "say_corner" if way >= UP_LEFT and maze.open[there] else "say_wall"
        earlier = int(
            self._steps_by_cell[np.searchsorted(self._steps_by_cell, maze.flat(there) << 32 | row) - 1]
        )
        latest = earlier & 0xFFFFFFFF
        entered = earlier >> 32 == maze.flat(there) and latest < row
        on_route = entered and trace.kinds[latest] == VISIT
        role = "probe" if on_route else "budget"
        if trace.rules.max_moves is None or not isinstance(self.structure, Stack):
            return role, "say_seen" if entered else "say_refused"
        if on_route:
            return role, "say_on_route"
        price = route_cost(maze, np.array([maze.flat(here), maze.flat(there)]))
        too_far = trace.spent[self.structure.route.top(row)] + price > trace.rules.max_moves + 1e-5
        return role, "say_too_far" if too_far else "say_no_better"

    @cached_property
    def _steps_by_cell(self) -> Ints:
        return np.sort(self.trace.cells[self.step_rows].astype(np.int64) << 32 | self.step_rows)
