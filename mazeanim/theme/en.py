"""English wording. A key ending in `_one` is used when its count is 1."""

WORDS = {
    # Markers and legend
    "start_letter": "S",
    "goal_letter": "G",
    "explored": "explored",
    "reached": "reached",
    "route": "route",
    "dead_end": "dead end",
    "frontier": "frontier",
    "from_goal": "from goal",
    "path": "path",
    "costly": "costly",
    # Results
    "moves": "{count} moves",
    "moves_one": "{count} move",
    "budget_cost": "a cost of {count}",
    "cells": "{count} cells",
    "cells_one": "{count} cell",
    "with_shortest": "{moves} (shortest {best})",
    "with_cost": "{moves}, cost {cost}",
    "with_cheapest": "{moves}, cost {cost} (cheapest {best})",
    "the_shortest": "{moves}, the shortest",
    "the_cheapest": "{moves}, cost {cost}, the cheapest",
    "steps": "{count} steps",
    "steps_one": "{count} step",
    "at_step": "step {step}",
    "ramp_end": "{moves} from the start",
    "numbers_order": "numbered as entered",
    "numbers_distance": "moves from the start",
    "numbers_cost": "cost from the start",
    "numbers_left": "moves left",
    "numbers_sum": "f, over g and h",
    "alt_mazes": "{search}, each on a maze of its own: {results}.",
    "last_comma": " and ",
    "place_1": "1st",
    "place_2": "2nd",
    "place_3": "3rd",
    "place_4": "4th",
    "place_5": "5th",
    "place_6": "6th",
    "no_path": "no path",
    "out_of_reach": "goal not within {moves}",
    "range": "{cells} within {moves}",
    "all_reached": "{cells} reached",
    "unfinished": "unfinished",
    "count_explored": "{count} explored",
    "alt": "{search} on a maze of {rows} by {cols} cells: {results}.",
    # Answers
    "answer": "Answer",
    "answer_best": "A shortest route",
    "answer_best_cost": "A cheapest route",
    "alt_answer": "An answer to a maze of {rows} by {cols} cells. {results}",
    "title_answer": "Checking an answer",
    "verdict_shortest": "Right:",
    "verdict_valid": "Valid:",
    "verdict_wrong": "Wrong:",
    "answer_shortest": "{moves}, and no route is shorter",
    "answer_shortest_cost": "{moves} at a cost of {cost}, and no route is cheaper",
    "answer_valid": "{moves}, where {best} would do",
    "answer_valid_cost": "{moves} at a cost of {cost}, where {best} would do",
    "answer_no_path": "there is no path, as it says",
    "answer_has_path": "it says that there is no path, but there is one of {moves}",
    "answer_wall": "move {at}, from {origin} to {cell}, runs into a wall",
    "answer_outside": "move {at}, from {origin} to {cell}, leaves the maze",
    "answer_jump": "move {at}, from {origin} to {cell}, is a jump",
    "answer_diagonal": "move {at}, from {origin} to {cell}, is a diagonal",
    "answer_corner": "move {at}, from {origin} to {cell}, cuts a corner",
    "answer_start": "it starts at {cell}, and the start is {start}",
    "answer_end": "it ends at {cell}, and the goal is {goal}",
    "answer_ends": "it ends at {cell}, which is no goal",
    "say_answer": "Follow the answer from {start}, one move at a time.",
    "say_answer_move": "Move {at}: {direction} to {cell}.",
    "say_answer_moves": "Moves {first} to {last} are legal.",
    "say_verdict": "{lead} {reason}.",
    "chapter_answer": "The answer",
    # Searches
    "name_dfs": "Depth-first",
    "name_dfs-push": "DFS (mark on push)",
    "name_dfs-pop": "DFS (mark on pop)",
    "name_backtrack": "Backtracking",
    "name_bfs": "Breadth-first",
    "name_dijkstra": "Dijkstra",
    "name_astar": "A*",
    "name_greedy": "Greedy",
    "name_bidirectional": "Bidirectional",
    "title_dfs": "Depth-first search with a stack",
    "title_dfs-push": "Depth-first search, marking on push",
    "title_dfs-pop": "Depth-first search, marking on pop",
    "title_backtrack": "Depth-first search with backtracking",
    "title_bfs": "Breadth-first search with a queue",
    "title_dijkstra": "Dijkstra's search, cheapest first",
    "title_astar": "A* search, by cost plus estimate",
    "title_greedy": "Greedy search, by estimate alone",
    "title_bidirectional": "Breadth-first search from both ends",
    "title_comparison": "{count} searches: {searches}",
    # Panels
    "step": "step {step} of {steps}",
    "panel_stack": "Stack",
    "panel_route": "Route",
    "panel_queue": "Queue",
    "panel_queues": "Queues",
    "panel_priority": "Priority queue",
    "panel_frontier": "Frontier",
    "panel_code": "Code",
    "column_cell": "cell",
    "column_next": "tries next",
    "column_left": "moves left",
    "column_moves": "moves",
    "column_side": "from",
    "column_key": "key",
    "column_sum": "g + h = f",
    "hidden": "+ {count} more",
    "none": "none",
    "side_start": "start",
    "side_goal": "goal",
    "counter_explored": "explored",
    "counter_dead_ends": "dead ends",
    "counter_released": "released",
    "counter_stack": "on stack",
    "counter_route": "on route",
    "counter_waiting": "waiting",
    "U": "up",
    "D": "down",
    "L": "left",
    "R": "right",
    "UL": "up-left",
    "UR": "up-right",
    "DL": "down-left",
    "DR": "down-right",
    # Sentences
    "gap": " ",
    "comma": ", ",
    "say_setting": "Find a way from {start} to {goal}.",
    "say_setting_goals": "Find a way from {start} to any of {count} goals.",
    "say_setting_budget": "Find a way from {start} to a goal within {moves}.",
    "say_setting_range": "Find every cell within {moves} of {start}.",
    "say_setting_all": "Find every cell that can be reached from {start}.",
    "say_estimate": "The estimate h is {distance}.",
    "say_weighted_estimate": "The estimate h is {weight} times {distance}.",
    "heuristic_manhattan": "the Manhattan distance",
    "heuristic_octile": "the octile distance",
    "heuristic_euclidean": "the straight-line distance",
    "heuristic_zero": "zero",
    "say_start": "Start at {cell}.",
    "say_move": "Go {direction} to {cell}.",
    "say_goal": "It is the goal.",
    "say_meet": "The two sides meet.",
    "say_wall": "{direction} from {cell} is a wall.",
    "say_corner": "{direction} from {cell} cuts a corner.",
    "say_edge": "{direction} from {cell} is outside the maze.",
    "say_seen": "{direction} from {cell} is already explored.",
    "say_on_route": "{direction} from {cell} is on the route.",
    "say_too_far": "{direction} from {cell} is past the budget.",
    "say_no_better": "{direction} from {cell} was reached as cheaply before.",
    "say_refused": "{direction} from {cell} is refused.",
    "say_try": "Try {direction} next.",
    "say_none_left": "No direction is left.",
    "say_dead": "{cell} is a dead end.",
    "say_release": "Release {cell} for other routes.",
    "say_back": "Go back to {cell}.",
    "say_visit": "Visit {cell}.",
    "say_take": "Take {cell} from the queue.",
    "say_take_best": "Take {cell}, which has the least key.",
    "say_add": "Add {cells}.",
    "say_add_many": "Add {cells} and {count} more.",
    "say_sum": "Its key is g + h = {sum}.",
    "say_lower": "Give {cells} a better key.",
    "say_lower_many": "Give {cells} and {count} more a better key.",
    "say_pop": "Pop {cell}.",
    "say_push": "Push {cells}.",
    "say_push_many": "Push {cells} and {count} more.",
    "say_skip": "Skip {count} entries that are marked already.",
    "say_skip_one": "Skip {count} entry that is marked already.",
    "say_nothing_to_add": "It has no neighbour to add.",
    "say_path": "Trace the path back: {cell}.",
    "say_path_whole": "Trace the path back from the goal to the start.",
    "say_of_search": "{search}: {sentence}",
    "say_found": "Found a path of {moves}.",
    "say_found_cost": "Found a path of {moves} that costs {cost}.",
    "say_is_shortest": "No path is shorter.",
    "say_not_shortest": "It is not the shortest, which has {moves}.",
    "say_is_cheapest": "No path is cheaper.",
    "say_not_cheapest": "It is not the cheapest, which costs {cost}.",
    "say_no_path": "There is no path to the goal.",
    "say_out_of_reach": "The goal is not within {moves}.",
    "say_range": "In reach within {moves}: {cells}.",
    "say_all_reached": "Reached from the start: {cells}.",
    "say_unfinished": "The events stop here: the search is unfinished.",
    "say_steps": "Steps {first} to {last} explore {new} more, {count} in all.",
    "say_dead_ends": "They back out of {count} cells as dead ends.",
    "say_dead_ends_one": "They back out of {count} dead end.",
    "say_stretch": "Steps {first} to {last}.",
    "chapter_setting": "Setting",
    "chapter_search": "Search",
    "chapter_dead_end": "First dead end",
    "chapter_path": "Path",
    "chapter_result": "Result",
    # Changes
    "before": "Before",
    "after": "After",
    "new_wall": "new wall",
    "removed_wall": "wall removed",
    "cut_off": "cut off",
    "new_cost": "new cost",
    "moved": "moved",
    "diff_same": "Nothing changed",
    "diff_walls": "{count} walls changed, and nothing is cut off",
    "diff_walls_one": "{count} wall changed, and nothing is cut off",
    "diff_costs": "{count} cells' costs changed",
    "diff_costs_one": "{count} cell's cost changed",
    "diff_resized": "The size changed from {old} to {new}",
    "diff_goal_moved": "The goal moved",
    "diff_start_moved": "The start moved",
    "diff_opened": "The goal can now be reached",
    "diff_shorter": "The shortest path shrank from {old} to {moves}",
    "diff_shorter_cost": "The cheapest path's cost fell from {old} to {new}",
    "diff_longer": "The shortest path grew from {old} to {moves}",
    "diff_longer_cost": "The cheapest path's cost grew from {old} to {new}",
    "diff_cut_off": "{count} cells can no longer be reached",
    "diff_cut_off_one": "{count} cell can no longer be reached",
    "diff_still_blocked": "The goal still cannot be reached",
    "diff_goals_cut_off": "{count} goals can no longer be reached",
    "diff_goals_cut_off_one": "{count} goal can no longer be reached",
    "diff_blocked": "The goal can no longer be reached",
    # Carving
    "uncarved": "uncarved",
    "maze": "maze",
    "stack": "stack",
    "sets": "other sets",
    "chambers": "chambers",
    "random_walk": "random walk",
    "obstacle": "obstacle",
    "then": "{first}, then {second}",
    "count_dead_ends": "{count} dead ends",
    "count_dead_ends_one": "{count} dead end",
    "carve_result": "{method}: {result}",
    "carve_alt": "{title}, in a {rows} by {cols} maze: {results}.",
    "carve_name_backtracker": "Backtracker",
    "carve_name_prim": "Prim",
    "carve_name_kruskal": "Kruskal",
    "carve_name_wilson": "Wilson",
    "carve_name_division": "Division",
    "carve_name_scatter": "Scatter",
    "carve_title_backtracker": "Carving by depth-first search",
    "carve_title_prim": "Carving by Prim's method",
    "carve_title_kruskal": "Carving by Kruskal's method",
    "carve_title_wilson": "Carving by Wilson's random walks",
    "carve_title_division": "Building by recursive division",
    "carve_title_scatter": "Scattering obstacles",
    "carve_title_several": "{count} ways to make a maze",
    "panel_walk": "Walk",
    "panel_sets": "Sets",
    "counter_sets": "sets of 2+",
    "panel_chambers": "Chambers",
    "column_depth": "depth",
    "column_since": "since step",
    "column_rooms": "rooms",
    "counter_carved": "rooms carved",
    "counter_popped": "popped",
    "counter_opened": "walls opened",
    "counter_kept": "walls kept",
    "counter_erased": "loops erased",
    "counter_walk": "on the walk",
    "counter_walls": "walls built",
    "counter_obstacles": "obstacles",
    "carve_setting_backtracker": "Dig through {rows} by {cols} rooms of rock, and back up when stuck.",
    "carve_setting_prim": "Grow a maze from one of {rows} by {cols} rooms, a room at a time.",
    "carve_setting_kruskal": "Each of {rows} by {cols} rooms is a set of its own. Join them into one.",
    "carve_setting_wilson": "Join {rows} by {cols} rooms by random walks, with their loops erased.",
    "carve_setting_division": "Divide a chamber of {rows} by {cols} rooms until only corridors are left.",
    "carve_setting_scatter": "Put obstacles on an open floor, and keep one way across it.",
    "carve_say_begin": "Carve {cell}, chosen at random.",
    "carve_say_dig": "Dig {direction} to {other}, and push it.",
    "carve_say_back": "{cell} has no rock beside it. Go back to {other}.",
    "carve_say_empty": "Pop {cell}. The stack is empty.",
    "carve_say_take": "Take {other} from the frontier, and join it to {cell}.",
    "carve_say_queue": "Add the rock beside it.",
    "carve_say_merge": "Merge the sets.",
    "carve_say_apart": "{cell} and {other} are in different sets. Open the wall.",
    "carve_say_keep": "{cell} and {other} are joined already. Keep the wall.",
    "carve_say_leap": "{cell} is rock. Start a walk there.",
    "carve_say_walk": "Walk {direction} to {other}.",
    "carve_say_cross": "Walk {direction} to {other}, which is on the walk.",
    "carve_say_erase": "Erase the loop.",
    "carve_say_meet": "Walk {direction} to {other}, which is in the maze.",
    "carve_say_settle": "Carve the walk.",
    "carve_say_divide": "Build a wall across the chamber from {cell} to {other}.",
    "carve_say_door": "Open a door between {cell} and {other}.",
    "carve_say_drop": "Put an obstacle at {cell}.",
    "carve_say_clear": "Clear the obstacle at {cell}, which is on the way.",
    "carve_say_loop": "Open the wall at {cell}, which makes a loop.",
    "carve_say_stretch": "Steps {first} to {last} make it {count} {what}.",
    "carve_say_perfect": "The maze is done. It has exactly one route between any two rooms.",
    "carve_say_loops": "The maze is done, with {count} loops in it.",
    "carve_say_loops_one": "The maze is done, with {count} loop in it.",
    "carve_say_scattered": "The maze is done. A way leads from the start to the goal.",
    "chapter_carving": "Carving",
    "chapter_kept": "First wall kept",
    "chapter_erased": "First loop erased",
    "chapter_met": "First walk meets the maze",
    "chapter_loops": "Loops",
    "code_carve_loops": "open more walls: loops",
    "code_carve_backtracker": """\
carve any room, push it
while stack is not empty:
  room = top of stack
  if rock is beside it:
    pick some at random
    dig there, push it
  else pop""",
    "code_carve_prim": """\
carve any room
rock beside it: frontier
while there is a frontier:
  take any of its rooms
  join it to the maze
  for rock beside it:
    add it to frontier""",
    "code_carve_kruskal": """\
each room is its own set
shuffle the walls
for each wall:
  if it parts two sets:
    open it
    merge the sets
  else keep it""",
    "code_carve_wilson": """\
carve any room
for each room of rock:
  start a walk there
  until it meets the maze:
    step at random
    if it meets itself:
      erase the loop
  carve the walk""",
    "code_carve_division": """\
divide(the whole floor)
divide(chamber):
  if one room wide: return
  pick its longer side
  cut it with a wall
  open one door in that
  divide(each half)""",
    "code_carve_scatter": """\
for each place:
  by chance, block it
pick a way across
clear what blocks that""",
    # The player
    "player_play": "Play",
    "player_pause": "Pause",
    "player_back": "Step back",
    "player_forward": "Step forward",
    "player_restart": "Restart",
    "player_end": "Skip to the end",
    "player_position": "Position",
    "player_path": "path {cell} of {cells}",
    "player_result": "result",
    "player_head": "current cell",
    "player_probe": "refused",
    "player_speed": "Speed",
    "player_skips": "This is long, so each step passes {count} events.",
    # Pseudo-code. Lines are lit by number, so a translation keeps them in order.
    "code_dfs": """\
push start
while stack is not empty:
  cell = top of stack
  if cell is goal: stop
  if no direction is left:
    pop, mark dead end
  else try next direction:
    if open and new:
      push, mark explored
pop the stack: the path""",
    "code_dfs-push": """\
mark start, push it
while stack is not empty:
  cell = pop
  if cell is goal: stop
  for each open neighbour:
    if it is not marked:
      mark it, push it
follow parents: the path""",
    "code_dfs-pop": """\
push start
while stack is not empty:
  cell = pop
  if cell is marked: skip it
  mark cell
  if cell is goal: stop
  for each open neighbour:
    if it is not marked:
      push it
follow parents: the path""",
    "code_backtrack": """\
enter(start, budget)
enter(cell, moves left):
  put cell on the route
  if cell is goal: stop
  for each direction:
    if open, off the route
    and worth the moves:
      enter(next, fewer left)
  release cell
unwind the route: the path""",
    "code_bfs": """\
add start to queue
while queue is not empty:
  cell = take the oldest
  if cell is goal: stop
  for each open neighbour:
    if it is new:
      add it to queue
follow parents: the path""",
    "code_dijkstra": """\
add start to queue
while queue is not empty:
  cell = take the least key
  if cell is goal: stop
  for each open neighbour:
    if this way is cheaper:
      g = its cost from start
      its parent = cell
      queue it with key g
follow parents: the path""",
    "code_astar": """\
add start to queue
while queue is not empty:
  cell = take the least key
  if cell is goal: stop
  for each open neighbour:
    if this way is cheaper:
      g = its cost from start
      h = its estimate to goal
      its parent = cell
      queue it, key f = g + h
follow parents: the path""",
    "code_greedy": """\
add start to queue
while queue is not empty:
  cell = take the least key
  if cell is goal: stop
  for each open neighbour:
    if it is new:
      h = its estimate to goal
      its parent = cell
      queue it with key h
follow parents: the path""",
    "code_bidirectional": """\
queue start; queue goal
each side in turn, a layer:
  cell = take the oldest
  if the sides meet: stop
  for each open neighbour:
    if it is new:
      add it to this queue
join the halves: the path""",
}
