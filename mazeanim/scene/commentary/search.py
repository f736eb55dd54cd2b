"""What a teacher says at each position of a trace: the sentence, the line of code, and the counts."""

from functools import cached_property

import numpy as np

from mazeanim.model.maze import DELTAS, DIRECTIONS, NO_DIRECTION, UP_LEFT, Ints
from mazeanim.model.trace import DEAD, PATH, PROBE, QUEUE, RELEASE, VISIT, Trace
from mazeanim.scene.commentary import Commentary, Remark
from mazeanim.scene.commentary.structure import Stack, cell_text, direction_after, structure_of
from mazeanim.scene.searching.changes import first_visits
from mazeanim.scene.searching.result import budget_text, closing_sentence
from mazeanim.theme import Words

# Which line of the wording's pseudo-code does what.
_FRONTIER_LINES = {"start": 0, "exhausted": 1, "visit": 2, "goal": 3, "queue": 6, "path": 7}
_LINES = {
    "dfs": {"start": 0, "exhausted": 1, "goal": 3, "retreat": 5, "probe": 6, "visit": 8, "path": 9},
    "backtrack": {"start": 0, "visit": 2, "goal": 3, "probe": 5, "retreat": 8, "path": 9},
}
_MOST_NAMED = 3


class SearchCommentary(Commentary):
    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, self.words, self.maze = trace, words, trace.maze
        self.structure = structure_of(trace, words)
        key = f"code_{trace.algorithm}"
        self.code = words(key).splitlines() if key in words else []
        self._lines = _LINES.get(trace.algorithm, _FRONTIER_LINES) if self.code else {}
        self.step_rows = self._rows(trace.kinds <= RELEASE)
        given_up = {"counter_dead_ends": DEAD, "counter_released": RELEASE}
        self.counters = {
            "counter_explored": np.sort(first_visits(trace))[: trace.explored],
            **{name: rows for name, kind in given_up.items() if len(rows := self._rows(trace.kinds == kind))},
        }
        self.chapters = [(row, words("chapter_dead_end")) for row in self._rows(trace.kinds == DEAD)[:1]]

    @staticmethod
    def _rows(chosen: np.ndarray) -> Ints:
        return np.flatnonzero(chosen).astype(np.int32)

    def closing(self) -> Remark:
        line = self._lines.get("path" if self.trace.solved else "exhausted")
        return Remark(closing_sentence(self.trace, self.words), line)

    def remark(self, position: int) -> Remark:
        if position == 0:
            return Remark(self._setting(), None)
        row = position - 1
        kind = self.trace.kinds[row]
        if kind == PATH:
            role, parts = "path", [self.words("say_path", cell=self._cell(row))]
        elif kind == PROBE:
            role, parts = "probe", self._probe(row)
        elif kind == QUEUE:
            role, parts = "queue", self._queue(row)
        elif kind == VISIT:
            role, parts = self._visit(row)
        else:
            role, parts = "retreat", self._retreat(row)
        sentence = self.words("gap").join(part[:1].upper() + part[1:] for part in parts)
        return Remark(sentence, self._lines.get(role))

    def _cell(self, row: int) -> str:
        return cell_text(self.trace.maze, int(self.trace.cells[row]))

    def _setting(self) -> str:
        maze, budget, words = self.trace.maze, self.trace.rules.max_moves, self.words
        if budget is not None:
            key = "say_setting_budget" if maze.goals else "say_setting_range"
        else:
            key = ("say_setting_all", "say_setting", "say_setting_goals")[min(len(maze.goals), 2)]
        start, *goal = (cell_text(maze, maze.flat(cell)) for cell in (maze.start, *maze.goals[:1]))
        return words(
            key, start=start, goal="".join(goal), count=len(maze.goals), moves=budget_text(self.trace, words)
        )

    def _visit(self, row: int) -> tuple[str, list[str]]:
        trace, cell, move = self.trace, self._cell(row), self.trace.dirs[row]
        if move == NO_DIRECTION and (row == 0 or not trace.foreign):
            role, key = "start", "say_start"
        elif isinstance(self.structure, Stack):
            role, key = "visit", "say_move"
        elif self.code:
            role, key = "visit", "say_take" if trace.keys is None else "say_take_best"
        else:
            role, key = "visit", "say_visit"
        direction = self.words(DIRECTIONS[move]) if key == "say_move" else ""
        parts = [self.words(key, cell=cell, direction=direction)]
        if trace.solved and row == self.step_rows[-1]:
            if trace.sides is not None:
                return "goal", [*parts, self.words("say_meet")]
            if trace.cells[row] == trace.path_cells[-1]:
                return "goal", [*parts, self.words("say_goal")]
        return role, parts

    def _queue(self, row: int) -> list[str]:
        step = self.step(row + 1)
        step_row = int(self.step_rows[step - 1]) if step else -1
        parts = self._visit(step_row)[1][:1] if step and self.trace.kinds[step_row] == VISIT else []
        added = step_row + 1 + np.flatnonzero(self.trace.kinds[step_row + 1 : row + 1] == QUEUE)
        cells = self.words("comma").join(self._cell(each) for each in added[:_MOST_NAMED])
        more = len(added) - _MOST_NAMED
        return [*parts, self.words("say_add_many" if more > 0 else "say_add", cells=cells, count=more)]

    def _retreat(self, row: int) -> list[str]:
        parts = [
            self.words("say_dead" if self.trace.kinds[row] == DEAD else "say_release", cell=self._cell(row))
        ]
        if isinstance(self.structure, Stack):
            parts += [self.words("say_back", cell=cell) for cell, _ in self.structure.at(row + 1, 1).entries]
        return parts

    def _probe(self, row: int) -> list[str]:
        trace, words, way = self.trace, self.words, int(self.trace.dirs[row])
        parts = [words(self._refusal(row, way), direction=words(DIRECTIONS[way]), cell=self._cell(row))]
        if self.code and isinstance(self.structure, Stack):
            following = direction_after(trace, way)
            none_left = following == NO_DIRECTION
            parts.append(
                words("say_none_left")
                if none_left
                else words("say_try", direction=words(DIRECTIONS[following]))
            )
        return parts

    def _refusal(self, row: int, way: int) -> str:
        """Why a probe was refused, as a key of the wording."""
        trace, maze = self.trace, self.trace.maze
        here = divmod(int(trace.cells[row]), maze.cols)
        there = here[0] + DELTAS[way][0], here[1] + DELTAS[way][1]
        if not (0 <= there[0] < maze.rows and 0 <= there[1] < maze.cols):
            return "say_edge"
        if not (maze.exits if way < UP_LEFT else maze.diagonal_exits)[here] >> way & 1:
            return "say_corner" if way >= UP_LEFT and maze.open[there] else "say_wall"
        earlier = int(
            self._steps_by_cell[np.searchsorted(self._steps_by_cell, maze.flat(there) << 32 | row) - 1]
        )
        latest = earlier & 0xFFFFFFFF
        entered = earlier >> 32 == maze.flat(there) and latest < row
        if trace.rules.max_moves is None or not isinstance(self.structure, Stack):
            return "say_seen" if entered else "say_refused"
        if entered and trace.kinds[latest] == VISIT:
            return "say_on_route"
        price = (1 if maze.costs is None else int(maze.costs[there])) * (2**0.5 if way >= UP_LEFT else 1)
        too_far = self.structure.route.spent[row] + price > trace.rules.max_moves + 1e-5
        return "say_too_far" if too_far else "say_no_better"

    @cached_property
    def _steps_by_cell(self) -> Ints:
        return np.sort(self.trace.cells[self.step_rows].astype(np.int64) << 32 | self.step_rows)
