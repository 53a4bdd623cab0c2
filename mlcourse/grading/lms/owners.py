"""Say whose work each file of a download is, or that it cannot be told."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

from mlcourse.course import CourseError
from mlcourse.grading.lms import blackboard, brightspace, canvas, moodle
from mlcourse.grading.lms.files import Download, File, Reader
from mlcourse.grading.lms.folders import Folders, Sorter
from mlcourse.grading.lms.students import IsKnown, Label, Parts, Student, System

# Canvas comes last, since a student's own name for a file can look like one of its names.
_SYSTEMS = {
    System.MOODLE: moodle.labels,
    System.BLACKBOARD: blackboard.labels,
    System.BRIGHTSPACE: brightspace.labels,
    System.CANVAS: canvas.labels,
}
_CODE = re.compile(r"\.(ipynb|py)\b", re.I)
_COURSE_FOLDERS = {"notebooks", "solutions"}  # either of which, beside exercises/, marks a copy


class Role(Enum):
    WORK = auto()
    ASIDE = auto()  # it came with the work, and matters only if it holds an attempt
    MODEL_ANSWER = auto()  # it is in the solutions/ of a copy of the course


@dataclass(frozen=True)
class Handin:
    """One file that a student handed in."""

    label: Label
    file: str  # its path below `source`
    read: Reader
    source: str = ""  # the folder or zip that it was found in
    stamp: str = ""
    role: Role = Role.WORK
    section: str = ""  # the folder that it is in, if that was taken to hold several students


@dataclass(frozen=True)
class Evidence:
    """What is known apart from the files' names.

    Attributes
    ----------
    set_of : callable
        Given a file's name and reader, returns the set that it attempts, or "".
    lms : str, optional
        What the user said that the download is.
    """

    set_of: Callable[[str, Reader], str]
    titles: Sequence[str]
    is_known: IsKnown
    lms: str | None = None


def _roles(files: list[File]) -> dict[File, Role]:
    """Give each file its role, leaving out the program files of a whole copy of the course."""
    folders = {file.parts[:depth] for file in files for depth in range(1, len(file.parts))}
    copies = {
        folder[:-1]
        for folder in folders
        if folder[-1] in _COURSE_FOLDERS and (*folder[:-1], "exercises") in folders
    }
    roles = {}
    for file in files:
        depths = [depth for depth in range(len(file.parts)) if file.parts[:depth] in copies]
        below = file.parts[max(depths, default=0) :]
        is_notebook = below[-1].lower().endswith(".ipynb")
        if not depths:
            roles[file] = Role.ASIDE if moodle.is_online_text(file.parts) else Role.WORK
        elif below[0] == "solutions":
            if is_notebook and len(below) == 2:
                roles[file] = Role.MODEL_ANSWER
        elif is_notebook or (_CODE.search(below[-1]) and below[:-1] in ((), ("exercises",))):
            roles[file] = Role.ASIDE
    return roles


def _system_labels(download: Download, files: list[File], evidence: Evidence) -> list[Label | None]:
    """Read the names as a system's, if the whole download fits one."""
    paths: list[Parts] = [(download.name, *file.parts) for file in files]
    if evidence.lms:
        read = _SYSTEMS.get(evidence.lms)  # type: ignore[call-overload]
        return read(paths, evidence.is_known) if read else [None] * len(files)
    for system, read in _SYSTEMS.items():
        labels = read(paths, evidence.is_known)
        people = {label.student for label in labels if label}
        if not people:
            continue
        if system is System.CANVAS and not canvas.is_plausible(paths, evidence.is_known):
            continue
        misfits = [
            "/".join(file.parts)
            for file, label in zip(files, labels, strict=True)
            if not label and _CODE.search(file.parts[-1])
        ]
        if not misfits:
            return labels
        if len(people) > 1:
            raise CourseError(
                f"{download.source} looks like a download from {system.title()}, except for "
                f"{misfits[0]}. Add --lms {system} if it is one, or --lms none if it is not."
            )
    return [None] * len(files)


def _tell_apart(unlabelled: list[tuple[Handin, str]], evidence: Evidence) -> list[Handin]:
    """Add their places to namesakes who answer the same set, since they may be two people."""
    namesakes: dict[str, dict[str, list[Handin]]] = defaultdict(lambda: defaultdict(list))
    for handin, place in unlabelled:
        namesakes[handin.label.student.name][place].append(handin)
    found = []
    for name, places in namesakes.items():
        sets = [
            exercise
            for held in (places.values() if len(places) > 1 else [])
            for exercise in {evidence.set_of(handin.file, handin.read) for handin in held}
        ]
        for place, held in places.items():
            student = Student(name if len(sets) == len(set(sets)) else f"{name} ({place})")
            found += [replace(handin, label=Label(student)) for handin in held]
    return found


def handins(downloads: list[Download], evidence: Evidence) -> list[Handin]:
    """Return every file that may be someone's work, sorted by student."""
    evidence = replace(evidence, set_of=cache(evidence.set_of))
    above = len(os.path.commonprefix([download.source.parts for download in downloads]))
    found, unlabelled = [], []
    for download in downloads:
        labelled, rest = _sort(download, evidence)
        found += labelled
        several = len({place for _, place in rest}) > 1
        for handin, place in rest:
            if several and place:
                handin = replace(handin, section=place[-1])
            unlabelled.append((handin, "/".join([*download.source.parts[above:], *place]) or "."))
    found += _tell_apart(unlabelled, evidence)
    return sorted(found, key=lambda handin: (handin.label.student.key, handin.file))


def _sort(
    download: Download, evidence: Evidence
) -> tuple[list[Handin], list[tuple[Handin, Parts]]]:
    """Return the files that a system named, and the rest with the sections that they are in."""
    roles = _roles(download.files)

    def handin(file: File, label: Label) -> Handin:
        name = "/".join(file.parts)
        return Handin(label, name, file.read, str(download.source), file.stamp, roles[file])

    def set_of(file: File) -> str:
        if roles[file] is Role.MODEL_ANSWER:
            return ""
        return evidence.set_of("/".join(file.parts), file.read)

    labels = dict(zip(roles, _system_labels(download, list(roles), evidence), strict=True))
    labelled = [handin(file, label) for file, label in labels.items() if label]
    rest = [file for file, label in labels.items() if not label]
    if any(each.label.student.system is System.BRIGHTSPACE for each in labelled):
        rest = [file for file in rest if file.parts[-1] != brightspace.INDEX]
    if not rest:
        return labelled, []
    said = next((kind for kind in Folders if kind == evidence.lms), None)
    sorter = Sorter(set_of, evidence.titles, evidence.is_known, said)
    owners = sorter.owners(rest, re.sub(r"(?i)\.zip$", "", download.name))
    return labelled, [(handin(f, Label(Student(owner.name))), owner.place) for f, owner in owners]
