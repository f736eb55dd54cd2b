"""A search of your own. Try it: mazeanim samples/classic.txt -a samples/my_dfs.py:search"""


def search(maze):
    stack, entered = [maze.start], {maze.start}
    yield "visit", maze.start
    while stack and stack[-1] not in maze.goals:
        for cell in maze.neighbours(stack[-1]):
            if cell not in entered:
                entered.add(cell)
                stack.append(cell)
                yield "visit", cell
                break
        else:
            yield "dead", stack.pop()
    while stack:
        yield "path", stack.pop()
