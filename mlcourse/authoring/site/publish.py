"""Move a built site into a folder that may hold other people's files."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from mlcourse.course import CourseError

_RECORD = ".mlcourse-site.json"  # the name and digest of each file that a build wrote


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _ours(target: Path) -> dict[str, str]:
    """Return the files that an earlier build wrote and that nobody has changed since."""
    if not (target / _RECORD).exists():
        return {}
    root = target.resolve()
    try:
        return {
            name: digest
            for name, digest in json.loads((root / _RECORD).read_bytes())
            if (path := root / name).is_file() and path.resolve() == path
            if path.is_relative_to(root) and _digest(path) == digest
        }
    except (ValueError, TypeError):
        raise CourseError(f"{target / _RECORD} is damaged: build into a new folder.") from None


def refuse_clashes(target: Path, names: Iterable[str]) -> None:
    """Stop if writing any of these files would replace one that is not ours."""
    if target.exists() and not target.is_dir():
        raise CourseError(f"{target} is a file: give a folder for the site.")
    ours = _ours(target)
    for name in names:
        for part in [Path(name), *Path(name).parents[:-1]]:
            path = target / part
            is_usable = name in ours if part == Path(name) else path.is_dir()
            if path.is_symlink() or (path.exists() and not is_usable):
                raise CourseError(
                    f"{path} is in the way, and mlcourse site did not write it as it is now: "
                    "move it, or choose another folder."
                )


def publish(built: Path, target: Path) -> None:
    """Make `target` hold the files of `built`, and none that is left over from an earlier build."""
    files = sorted(path for path in built.rglob("*") if path.is_file())
    new = {path.relative_to(built).as_posix(): _digest(path) for path in files}
    old = _ours(target)
    for name, digest in list(new.items()):
        if name not in old and (target / name).is_file() and _digest(target / name) == digest:
            del new[name]  # such as the user's own .nojekyll, which stays theirs
    refuse_clashes(target, new)

    target.mkdir(parents=True, exist_ok=True)
    # Both versions are ours while the files change, so an interrupted build can be run again.
    (target / _RECORD).write_text(json.dumps([*old.items(), *new.items()]))
    for name in old.keys() - new.keys():
        (target / name).unlink()
    for name in new:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, target / name)
    (target / _RECORD).write_text(json.dumps(list(new.items()), indent=0))
