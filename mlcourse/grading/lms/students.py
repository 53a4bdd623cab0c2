"""Whose work a file is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum

from msgspec import Struct

Parts = tuple[str, ...]  # a path, in which a zip counts as a folder


class System(StrEnum):
    NONE = "none"
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"


class Student(Struct, frozen=True, order=True):
    """A person or a group, as a download names them."""

    name: str
    system: System = System.NONE
    id: str = ""

    @property
    def key(self) -> str:
        """What stays the same from one download to the next."""
        # Moodle numbers groups and participants separately, so an id alone could be either.
        is_named = self.system is System.MOODLE or not self.id
        return f"{self.system}:{self.id}:{self.name if is_named else ''}"


class Label(Struct, frozen=True, omit_defaults=True):
    """What a file's path says about it."""

    student: Student
    attempt: int | None = None  # higher is later; None if the system does not say
    late: bool = False
    upload: str = ""  # Canvas's id of the file


#: Says whether the gradebook or the record has this student, which settles a doubtful name.
IsKnown = Callable[[Student], bool]

_SUFFIXES = re.compile(r"(?i)(\.(ipynb|py|zip|json|txt|pdf|html?|docx?|r?md|csv|xlsx|png|jpe?g))+$")
_VERSION = re.compile(r"(v|version|copy|try|attempt|draft|final)[ _-]?\d+|\(\d+\)")
_WORK_WORDS = re.compile(
    r"(?<![^\W_])(?:"
    r"(?:hw|homework|assignment|exercises?|ex|lab|ps|pset|set|sheet|week|lesson|project|quiz|task"
    r"|notebooks?|solutions?|submissions?|answers?|untitled|work|my|course|mlcourse|ml|main|master"
    r"|class|downloads|inbox|desktop|scratch|corrected|late|earlier|final|draft|old|new|latest|fixed|copy|backup|checkpoint|version|v|try"
    r"|attempt|first|second|revised|export|of)(?:[ _-]?\d\d?)?"
    r")(?![^\W_])|\(\d+\)"
)


def stem(name: str) -> str:
    """Drop a file's suffix, with any that a browser added to it."""
    return _SUFFIXES.sub("", name) or name


def _without(titles: Sequence[str], text: str) -> str:
    text = text.casefold()
    for title in titles:
        text = text.replace(title.casefold(), " ")
    return text


def personal_words(text: str, titles: Sequence[str] = ()) -> frozenset[str]:
    """Return the words of a name that could be a person's: not those for work or its versions."""
    return frozenset(re.findall(r"[^\W_]+", _WORK_WORDS.sub(" ", _without(titles, text))))


def serial_numbers(text: str, titles: Sequence[str] = ()) -> frozenset[int]:
    """Return the numbers in a name that are not those of versions, as in submission_07."""
    return frozenset(map(int, re.findall(r"\d+", _VERSION.sub(" ", _without(titles, text)))))


def _plain_words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def names_agree(on_file: str, in_gradebook: str) -> bool:
    """Say whether a system could have made one name from the other.

    Systems reorder a name's words, run them together, and leave out accents and middle names.
    """
    words, rest = _plain_words(in_gradebook), "".join(_plain_words(on_file))
    found = 0
    for word in sorted(words, key=len, reverse=True):
        found += word in rest
        rest = rest.replace(word, "/", 1)
    is_covered = found > 0 and not rest.strip("/")
    return is_covered or found == len(words) > 1


def display_names(sets_of: Mapping[Student, Iterable[str]]) -> dict[str, str]:
    """Name students for tables, by their keys, given the sets that each has handed in.

    Namesakes get their ids. Moodle's ids change with each assignment, so there a name is taken for
    one person unless it is on two submissions of one set.
    """
    namesakes = defaultdict(list)
    for student in sets_of:
        namesakes[student.name].append(student)
    names = {}
    for name, students in namesakes.items():
        sets = [exercise for student in students for exercise in set(sets_of[student])]
        in_moodle = all(student.system is System.MOODLE for student in students)
        is_one = len(students) == 1 or (in_moodle and len(sets) == len(set(sets)))
        for student in students:
            names[student.key] = name if is_one or not student.id else f"{name} ({student.id})"
    return names
