"""Write the output folder's files, without losing what a person has changed in one."""

import hashlib
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from mlcourse.course import CourseError
from mlcourse.grading.record import Record

_TOPIC = "written"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Outputs:
    """One drawing of the folder.

    Attributes
    ----------
    moved : list of Path
        Where files that a person had edited now are.
    """

    def __init__(self, record: Record, folder: Path) -> None:
        self.moved: list[Path] = []
        self._record, self._folder = record, folder
        self._written = record.facts(_TOPIC, str)
        self._changed: dict[str, str] = {}
        self._drawn: set[str] = set()

    def adopt(self, names: Iterable[str]) -> None:
        """Take these files for ours as they are now, so that a drawing may replace them."""
        for name in names:
            self._record.note(_TOPIC, name, _digest((self._folder / name).read_bytes()))

    def write(self, name: str, content: bytes) -> None:
        path, digest = self._folder / name, _digest(content)
        self._drawn.add(name)
        try:
            found = _digest(path.read_bytes()) if path.exists() else None
            if found != digest:
                if found and found != self._written.get(name):
                    self._move_aside(path)
                path.parent.mkdir(exist_ok=True)
                draft = path.with_name(f".{path.name}.new")
                draft.write_bytes(content)
                draft.replace(path)
        except PermissionError as error:
            raise CourseError(f"Cannot write {path} ({error.strerror}): is it open?") from None
        if self._written.get(name) != digest:
            self._changed[name] = digest

    def save(self) -> None:
        """Note in the record what has been written."""
        with self._record.transaction():
            for name, digest in self._changed.items():
                self._record.note(_TOPIC, name, digest)

    def remove_the_rest(self) -> None:
        """Remove what an earlier drawing wrote and this one did not."""
        for name in self._written.keys() - self._drawn:
            path = self._folder / name
            if path.exists() and _digest(path.read_bytes()) != self._written[name]:
                self._move_aside(path)
            path.unlink(missing_ok=True)
            self._record.forget(_TOPIC, name)

    def _move_aside(self, path: Path) -> None:
        names = (path.with_suffix(f".{number}{path.suffix}") for number in count(1))
        self.moved.append(path.rename(next(name for name in names if not name.exists())))
