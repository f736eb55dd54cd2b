"""The built-in colours. A theme file overrides them by these names."""

# name: (light, dark, print)
_TABLE = {
    "background": ("#ffffff", "#0f131b", "#ffffff"),
    "text": ("#1a2130", "#eef2f8", "#000000"),
    "muted": ("#5d6780", "#98a3b8", "#555555"),
    "panel": ("#f2f4f8", "#1a202c", "#f3f3f3"),
    "highlight": ("#fde6ad", "#66500f", "#c8c8c8"),
    "floor": ("#f7f8fa", "#161c28", "#ffffff"),
    "wall": ("#273142", "#8793a8", "#3c3c3c"),
    "fine_wall": ("#848fa4", "#5f6a80", "#949494"),
    "terrain": ("#7d6a3e", "#8f7f52", "#666666"),
    "explored": ("#cfe6fb", "#17395e", "#d4d4d4"),
    "explored_line": ("#1a73cc", "#58aefc", "#5a5a5a"),
    "dead_end": ("#fcdfdc", "#3a2028", "#efefef"),
    "dead_end_line": ("#c5574f", "#b45f68", "#878787"),
    "frontier": ("#fcdf8f", "#624c10", "#b0b0b0"),
    "from_goal": ("#cdeedd", "#17493f", "#ededed"),
    "path": ("#931020", "#ff6b6b", "#000000"),
    "flat_explored": ("#42b4ff", "#4a9be8", "#646464"),
    "flat_dead_end": ("#f8c9c4", "#683240", "#e0e0e0"),
    "flat_frontier": ("#ffc233", "#e3c04a", "#bcbcbc"),
    "flat_from_goal": ("#5fcfa4", "#2fae8a", "#7a7a7a"),
    "flat_path": ("#b0121f", "#ff7d73", "#000000"),
    "head": ("#f59e0b", "#ffc14d", "#000000"),
    "probe": ("#c2410c", "#ffc14d", "#333333"),
    "start": ("#087f54", "#34d399", "#4a4a4a"),
    "goal": ("#1a2130", "#f1f5f9", "#000000"),
    "on_marker": ("#ffffff", "#0f131b", "#ffffff"),
}

BUILT_IN = {
    theme: {name: colours[column] for name, colours in _TABLE.items()}
    for column, theme in enumerate(("light", "dark", "print"))
}
