"""Where a course is, and where each of its files belongs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

OWN_COPY = "my-course"  # where `mlcourse lab` sets the course out for a learner


class CourseError(Exception):
    """Something the user can mend. The command prints its message, with no traceback."""


def is_course(folder: Path) -> bool:
    """Say whether a folder is the root of a course."""
    return (folder / "exercises" / "keys").is_dir()


def script_of(notebook: Path) -> Path:
    """Return the script that a notebook is paired with."""
    return notebook.parent / "py" / f"{notebook.stem}.py"


@dataclass(frozen=True)
class Course:
    """A checkout, a copy, a student edition or the course inside the package."""

    root: Path

    @classmethod
    def packaged(cls) -> Self:
        """Return the course that came with the library: in a wheel, or the checkout around it."""
        package = Path(__file__).resolve().parent
        return cls(package / "_course" if (package / "_course").is_dir() else package.parent)

    @classmethod
    def find(cls, start: Path | None = None) -> Self:
        """Return the nearest folder upwards that has ``exercises/keys/``, else the packaged one."""
        start = (start or Path.cwd()).resolve()
        for folder in (start, *start.parents, cls.packaged().root):
            if is_course(folder):
                return cls(folder)
        raise CourseError(f"No course found: no folder from {start} upwards has exercises/keys/.")

    @classmethod
    def at(cls, folder: Path) -> Self:
        """Return the course that the user named."""
        if not is_course(folder):
            raise CourseError(f"{folder} is not a course: it has no exercises/keys/.")
        return cls(folder.resolve())

    @property
    def sets(self) -> list[str]:
        """The names of the exercise sets that have been built, in order."""
        return sorted(path.stem for path in self.root.glob("exercises/keys/[!.]*.json"))

    def lesson(self, name: str) -> Path:
        return self.root / "notebooks" / f"{name}.ipynb"

    def exercise(self, name: str) -> Path:
        return self.root / "exercises" / f"{name}.ipynb"

    def key(self, name: str) -> Path:
        return self.root / "exercises" / "keys" / f"{name}.json"

    def solution(self, name: str) -> Path:
        return self.root / "solutions" / f"{name}.ipynb"

    def checks(self, name: str) -> Path:
        return self.root / "solutions" / "checks" / f"{name}.py"

    @property
    def set_out_record(self) -> Path:
        """What `lab` last wrote to each file. Only a learner's copy has it."""
        return self.root / ".set-out.json"

    @property
    def is_learners_copy(self) -> bool:
        return self.set_out_record.exists()

    def refuse_nesting(self, target: Path) -> None:
        """Stop a copy or a site from being written among the files that it is made from."""
        for folder in ("notebooks", "exercises", "solutions"):
            if target.resolve().is_relative_to(self.root.resolve() / folder):
                raise CourseError(
                    f"{target} is inside the course's {folder}/: choose another folder."
                )
