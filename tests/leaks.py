"""Search what is published for text that must not be in it."""

import html
import io
import json
import re
import zipfile
from contextlib import suppress
from functools import cache

from tests.course import read


@cache
def solution_lines(course):
    """The lines of a course's worked answers that its lessons and exercises do not also have."""
    public = [*course.root.glob("notebooks/*.ipynb"), *course.root.glob("exercises/*.ipynb")]
    given = "\n".join(cell.source for path in public for cell in read(path).cells)
    cells = (cell for path in course.root.glob("solutions/*.ipynb") for cell in read(path).cells)
    private = (cell for cell in cells if cell.metadata.get("tags", ["stub"]) == ["stub"])
    lines = {line.strip() for cell in private for line in cell.source.splitlines()}
    return frozenset(line for line in lines if len(line) > 50 and line not in given)


def _strings(data):
    if isinstance(data, dict | list):
        parts = data.values() if isinstance(data, dict) else data
        return "\n".join(map(_strings, parts))
    return str(data)


def _text(content):
    """A file's text as a reader would see it: unzipped, and without JSON's or HTML's escapes."""
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = [name for name in archive.namelist() if not name.endswith(".npy")]
            return "\n".join(_text(archive.read(name)) for name in names)
    text = content.decode(errors="replace")
    with suppress(ValueError):
        text += _strings(json.loads(text))
    return text + html.unescape(re.sub(r"<[^<>]*>", "", text))


def found_in(folder, secrets):
    """List each file under a folder that holds a secret, with the first that it holds."""
    texts = {path: _text(path.read_bytes()) for path in folder.rglob("*") if path.is_file()}
    everything = "\n".join(texts.values())
    leaked = [secret for secret in secrets if secret in everything]
    return [
        (path.relative_to(folder).as_posix(), held[0])
        for path, text in texts.items()
        if (held := [secret for secret in leaked if secret in text])
    ]
