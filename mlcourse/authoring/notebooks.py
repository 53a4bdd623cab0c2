"""Read, pair, execute and write the course's notebooks."""

import re
from pathlib import Path
from subprocess import DEVNULL

import jupytext
import nbformat
from nbformat import NotebookNode

from mlcourse.course import CourseError, script_of
from mlcourse.grading.sources import authored, fingerprint

PAIRING = "ipynb,py//py:percent"
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def read(path: Path) -> NotebookNode:
    """Read a notebook or its script."""
    try:
        return jupytext.read(path)
    except Exception as error:  # JSON, YAML, schema and encoding errors share no base
        raise CourseError(f"{path} cannot be read as a notebook: {error}") from None


def is_as_built(notebook: NotebookNode) -> bool:
    """Say whether nobody has edited a notebook since `write` stamped it."""
    return notebook.metadata.get("mlcourse", {}).get("built") == fingerprint(notebook)


def is_executed(notebook: NotebookNode) -> bool:
    """Say whether every code cell was run once, in order. nbval passes cells that were not."""
    counts = [c.execution_count for c in notebook.cells if c.cell_type == "code" and c.source]
    return counts == list(range(1, len(counts) + 1))


def _pairable(notebook: NotebookNode, path: Path) -> NotebookNode:
    for cell in notebook.cells:
        if cell.cell_type == "code" and re.search(r"^\s*#\s*%%(\s|$)", cell.source, re.M):
            raise CourseError(f"A comment in {path} starts with %%, which would split its cell.")
    return notebook


def newest(path: Path) -> NotebookNode:
    """Return the half of a pair that was edited. Timestamps cannot tell: git resets them."""
    script = script_of(path)
    if not (path.exists() and script.exists()):
        return _pairable(read(path), path) if path.exists() else read(script)
    notebook, text = read(path), read(script)
    if is_as_built(notebook) or fingerprint(notebook) == fingerprint(text):
        return text
    if notebook.metadata.get("mlcourse", {}).get("built") == fingerprint(text):
        return _pairable(notebook, path)
    raise CourseError(f"{path} and {script} were both edited: merge them, and delete the other.")


def problems(path: Path, paired: bool) -> list[str]:
    """List what makes a stored notebook stale."""
    if not path.exists():
        return [f"{path} is missing"]
    notebook, script = read(path), script_of(path)
    found = []
    if paired and not (script.exists() and fingerprint(read(script)) == fingerprint(notebook)):
        found.append(f"{path} and {script} are out of step")
    if not is_as_built(notebook):
        found.append(f"{path} was edited after it was built")
    if not is_executed(notebook):
        found.append(f"{path} has cells that were not executed in order")
    return found


def execute(notebook: NotebookNode, path: Path) -> None:
    """Run a notebook in a fresh kernel of this Python, as if it were stored at `path`."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    # With no folders to search, the only kernel is this interpreter's own.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, kernel, record_timing=False, coalesce_streams=True)
    try:
        client.execute(cwd=str(path.parent), cleanup_kc=True, stderr=DEVNULL)
    except CellExecutionError as error:
        failed = next(c for c in notebook.cells if any("ename" in o for o in c.get("outputs", [])))
        raise CourseError(
            f"{path} raised {error.ename}: {error.evalue}\nin this cell:\n{failed.source}"
        ) from None
    except DeadKernelError as error:
        raise CourseError(f"{path} failed when it was run: {error}") from None


def write(notebook: NotebookNode, path: Path, paired: bool) -> None:
    """Store a notebook, and its script if paired, with nothing that varies from run to run."""
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"
        cell.metadata = authored(cell)
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            # A stored view of a widget has no model, and would hide the picture beside it.
            data.pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in data and "alt" in cell.metadata:
                output.metadata.setdefault("image/png", {})["alt"] = cell.metadata["alt"]
    notebook.nbformat_minor = 5
    notebook.metadata = {"kernelspec": _KERNEL}
    if paired:
        notebook.metadata["jupytext"] = {
            "formats": PAIRING,
            "notebook_metadata_filter": "-jupytext.text_representation.jupytext_version",
        }
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    notebook.metadata["mlcourse"] = {"built": fingerprint(notebook)}
    path.parent.mkdir(exist_ok=True)
    path.write_text(nbformat.writes(notebook) + "\n", "utf-8", newline="\n")
    if paired:  # second, because Jupytext will not open a notebook that is newer than its script
        script_of(path).parent.mkdir(exist_ok=True)
        script_of(path).write_text(jupytext.writes(notebook, "py:percent"), "utf-8", newline="\n")
