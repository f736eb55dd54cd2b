"""What the names of layers, objects, tiles and properties say. A label is any such name."""

import re
from functools import lru_cache
from typing import Any

Labels = tuple[str, ...]

_WALL = (
    "wall|solid|collision|collider|collided?|collidable|collideable|colliding|obstacle|obstruction|barrier|blocked"
    "|blocker|blocking|impassable|unwalkable|墙|墙壁|碰撞|障碍"
)
_WALKABLE = "walkable|passable"
_FLOOR = "floor|path|empty|air|ladder|stair|door"
_NOT = "no|non|not|none|without|ignore|fake|false"
_SCENERY = (
    "deco|decor|decoration|decal|detail|shadow|background|bg|backdrop|light|torch|jump|sound|colou?r|type"
)
_OTHERS = "enemy|enemies|monster|mob|npc|boss|ghost|item|coin|camera"
_GOAL = "exit|goal|finish|终点|出口"
_STARTS = ("player|hero|玩家", "start|starting|entrance|起点|入口", "spawn|spawner")  # the surest first
_FILLER = "is|the|p|level|map|layer|tile|object|point|pos|position|location|loc|spot|zone|area|marker|type"
_KINDS = ("type", "class", "kind", "name", "tag", "role")  # properties whose value is a label
_KNOWN = "|".join((_WALL, _WALKABLE, _NOT, _GOAL, *_STARTS, _FILLER, "end"))


@lru_cache(maxsize=4096)
def _words(label: str) -> tuple[str, ...]:
    """In lower case, without numbers. Known words may be run together, as in "spawnpoint"."""
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:200]).lower()):
        pair = None if _is(_KNOWN, word) else re.fullmatch(f"({_KNOWN})s?((?:{_KNOWN})s?)", word)
        words += pair.groups() if pair else [word]
    return tuple(words)


def _is(choices: str, word: str) -> bool:
    return re.fullmatch(f"(?:{choices})s?", word) is not None


@lru_cache(maxsize=4096)
def _has(label: str, choices: str) -> bool:
    return any(_is(choices, word) for word in _words(label))


@lru_cache(maxsize=4096)
def _is_only(label: str, choices: str) -> bool:
    return _has(label, choices) and all(_is(f"{choices}|{_FILLER}", word) for word in _words(label))


def of_property(name: str, value: Any) -> Labels:
    """`solid = true` is "solid", `solid = false` is "not solid", and `type = wall` is "wall"."""
    text = str(value).strip()
    if name.lower() in _KINDS:
        return (text,)
    if value is None or isinstance(value, dict | list) or not _has(name, _KNOWN):
        return ()
    if text.lower() in ("false", "0", "no", "none"):
        return (f"not {name}",)
    if text.lower() in ("", "true", "1", "yes"):
        return (name,)
    # Such as `collision = 2` or `spawn = player`, but not `exit_pos = 3,4`.
    is_telling = _is(_WALL, name.lower()) or (_is("|".join((_GOAL, *_STARTS)), name.lower()) and _words(text))
    return (f"{name} {text}",) if is_telling else ()


def _verdict(labels: Labels) -> tuple[bool, str] | None:
    """Whether it blocks, by the first label that says. A start or an exit never does."""
    if is_end(labels):
        return False, ""
    for label in labels:
        if _has(label, f"{_WALL}|{_WALKABLE}") and not _has(label, _SCENERY):
            return _has(label, _WALL) != _has(label, _NOT), label
    return None


def wall_label(labels: Labels) -> str | None:
    """The label that says "this blocks"."""
    blocks, label = _verdict(labels) or (False, "")
    return label if blocks else None


def is_floor(labels: Labels) -> bool:
    """Whether the labels say "this does not block", even in a layer of walls."""
    verdict = _verdict(labels)
    return not verdict[0] if verdict else any(_is_only(label, _FLOOR) for label in labels)


def is_end(labels: Labels) -> bool:
    return bool(start_rank(labels) or goal_rank(labels))


@lru_cache(maxsize=4096)
def start_rank(labels: Labels) -> int:
    """How surely these labels name the player's start, or 0. An enemy's spawn is none."""
    if any(_has(label, _OTHERS) for label in labels):
        return 0
    fitting = [label for label in labels if _is_only(label, "|".join(_STARTS))]
    ranks = zip((3, 2, 1), _STARTS, strict=True)
    return next((rank for rank, words in ranks if any(_has(label, words) for label in fitting)), 0)


@lru_cache(maxsize=4096)
def goal_rank(labels: Labels) -> int:
    sure = [
        label for label in labels if not _has(label, f"{_NOT}|{_OTHERS}|{_SCENERY}|{_WALL}|sign|key|button")
    ]
    return int(any(_has(label, _GOAL) or _is_only(label, "end") for label in sure))
