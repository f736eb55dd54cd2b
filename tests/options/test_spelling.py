import pytest
from support import CLASSIC, command

import mazeanim
from mazeanim.options.spelling import in_python


@pytest.mark.parametrize(
    "shell, python",
    [
        ("Give --size 480x270 or more, or --layout blog.", "Give size='480x270' or more, or layout='blog'."),
        ("Name another file with -o.", "Name another file."),
        ("--wall and --open do not go together.", "`wall` and `open` do not go together."),
        ("--hold 2.5 leaves nothing of --duration 2.", "hold=2.5 leaves nothing of duration=2."),
        ("Add -a backtrack, or leave --cell out.", "Add algorithm='backtrack', or leave `cell` out."),
        ("Add --diagonal to allow it (or --no-probes).", "Add diagonal=True to allow it (or probes=False)."),
        ("Give --start ROW,COL, or --goal 3,4.", "Give start=(ROW, COL), or goal=(3, 4)."),
        (
            "Give --font a .ttf file, with --wall (or --open)",
            "Give `font` a .ttf file, with `wall` (or `open`)",
        ),
        ("Use fewer --jobs, or --force, or --seed 3.", "Use fewer `jobs`, or force=True, or seed=3."),
        (
            "Say which:\n  mazeanim 'my maze' --wall . --start 1,2 --costs\n  mazeanim - --wall=-1 --goal x",
            "Say which:\n  wall='.', start=(1, 2), costs=True\n  wall=-1, goal='x'",
        ),
        ("\n  mazeanim m --wall ' ' --open ''\"'\"''", "\n  wall=' ', open=\"'\""),
        *((text, text) for text in ("See `mazeanim a --wall 0`.", "--wall.txt: +--size+ '--wall' --other 1")),
    ],
)
def test_flags_become_keywords_and_all_else_stays(shell, python):
    assert in_python(shell, {"jobs": None, "force": False, "seed": None}) == python


def test_one_message_is_spelled_for_each_caller(tmp_path):
    with pytest.raises(mazeanim.MazeError, match="Give size='642x480'"):
        mazeanim.animate(CLASSIC, tmp_path / "a.mp4", size="641x480")
    with pytest.raises(mazeanim.MazeError, match="`fps` cannot be 0"):
        mazeanim.Options(fps=0)
    assert "Give --size 642x480" in command(CLASSIC, "-o", tmp_path / "a.mp4", "--size", "641x480").stderr
    assert "--fps cannot be" in command(CLASSIC, "--fps", "0").stderr
