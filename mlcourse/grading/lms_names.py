"""Whose work a file is, read from the names that learning-management systems give."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from os.path import commonprefix, splitext

from mlcourse.grading.results import Student

Parts = tuple[str, ...]  # a path, in which a student's own zip counts as a folder
Owner = tuple[Student, int | None]  # and the attempt

CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anon>anon_[A-Za-z\d]+)|(?P<name>[^A-Z\s.]+?)(?:_LATE)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<upload>[1-9]\d*)_.|(?:text|link)\.html$)"
)
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)")
BLACKBOARD = re.compile(r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>.*)")
BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d{4}.*)")
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}


def is_clutter(name: str, folder: str) -> bool:
    """Say whether a file or folder of this name, in a folder of that name, is nobody's work."""
    if moodle := MOODLE.match(name):  # a person with one name may have "." for the other
        return moodle["kind"] == "onlinetext" or name.startswith("._")
    if blackboard := BLACKBOARD.match(name):
        return blackboard["rest"].lower() == ".txt" or name.startswith("._")
    keys = (folder.lower(), name) == ("exercises", "keys")
    return name.startswith(".") or name.lower() in CLUTTER or keys


def owners(paths: Sequence[Parts], around: Parts) -> list[Owner | None]:
    """Name the owner of each file of one download, or give None for the download's own index.

    `around` is the end of the download's own path, which may be what names the student. A student
    whom only a file's stem names has the system "file" until `tell_apart` has seen them all.
    """
    top = _wrapping(paths)
    heads, uploaders = defaultdict(list), defaultdict(set)
    for path in paths:
        for depth, part in enumerate(path):
            if match := BLACKBOARD.match(part):
                heads[path[:depth]].append(match["head"])
            elif canvas := _canvas(part):
                uploaders[path[:depth]].add(canvas[0])
    # An assignment's title and a username may both hold "_": the title is what all files share.
    titles = {folder: commonprefix(found).rfind("_") + 1 for folder, found in heads.items()}
    # A student may well call a file hw_3_2025_final.ipynb. Such a name is Canvas's only at the
    # top, or when some folder holds the uploads of several students.
    deepest = None if any(len(found) > 1 for found in uploaders.values()) else top + 1
    alone = around[-1:] if sum(map(_is_code, paths)) == 1 else ()

    def owner(path: Parts) -> Owner:
        for depth, part in enumerate((*around, *path), -len(around)):
            title = titles.get(path[:depth], 0) if depth >= 0 else 0
            if found := _moodle(part) or _blackboard(part, title) or _brightspace(part):
                return found
        for part in (*path[top:deepest], *alone):
            if found := _canvas(part):
                return found
        if len(path) <= top + 1:
            return Student(splitext(path[-1])[0], "file"), None
        return Student(re.sub(r"(?i)\.zip$", "", path[top])), None

    named = [owner(path) for path in paths]
    indexed = any(student.system == "brightspace" for student, _ in named)
    return [
        None if indexed and path[-1] == "index.html" and not found[0].id else found
        for path, found in zip(paths, named, strict=True)
    ]


def tell_apart(found: Iterable[tuple[Student, str]]) -> dict[tuple[Student, str], Student]:
    """Give each student, paired with the place they were found, a name that no other has."""
    pairs = sorted(set(found))
    places = defaultdict(list)
    for student, place in pairs:
        places[student].append(place)
    # alice/hw.ipynb and bob/hw.ipynb, given one by one, are named as if their parent had been.
    by_folder = len({place for _, place in pairs}) == len(pairs) > len(places)
    people, namesakes = {}, defaultdict(set)
    for student, place in pairs:
        person = student
        if student.system == "file":  # hw.ipynb in two places is the work of two people
            several = len(places[student]) > 1
            name = f"{student.name} ({place})" if several else student.name
            person = Student(place if by_folder and place != "." else name)
        people[student, place] = person
        namesakes[person.name].add(person)
    final, taken = {}, set()
    for person in sorted(set(people.values())):
        name = person.name
        if person.id and len(namesakes[name]) > 1:
            name += f" ({person.id})"
        while name in taken:
            name += "*"
        taken.add(name)
        final[person] = replace(person, name=name)
    return {pair: final[person] for pair, person in people.items()}


def _is_code(path: Parts) -> bool:
    return path[-1].lower().endswith((".ipynb", ".py"))


def _wrapping(paths: Sequence[Parts]) -> int:
    """Count the folders that only wrap everything. A stray note beside one does not matter."""
    depth = 0
    while True:
        inside = [path for path in paths if len(path) > depth + 1]
        folders = {path[depth] for path in inside}
        if len(folders) != 1 or any(len(path) == depth + 1 and _is_code(path) for path in paths):
            return depth
        folder = folders.pop()
        one_piece = len({(splitext(path[depth + 1])[0], len(path)) for path in inside}) == 1
        if one_piece and len(inside[0]) == depth + 2 and not _canvas(inside[0][-1]):
            return depth  # alice/hw.ipynb, in a class of one
        if folder.lower().endswith(".zip") and _canvas(folder):
            return depth
        depth += 1


def _canvas(name: str) -> Owner | None:
    if not (match := CANVAS.match(name)):
        return None
    student = Student(match["anon"] or match["name"], "canvas", match["anon"] or match["id"])
    return student, int(match["upload"]) if match["upload"] else None


def _moodle(name: str) -> Owner | None:
    if not (match := MOODLE.match(name)):
        return None
    return Student(match["name"] or match["id"], "moodle", match["id"]), None


def _blackboard(name: str, title: int) -> Owner | None:
    if not (match := BLACKBOARD.match(name)):
        return None
    username = match["head"][title or name.index("_") + 1 :]
    return Student(username, "blackboard", username), int(match["time"].replace("-", ""))


def _brightspace(name: str) -> Owner | None:
    if not (match := BRIGHTSPACE.match(name)):
        return None
    student = Student(match["name"], "brightspace", match["id"])
    # The time has no colon, so 110 PM must be split from the right.
    time = re.sub(r"(\d\d)\s([AP]M)\b.*", r":\1 \2", match["time"], count=1)
    try:
        return student, int(f"{datetime.strptime(time, '%b %d, %Y %I:%M %p'):%Y%m%d%H%M}")
    except ValueError:  # another language or order: the attempt is unknown
        return student, None
