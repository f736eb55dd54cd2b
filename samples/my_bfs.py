"""An ordinary breadth-first search that returns its route: mazeanim MAZE -a samples/my_bfs.py:solve"""

from collections import deque


def solve(maze):
    routes = {maze.start: [maze.start]}
    queue = deque([maze.start])
    while queue:
        cell = queue.popleft()
        if cell in maze.goals:
            return routes[cell]
        for neighbour in maze.neighbours(cell):
            if neighbour not in routes:
                routes[neighbour] = [*routes[cell], neighbour]
                queue.append(neighbour)
    return None
