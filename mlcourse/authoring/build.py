"""Bring everything generated up to date, or say what is stale."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mlcourse.authoring import exercises, keying, notebooks
from mlcourse.course import STOCK, Course, CourseError
from mlcourse.grading import sources
from mlcourse.grading.questions import keys
from mlcourse.grading.sandbox.runner import Runner


def _sources(course: Course, names: Sequence[str]) -> list[Path]:
    """Return the lessons and solutions that these names pick out, or all of them."""
    found = {
        course.root / folder / f"{path.stem}.ipynb"
        for folder in ("notebooks", "solutions")
        for path in [
            *course.root.glob(f"{folder}/[!.]*.ipynb"),
            *course.root.glob(f"{folder}/py/[!.]*.py"),
        ]
    }
    chosen = set()
    for name in map(Path, names):
        folder = name.parts[0].replace("exercises", "solutions") if name.parts[1:] else ""
        matches = {
            p for p in found if p.stem.startswith(name.stem) and folder in ("", p.parent.name)
        }
        if not matches:
            raise CourseError(f"No lesson or solution has a name that starts with {name}.")
        chosen |= matches
    return sorted(chosen if names else found)


def problems(course: Course, path: Path) -> list[str]:
    """List what is stale about one lesson or solution."""
    found = notebooks.problems(path, paired=True)
    if path.parent.name != "solutions" or found:
        return found
    exercise, key = course.exercise(path.stem), course.key(path.stem)
    found = notebooks.problems(exercise, paired=False)
    if not sources.is_built(course, path.stem):
        return [*found, f"{key} is not what its solution and checks generate"]
    wanted = sources.fingerprint(exercises.exercise(notebooks.read(path), keys.read(key)))
    if not found and sources.fingerprint(notebooks.read(exercise)) != wanted:
        found.append(f"{exercise} is not what its solution generates")
    return found


def stale(course: Course, names: Sequence[str] = ()) -> list[str]:
    """List everything that `build` would change, and anything generated that has no source."""
    paths = _sources(course, names)
    found = [problem for path in paths for problem in problems(course, path)]
    if not names and (course.root / "solutions").is_dir():
        sets = {path.stem for path in paths if path.parent.name == "solutions"}
        generated = [
            *course.root.glob("exercises/*.ipynb"),
            *course.root.glob("exercises/keys/*.json"),
        ]
        found += [
            f"{path} has no solution: delete it" for path in generated if path.stem not in sets
        ]
    return found


def build(course: Course, names: Sequence[str] = ()) -> Iterator[Path]:
    """Build the named notebooks, or all that are stale, yielding each file as it is written."""
    paths = [path for path in _sources(course, names) if names or problems(course, path)]
    solutions = [path for path in paths if path.parent.name == "solutions"]
    # Find every reason to stop before anything is written.
    edited = {path: notebooks.newest(path) for path in paths}
    for exercise in (course.exercise(path.stem) for path in solutions):
        if exercise.exists() and not notebooks.is_as_built(notebooks.read(exercise)):
            raise CourseError(
                f"Someone has worked in {exercise}: move it out of the course, and build again."
            )

    built = {}
    if solutions:  # keys come first, since the notebooks' checks read them
        with Runner(secrets=None) as runner:
            for path in solutions:
                if path.stem not in STOCK:
                    exercises.name_the_set(edited[path], path.stem)
                try:
                    built[path] = keying.write_keys(course, path.stem, edited[path], runner)
                except CourseError as error:
                    raise CourseError(f"{path}: {error}") from None
                yield course.key(path.stem)
    for path, notebook in edited.items():
        targets = {path: notebook}
        if path in built:
            targets[course.exercise(path.stem)] = exercises.exercise(notebook, built[path])
        for target, content in targets.items():
            notebooks.execute(content, target)
            notebooks.write(content, target, paired=target == path)
            yield target
