"""Turn a notebook's pictures and frames into small files, and the HTML that shows them."""

import hashlib
import io
from base64 import b64decode
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from PIL import Image

from mlcourse.authoring.site import frames
from mlcourse.authoring.site.templating import render

_HEAVY = 30_000  # bytes: above this, a picture may lose a little detail to keep its page light


def _save(png: str, folder: Path) -> dict[str, Any]:
    picture = Image.open(io.BytesIO(b64decode(png)))

    def encoded(**options: Any) -> bytes:
        picture.save(file := io.BytesIO(), "webp", **options)
        return file.getvalue()

    content = encoded(lossless=True)
    if len(content) > _HEAVY:
        content = min(content, encoded(quality=85), key=len)
    name = f"{hashlib.sha256(content).hexdigest()[:16]}.webp"
    (folder / name).write_bytes(content)
    return {"src": f"../{folder.name}/{name}", "width": picture.width, "height": picture.height}


def extract(notebook: NotebookNode, folder: Path) -> None:
    """Save the pictures among a notebook's outputs in `folder`, and leave HTML in their place."""
    folder.mkdir(parents=True, exist_ok=True)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop("application/vnd.jupyter.widget-view+json", None)
            if frames.MIME in data:
                shown = data[frames.MIME]
                pngs = shown["pictures"]
            elif "image/png" in data:
                alt = output.metadata.get("image/png", {}).get("alt")
                shown = {"first": 0, "alt": alt or "The figure that the code above draws."}
                pngs = [data["image/png"]]
            else:
                continue
            shown = shown | {
                "pictures": [_save(png, folder) for png in pngs],
                "alt": cell.metadata.get("alt") or shown["alt"],
            }
            if "words" in shown:
                shown["frames"] = [
                    p | w for p, w in zip(shown["pictures"], shown["words"], strict=True)
                ]
            output.data, output.metadata = {"text/html": render("picture.html", **shown)}, {}
