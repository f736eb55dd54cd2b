"""The files of a git revision. Git is started at most five times, however many are asked for."""

import hashlib
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.batch.wording import visible

_FILE, _SUBMODULE = b"100", b"160"  # how their modes begin
_LFS = b"version https://git-lfs"
_DEEPEN = (
    "A shallow clone needs `fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab or `git fetch --unshallow`."
)


class Revision:
    """Files are named by their real places in the work tree."""

    def __init__(self, name: str, folder: Path, processes: ExitStack) -> None:
        self._folder, self._processes = folder, processes
        answer = self._git("rev-parse", "--is-shallow-repository", "--show-toplevel")
        shallow, _, top = os.fsdecode(answer).removesuffix("\n").partition("\n")
        self._top = Path(os.path.realpath(top))
        missing = f"--base: the repository has no revision {visible(name)}. " + (
            _DEEPEN if shallow == "true" else "Check its name, or get it with `git fetch`."
        )
        found = self._git("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}", failure=missing)
        self._commit = found.decode().strip()
        self._blobs: dict[str, bytes] = {}
        self._submodules: list[str] = []
        prefix = os.path.join(self._top, "")  # noqa: PTH118 (ends in a separator)
        for line in self._git("ls-tree", "-rz", "--full-tree", self._commit).split(b"\0")[:-1]:
            about, _, path = line.partition(b"\t")
            place = prefix + os.fsdecode(path).replace("/", os.sep)
            if about.startswith(_FILE):
                self._blobs[place] = about.rpartition(b" ")[2]
            elif about.startswith(_SUBMODULE):
                self._submodules.append(place + os.sep)

    def _git(self, *arguments: str, failure: str = "") -> bytes:
        try:
            done = subprocess.run(["git", *arguments], cwd=self._folder, capture_output=True)
        except OSError as error:
            raise MazeError(f"--base needs git, which cannot be run: {error.strerror}. Install it.") from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
            raise MazeError(
                failure or f"--base needs the mazes to be in one git repository. Git says: {said}"
            )
        return done.stdout

    def __contains__(self, place: str) -> bool:
        return place in self._blobs

    def in_submodule(self, place: str) -> bool:
        return place.startswith(tuple(self._submodules))

    def deleted(self) -> list[Path]:
        """The files in and under the folder that are no longer there."""
        prefix = os.path.join(self._folder, "")  # noqa: PTH118
        return [Path(each) for each in self._blobs if each.startswith(prefix) and not os.path.lexists(each)]

    def has_content(self, place: str, data: bytes) -> bool:
        return self._blobs.get(place) == self._id_of(data)

    def _id_of(self, data: bytes) -> bytes:
        digest = hashlib.new("sha1" if len(self._commit) == 40 else "sha256", b"blob %d\0" % len(data))
        digest.update(data)
        return digest.hexdigest().encode()

    def read(self, place: str, now: bytes | None = None) -> bytes | None:
        """A file's content, if git has it. It is not asked for if that is `now`."""
        if place not in self._blobs:
            return None
        if now is not None and self.has_content(place, now):
            return now
        reader = self._reader
        assert reader.stdin and reader.stdout
        reader.stdin.write(self._blobs[place] + b"\n")
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        if len(header) != 3:
            raise MazeError("--base: git lacks some of the revision's files. Get them with `git fetch`.")
        size = int(header[2])
        limits.check(size, limits.FILE_BYTES, f"bytes in the old {Path(place).name}", "Give a later --base.")
        data = reader.stdout.read(size + 1)[:-1]
        if data.startswith(_LFS):  # git has only the digest of such a file
            return now if now is not None and hashlib.sha256(now).hexdigest().encode() in data else None
        return data

    @cached_property
    def _reader(self) -> subprocess.Popen[bytes]:
        command, pipe = ["git", "cat-file", "--batch"], subprocess.PIPE
        return self._processes.enter_context(
            subprocess.Popen(command, cwd=self._top, stdin=pipe, stdout=pipe)
        )

    def renames(self, gone: Sequence[str], new: Sequence[str]) -> dict[str, str]:
        """The old place of each new file that git calls renamed, or that has a deleted one's content."""
        if not (gone and new):
            return {}
        how = ("-M", "-z", "--name-status", "--diff-filter=R")
        words = os.fsdecode(self._git("diff-index", *how, self._commit, "--", ".")).split("\0")
        pairs = [
            (str(self._top / old), str(self._top / to))
            for old, to in zip(words[1::3], words[2::3], strict=True)
        ]
        by_content = {self._blobs[place]: place for place in gone}
        for place in new:  # git knows nothing of a file that has not been added
            if os.path.isfile(place) and os.access(place, os.R_OK):  # noqa: PTH113
                pairs.append((by_content.get(self._id_of(Path(place).read_bytes()), ""), place))
        left, wanted, renames = set(gone), set(new), dict[str, str]()
        for old, place in pairs:
            if old in left and place in wanted and place not in renames:
                renames[place] = old
                left.remove(old)
        return renames


@contextmanager
def open_revision(name: str, paths: Sequence[Path]) -> Iterator[Revision]:
    """The revision of the repository that holds the paths, which may be patterns or gone."""
    places = [Path(os.path.realpath(os.path.expanduser(path))) for path in paths] or [Path.cwd()]  # noqa: PTH111
    shared = Path(os.path.commonpath(places))
    with ExitStack() as processes:
        yield Revision(name, next(filter(os.path.isdir, (shared, *shared.parents))), processes)
