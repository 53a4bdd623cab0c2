"""Downloads that no system named: a student is a file or a folder, perhaps within a section."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from mlcourse.grading.lms.files import File
from mlcourse.grading.lms.students import (
    IsKnown,
    Parts,
    Student,
    personal_words,
    serial_numbers,
    stem,
)

_MOST_DRAFTS = 3  # differently named answers to one set, in a folder that is still one student's


class Folders(StrEnum):
    """As --lms names them."""

    STUDENTS = "folders"
    SECTIONS = "sections"


@dataclass(frozen=True)
class Owner:
    name: str
    place: Parts = ()  # the section folders above them


def _name(file: File, depth: int) -> str:
    part = file.parts[depth]
    is_file = depth == len(file.parts) - 1 or part.lower().endswith(".zip")
    return stem(part) if is_file else part


def _below(file: File, depth: int) -> str:
    return " ".join([*file.parts[depth:-1], stem(file.parts[-1])])


@dataclass(frozen=True)
class Sorter:
    """Sorts files among their owners.

    Attributes
    ----------
    set_of : callable
        Returns the set that a file answers, or "" if it holds no work.
    titles : sequence of str
        The names of the course's sets.
    folders_are : Folders, optional
        What the user said that the top-level folders are.
    """

    set_of: Callable[[File], str]
    titles: Sequence[str]
    is_known: IsKnown
    folders_are: Folders | None = None

    def owners(
        self, files: list[File], around: str, depth: int = 0
    ) -> Iterator[tuple[File, Owner]]:
        """Name each file's owner. They share `depth` folders, the last being `around`."""
        entries: dict[str, list[File]] = defaultdict(list)
        for file in files:
            entries[_name(file, depth)].append(file)
        folders = {n: held for n, held in entries.items() if self._is_folder(held, depth)}
        place = files[0].parts[:depth]

        if self._are_one_persons(entries, around, depth):
            yield from ((file, Owner(around, place[:-1])) for file in files)
            return
        wrapper = self._wrapper(entries, folders, depth)
        crowded = {n for n, held in folders.items() if self._people(held, n, depth + 1) > 1}
        are_sections = self._are_sections(folders, crowded, depth)
        for name, held in entries.items():
            is_section = are_sections or (name in crowded and self._is_surely_many(held, depth))
            is_section = is_section or (name in folders and self._holds_students(held, depth))
            if name == wrapper:
                # A copy of the course is named after the course, whoever's it is.
                is_copy = any(file.parts[depth + 1] == "exercises" for file in held)
                is_name = self._personal(name) and not (is_copy and self._personal(around))
                yield from self.owners(held, name if is_name else around, depth + 1)
            elif name in folders and is_section and not self._is_student(name):
                yield from replace(self, folders_are=None).owners(held, name, depth + 1)
            else:
                yield from ((file, Owner(name, place)) for file in held)

    def _personal(self, text: str) -> frozenset[str]:
        return personal_words(text, self.titles)

    def _is_student(self, folder: str) -> bool:
        return self.folders_are is Folders.STUDENTS or self.is_known(Student(folder))

    def _holds_students(self, held: list[File], depth: int) -> bool:
        return any(self.is_known(Student(_name(file, depth + 1))) for file in held)

    def _are_sections(self, folders: dict[str, list[File]], crowded: set[str], depth: int) -> bool:
        """Say whether many folders hold several answers to a set, and most hold names."""
        if self.folders_are is Folders.SECTIONS:
            return True
        if not crowded or 3 * len(crowded) < len(folders):
            return False
        named = [
            all(self._words(file, name, depth + 1) for file in held if self.set_of(file))
            for name, held in folders.items()
        ]
        return 2 * sum(named) >= len(folders)

    def _is_folder(self, held: list[File], depth: int) -> bool:
        return all(len(file.parts) > depth + 1 for file in held)

    def _wrapper(
        self, entries: dict[str, list[File]], folders: dict[str, list[File]], depth: int
    ) -> str | None:
        """Return the folder that only wraps the download. A stray note beside it is no bar."""
        if len(folders) != 1:
            return None
        ((name, held),) = folders.items()
        beside = (file for other in entries if other != name for file in entries[other])
        names_inside = {(_name(file, depth + 1), len(file.parts)) for file in held}
        is_class_of_one = len(names_inside) == 1 and len(held[0].parts) == depth + 2
        if any(map(self.set_of, beside)) or (is_class_of_one and self._personal(name)):
            return None
        return name

    def _words(self, file: File, folder: str, depth: int) -> frozenset[str]:
        """Return the words of a file's path, below a folder, that could name someone else."""
        return self._personal(_below(file, depth)) - self._personal(folder)

    def _people(self, files: list[File], folder: str, depth: int) -> int:
        """Count the different names under which a folder holds answers to one set."""
        names, numbers = defaultdict(set), defaultdict(set)
        for file in files if len(files) > 1 else []:
            if exercise := self.set_of(file):
                names[exercise].add(self._words(file, folder, depth))
                numbers[exercise].add(serial_numbers(_below(file, depth), self.titles))
        counts = [*map(len, names.values()), *(len(n - {frozenset()}) for n in numbers.values())]
        return max(counts, default=1)

    def _is_surely_many(self, files: list[File], depth: int) -> bool:
        """Say whether a folder with several answers to a set is unlike one student's drafts."""
        work = [file for file in files if self.set_of(file)]
        subfolders = {self._personal(" ".join(file.parts[depth + 1 : -1])) for file in work}
        numbers = {serial_numbers(_below(file, depth + 1), self.titles) for file in work}
        if len(subfolders - {frozenset()}) > 1 or len(numbers - {frozenset()}) > 1:
            return True
        return self._people(work, "", depth + 1) > _MOST_DRAFTS

    def _are_one_persons(self, entries: dict[str, list[File]], around: str, depth: int) -> bool:
        """Say whether a folder names its owner while what is in it does not, as in ada/hw.ipynb."""
        if not self._personal(around):
            return False
        if self.is_known(Student(around)):
            return not any(self.is_known(Student(name)) for name in entries)
        unnamed = [name for name in entries if not self._personal(name) - self._personal(around)]
        if not unnamed or any(self.set_of(f) for n in entries.keys() - unnamed for f in entries[n]):
            return False
        files = [file for name in unnamed for file in entries[name]]
        # hw.ipynb beside hw (1).ipynb is how a browser saves two people's work.
        loose = {(self.set_of(f), _name(f, depth)) for f in files if len(f.parts) == depth + 1}
        sets = [exercise for exercise, _ in loose if exercise]
        return len(sets) == len(set(sets)) and self._people(files, around, depth) == 1
