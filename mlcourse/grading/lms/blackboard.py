"""Blackboard: the names in its downloads."""

import re
from collections.abc import Sequence
from os.path import commonprefix

from mlcourse.grading.lms.students import IsKnown, Label, Parts, Student, System

_NAME = re.compile(r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>.*)")


def is_receipt(name: str) -> bool:
    match = _NAME.match(name)
    return bool(match and match["rest"].lower() == ".txt")


def _student(head: str, title: str, is_known: IsKnown) -> Student:
    """Split "<assignment>_<username>", either of which may hold "_" too."""
    cuts = [cut.end() for cut in re.finditer("_", head)]
    students = {cut: Student(head[cut:], System.BLACKBOARD, head[cut:]) for cut in cuts}
    known = [cut for cut in cuts if is_known(students[cut])]
    in_title = [cut for cut in cuts if cut <= len(title)]
    return students[min(known, default=max(in_title, default=cuts[0]))]


def labels(paths: Sequence[Parts], is_known: IsKnown) -> list[Label | None]:
    """Read each path's owner and time. The assignment's title is what all the names share."""
    matches = [next(filter(None, map(_NAME.match, path)), None) for path in paths]
    title = commonprefix([match["head"] for match in matches if match])
    return [
        m and Label(_student(m["head"], title, is_known), int(m["time"].replace("-", "")))
        for m in matches
    ]
