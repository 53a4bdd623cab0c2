"""The package, away from any checkout."""

import os
import subprocess
import sys
import zipfile

import pytest

from mlcourse.grading.sandbox import confine
from tests.course import LESSONS, ROOT
from tests.grading.homework import FULL, RIGHT, SET, error_rate, homework, rows, write_class

pytestmark = pytest.mark.xdist_group("wheel")


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "packages")
    return folder / "packages"


def mlcourse(packages, folder, *words):
    command = [sys.executable, "-m", "mlcourse", *words]
    environment = os.environ | {"PYTHONPATH": str(packages)}
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def test_it_installs_one_package_that_makes_a_student_edition(packages, tmp_path):
    assert [path.name for path in packages.iterdir() if path.suffix != ".dist-info"] == ["mlcourse"]
    assert str(packages) in mlcourse(packages, tmp_path, "init", "class", "--student")
    assert len(list(tmp_path.glob("class/notebooks/*.ipynb"))) == len(LESSONS)
    assert (tmp_path / "class/environment.yml").exists()
    assert not [p for p in tmp_path.rglob("*") if p.name in ("solutions", "checks", "_course")]


@pytest.mark.skipif(bool(confine.obstacle()), reason=f"{confine.obstacle()}")
def test_it_grades_and_hides_the_solutions_that_it_carries(packages, tmp_path):
    solution = packages / f"mlcourse/_course/solutions/{SET}.ipynb"
    assert solution.exists()
    prying = homework(error_rate=error_rate(f"open({str(solution)!r})", RIGHT))
    write_class(tmp_path / "class", {"honest.ipynb": homework(), "prying.ipynb": prying})
    assert str(packages) in mlcourse(packages, tmp_path, "grade", "class", "--out", "out")
    assert [int(row["score"]) for row in rows(tmp_path / "out/grades.csv")] == [FULL, FULL - 1]
