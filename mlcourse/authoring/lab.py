"""Open a course in JupyterLab."""

import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path

START_PAGE = "notebooks/00_start_here.ipynb"


def launch(course: Path, options: Sequence[str]) -> None:
    """Serve a course on loopback, with Jupyter's token on, until the user stops it."""
    from jupyterlab.labapp import LabApp

    # So that `!mlcourse grade` works in a notebook, though the environment was never activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    defaults = {
        "ServerApp.root_dir": course.resolve(),
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": True,  # the only user that many containers have
        "LabApp.default_url": f"/lab/tree/{START_PAGE}",
    }
    # Jupyter refuses a setting given twice, so the user's replaces ours.
    given = {option.partition("=")[0].strip("-").rpartition(".")[2] for option in options}
    given = {name.replace("-", "_").replace("notebook_dir", "root_dir") for name in given}
    ours = [f"--{k}={v}" for k, v in defaults.items() if k.rpartition(".")[2] not in given]
    LabApp.launch_instance(argv=[*ours, *options])
