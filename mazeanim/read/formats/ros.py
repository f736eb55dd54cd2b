"""A ROS map's description, which holds no cells."""

import re
from pathlib import PurePath

from mazeanim.base.errors import MazeError
from mazeanim.read.source import Source


def refuse(source: Source) -> None:
    """With the command that reads the picture as the description says."""
    keys = dict(re.findall(r"^(\w+):\s*['\"]?([^\n'\"#]*[^\s'\"#])", source.text[:8192], re.MULTILINE))
    if keys.get("image", "\0").isprintable() and "resolution" in keys:
        picture = Source(b"", str(PurePath(source.name).parent / keys["image"]), source.options)
        wall = ("--wall", "light") if keys.get("negate", "").lower() in ("1", "true") else ()
        raise MazeError(
            f"this describes a ROS map. Give its picture:{picture.command('--read-as', 'ros', *wall)}"
        )
