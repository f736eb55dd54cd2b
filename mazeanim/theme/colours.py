"""The built-in colours. A theme file overrides them by these names."""

# name: (light, dark, print)
_TABLE = {
    "background": ("#ffffff", "#0f131b", "#ffffff"),
    "text": ("#1a2130", "#eef2f8", "#000000"),
    "muted": ("#5d6780", "#98a3b8", "#555555"),
    "panel": ("#f2f4f8", "#1a202c", "#f3f3f3"),
    "highlight": ("#fde6ad", "#66500f", "#c8c8c8"),
    "alarm": ("#c1121f", "#ff8a80", "#000000"),
    "winner": ("#f59e0b", "#ffc14d", "#000000"),
    "on_winner": ("#1a2130", "#0f131b", "#ffffff"),
    "floor": ("#f7f8fa", "#525b6f", "#ffffff"),
    "wall": ("#273142", "#000000", "#3c3c3c"),
    "flat_wall": ("#273142", "#000000", "#949494"),
    "fine_wall": ("#848fa4", "#000000", "#949494"),
    "rule": ("#808b9f", "#b2bacb", "#8c8c8c"),
    "terrain": ("#7d6a3e", "#b08a2e", "#666666"),
    "explored": ("#cfe6fb", "#1460ab", "#d4d4d4"),
    "explored_line": ("#1a73cc", "#b5dcff", "#5a5a5a"),
    "dead_end": ("#fcdfdc", "#8a5361", "#efefef"),
    "dead_end_line": ("#c5574f", "#f2bcc2", "#878787"),
    "frontier": ("#fcdf8f", "#806410", "#b0b0b0"),
    "from_goal": ("#cdeedd", "#146b58", "#ededed"),
    "path": ("#931020", "#ffd166", "#000000"),
    "flat_explored": ("#42b4ff", "#3d96f0", "#bebebe"),
    "flat_dead_end": ("#ffc4c0", "#b8626c", "#dedede"),
    "flat_frontier": ("#ffb81a", "#d99a12", "#5c5c5c"),
    "flat_from_goal": ("#5fcfa4", "#2fae8a", "#d0d0d0"),
    "flat_path": ("#b0121f", "#fff0b8", "#000000"),
    "ramp_path": ("#ffffff", "#ffffff", "#ffffff"),
    "ramp_edge": ("#1a2130", "#000000", "#000000"),
    "head": ("#f59e0b", "#ffc14d", "#000000"),
    "probe": ("#c2410c", "#ffc14d", "#333333"),
    "start": ("#087f54", "#5eeab5", "#4a4a4a"),
    "goal": ("#1a2130", "#f1f5f9", "#000000"),
    "on_marker": ("#ffffff", "#0f131b", "#ffffff"),
    "uncarved": ("#434f66", "#1b2130", "#6e6e6e"),
    "walk_line": ("#a35f00", "#ffe2a0", "#000000"),
    "added": ("#d61f30", "#ff8a80", "#000000"),
    "removed": ("#0a8756", "#5eeab5", "#767676"),
    "cut_off": ("#c8cdd8", "#2b3140", "#d0d0d0"),
    "set_1": ("#a8d4ff", "#3f7fd0", "#f4f4f4"),
    "set_2": ("#ffd28a", "#c98420", "#b4b4b4"),
    "set_3": ("#aee8bd", "#2f9a62", "#dcdcdc"),
    "set_4": ("#ffb3c1", "#cf5f80", "#9c9c9c"),
    "set_5": ("#d0bcff", "#8e6cdb", "#e8e8e8"),
    "set_6": ("#f4ee8c", "#9c9a24", "#a8a8a8"),
    "set_7": ("#96e6e6", "#1c9aa8", "#cecece"),
    "set_8": ("#ffb48f", "#d4653a", "#c0c0c0"),
}

BUILT_IN = {
    theme: {name: colours[column] for name, colours in _TABLE.items()}
    for column, theme in enumerate(("light", "dark", "print"))
}
RAMPS = {"light": "plasma", "dark": "plasma", "print": "Greys"}  # colour maps of matplotlib
