"""Find what was handed in, in files, folders and zips. Nothing is extracted or changed."""

import io
import os
import re
import threading
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mlcourse.course import CourseError
from mlcourse.grading.lms import blackboard, moodle
from mlcourse.grading.lms.students import Parts

MB = 2**20
FILE_SIZE = 100 * MB  # of one submission, outputs included
ZIP_SIZE = 8192 * MB  # of everything in a zip, unpacked
ZIP_RATIO = 200  # unpacked to packed size, for a zip that unpacks to more than FILE_SIZE
FILES = 50_000  # in one batch

DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error)
_CLUTTER = {"__macosx", "__pycache__", "site-packages", "thumbs.db", "desktop.ini"}
_zip_lock = threading.Lock()  # ZipFile counts its open members without one

Reader = Callable[[], bytes]  # raises CourseError with the cause; safe to call from any thread


@dataclass(frozen=True)
class File:
    parts: Parts  # its path in the download
    read: Reader
    stamp: str = ""  # when it was last changed, which renaming leaves alone


@dataclass(frozen=True)
class Download:
    """A folder or zip that was given, or the single files that were given from one folder."""

    source: Path
    files: list[File]
    is_whole: bool  # not just some files picked out of it

    @property
    def name(self) -> str:
        return _text(self.source.name)


@contextmanager
def downloads(paths: Sequence[Path], ignore: Callable[[Path], bool]) -> Iterator[list[Download]]:
    """List what is in these files, folders and zips. It can be read inside the block.

    Raises
    ------
    CourseError
        If a path is missing or has nothing to grade, or a zip is unsafe or over the
    """
    given = {_real(path): Path(os.path.abspath(path)) for path in sorted(paths)}
    given = {real: path for real, path in given.items() if not ignore(real)}
    if not given:
        raise CourseError("There is nothing to grade: name the submissions' files, folder or zip.")
    found: dict[Path, Download] = {}
    count = 0
    with ExitStack() as stack:
        for real, path in given.items():
            if real.exists() and any(folder in given for folder in real.parents):
                continue  # it is found with its folder
            files = list(islice(_entries(path, ignore, stack), FILES + 1))
            count += len(files)
            if count > FILES:
                raise CourseError(f"There are over {FILES:,} files: grade fewer at a time.")
            if not files:
                raise CourseError(f"{path} has nothing to grade: name the submissions' folder.")
            is_whole = real.is_dir() or _is_zip(path.name)
            source = path if is_whole else path.parent
            found.setdefault(source, Download(source, [], is_whole)).files.extend(files)
        for download in found.values():
            download.files.sort(key=lambda file: file.parts)
        yield list(found.values())


def _is_clutter(name: str, folder: str) -> bool:
    """Say whether a file or folder of this name, in a folder of that name, is nobody's work."""
    if name.startswith("."):  # in Moodle, a person with one name may have "." for the other
        return name.startswith("._") or not moodle.NAME.match(name)
    is_keys = (folder.lower(), name) == ("exercises", "keys")
    return is_keys or name.lower() in _CLUTTER or blackboard.is_receipt(name)


def _entries(path: Path, ignore: Callable[[Path], bool], stack: ExitStack) -> Iterator[File]:
    """List one given path, with students' own zips opened one level deep."""
    if not path.exists():
        raise CourseError(f"{path} does not exist: check the spelling.")
    if path.is_dir():
        files = _walk(_real(path), ignore)
    elif path.is_file() and _is_zip(path.name):
        archive = stack.enter_context(_open_zip(path))
        files = (
            File(parts, partial(_read_member, archive, info), str(info.date_time))
            for parts, info in _members(archive, path.stat().st_size, path.name)
        )
    else:
        files = iter([_on_disk((_text(path.name),), path, _real(path))])
    stack.callback(_own_zip.cache_clear)
    for file in files:
        yield from _unpacked(file) if _is_zip(file.parts[-1]) else [file]


def _unpacked(own: File) -> Iterator[File]:
    """List a student's own zip. Whatever is wrong with it must not stop the class."""
    try:
        inner = _members(*_own_zip(own.read), own.parts[-1])
    except CourseError as error:
        yield File(own.parts, partial(_refuse, str(error)))
        return
    if not inner:
        yield File(own.parts, partial(_refuse, "The zip is empty: hand in the notebook itself."))
    for below, info in inner:
        read: Reader = partial(_read_own, own.read, info)
        if _is_zip(below[-1]):
            read = partial(_refuse, "This is a zip in a zip: unpack it first.")
        yield File(own.parts + below, read, own.stamp)


def _on_disk(parts: Parts, path: Path, root: Path) -> File:
    return File(parts, partial(_read_file, path, root), str(path.lstat().st_mtime_ns))


def _walk(root: Path, ignore: Callable[[Path], bool]) -> Iterator[File]:
    pending = [root]
    while pending:
        path = pending.pop()
        parts = tuple(map(_text, path.relative_to(root).parts))
        try:
            if path.is_symlink() or not path.is_dir():
                yield _on_disk(parts, path, root)
                continue
            children = [child for child in path.iterdir() if not _is_clutter(child.name, path.name)]
            pending += [child for child in children if not ignore(_real(child))]
        except OSError as error:
            name = _text(path.name)
            cause = f"{name} cannot be opened ({error.strerror}): check its permissions."
            if not parts:
                raise CourseError(cause) from None
            yield File(parts, partial(_refuse, cause))


def _open_zip(file: Path | io.BytesIO) -> ZipFile:
    name = file.name if isinstance(file, Path) else "The zip"
    try:
        # Neither says how it writes names: macOS in UTF-8, Windows Explorer in a DOS code page.
        with suppress(UnicodeDecodeError):
            return ZipFile(file, metadata_encoding="utf-8")
        return ZipFile(file, metadata_encoding="cp850")
    except DAMAGE as error:
        raise CourseError(f"{name} cannot be opened ({error}): get a new copy.") from None


@lru_cache(maxsize=1)  # a student's files are read one after another
def _own_zip(read: Reader) -> tuple[ZipFile, int]:
    data = read()
    return _open_zip(io.BytesIO(data)), len(data)


def _members(archive: ZipFile, packed: int, name: str) -> list[tuple[Parts, ZipInfo]]:
    """List a zip from its directory alone, or refuse it as a whole."""
    size = sum(info.file_size for info in archive.infolist())
    if size > min(ZIP_SIZE, max(FILE_SIZE, ZIP_RATIO * packed)):
        raise CourseError(
            f"{name} unpacks to {size // MB:,} MB, over {ZIP_RATIO} times its size "
            f"or {ZIP_SIZE // MB:,} MB: take its largest files out."
        )
    members = []
    for info in sorted(archive.infolist(), key=lambda info: info.CRC):  # a name may come twice
        path = _text(info.filename).replace("\\", "/")
        parts = tuple(part for part in path.split("/") if part not in ("", "."))
        if parts and (".." in parts or re.match(r"/|[A-Za-z]:/", path)):
            raise CourseError(f"{name} has a path that leads outside it, {path!r}: take that out.")
        clutter = any(map(_is_clutter, parts, (name[: -len(".zip")], *parts)))
        if parts and not path.endswith("/") and not clutter:
            members.append((parts, info))
    if len(members) > FILES:
        raise CourseError(f"{name} has over {FILES:,} files: grade fewer at a time.")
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
    if size > FILE_SIZE:
        raise CourseError(f"The file is over {FILE_SIZE // MB} MB: clear its outputs.")


def _refuse(cause: str) -> NoReturn:
    raise CourseError(cause)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike Path.resolve, it accepts a loop of links


def _text(name: str) -> str:
    """Spell a name one way, whichever system wrote it, so that it can be compared and saved."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())
