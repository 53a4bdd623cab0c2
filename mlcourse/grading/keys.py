"""A set's key: its questions, with inputs and the outcomes of the solution and of each mistake.

The practice key is stored in exercises/keys/. Grading draws a second key, which is never stored.
"""

import json
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from mlcourse.course import CourseError
from mlcourse.grading.calling import Outcome
from mlcourse.grading.compare import difference


@dataclass(frozen=True)
class Case:
    """One call: its arguments, the solution's outcome, and each mistake's, in order."""

    arguments: list[Any]
    right: Outcome
    wrong: list[Outcome]


@dataclass(frozen=True)
class Entry:
    """One question. It is multiple choice if it has `reasons`; its cases go from small to large."""

    name: str
    hints: list[str]
    points: float = 0
    parameters: list[str] = field(default_factory=list)
    rtol: float = 0
    atol: float = 0
    mistakes: list[str] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)
    option: str = ""

    def agree(self, outcome: Outcome, other: Outcome) -> bool:
        """Say whether two calls returned the same value, or raised the same kind of error."""
        if "error" in outcome or "error" in other:
            return outcome.get("error") == other.get("error")
        return difference(outcome["value"], other["value"], self.rtol, self.atol) is None


@dataclass(frozen=True)
class Key:
    """One exercise set."""

    exercise: str
    setup: list[str]  # the exercise's own set-up cells
    entries: list[Entry]
    built_from: str = ""  # a digest of the solution, the checks and this key

    @property
    def marked(self) -> list[Entry]:
        """The questions that earn points."""
        return [entry for entry in self.entries if not entry.reasons]

    @property
    def points(self) -> float:
        return sum(entry.points for entry in self.entries)


def path_of(course: Path, exercise: str) -> Path:
    """Return where a set's practice key is stored."""
    return course / "exercises" / "keys" / f"{exercise}.json"


def dumps(key: Key) -> str:
    """Write a key compactly, with a line for each case."""
    text = json.dumps(asdict(key), ensure_ascii=False, separators=(",", ":"))
    return text.replace('{"arguments":', '\n{"arguments":') + "\n"


@lru_cache(maxsize=64)
def _read(path: Path, _modified: int) -> Key:
    try:
        key = json.loads(path.read_bytes())
        entries = [Entry(**e | {"cases": [Case(**c) for c in e["cases"]]}) for e in key["entries"]]
        return Key(**key | {"entries": entries})
    except (ValueError, LookupError, TypeError):
        raise CourseError(
            f"{path} is damaged: `mlcourse lab` restores it (authors: `mlcourse build`)."
        ) from None


def read(path: Path) -> Key:
    """Read a practice key."""
    return _read(path, path.stat().st_mtime_ns)


def read_all(course: Path, question: str = "") -> list[Key]:
    """Read a course's practice keys in lesson order: all, or just the one that has `question`."""
    paths = sorted(course.glob("exercises/keys/[!.]*.json"))
    entry = f'{{"name":"{question}","hints":'.encode()
    holding = [path for path in paths if question and entry in path.read_bytes()]
    return [read(path) for path in holding or paths]


def best_match(keys: list[Key], names: set[str]) -> Key:
    """Return the set that has the most questions among `names`."""
    counts = [sum(entry.name in names for entry in key.entries) for key in keys]
    best = [key for key, count in zip(keys, counts, strict=True) if count == max(counts) > 0]
    if not best:
        raise CourseError("It defines none of the course's questions: is it an exercise notebook?")
    if len(best) > 1:
        tied = " and ".join(key.exercise for key in best)
        raise CourseError(f"It answers as much of {tied}: keep one set to a notebook.")
    return best[0]
