"""Fill the templates that are used before Sphinx runs."""

from typing import Any

from jinja2 import Environment, PackageLoader, select_autoescape

_TEMPLATES = Environment(
    loader=PackageLoader("mlcourse.authoring.site"),
    autoescape=select_autoescape(),
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, /, **values: Any) -> str:
    """Return a file of templates/, filled with these values."""
    return _TEMPLATES.get_template(template).render(values)
