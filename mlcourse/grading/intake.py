"""Find what was handed in, in files, folders and zips. Nothing is extracted or changed."""

import io
import os
import re
import threading
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mlcourse.course import CourseError
from mlcourse.grading import limits
from mlcourse.grading.lms_names import Parts, is_clutter, owners, tell_apart
from mlcourse.grading.results import Handin, Student

Reader = Callable[[], bytes]
Entry = tuple[Parts, Reader]

DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error)
_zip_lock = threading.Lock()  # ZipFile counts its open members without one


@contextmanager
def handins(paths: Sequence[Path], ignore: Sequence[Path] = ()) -> Iterator[list[Handin]]:
    """List the files that were handed in, sorted by student. They can be read inside the block.

    Parameters
    ----------
    paths
        Files, folders and zips.
    ignore
        Folders and files to pass over.

    Raises
    ------
    CourseError
        If a path is missing or has nothing to grade, or a zip is unsafe or over the limits.
    """
    ignored = {_real(path) for path in ignore}
    given = {_real(path): Path(os.path.abspath(path)) for path in sorted(paths)}
    given = {real: path for real, path in given.items() if real not in ignored}
    if not given:
        raise CourseError("There is nothing to grade: name the submissions' files, folder or zip.")
    shared = len(os.path.commonprefix([path.parent.parts for path in given.values()]))
    found: list[tuple[Student, str, str, int | None, Reader]] = []
    with ExitStack() as stack:
        for real, path in given.items():
            if real.exists() and any(folder in given for folder in real.parents):
                continue  # it is found with its folder
            entries = list(islice(_entries(path, ignored, stack), limits.FILES + 1))
            if len(found) + len(entries) > limits.FILES:
                raise CourseError(f"There are over {limits.FILES:,} files: grade fewer at a time.")
            entries = _without_course_files(entries)
            home = path if real.is_dir() or _is_zip(path.name) else path.parent
            place = _text("/".join(home.parts[shared:])) or "."
            named = owners([parts for parts, _ in entries], tuple(map(_text, home.parts[-1:])))
            if not any(named):
                raise CourseError(f"{path} has nothing to grade: name the submissions' folder.")
            for (parts, read), owner in zip(entries, named, strict=True):
                if owner:
                    found.append((owner[0], "/".join(parts), place, owner[1], read))
        students = tell_apart((student, place) for student, _, place, _, _ in found)
        found = [(students[row[0], row[2]], *row[1:]) for row in found]
        found.sort(key=lambda row: row[:3])
        yield [Handin(student, file, read, attempt) for student, file, _, attempt, read in found]


def is_output(folder: Path) -> bool:
    """Say whether a folder was written by an earlier run of the grader."""
    return os.path.isfile(folder / "seed.txt") and os.path.isdir(folder / "feedback")


def _without_course_files(entries: list[Entry]) -> list[Entry]:
    """Of a whole copy of the course, keep only the exercises and any loose notebooks."""
    folders = {parts[:depth] for parts, _ in entries for depth in range(1, len(parts))}
    roots = {f[:-1] for f in folders if f[-1] == "exercises" and (*f[:-1], "notebooks") in folders}

    def is_work(parts: Parts) -> bool:
        below = (parts[depth:] for depth in range(len(parts)) if parts[:depth] in roots)
        return all(rest[0] == "exercises" or rest[0].endswith(".ipynb") for rest in below)

    return [entry for entry in entries if is_work(entry[0])]


def _entries(path: Path, ignored: set[Path], stack: ExitStack) -> Iterator[Entry]:
    """List one given path, with students' own zips opened one level deep."""
    if not path.exists():
        raise CourseError(f"{path} does not exist: check the spelling.")
    if path.is_dir():
        files = _walk(_real(path), ignored)
    elif path.is_file() and _is_zip(path.name):
        archive = stack.enter_context(_open_zip(path))
        members = _members(archive, path.stat().st_size, path.name)
        files = ((parts, partial(_read_member, archive, info)) for parts, info in members)
    else:
        files = iter([((_text(path.name),), partial(_read_file, path, _real(path)))])
    for parts, read in files:
        if not _is_zip(parts[-1]):
            yield parts, read
            continue
        stack.callback(_own_zip.cache_clear)
        try:
            inner = _members(*_own_zip(read), parts[-1])
        except CourseError as error:  # one student's zip must not stop the class
            yield parts, partial(_refuse, str(error))
            continue
        if not inner:
            yield parts, partial(_refuse, "The zip is empty: hand in the notebook itself.")
        for below, info in inner:
            if _is_zip(below[-1]):
                yield parts + below, partial(_refuse, "This is a zip in a zip: unpack it first.")
            else:
                yield parts + below, partial(_read_own, read, info)


def _walk(root: Path, ignored: set[Path]) -> Iterator[Entry]:
    pending = [root]
    while pending:
        path = pending.pop()
        parts = tuple(map(_text, path.relative_to(root).parts))
        try:
            if path.is_symlink() or not path.is_dir():
                yield parts, partial(_read_file, path, root)
                continue
            children = [child for child in path.iterdir() if not is_clutter(child.name, path.name)]
            pending += [
                child for child in children if _real(child) not in ignored and not is_output(child)
            ]
        except OSError as error:
            cause = (
                f"{_text(path.name)} cannot be opened ({error.strerror}): check its permissions."
            )
            yield parts or _refuse(cause), partial(_refuse, cause)


def _open_zip(file: Path | io.BytesIO) -> ZipFile:
    name = file.name if isinstance(file, Path) else "The zip"
    try:
        return ZipFile(file, metadata_encoding="utf-8")  # macOS writes UTF-8 without saying so
    except UnicodeDecodeError:
        raise CourseError(f"{name} has names that are not UTF-8: unpack it first.") from None
    except DAMAGE as error:
        raise CourseError(f"{name} cannot be opened ({error}): get a new copy.") from None


@lru_cache(maxsize=1)  # a student's files are read one after another
def _own_zip(read: Reader) -> tuple[ZipFile, int]:
    data = read()
    return _open_zip(io.BytesIO(data)), len(data)


def _members(archive: ZipFile, packed: int, name: str) -> list[tuple[Parts, ZipInfo]]:
    """List a zip from its directory alone, or refuse it as a whole."""
    size = sum(info.file_size for info in archive.infolist())
    if size > min(limits.ZIP_SIZE, max(limits.FILE_SIZE, limits.ZIP_RATIO * packed)):
        raise CourseError(
            f"{name} unpacks to {size // limits.MB:,} MB, over {limits.ZIP_RATIO} times its size "
            f"or {limits.ZIP_SIZE // limits.MB:,} MB: take its largest files out."
        )
    members = []
    for info in sorted(archive.infolist(), key=lambda info: info.CRC):  # a name may come twice
        path = _text(info.filename).replace("\\", "/")
        parts = tuple(part for part in path.split("/") if part not in ("", "."))
        if parts and (".." in parts or re.match(r"/|[A-Za-z]:/", path)):
            raise CourseError(f"{name} has a path that leads outside it, {path!r}: take that out.")
        clutter = any(map(is_clutter, parts, (name[: -len(".zip")], *parts)))
        if parts and not path.endswith("/") and not clutter:
            members.append((parts, info))
    if len(members) > limits.FILES:
        raise CourseError(f"{name} has over {limits.FILES:,} files: grade fewer at a time.")
    return members


def _read_own(read: Reader, info: ZipInfo) -> bytes:
    return _read_member(_own_zip(read)[0], info)


def _read_member(archive: ZipFile, info: ZipInfo) -> bytes:
    _check_size(info.file_size)
    if info.flag_bits & 1:
        raise CourseError("The file is encrypted: zip it again without a password.")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without a bound
        raise CourseError("The file is compressed in an unusual way: unpack the zip first.")
    try:
        with _zip_lock, archive.open(info) as member:
            return member.read(info.file_size + 1)
    except DAMAGE:
        raise CourseError("The file is damaged inside its zip: get a new copy.") from None


def _read_file(path: Path, root: Path) -> bytes:
    try:
        if not _real(path).is_relative_to(root):
            raise CourseError("This is a link that leaves the folder: put the file itself there.")
        if not path.is_file():  # reading a pipe would wait for ever
            raise CourseError("This is not an ordinary file: put the notebook itself there.")
        _check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise CourseError(f"The file cannot be read ({error.strerror}): copy it again.") from None


def _check_size(size: int) -> None:
    if size > limits.FILE_SIZE:
        raise CourseError(
            f"The file is over {limits.FILE_SIZE // limits.MB} MB: clear its outputs."
        )


def _refuse(cause: str) -> NoReturn:
    raise CourseError(cause)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike Path.resolve, it accepts a loop of links


def _text(name: str) -> str:
    """Spell a name one way, whichever system wrote it, so that it can be compared and saved."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())
