"""Brightspace: the names in its downloads."""

import re
from collections.abc import Sequence
from datetime import datetime

from mlcourse.grading.lms.students import IsKnown, Label, Parts, Student, System

INDEX = "index.html"  # the download's own list of what is in it

_NAME = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*\d{4}.*)")


def _attempt(time: str) -> int | None:
    # The time has no colon, so 110 PM must be split from the right.
    time = re.sub(r"(\d\d)\s([AP]M)\b.*", r":\1 \2", time, count=1)
    try:
        return int(f"{datetime.strptime(time, '%b %d, %Y %I:%M %p'):%Y%m%d%H%M}")
    except ValueError:  # another language or order
        return None


def labels(paths: Sequence[Parts], _is_known: IsKnown) -> list[Label | None]:
    """Read each path's owner and time."""
    matches = (next(filter(None, map(_NAME.match, path)), None) for path in paths)
    return [
        m and Label(Student(m["name"], System.BRIGHTSPACE, m["id"]), _attempt(m["time"]))
        for m in matches
    ]
