import numpy as np
import pytest
from support import command

import mazeanim


def test_an_array_in_column_order_is_searched_like_any_other():
    maze = mazeanim.generate("9x11", seed=1)
    by_columns = mazeanim.Maze.of_blocks(np.asfortranarray(maze.open), maze.start, maze.goals)
    assert np.array_equal(mazeanim.solve(by_columns).states, mazeanim.solve(maze).states)


@pytest.mark.parametrize("name", ["m.txt", "m.png"])
def test_save_writes_what_generate_does_and_spares_the_file_that_was_read(name, tmp_path):
    command("generate", "9x11", "--seed", 1, "-o", tmp_path / name)
    mazeanim.generate("9x11", seed=1).save(tmp_path / "new" / name)
    assert (tmp_path / "new" / name).read_bytes() == (tmp_path / name).read_bytes()
    with pytest.raises(mazeanim.MazeError, match="overwrite the input"):
        mazeanim.load(tmp_path / name).save(tmp_path / name)
