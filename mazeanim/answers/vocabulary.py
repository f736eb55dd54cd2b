"""The words that programs print round a route, in English and Chinese."""

import re

from mazeanim.model.maze import DOWN, DOWN_LEFT, DOWN_RIGHT, LEFT, RIGHT, UP, UP_LEFT, UP_RIGHT

_STRAIGHT = {
    UP: "up north 上 北",
    DOWN: "down south 下 南",
    LEFT: "left west 左 西",
    RIGHT: "right east 右 东",
}
_SLANTED = {
    UP_LEFT: "upleft northwest 左上 西北",
    UP_RIGHT: "upright northeast 右上 东北",
    DOWN_LEFT: "downleft southwest 左下 西南",
    DOWN_RIGHT: "downright southeast 右下 东南",
}
DIRECTION_WORDS = {word: move for move, words in (_STRAIGHT | _SLANTED).items() for word in words.split()}
DIRECTION_WORD = "(?i:up|down|north|south|left|right|east|west)"

_ROUTE = r"path|route|solution|solved|answer|moves|actions|directions|result|路径|路线|通路|答案"
_LOG = (
    r"visit|explor|expand|seen|search order|travers|frontier|fringe|queue|stack|closed|open (?:list|set)|dead"
    r"|backtrack|neighbo|successor|wall|obstacle|block|goals|exits|current|trying|partial|so far|checking"
    r"|访问|探索|遍历|扩展|队列|栈|墙|障碍|当前"
)
_TOPIC = re.compile(rf"(?:current|partial|trying)\W+(?:{_ROUTE})|({_ROUTE})|{_LOG}")


def topic_of(label: str) -> bool | None:
    """True if a label announces a route, False if it announces other cells, and else None."""
    topics = _TOPIC.findall(label.lower())
    return bool(topics[-1]) if topics else None


def label_before(text: str, begin: int, since: int) -> str:
    """The words that introduce what begins there: on its own line, or else on the line above."""
    lines = text[max(since, begin - 300) : begin].split("\n")
    own = _tidy(lines[-1])
    if own and (":" in lines[-1] or re.search(r"[^\W\d_]{2}", own)):
        return own
    above = next((line for line in reversed(lines[:-1]) if _tidy(line)), "")
    return "" if re.search(r"[:=]\s*\d|\d\s+[^\W\d_]+\W*$", above) and ":" not in above[-3:] else _tidy(above)


def heading_before(text: str, begin: int, since: int) -> str:
    """What tells this route from the others: its label, or the heading over a label such as "Path"."""
    label = label_before(text, begin, since)
    if re.fullmatch(rf"(?i)(?:(?:{_ROUTE}|found|the|is|final)\W*)*", label):
        for line in reversed(text[max(since, begin - 1000) : begin].split("\n")[:-1]):
            name = _tidy(re.sub(r"(?i)^\W*(?:algorithm|method|search|solver|算法)\s*:", "", line))
            if name != label and 0 < len(name) < 40 and not re.search(r"[:=]|^\d|\d\.\d", name):
                return name
    return label[-60:]


def _tidy(line: str) -> str:
    line = re.sub(r"[^\W\d_]+\([^()]*$", "", line)  # such as Point(x= and deque([
    line = line.replace("**", "").lstrip(" \t#=-*>\"'{}[](),").rstrip(" \t#=->:\"'[{(<,")
    return line if re.search(r"[^\W\d_]", line) else ""
